// The parser's place in the tokens, and the names that can be seen from there.
import { quote } from '../../runtime/faults.ts';
import { KernelFault, spanOf, type Span } from '../../simulator/fault.ts';
import { MOST, type Budget } from '../budgets.ts';
import type { Token } from '../preprocess/tokens.ts';
import { NameTable, type Entry, type Sort } from './name-table.ts';
import type { Name, Unit } from './tree.ts';

const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));
/** A fault, with its stack, costs as much as passing this many tokens. */
const FAULT_COST = 100;

export function lacking(span: Span, what: string): KernelFault {
  return new KernelFault('unsupported', span, `This book’s CUDA does not support ${what}.`);
}

/** Under this, a struct is found even where a variable or a function has its name. */
export const tagged = (name: string): string => `struct ${name}`;

/** A name that was parsed, what it is, and where it ends. */
export interface ParsedName {
  name: Name;
  entry?: Entry;
  end: number;
}

export class Cursor {
  readonly tokens: readonly Token[];
  readonly unit: Unit;
  at = 0;
  table: NameTable;
  /** The types and templates in any struct, for a member whose struct is not known until it is checked. */
  readonly memberSorts: Map<string, Sort>;
  /** By where they start. Looking ahead would otherwise parse nested templates again at each level. */
  readonly parsedNames = new Map<number, ParsedName>();
  /** In host code, whose faults nobody reads. */
  isSkimming = false;
  /** In an unnamed namespace. */
  isInternal = false;
  readonly #budget: Budget;
  #depth = 0;

  constructor(
    tokens: readonly Token[],
    unit: Unit,
    budget: Budget,
    table = new NameTable(),
    memberSorts: ReadonlyMap<string, Sort> = new Map(),
  ) {
    const last = spanOf(tokens.at(-1) ?? { line: 1 });
    this.tokens = tokens.concat({ kind: 'end', text: '', ...last, gap: 'line' });
    this.unit = unit;
    this.#budget = budget;
    this.table = table;
    this.memberSorts = new Map(memberSorts);
  }

  readonly spend = (work: number): void => this.#budget.spend('parsing', work, this.next);

  get next(): Token {
    return this.peek(0);
  }

  peek(ahead: number): Token {
    return this.tokens[Math.max(0, Math.min(this.at + ahead, this.tokens.length - 1))];
  }

  /** Whether the next token is one of these. */
  sees(...texts: string[]): boolean {
    return texts.includes(this.next.text);
  }

  get isAtEnd(): boolean {
    return this.next.kind === 'end';
  }

  take(): Token {
    this.spend(1);
    return this.isAtEnd ? this.next : this.tokens[this.at++];
  }

  accept(text: string): boolean {
    if (this.next.text !== text) return false;
    this.take();
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.missing(`“${text}”`);
  }

  word(): string {
    if (this.next.kind !== 'word') throw this.unexpected('a name');
    return this.take().text;
  }

  unexpected(wanted: string, span: Span = this.next): KernelFault {
    const found = this.isAtEnd ? 'the end of the file' : quote(this.next.text);
    return new KernelFault('syntax', span, `Expected ${wanted}, and found ${found}.`);
  }

  /** What is missing belongs after the last token, if that ends its line. */
  missing(wanted: string): KernelFault {
    const { line, column, file, text, hidden } = this.peek(-1);
    if (line === this.next.line && !this.isAtEnd) return this.unexpected(wanted);
    return this.unexpected(wanted, {
      line,
      file,
      column: column && column + (hidden ? 0 : text.length),
    });
  }

  /** Items with commas between them, up to the closing token. Braces may have a last comma too. */
  list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    if (this.accept(close)) return items;
    do {
      if (close === '}' && this.sees(close)) break;
      items.push(item());
    } while (this.accept(','));
    this.expect(close);
    return items;
  }

  /** Moves past the next token and, if that opens a bracket, past its partner. */
  skip(): void {
    const open = this.take();
    const close = CLOSERS.get(open.text);
    for (let depth = close ? 1 : 0; depth > 0;) {
      if (this.isAtEnd)
        throw new KernelFault('syntax', open, `This “${open.text}” is never closed.`);
      const inner = this.take().text;
      depth += Number(inner === open.text) - Number(inner === close);
    }
  }

  /** Moves past the next “;”. */
  skipDeclaration(): void {
    while (!this.isAtEnd && !this.accept(';')) this.skip();
  }

  /** The names from `start` up to here, but for members after a “.” or “->”. */
  wordsSince(start: number): string[] {
    this.spend(this.at - start);
    const words = this.tokens
      .slice(start, this.at)
      .filter(
        ({ kind }, i) => kind === 'word' && !['.', '->'].includes(this.tokens[start + i - 1]?.text),
      );
    return [...new Set(words.map(({ text }) => text))];
  }

  find(name: string): Entry | undefined {
    return this.table.find(name, this.spend);
  }

  /** Returns its key, if it is a namespace's member. An operator's has no namespace: its operands find it. */
  declare(name: string, entry: Entry, table = this.table.home): string | undefined {
    const isOperator = /^operator\W/.test(name);
    let key = table.prefix === undefined ? undefined : (isOperator ? '' : table.prefix) + name;
    if (key !== undefined && !isOperator && this.unit.linker)
      key = this.unit.linker.keyFor(key, this.isInternal || Boolean(entry.isInternal));
    // As in C, `struct node* node;` hides the struct, which can still be named with its tag.
    const isValue = entry.sort === 'value' || entry.sort === 'function';
    if (isValue && table.entries.has(tagged(name)) && key !== undefined) key += ' value';
    if (entry.struct?.name === name)
      table.add(tagged(name), key === undefined ? entry : { ...entry, keys: [key] });
    table.add(name, key === undefined ? entry : { ...entry, keys: [key] });
    return key;
  }

  within<T>(table: NameTable, read: () => T): T {
    const outer = this.table;
    this.table = table;
    try {
      return this.nested(read);
    } finally {
      this.table = outer;
    }
  }

  scoped<T>(read: () => T): T {
    return this.within(new NameTable(this.table), read);
  }

  /** For other tokens, which see the names that can be seen from here. */
  over(tokens: readonly Token[]): Cursor {
    const cursor = new Cursor(tokens, this.unit, this.#budget, this.table, this.memberSorts);
    cursor.#depth = this.#depth;
    return cursor;
  }

  /** Reads from another place, and comes back. */
  from<T>(start: number, read: () => T): T {
    const { at } = this;
    this.at = start;
    try {
      return read();
    } finally {
      this.at = at;
    }
  }

  /** Reads something that lies deeper in the tree. `deepen` adds to the depth until it ends. */
  nested<T>(read: () => T, levels = 1): T {
    const depth = this.#depth;
    try {
      this.deepen(levels);
      return read();
    } finally {
      this.#depth = depth;
    }
  }

  deepen(levels: number): void {
    this.#depth += levels;
    if (this.#depth > MOST.nesting)
      throw new KernelFault('budget', this.next, 'This is nested too deeply, or too long a chain.');
  }

  /** Returns a fault in place of throwing it, and then is back where it started. */
  attempt<T>(read: () => T): T | KernelFault {
    const { at } = this;
    try {
      return read();
    } catch (error) {
      if (!(error instanceof KernelFault) || this.#budget.isSpent('parsing')) throw error;
      this.at = at;
      this.spend(FAULT_COST);
      return error;
    }
  }
}
