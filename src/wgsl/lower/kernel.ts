// Lowers a checked entry point, with the functions that it calls, to a kernel in the IR.
import { atLine, Misuse } from '../../simulator/fault.ts';
import type * as ir from '../../simulator/ir/ir.ts';
import { register } from '../../simulator/ir/operands.ts';
import { writeValue, type Value } from '../../simulator/ir/scalars.ts';
import type { Constant, Entry, Expr, Fn, Variable } from '../check/tree.ts';
import { Frame, type Linker } from './frame.ts';
import { inputOf } from './inputs.ts';
import { registersFor, startOf, zerosOf, type Root } from './places.ts';
import { initialise, lowerAll } from './statements.ts';
import { describe, fieldsOf, hiddenVariable } from './variables.ts';

export interface LoweredEntry {
  kernel: ir.Kernel;
  /** What each of the entry's variables has become. */
  variables: ReadonlyMap<Variable, ir.Variable>;
}

/** Of all that is written out. Only large arrays that are used whole come near it. */
const MOST_PARTS = 300_000;

class KernelLinker implements Linker {
  readonly variables = new Map<Variable, Root>();
  readonly tables = new Map<readonly Value[], Root>();
  readonly #functions = new Map<string, ir.Fn>();
  readonly #numbers = new Map<Root, number>();
  #parts = 0;

  constructor({ variables }: Entry) {
    for (const each of variables)
      this.variables.set(each, { variable: describe(each), type: each.type });
  }

  spend(parts: number): void {
    this.#parts += parts;
    if (this.#parts > MOST_PARTS)
      throw new Misuse('This kernel’s values are too large for the simulator.', 'budget');
  }

  rootOf(variable: Variable): Root {
    return this.variables.get(variable) as Root;
  }

  tableOf({ type, span, values }: Expr & Constant): Root {
    const known = this.tables.get(values);
    if (known) return known;
    const initial = new Uint8Array(type.size);
    const view = new DataView(initial.buffer);
    fieldsOf(type).forEach((field, i) => writeValue(view, field.offset, field.type, values[i]));
    const variable = { ...hiddenVariable(type, 'constant', span), initial, isReadOnly: true };
    const root = { variable, type };
    this.tables.set(values, root);
    return root;
  }

  #numberOf(root: Root): number {
    const number = this.#numbers.get(root) ?? this.#numbers.size;
    this.#numbers.set(root, number);
    return number;
  }

  /** Each choice of roots has a function of its own, which knows their names and their lengths. */
  functionFor(callee: Fn, roots: readonly Root[]): ir.Fn {
    const key = [callee.name, ...roots.map((root) => this.#numberOf(root))].join();
    const fn = this.#functions.get(key) ?? lowerFunction(this, callee, roots);
    this.#functions.set(key, fn);
    return fn;
  }
}

function lowerFunction(linker: Linker, fn: Fn, roots: readonly Root[]): ir.Fn {
  const frame = new Frame(linker, fn);
  const { builder } = frame;
  let pointers = 0;
  builder.fn.params = fn.params.flatMap((param) => {
    if (param.type.kind === 'pointer') {
      const address = register('u64');
      frame.places.set(param, { kind: 'memory', root: roots[pointers++], address });
      return address;
    }
    const registers = registersFor(param.type);
    frame.bind(param, registers);
    return registers;
  });
  lowerAll(frame, fn.body);
  // No thread falls off the end of a function with a result, but a block may.
  builder.end({ op: 'return', args: fn.result ? zerosOf(fn.result) : [] });
  return builder.fn;
}

function lowerEntry(entry: Entry): LoweredEntry {
  const linker = new KernelLinker(entry);
  const frame = new Frame(linker, entry);
  const { builder } = frame;
  entry.params.forEach((param, i) => {
    const values = entry.builtins[i].flatMap((builtin) => inputOf(builder, builtin, entry.size));
    frame.bind(param, values);
  });
  for (const [variable, root] of linker.variables)
    if (variable.access.space === 'private')
      initialise(frame, startOf(root), variable, variable.initial);
  lowerAll(frame, entry.body);
  builder.end({ op: 'return', args: [] });
  const roots = [...linker.variables.values(), ...linker.tables.values()];
  return {
    kernel: { language: 'wgsl', entry: builder.fn, variables: roots.map((root) => root.variable) },
    variables: new Map([...linker.variables].map(([own, { variable }]) => [own, variable])),
  };
}

const lowered = new WeakMap<Entry, LoweredEntry>();

/** One entry always gives the same kernel, which the simulator then compiles once. Throws a KernelFault. */
export function lower(entry: Entry): LoweredEntry {
  if (entry.refusal) throw entry.refusal;
  const result = lowered.get(entry) ?? atLine(entry.span, () => lowerEntry(entry));
  lowered.set(entry, result);
  return result;
}
