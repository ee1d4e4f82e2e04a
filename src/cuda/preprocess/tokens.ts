// C++ source as tokens, which keep the reader's lines and columns through all that follows.
import { KernelFault, NO_SPAN, type Span } from '../../simulator/fault.ts';

export interface Token extends Span {
  /** A `stray` has no meaning in C++: a character such as “, or a string that is never closed. */
  kind: 'word' | 'number' | 'string' | 'char' | 'symbol' | 'stray' | 'end';
  text: string;
  /** What lies between it and the token before. A directive starts after a `line`. */
  gap: 'none' | 'space' | 'line';
  /** The macros that it came from, which it may not call again. */
  hidden?: ReadonlySet<string>;
  /** What a `#pragma unroll` before it asks for. */
  unrolledTurns?: number;
  /** Of the “{” of a function that `__CUDA_ARCH__` changes: the body as the other side reads it. */
  twin?: { isDevice: boolean; tokens: readonly Token[] };
}

// Each ">" stands alone, since it may close a template. The parser joins ">>", ">=" and ">>=".
// What is never closed is taken whole, so that no text is searched twice.
const TOKEN = new RegExp(
  [
    String.raw`(\n)`,
    String.raw`([ \t\v\f]+|\\[ \t]*\n|//(?:\\\n|[^\n])*|/\*[^]*?\*/)`,
    String.raw`R"(\w{0,16})\(([^]*?)\)\3"`,
    String.raw`(/\*|R"\w{0,16}\()`,
    String.raw`("(?:\\[^]|[^"\\\n])*")`,
    String.raw`([\p{XID_Start}_$][\p{XID_Continue}$]*)`,
    String.raw`(\.?\d(?:[eEpP][+-]|'\w|[\w.])*)`,
    String.raw`('(?:\\.|[^'\\\n]){1,4}')`,
    String.raw`(<<<|<<=|\.\.\.|::|->|##|&&|\|\||\+\+|--|<<|[-+*/%&|^<=!]=|[-+*/%&|^<>=!~?:;,.#()[\]{}])`,
    String.raw`("(?:\\[^]|[^\\\n])*|[^])`,
  ].join('|'),
  'uy',
);
// prettier-ignore
const GROUPS = { newline: 1, raw: 4, unclosed: 5, string: 6, word: 7, number: 8, char: 9, symbol: 10, stray: 11 };
const KINDS = ['word', 'symbol', 'number', 'string', 'char', 'stray'] as const;

// prettier-ignore
const OPERATOR_WORDS = new Map(Object.entries({
  and: '&&', or: '||', not: '!', xor: '^', bitand: '&', bitor: '|', compl: '~', not_eq: '!=',
}));

/** Text as a string literal. */
export const quoted = (text: string): string =>
  `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

export function tokenise(text: string, isLibrary = false, file?: string): Token[] {
  const source = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const tokens: Token[] = [];
  let line = 1;
  let lineStart = 0;
  let gap: Token['gap'] = 'line';
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(source); match; match = TOKEN.exec(source)) {
    const groups: (string | undefined)[] = match;
    const [text] = match;
    const span = isLibrary ? NO_SPAN : { line, column: match.index - lineStart + 1, file };
    if (groups[GROUPS.unclosed]) {
      const what = text === '/*' ? 'comment' : 'string';
      throw new KernelFault('syntax', span, `This ${what} is never closed.`);
    }
    const raw = groups[GROUPS.raw];
    const kind = raw === undefined ? KINDS.find((each) => groups[GROUPS[each]]) : 'string';
    if (kind) {
      const operator = OPERATOR_WORDS.get(text);
      tokens.push({
        kind: operator ? 'symbol' : kind,
        text: operator ?? (raw === undefined ? text : quoted(raw)),
        line: span.line,
        column: span.column,
        file: span.file,
        gap,
      });
      gap = 'none';
    } else if (groups[GROUPS.newline]) gap = 'line';
    else if (gap === 'none') gap = 'space';
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      line++;
      lineStart = match.index + at + 1;
    }
  }
  return tokens;
}

export const spelling = (tokens: readonly Token[]): string =>
  tokens.map(({ text, gap }, i) => (i > 0 && gap !== 'none' ? ' ' : '') + text).join('');
