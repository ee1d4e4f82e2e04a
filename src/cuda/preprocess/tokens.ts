// C++ source as tokens, which keep the reader's line numbers through all that follows.
import { KernelFault, NO_SPAN, type Span } from '../../simulator/fault.ts';

export interface Token extends Span {
  kind: 'word' | 'number' | 'string' | 'char' | 'symbol' | 'end';
  text: string;
  /** What lies between it and the token before. A directive starts after a `line`. */
  gap: 'none' | 'space' | 'line';
  /** The macros that it came from, which it may not call again. */
  hidden?: ReadonlySet<string>;
}

// Each ">" stands alone, since it may close a template. The parser joins ">>", ">=" and ">>=".
const TOKEN = new RegExp(
  [
    String.raw`(?<line>\n)`,
    String.raw`(?<space>[^\S\n]+|\\[ \t\r]*\n|//(?:\\\r?\n|[^\n])*|/\*[^]*?\*/)`,
    String.raw`(?<string>R"(?<fence>\w*)\([^]*?\)\k<fence>"|"(?:\\[^]|[^"\\\n])*")`,
    String.raw`(?<word>[\p{XID_Start}_]\p{XID_Continue}*)`,
    String.raw`(?<number>\.?\d(?:[eEpP][+-]|'\w|[\w.])*)`,
    String.raw`(?<char>'(?:\\.|[^'\\\n]){1,4}')`,
    String.raw`(?<symbol>/\*|<<<|<<=|\.\.\.|::|->|##|&&|\|\||\+\+|--|<<|[-+*/%&|^<=!]=|[^])`,
  ].join('|'),
  'uy',
);
const KINDS = ['string', 'word', 'number', 'char', 'symbol'] as const;

export function tokenise(source: string, isLibrary = false): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  let lineStart = 0;
  let gap: Token['gap'] = 'line';
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(source));) {
    const { 0: text, groups = {} } = match;
    const span = isLibrary ? NO_SPAN : { line, column: match.index - lineStart + 1 };
    if (text === '/*') throw new KernelFault('syntax', span, 'This comment is never closed.');
    const kind = KINDS.find((each) => groups[each]);
    if (kind) tokens.push({ kind, text, ...span, gap });
    gap = kind ? 'none' : groups.line || gap === 'line' ? 'line' : 'space';
    if (!text.includes('\n')) continue;
    line += text.split('\n').length - 1;
    lineStart = match.index + text.lastIndexOf('\n') + 1;
  }
  return tokens;
}

export const spelling = (tokens: readonly Token[]): string =>
  tokens.map(({ text, gap }, i) => (i > 0 && gap !== 'none' ? ' ' : '') + text).join('');
