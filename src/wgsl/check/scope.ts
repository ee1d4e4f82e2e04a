import { Misuse } from '../../simulator/fault.ts';
import type { Origin } from '../origin.ts';
import type { Type } from '../types.ts';
import type { Expr, Fn, Local, Override, Sight } from './tree.ts';

/** What a name stands for. */
export interface Meaning {
  value?: Expr;
  type?: Type;
  fn?: Fn & { isEntry: boolean; mustUse: boolean };
  override?: Override;
}

/** What the code of a function needs of the module around it. */
export interface Surroundings {
  origin?: Origin;
  find(name: string): Meaning | undefined;
  /** Refuses what needs an `enable` that the module lacks. */
  require(extension: string): void;
  /** Whether the declaration in hand has so far used an override that has no value. */
  usesUnsetOverride(): boolean;
  /** Counts the scalars of a value against a budget. */
  spend(parts: number): void;
}

/** The names of one block. */
export class Scope {
  readonly module: Surroundings;
  sight: Sight | undefined;
  readonly #parent: Scope | undefined;
  readonly #names = new Map<string, Meaning>();

  readonly #barred = new Map<string, string>();

  constructor(outer: Scope | Surroundings) {
    this.#parent = outer instanceof Scope ? outer : undefined;
    this.module = outer instanceof Scope ? outer.module : outer;
    this.sight = this.#parent?.sight;
  }

  declare(holder: Local, value: Expr): void {
    const { name } = holder;
    if (this.#names.has(name)) throw new Misuse(`“${name}” is declared twice in this block.`);
    this.#names.set(name, { value });
    this.sight = { holder, outer: this.sight };
  }

  /** Makes it an error from here on to use this, if it is one of this block's own. */
  bar(holder: Local, why: string): void {
    for (let at = this.sight; at; at = at.outer)
      if (at.holder === holder) this.#barred.set(holder.name, why);
  }

  find(name: string): Meaning | undefined {
    if (this.#barred.has(name)) throw new Misuse(`“${name}” ${this.#barred.get(name)}`);
    return this.#names.get(name) ?? (this.#parent ?? this.module).find(name);
  }
}
