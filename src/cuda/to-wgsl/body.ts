// One function while it is written: its statements so far, and its variables.
import type { Expr, Variable } from '../check/tree.ts';
import type { Type } from '../check/types.ts';
import type { Module, Summary } from './module.ts';
import type { Code, Simple, Value } from './wgsl.ts';

type WithoutLine<T> = T extends unknown ? Omit<T, 'line'> : never;

export class Body {
  readonly module: Module;
  readonly summary: Summary;
  /** Tells this function from others, and from itself with other pointers. */
  readonly key: string;
  readonly variables = new Map<Variable, Value>();
  /** Those that were declared with no value, and have had none since. */
  readonly unset = new Set<Variable>();
  readonly slots = new Map<Expr, Value>();
  /** Of the reader's statement in hand. */
  line = 0;
  #code: Code[] = [];
  #inSight = new Set<string>();
  #temporaries = 0;

  constructor(module: Module, key: string, name: string) {
    this.module = module;
    this.key = key;
    this.summary = { name, builtins: new Set(), hasEffects: false, syncs: false };
  }

  holderOf(variable: Variable): string {
    return `${variable.space === 'local' ? this.key : ''} variable ${this.module.facts.idOf(variable)}`;
  }

  emit(code: WithoutLine<Code>): void {
    this.module.spend();
    this.#code.push({ ...code, line: this.line });
    if ('syncs' in code && code.syncs) this.summary.syncs = this.summary.hasEffects = true;
  }

  do(text: string, syncs = false): void {
    this.emit({ kind: 'do', text, syncs });
  }

  append(code: readonly Code[]): void {
    for (const each of code) this.#code.push(each);
  }

  /** Returns what the work emits, in place of adding it. */
  capture<T>(work: () => T): [Code[], T] {
    const outer = this.#code;
    const code = (this.#code = []);
    const result = work();
    this.#code = outer;
    return [code, result];
  }

  /** The same, for code whose names go out of sight at its end. */
  block(work: () => void): Code[] {
    const inSight = new Set(this.#inSight);
    const [code] = this.capture(work);
    this.#inSight = inSight;
    return code;
  }

  name(name: string, shown?: string): string {
    const own = this.module.names.inner(name, this.#inSight, shown);
    this.#inSight.add(own);
    return own;
  }

  typeOf(type: Type, { regions }: Pick<Value, 'regions'>): string {
    return regions ? (regions.length > 1 ? 'vec2i' : 'i32') : this.module.typeOf(type);
  }

  temporary(kind: 'let' | 'var', type: string, value?: Value, syncs?: Simple['syncs']): Value {
    const name = `t${++this.#temporaries}`;
    this.emit({ kind, name, type, value: value?.text, syncs });
    return { text: name, isStable: true, regions: value?.regions };
  }

  /** Works a value out now, so that later statements cannot change it. */
  keep(value: Value, type: Type | string): Value {
    return value.isStable
      ? value
      : this.temporary('let', typeof type === 'string' ? type : this.typeOf(type, value), value);
  }

  /** The same for a value that is about to be used twice, which a plain name can be. */
  once(value: Value, type: Type | string): Value {
    return /^\w+$/.test(value.text) ? value : this.keep(value, type);
  }

  /** Lowers operands from left to right. Where one needs statements, those before it are worked out first. */
  inOrder(operands: readonly { type: Type | string; lower: () => Value }[]): Value[] {
    const parts = operands.map(({ lower }) => this.capture(lower));
    const last = parts.findLastIndex(([code]) => code.length > 0);
    return parts.map(([code, value], i) => {
      this.append(code);
      return i < last ? this.keep(value, operands[i].type) : value;
    });
  }
}
