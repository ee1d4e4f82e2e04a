import { Misuse } from '../../simulator/fault.ts';
import type { Type } from '../types.ts';
import type { Expr, Fn, Local, Override, Visible } from './tree.ts';

/** What a name stands for. */
export interface ScopeSymbol {
  value?: Expr;
  type?: Type;
  fn?: Fn & { isEntry: boolean; mustUse: boolean };
  override?: Override;
}

/** What the code of a function needs of the module around it. */
export interface ModuleScope {
  find(name: string): ScopeSymbol | undefined;
  /** Refuses what needs an `enable` that the module lacks. */
  require(extension: string): void;
  /** Whether the declaration in hand has so far used an override that has no value. */
  usesUnsetOverride(): boolean;
  /** Throws an expression's objection, or keeps it for the entry points that reach it. */
  raise(expr: Expr): Expr;
  /** Checks what is never worked out, and so can raise nothing, such as the right side of `false && …`. */
  skipping<T>(check: () => T): T;
  /** Counts the scalars of a value against a budget. */
  spend(parts: number): void;
}

/** The names of one block. */
export class Scope {
  readonly module: ModuleScope;
  visible: Visible | undefined;
  readonly #parent: Scope | undefined;
  readonly #names = new Map<string, ScopeSymbol>();
  readonly #barred = new Map<string, string>();

  constructor(outer: Scope | ModuleScope) {
    this.#parent = outer instanceof Scope ? outer : undefined;
    this.module = outer instanceof Scope ? outer.module : outer;
    this.visible = this.#parent?.visible;
  }

  declare(local: Local, value: Expr): void {
    const { name } = local;
    if (this.#names.has(name)) throw new Misuse(`“${name}” is declared twice in this block.`);
    this.#names.set(name, { value });
    this.visible = { local, outer: this.visible };
  }

  /** Makes it an error from here on to use this, if it is one of this block's own. */
  bar(local: Local, why: string): void {
    for (let at = this.visible; at; at = at.outer)
      if (at.local === local) this.#barred.set(local.name, why);
  }

  find(name: string): ScopeSymbol | undefined {
    if (this.#barred.has(name)) throw new Misuse(`“${name}” ${this.#barred.get(name)}`);
    return this.#names.get(name) ?? (this.#parent ?? this.module).find(name);
  }
}
