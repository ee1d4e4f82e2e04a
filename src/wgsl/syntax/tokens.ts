import { quote } from '../../runtime/faults.ts';
import { KernelFault, type Span } from '../../simulator/fault.ts';
import { LIMITS } from '../../simulator/limits.ts';
import { isReserved } from './reserved.ts';
import type { Diagnostic } from './tree.ts';

export interface Token {
  /** The angle brackets of `array<f32>` are of the kind `template`, and those of `a < b` are symbols. */
  kind: 'word' | 'number' | 'symbol' | 'template' | 'end';
  text: string;
  span: Span;
}

const TOKEN = new RegExp(
  [
    String.raw`(?<space>[\s\u0085\u200e\u200f]+|//.*)`,
    String.raw`(?<word>[\p{XID_Start}_]\p{XID_Continue}*)`,
    String.raw`(?<number>0[xX](?:[\da-fA-F]+\.?[\da-fA-F]*|\.[\da-fA-F]+)(?:[pP][+-]?\d+[fh]?|[iu])?|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?[fhiu]?)`,
    String.raw`(?<symbol>>>=|<<=|->|&&|\|\||\+\+|--|<<|>>|[-+*/%&|^<>=!]=?|[~@.,:;(){}[\]])`,
  ].join('|'),
  'uy',
);

const ADVICE: Record<string, string | undefined> = {
  '?': ' For “c ? a : b”, write select(b, a, c).',
  '#': ' It has no preprocessor: write a const.',
};

/** Where the block comment at `start` ends. They nest. */
function commentEnd(source: string, start: number, span: Span): number {
  let depth = 0;
  for (const mark of source.slice(start).matchAll(/\/\*|\*\//g)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return start + mark.index + 2;
  }
  throw new KernelFault('syntax', span, 'This comment is never closed.');
}

/** The specification's template list discovery: a “<” after a name is one if a “>” closes it in time. */
class Templates {
  #open: { token: Token; depth: number }[] = [];
  #depth = 0;

  get mayClose(): boolean {
    return this.#open.at(-1)?.depth === this.#depth;
  }

  see(token: Token, before: Token | undefined): void {
    const { text } = token;
    if (text === '<' && before?.kind === 'word') this.#open.push({ token, depth: this.#depth });
    const opening = text === '>' && this.mayClose && this.#open.pop();
    if (opening) opening.token.kind = token.kind = 'template';
    if (text === '(' || text === '[') this.#depth++;
    if (/^([)\]]|&&|\|\|)$/.test(text)) while (this.mayClose) this.#open.pop();
    if (text === ')' || text === ']') this.#depth--;
    if (/^([;{:]|[-+*/%&|^]?=)$/.test(text)) this.#open = [];
  }
}

export function tokenise(source: string): Token[] {
  const tokens: Token[] = [];
  const templates = new Templates();
  let line = 1;
  let lineStart = 0;
  for (let at = 0; at < source.length;) {
    const span = { line, column: at - lineStart + 1 };
    let end: number;
    if (source.startsWith('/*', at)) {
      end = commentEnd(source, at, span);
    } else {
      TOKEN.lastIndex = at;
      const groups = TOKEN.exec(source)?.groups;
      if (!groups) {
        const [char] = source.slice(at, at + 2);
        const message = `${quote(char)} has no meaning in WGSL.${ADVICE[char] ?? ''}`;
        throw new KernelFault('syntax', span, message);
      }
      const kind = (['word', 'number', 'symbol'] as const).find((each) => groups[each]);
      // The ">>" of "array<vec2<f32>>" is two brackets.
      end = source[at] === '>' && templates.mayClose ? at + 1 : TOKEN.lastIndex;
      if (kind) {
        const token = { kind, text: source.slice(at, end), span };
        if (kind === 'word' && token.text.length > LIMITS.nameLength) {
          const message = `${quote(token.text)} is too long a name for the simulator.`;
          throw new KernelFault('budget', span, message);
        }
        templates.see(token, tokens.at(-1));
        tokens.push(token);
      }
    }
    for (; at < end; at++) {
      if (source[at] !== '\n') continue;
      line++;
      lineStart = at + 1;
    }
  }
  tokens.push({ kind: 'end', text: '', span: { line, column: source.length - lineStart + 1 } });
  return tokens;
}

/** The place so many characters further along the line. */
function shifted({ line, column = 1 }: Span, characters: number): Span {
  return { line, column: column + characters };
}

export class Tokens {
  /** The @diagnostic attributes whose ranges have been read. */
  readonly diagnostics: Diagnostic[] = [];
  readonly #tokens: Token[];
  readonly #what: string;
  #at = 0;
  #depth = 0;

  /** `what` names the source in a message. */
  constructor(source: string, what = 'kernel') {
    this.#what = what;
    this.#tokens = tokenise(source);
  }

  get next(): Token {
    return this.#tokens[this.#at];
  }

  take(): Token {
    return this.next.kind === 'end' ? this.next : this.#tokens[this.#at++];
  }

  /** Takes the next token if it is this one. */
  accept(text: string): boolean {
    return this.next.text === text && Boolean(this.take());
  }

  /** Takes the first character of a token such as “--” or “&&”, where it can only be two operators. */
  takeFirst(): string {
    const { text } = this.next;
    if (text.length === 1) return this.take().text;
    this.next.text = text.slice(1);
    this.next.span = shifted(this.next.span, 1);
    return text[0];
  }

  expect(text: string): void {
    if (this.accept(text)) return;
    // What is missing belongs after the last token, which may be on an earlier line.
    const last = this.#tokens[Math.max(0, this.#at - 1)];
    throw this.unexpected(`“${text}”`, shifted(last.span, last.text.length));
  }

  word(): string {
    if (this.next.kind !== 'word') throw this.unexpected('a name');
    return this.take().text;
  }

  /** The name in a declaration. */
  newName(): string {
    const { kind, text, span } = this.next;
    if (kind !== 'word' || !isReserved(text)) return this.word();
    throw new KernelFault('syntax', span, `“${text}” is reserved in WGSL. Choose another name.`);
  }

  /** Items with commas between them, and perhaps after the last, up to the closing token. */
  list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.accept(close)) {
      items.push(item());
      if (this.accept(',')) continue;
      this.expect(close);
      break;
    }
    return items;
  }

  /** A list of one item at least. */
  someOf<T>(close: string, item: () => T): T[] {
    if (this.next.text === close) throw this.unexpected('a name');
    return this.list(close, item);
  }

  /** Reads something that lies a level deeper in the tree. `deepen` adds levels until it ends. */
  nested<T>(read: () => T): T {
    const depth = this.#depth;
    this.deepen();
    const result = read();
    this.#depth = depth;
    return result;
  }

  deepen(): void {
    if (++this.#depth <= LIMITS.depth) return;
    const message = `This is nested too deeply for the simulator, whose limit is ${LIMITS.depth} levels.`;
    throw new KernelFault('budget', this.next.span, message);
  }

  unexpected(wanted: string, span = this.next.span): KernelFault {
    const found = this.next.kind === 'end' ? `the end of the ${this.#what}` : quote(this.next.text);
    return new KernelFault('syntax', span, `Expected ${wanted}, and found ${found}.`);
  }
}
