// Joins a launch to a CUDA file: each pass gets its kernel in the IR, its arguments and its buffers.
import { listed, requireFewPasses, tripleOf, type TypedLaunch } from '../launch/bind.ts';
import { bufferOf, fits, retyped, type TypedBuffer } from '../launch/contents.ts';
import type { Amount, WrittenLaunch, WrittenPass } from '../launch/format.ts';
import { countOf, exactOf, sizesOf, type Sizes } from '../launch/formula.ts';
import type { BoundKernel } from '../launch/kernel.ts';
import { BadInput, quote } from '../runtime/faults.ts';
import { volumeOf, type Triple } from '../runtime/launch.ts';
import { KernelFault, NO_SPAN } from '../simulator/fault.ts';
import type { Variable as IrVariable } from '../simulator/ir/ir.ts';
import { isLong, type Value } from '../simulator/ir/scalars.ts';
import type { SimulatedPass } from '../simulator/launch.ts';
import { constant, valueIn } from './check/constants.ts';
import { deduce } from './check/deduction.ts';
import { construct } from './check/initialise.ts';
import type { Bound } from './check/templates.ts';
import type { Fn, Variable } from './check/tree.ts';
import { C_TYPES, INT, isFloat, pointerTo } from './check/types.ts';
import type { ScalarType, Type } from './check/types.ts';
import { entriesIn, entryLayout, fittedTo } from './entries.ts';
import type { CudaFile } from './file.ts';
import { instantiate, named, type Instance } from './kernels.ts';
import { lower } from './lower/kernel.ts';
import { leavesOf, pointeeOf } from './parameters.ts';

const WARP_SIZE = 32;

/** A pass with all that its launch says worked out. Parameters go by the names of their leaves. */
export interface CudaPass {
  fn: Fn;
  grid: Triple;
  block: Triple;
  sharedBytes?: number;
  scalars: ReadonlyMap<string, Value>;
  /** Each pointer's buffer. A null one has none. */
  pointers: ReadonlyMap<string, string | undefined>;
  /** The buffer of each `__device__` and `__constant__` variable. */
  globals: ReadonlyMap<Variable, string>;
}

/** A template's argument that the entry leaves out follows from a buffer's type, or is in `args`. */
export function instanceFor(
  file: CudaFile,
  { entry, args = {} }: WrittenPass,
  launch: WrittenLaunch,
  sizes: Sizes,
): Instance {
  const { declaration, given } = named(file, entry);
  const own = new Map(Object.entries(args));
  const buffers = new Map(Object.entries(launch.buffers));
  const deduced: (Bound | undefined)[] = [];
  for (const { name, type } of declaration.params) {
    const buffer = type.kind === 'named' ? undefined : buffers.get(String(own.get(name) ?? name));
    if (buffer)
      deduce(
        type,
        construct(pointerTo(C_TYPES[buffer.type]), [], NO_SPAN),
        declaration.template ?? [],
        deduced,
      );
  }
  return instantiate(file, declaration, given, ({ name, type }, i) => {
    const amount = own.get(name);
    return type && amount !== undefined
      ? constant(countOf(amount, sizes, `the argument ${quote(name)}`, 0), INT, NO_SPAN)
      : deduced[i];
  });
}

/** With no argument, a parameter takes the size of its own name. Integers from a formula are rounded up, as counts are. */
export function scalarArgument(
  name: string,
  type: ScalarType,
  given: Amount | undefined,
  sizes: Sizes,
): Value {
  if (given === undefined && !sizes.has(name))
    throw new BadInput(`The parameter ${quote(name)} has no value. Set it in the pass’s args.`);
  const amount = given ?? name;
  const exact = exactOf(
    amount,
    sizes,
    `the argument ${quote(name)}`,
    isFloat(type) ? 'real' : 'whole',
  );
  if (isFloat(type)) return valueIn(exact, type);
  const value = typeof amount === 'string' && typeof exact === 'number' ? Math.ceil(exact) : exact;
  if (fits(value, type.scalar)) return isLong(type.scalar) ? BigInt(value) : Number(value);
  throw new BadInput(`The launch sets ${quote(name)} to ${value}, which is no ${type.name}.`);
}

function blockOf(
  { block: sides }: WrittenPass,
  { fn, maxThreads }: Instance,
  sizes: Sizes,
): Triple {
  if (!sides) throw new BadInput('A pass of a CUDA kernel needs a "block".');
  const block = tripleOf(sides, sizes, 'the block');
  if (maxThreads === undefined || volumeOf(block) <= maxThreads) return block;
  throw new KernelFault(
    'launch',
    fn,
    `This kernel’s __launch_bounds__ allow a block ${maxThreads} threads, and the launch gives it ${volumeOf(block)}.`,
  );
}

/** For a variable outside any function, which the launch need not name. */
function ownBuffer({ name, type, space }: Variable, { initial }: IrVariable): TypedBuffer {
  if (space === 'constant' && !initial)
    throw new BadInput(
      `The host would fill the __constant__ ${quote(name)}, so the launch needs a buffer of that name.`,
    );
  const layout = entryLayout(type);
  const buffer = retyped({ length: entriesIn(type), writtenTypes: layout.types }, layout);
  if (!initial) return buffer;
  function contents(): Uint8Array {
    const bytes = new Uint8Array(new ArrayBuffer(4 * Math.ceil(type.size / 4)), 0, type.size);
    bytes.set(initial as Uint8Array);
    return bytes;
  }
  return { ...buffer, contents };
}

/** Works out one launch's passes, and what each of its buffers holds. */
class Binder {
  readonly #file: CudaFile;
  readonly #launch: WrittenLaunch;
  readonly #sizes: Sizes;
  readonly #buffers = new Map<string, TypedBuffer>();
  /** The types that the kernels read each of the launch's buffers as. */
  readonly #pointees = new Map<string, Type[]>();
  /** The buffers of the variables that the launch does not name. They last from pass to pass. */
  readonly #own = new Map<Variable, string>();

  constructor(file: CudaFile, launch: WrittenLaunch, sizes: Sizes) {
    this.#file = file;
    this.#launch = launch;
    this.#sizes = sizes;
    for (const [name, written] of Object.entries(launch.buffers)) {
      this.#buffers.set(name, bufferOf(name, written, sizes, launch));
      this.#pointees.set(name, []);
    }
  }

  /** Once all passes are bound. */
  get buffers(): Map<string, TypedBuffer> {
    return new Map(
      [...this.#buffers].map(([name, buffer]) => [
        name,
        fittedTo(buffer, this.#pointees.get(name) ?? []),
      ]),
    );
  }

  #bufferFor(name: string, pointee: Type, given: Amount = name): string {
    if (typeof given === 'number')
      throw new BadInput(
        `In the launch’s args, ${quote(name)} needs a buffer’s name, or 0 for a null pointer.`,
      );
    const pointees = this.#pointees.get(given);
    if (!pointees)
      throw new BadInput(
        `The launch has no buffer ${quote(given)}, which the kernel needs. It has ${listed(this.#pointees.keys())}.`,
      );
    pointees.push(pointee);
    return given;
  }

  #ownBufferFor(variable: Variable, lowered: IrVariable): string {
    let name = this.#own.get(variable);
    if (name !== undefined) return name;
    // Two functions may each have a static variable of one name.
    name = variable.name;
    for (let copy = 2; this.#buffers.has(name); copy++) name = `${variable.name} (${copy})`;
    this.#buffers.set(name, ownBuffer(variable, lowered));
    this.#own.set(variable, name);
    return name;
  }

  pass(written: WrittenPass): CudaPass {
    const sizes = this.#sizes;
    const instance = instanceFor(this.#file, written, this.#launch, sizes);
    const { fn, declaration } = instance;
    const args = new Map(Object.entries(written.args ?? {}));
    const leaves = leavesOf(fn);
    const variables = [...lower(fn).globals].filter(
      ([{ space, line }]) => line > 0 && (space === 'device' || space === 'constant'),
    );
    const known = [...leaves, ...(declaration.template ?? [])].map(({ name }) => name);
    const isKnown = (name: string): boolean =>
      known.includes(name) ||
      variables.some(([variable]) => variable.name === name) ||
      this.#file.unit.globals.has(name);
    const stray = [...args.keys()].find((name) => !isKnown(name));
    if (stray !== undefined)
      throw new BadInput(
        `The launch’s args set ${quote(stray)}, and ${quote(fn.name)} has no such parameter. It has ${listed(known)}.`,
      );
    const block = blockOf(written, instance, sizes);

    const scalars = new Map<string, Value>();
    const pointers = new Map<string, string | undefined>();
    for (const { name, type } of leaves) {
      const given = args.get(name);
      if (type.kind === 'scalar') scalars.set(name, scalarArgument(name, type, given, sizes));
      else pointers.set(name, given === 0 ? undefined : this.#bufferFor(name, type.target, given));
    }
    const globals = new Map<Variable, string>();
    for (const [variable, lowered] of variables) {
      const { name, type } = variable;
      const isGiven = !known.includes(name) && (args.has(name) || this.#pointees.has(name));
      globals.set(
        variable,
        isGiven
          ? this.#bufferFor(name, type, args.get(name))
          : this.#ownBufferFor(variable, lowered),
      );
    }
    const sharedBytes =
      written.sharedBytes === undefined
        ? undefined
        : countOf(written.sharedBytes, sizes, '"sharedBytes"', 0);
    const grid = tripleOf(written.grid, sizes, 'the grid');
    return { fn, grid, block, sharedBytes, scalars, pointers, globals };
  }
}

function simulated(pass: CudaPass): SimulatedPass {
  const { fn, grid, block, sharedBytes, scalars, pointers } = pass;
  const { kernel, globals, readOnly } = lower(fn);
  const buffers = new Map<IrVariable, string>();
  const args = leavesOf(fn).map((leaf, index) => {
    const { name, type } = leaf;
    const buffer = pointers.get(name);
    if (type.kind === 'scalar') return scalars.get(name) as Value;
    if (buffer === undefined) return 0n;
    const variable = pointeeOf(leaf, readOnly.has(index)) as IrVariable;
    buffers.set(variable, buffer);
    return variable;
  });
  for (const [variable, buffer] of pass.globals)
    buffers.set(globals.get(variable) as IrVariable, buffer);
  return { kernel, grid, block, sharedBytes, args, buffers };
}

/** A launch's passes, and its buffers as they read them. */
export function boundPasses(
  file: CudaFile,
  written: WrittenLaunch,
  sizes: Sizes,
): { passes: CudaPass[]; buffers: Map<string, TypedBuffer> } {
  const binder = new Binder(file, written, sizes);
  const passes = written.passes.map((pass) => binder.pass(pass));
  return { passes, buffers: binder.buffers };
}

/** Throws a BadInput if the launch is at fault, and a KernelFault if the kernel is. */
export function bind(file: CudaFile, written: WrittenLaunch, size?: number): BoundKernel {
  requireFewPasses(written);
  const sizes = sizesOf(written, size);
  const { passes, buffers } = boundPasses(file, written, sizes);
  const launch: TypedLaunch = {
    buffers,
    passes: passes.map(simulated),
    repeat: countOf(written.repeat ?? 1, sizes, '"repeat"'),
  };
  return {
    launch,
    notes: [],
    width: passes.some(({ fn }) => lower(fn).usesWarps) ? WARP_SIZE : undefined,
    forGpu: async (hasWarps) =>
      (await import('./to-wgsl/launch.ts')).forGpu(launch, passes, hasWarps),
  };
}
