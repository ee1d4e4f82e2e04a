// The parser's place in the tokens, and what each name is so far: C++ cannot be parsed without that.
import { quote } from '../../runtime/faults.ts';
import { KernelFault, spanOf, type Span } from '../../simulator/fault.ts';
import type { Token } from '../preprocess/tokens.ts';
import type { Unit } from './tree.ts';

/** A `template` is a function's, and a `generic` a struct's. */
export type Sort = 'value' | 'template' | 'type' | 'generic';

/** WGSL's compilers take 127 levels of braces, and the translation adds some. */
const MOST_DEPTH = 100;
const CLOSERS: Record<string, string | undefined> = { '(': ')', '[': ']', '{': '}' };

export function lacking(span: Span, what: string): KernelFault {
  return new KernelFault('unsupported', span, `This book’s CUDA does not support ${what}.`);
}

export class Cursor {
  readonly tokens: readonly Token[];
  readonly unit: Unit;
  at = 0;
  readonly #scopes: Map<string, Sort>[];
  #depth = 0;

  constructor(tokens: readonly Token[], unit: Unit, names: ReadonlyMap<string, Sort> = new Map()) {
    this.tokens = [
      ...tokens,
      { kind: 'end', text: '', ...spanOf(tokens.at(-1) ?? { line: 1 }), gap: 'line' },
    ];
    this.unit = unit;
    this.#scopes = [new Map(names)];
  }

  get next(): Token {
    return this.peek(0);
  }

  get names(): ReadonlyMap<string, Sort> {
    return this.#scopes[0];
  }

  peek(ahead: number): Token {
    return this.tokens[Math.max(0, Math.min(this.at + ahead, this.tokens.length - 1))];
  }

  take(): Token {
    return this.next.kind === 'end' ? this.next : this.tokens[this.at++];
  }

  accept(text: string): boolean {
    return this.next.text === text && Boolean(this.take());
  }

  expect(text: string): void {
    // What is missing belongs after the last token, which may be on an earlier line.
    if (!this.accept(text)) throw this.unexpected(`“${text}”`, this.peek(-1));
  }

  word(): string {
    if (this.next.kind !== 'word') throw this.unexpected('a name');
    return this.take().text;
  }

  unexpected(wanted: string, span: Span = this.next): KernelFault {
    const found = this.next.kind === 'end' ? 'the end of the file' : quote(this.next.text);
    return new KernelFault('syntax', span, `Expected ${wanted}, and found ${found}.`);
  }

  /** Items with commas between them, up to the closing token. Braces may have a last comma too. */
  list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    if (this.accept(close)) return items;
    do {
      if (close === '}' && this.next.text === close) break;
      items.push(item());
    } while (this.accept(','));
    this.expect(close);
    return items;
  }

  /** Moves past the next token and, if that opens a bracket, past its partner. */
  skip(): void {
    const span = this.take();
    const { text } = span;
    const close = CLOSERS[text];
    for (let depth = Number(typeof close === 'string'); depth > 0;) {
      if (this.next.kind === 'end')
        throw new KernelFault('syntax', span, `This “${text}” is never closed.`);
      const inner = this.take().text;
      depth += Number(inner === text) - Number(inner === close);
    }
  }

  allNames(): string[] {
    return this.#scopes.flatMap((scope) => [...scope.keys()]);
  }

  sortOf(name: string): Sort | undefined {
    return this.#scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  /** One template among overloads lets all take angle brackets. `outward` scopes are passed over. */
  declare(name: string, sort: Sort, outward = 0): void {
    const scope = this.#scopes[Math.max(0, this.#scopes.length - 1 - outward)];
    if (sort !== 'value' || scope.get(name) !== 'template') scope.set(name, sort);
  }

  scoped<T>(read: () => T): T {
    this.#scopes.push(new Map());
    try {
      return this.nested(read);
    } finally {
      this.#scopes.pop();
    }
  }

  /** Reads something that lies deeper in the tree. `deepen` adds to the depth until it ends. */
  nested<T>(read: () => T): T {
    const depth = this.#depth;
    try {
      this.deepen(1);
      return read();
    } finally {
      this.#depth = depth;
    }
  }

  deepen(levels: number): void {
    if ((this.#depth += levels) > MOST_DEPTH)
      throw new KernelFault(
        'budget',
        this.next,
        'This is nested too deeply, or too long a chain, to translate.',
      );
  }

  /** Returns a fault in place of throwing it. */
  attempt<T>(read: () => T): T | KernelFault {
    try {
      return read();
    } catch (error) {
      if (error instanceof KernelFault) return error;
      throw error;
    }
  }
}
