// What each name is so far, in a namespace, a struct or a block: C++ cannot be parsed without that.
import type { AliasDeclaration, StructDeclaration } from './tree.ts';

/** A `template` is a function's or a variable's, and a `generic` a type's. */
export type Sort = 'value' | 'function' | 'template' | 'type' | 'generic' | 'namespace';

export interface Entry {
  sort: Sort;
  /** Of a namespace's member: its keys in `Unit.globals`. Overloads from several namespaces have several. */
  keys?: readonly string[];
  /** Of a namespace or a struct. */
  members?: NameTable;
  struct?: StructDeclaration;
  alias?: AliasDeclaration;
  /** No other source file can name it. */
  isInternal?: boolean;
}

const isCallable = ({ sort }: Entry): boolean => sort === 'function' || sort === 'template';

/** The first hides the second, unless they are overloads. One template among those lets all take angle brackets. */
function merged(first: Entry | undefined, second: Entry | undefined): Entry | undefined {
  if (!first || !second || !isCallable(first) || !isCallable(second)) return first ?? second;
  const keys = first.keys && second.keys && [...new Set([...first.keys, ...second.keys])];
  return { sort: first.sort === 'template' ? 'template' : second.sort, keys };
}

export class NameTable {
  readonly parent: NameTable | undefined;
  /** Of a namespace: what its members' keys begin with. */
  readonly prefix: string | undefined;
  readonly entries = new Map<string, Entry>();
  /** Whose names are as its own: a struct's bases, or the library's part of a namespace. */
  readonly inherited = new Set<NameTable>();
  /** From `using namespace`. */
  readonly used = new Set<NameTable>();
  /** It holds only a template's parameters, and what the template declares goes to its parent. */
  isTemplate = false;
  isLibrary = false;

  constructor(parent?: NameTable, prefix?: string) {
    this.parent = parent;
    this.prefix = prefix;
  }

  /** The table that takes declarations. */
  get home(): NameTable {
    return this.isTemplate && this.parent ? this.parent.home : this;
  }

  get root(): NameTable {
    return this.parent?.root ?? this;
  }

  add(name: string, entry: Entry): void {
    this.entries.set(name, merged(entry, this.entries.get(name)) ?? entry);
  }

  /** The tables that a search goes through. */
  #reach(starts: Iterable<NameTable>, followsUsed: boolean): Set<NameTable> {
    const tables = new Set(starts);
    for (const table of tables) {
      if (followsUsed) for (const each of table.used) tables.add(each);
      for (const each of table.inherited) tables.add(each);
    }
    return tables;
  }

  #search(name: string, tables: Set<NameTable>, spend: (work: number) => void): Entry | undefined {
    let found: Entry | undefined;
    for (const table of tables) {
      spend(1 + table.used.size + (found?.keys?.length ?? 0));
      found = merged(found, table.entries.get(name));
    }
    return found;
  }

  /** What `this::name` is. */
  member(name: string, spend: (work: number) => void): Entry | undefined {
    return this.#search(name, this.#reach([this], true), spend);
  }

  /** What a name alone is. The names of a used namespace count as global. */
  find(name: string, spend: (work: number) => void, used: NameTable[] = []): Entry | undefined {
    if (!this.parent) return this.#search(name, this.#reach([this, ...used], true), spend);
    spend(0.25 + this.used.size);
    const own =
      this.inherited.size > 0
        ? this.#search(name, this.#reach([this], false), spend)
        : this.entries.get(name);
    for (const each of this.used) used.push(each);
    return own ?? this.parent.find(name, spend, used);
  }

  *names(): Iterable<string> {
    for (const table of this.#reach([this], true)) yield* table.entries.keys();
    if (this.parent) yield* this.parent.names();
  }
}
