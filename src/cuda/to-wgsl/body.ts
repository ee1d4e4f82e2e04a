// One function while it is written: its statements so far, and its variables.
import type { Expr, Variable } from '../check/tree.ts';
import type { Type } from '../check/types.ts';
import type { Module, Summary } from './module.ts';
import { named, type Code, type Value } from './wgsl.ts';

export class Body {
  readonly module: Module;
  readonly summary: Summary;
  /** Tells this function from others, and from itself with other pointers. */
  readonly key: string;
  readonly variables = new Map<Variable, Value>();
  readonly slots = new Map<Expr, Value>();
  #code: Code[] = [];
  #scope = new Set<string>();
  #temporaries = 0;

  constructor(module: Module, key: string, name: string) {
    this.module = module;
    this.key = key;
    this.summary = { name, builtins: new Set(), hasEffects: false, syncs: false, meetings: 0 };
  }

  holderOf(variable: Variable): string {
    const { facts } = this.module;
    const region = facts.regions.get(variable);
    return region ? `region ${region.id}` : `${this.key} variable ${facts.idOf(variable)}`;
  }

  emit(...codes: Code[]): void {
    for (const code of codes) this.#code.push(code);
  }

  do(text: string, syncs = false): void {
    this.summary.syncs ||= syncs;
    this.emit({ kind: 'do', text, syncs });
  }

  /** Returns what the work emits, in place of adding it. */
  capture<T>(work: () => T): [Code[], T] {
    const outer = this.#code;
    const code: Code[] = [];
    this.#code = code;
    const result = work();
    this.#code = outer;
    return [code, result];
  }

  /** The same, for code whose names go out of scope at its end. */
  block(work: () => void): Code[] {
    const scope = new Set(this.#scope);
    const [code] = this.capture(work);
    this.#scope = scope;
    return code;
  }

  name(name: string): string {
    const own = this.module.names.inner(name, this.#scope);
    this.#scope.add(own);
    return own;
  }

  builtin(name: string): Value {
    this.summary.builtins.add(name);
    return named(name);
  }

  typeOf(type: Type | string, { regions }: Pick<Value, 'regions'>): string {
    if (regions) return regions.length > 1 ? 'vec2i' : 'i32';
    return typeof type === 'string' ? type : this.module.typeOf(type);
  }

  temporary(kind: 'let' | 'var', type: Type | string, value?: Value, syncs = false): Value {
    const name = `t${++this.#temporaries}`;
    this.summary.syncs ||= syncs;
    this.emit({ kind, name, type: this.typeOf(type, value ?? {}), value: value?.text, syncs });
    return { ...named(name), regions: value?.regions };
  }

  /** Works a value out now, so that later statements cannot change it. */
  keep(value: Value, type: Type | string): Value {
    return value.isStable ? value : this.temporary('let', type, value);
  }

  /** The same for a value that is about to be used twice, which a plain name can be. */
  once(value: Value, type: Type | string): Value {
    return value.isCheap ? value : this.keep(value, type);
  }

  /** WGSL works out what has only literals when it compiles, and refuses an overflow there. */
  atRunTime(value: Value, type: Type | string): Value {
    return value.number === undefined ? value : this.temporary('let', type, value);
  }

  /** Translates operands from left to right. Where one needs statements, those before it are worked out first. */
  inOrder(exprs: readonly Expr[], translate: (expr: Expr, index: number) => Value): Value[] {
    const parts = exprs.map((expr, i) => this.capture(() => translate(expr, i)));
    const last = parts.findLastIndex(([code]) => code.length > 0);
    return parts.map(([code, value], i) => {
      this.emit(...code);
      return i < last ? this.keep(value, exprs[i].type) : value;
    });
  }
}
