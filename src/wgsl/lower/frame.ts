// The function that is being lowered: its builder, and what each of its names has become.
import { Builder } from '../../simulator/ir/builder.ts';
import type * as ir from '../../simulator/ir/ir.ts';
import type { Constant, Expr, Fn, Local, Variable, Visible } from '../check/tree.ts';
import { isScalarOrVector, type Type } from '../types.ts';
import { startOf, store, type MemoryPlace, type Place, type Root } from './places.ts';
import { hiddenVariable, namesInMemory } from './variables.ts';

/** What a function needs of the kernel around it. */
export interface Linker {
  rootOf(variable: Variable): Root;
  /** A constant, laid out in memory. */
  tableOf(table: Expr & Constant): Root;
  /** A function, for pointer arguments that lead into these variables. */
  functionFor(callee: Fn, roots: readonly Root[]): ir.Fn;
  /** Counts scalars that are written out against a budget. */
  spend(parts: number): void;
}

export class Frame {
  readonly linker: Linker;
  readonly builder: Builder;
  /** Of each `let` and parameter but the pointers. */
  readonly values = new Map<Local, readonly ir.Operand[]>();
  /** Of each `var`, each pointer's target, and the copy in memory of a value that is indexed by a variable. */
  readonly places = new Map<Local, Place>();
  readonly inMemory: ReadonlySet<Local>;
  /** The registers of `var`s. All others are assigned in one place. */
  readonly mutable = new Set<ir.Operand>();
  readonly #scopes = new Map<Visible | undefined, ir.Scope | undefined>([[undefined, undefined]]);

  constructor(linker: Linker, fn: Fn) {
    this.linker = linker;
    this.builder = new Builder(fn.name, fn.span);
    this.inMemory = namesInMemory(fn);
  }

  addLocal(variable: ir.Variable, type: Type): MemoryPlace {
    this.builder.fn.locals.push(variable);
    return startOf({ variable, type });
  }

  /** Copies a value to memory, where an index can reach its parts. */
  spill(type: Type, values: readonly ir.Operand[], name = type.name): MemoryPlace {
    const variable = { ...hiddenVariable(type, 'local', this.builder.span), name };
    const place = this.addLocal(variable, type);
    store(this.builder, place, type, values);
    return place;
  }

  /** Gives a `let` or a parameter its value, which later assignments to a `var` leave alone. */
  bind(local: Local, values: readonly ir.Operand[]): void {
    const kept = values.map((each) => (this.mutable.has(each) ? this.builder.copy(each) : each));
    this.values.set(local, kept);
    if (this.inMemory.has(local)) this.places.set(local, this.spill(local.type, kept, local.name));
  }

  #shown(local: Local): ir.Shown | undefined {
    const { name, type } = local;
    if (!isScalarOrVector(type)) return undefined;
    const values = this.values.get(local);
    if (values) return { name, values };
    const place = this.places.get(local);
    if (place?.kind === 'memory') return { name, variable: place.root.variable };
    return place && { name, values: place.registers };
  }

  /** The scalars and vectors among some names, for a step to show. */
  scopeOf(visible: Visible | undefined): ir.Scope | undefined {
    const unseen: Visible[] = [];
    let link = visible;
    for (; link && !this.#scopes.has(link); link = link.outer) unseen.push(link);
    let scope = this.#scopes.get(link);
    for (const each of unseen.reverse()) {
      const shown = this.#shown(each.local);
      if (shown) scope = { shown, outer: scope };
      this.#scopes.set(each, scope);
    }
    return scope;
  }
}
