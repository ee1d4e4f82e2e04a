// Joins a launch to a CUDA file: each pass gets a translation, its buffers, and a uniform for its scalars.
import { listed, requireFewPasses, tripleOf, type TypedLaunch } from '../launch/bind.ts';
import { bufferOf, type TypedBuffer } from '../launch/contents.ts';
import type { Amount, ElementType, WrittenLaunch, WrittenPass } from '../launch/format.ts';
import { countOf, numberOf, sizesOf, type Sizes } from '../launch/formula.ts';
import type { BoundKernel } from '../launch/kernel.ts';
import { BadInput, quote } from '../runtime/faults.ts';
import { volumeOf, type Binding } from '../runtime/launch.ts';
import { KernelFault, NO_SPAN } from '../simulator/fault.ts';
import { LIMITS } from '../simulator/limits.ts';
import type { CheckedPass } from '../wgsl/machine/pass.ts';
import { deduce } from './check/calls.ts';
import { constant } from './check/constants.ts';
import type { Bound } from './check/resolve-type.ts';
import type { Expr, Fn } from './check/tree.ts';
import {
  FLOAT,
  HALF,
  INT,
  isFloat,
  pointerTo,
  UNSIGNED,
  type ScalarType,
  type Type,
} from './check/types.ts';
import type { CudaFile } from './file.ts';
import { instantiate, named, type Instance } from './kernels.ts';
import { leavesOf, uniformRep, type Shape } from './to-wgsl/entry.ts';
import type { Region } from './to-wgsl/facts.ts';
import { cellOf, cellsOf, repsOf } from './to-wgsl/layout.ts';
import { translate, type Translation } from './to-wgsl/translate.ts';

const C_TYPES = { f32: FLOAT, i32: INT, u32: UNSIGNED, f16: HALF };

/** A template's argument that the entry leaves out follows from a buffer's type, or is in `args`. */
export function instanceFor(
  file: CudaFile,
  { entry, args = {} }: WrittenPass,
  launch: WrittenLaunch,
  sizes: Sizes,
): Instance {
  const { declaration, given } = named(file, entry);
  const [own, buffers] = [new Map(Object.entries(args)), new Map(Object.entries(launch.buffers))];
  const deduced: (Bound | undefined)[] = [];
  for (const { name, type } of declaration.params) {
    const buffer = type.kind === 'named' ? undefined : buffers.get(String(own.get(name) ?? name));
    if (buffer) deduce(type, pointerTo(C_TYPES[buffer.type]), declaration.template ?? [], deduced);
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
): number {
  if (given === undefined && !sizes.has(name))
    throw new BadInput(`The parameter ${quote(name)} has no value. Set it in the pass’s args.`);
  const amount = given ?? name;
  const exact = numberOf(amount, sizes, `the argument ${quote(name)}`);
  const value = typeof amount === 'string' && !isFloat(type) ? Math.ceil(exact) : exact;
  const narrow = constant(
    value,
    type.size === 8 && !isFloat(type) ? C_TYPES[type.rep as 'i32'] : type,
    NO_SPAN,
  );
  if (isFloat(type) || (narrow.kind === 'constant' && Number(narrow.value) === value)) return value;
  throw new BadInput(
    `The launch sets ${quote(name)} to ${value}, which is no ${type.size === 8 ? '32-bit ' : ''}${type.name}.`,
  );
}

function fillCells(cells: number[], first: number, value: Expr): void {
  const { type } = value;
  if (value.kind === 'constant') cells[first] = Number(value.value);
  if (value.kind === 'make')
    value.parts.forEach((part, i) =>
      fillCells(
        cells,
        first + (type.kind === 'struct' ? cellOf(type, type.members[i]) : i * cellsOf(part.type)),
        part,
      ),
    );
}

/** How a buffer of this type is filled and printed. */
export function typesFor(type: Type): { type: ElementType; types?: Exclude<ElementType, 'f16'>[] } {
  const reps = repsOf(type) as ElementType[];
  const isMixed = new Set(reps).size > 1 && !reps.includes('f16');
  return { type: reps.at(0) ?? 'f32', types: isMixed ? (reps as 'f32'[]) : undefined };
}

/** For a variable outside any function, which the launch need not name. */
function ownBuffer({ name, type, variable }: Region): TypedBuffer {
  if (variable?.space === 'constant' && !variable.initial)
    throw new BadInput(
      `The host would fill the __constant__ ${quote(name)}, so the launch needs a buffer of that name.`,
    );
  const length = cellsOf(type);
  const data = variable?.initial && new Array<number>(length).fill(0);
  if (data && variable.initial) fillCells(data, 0, variable.initial);
  return {
    ...bufferOf(name, { ...typesFor(type), length, data }, new Map(), { isTrusted: true }),
    isHidden: variable?.space === 'table',
  };
}

export class Binder {
  readonly #file: CudaFile;
  readonly #translations = new Map<Fn, Map<string, ReturnType<typeof translate>>>();

  constructor(file: CudaFile) {
    this.#file = file;
  }

  translation(fn: Fn, shape: Shape): ReturnType<typeof translate> {
    const known = this.#translations.get(fn) ?? new Map<string, ReturnType<typeof translate>>();
    this.#translations.set(fn, known);
    const key = JSON.stringify([shape.block, shape.sharedBytes, [...shape.aliases]]);
    if (known.size > LIMITS.variants && !known.has(key))
      throw new KernelFault(
        'budget',
        fn.line,
        `A launch may run a kernel in ${LIMITS.variants} shapes.`,
      );
    const own = known.get(key) ?? translate(fn, shape);
    known.set(key, own);
    return own;
  }

  #pass(
    written: WrittenPass,
    index: number,
    launch: WrittenLaunch,
    sizes: Sizes,
    buffers: Map<string, TypedBuffer>,
  ): { translation: ReturnType<typeof translate>; passOf: (own: Translation) => CheckedPass } {
    const { fn, declaration } = instanceFor(this.#file, written, launch, sizes);
    const [args, leaves] = [new Map(Object.entries(written.args ?? {})), leavesOf(fn)];
    const known = [...leaves, ...(declaration.template ?? [])].map(({ name }) => name);
    const stray = [...args.keys()].find(
      (name) => !known.includes(name) && !this.#file.unit.globals.has(name),
    );
    if (stray !== undefined)
      throw new BadInput(
        `The launch’s args set ${quote(stray)}, and ${quote(fn.name)} has no such parameter. It has ${listed(known)}.`,
      );
    if (!written.block) throw new BadInput('A pass of a CUDA kernel needs a "block".');
    const block = tripleOf(written.block, sizes, 'the block');
    if (volumeOf(block) > LIMITS.threads)
      throw new KernelFault(
        'budget',
        fn.line,
        `A block may have ${LIMITS.threads} threads, not ${volumeOf(block)}.`,
      );

    function bufferFor(name: string): string | undefined {
      const buffer = args.get(name) ?? name;
      if (buffer === 0) return undefined;
      if (typeof buffer === 'number')
        throw new BadInput(
          `In the launch’s args, ${quote(name)} needs a buffer’s name, or 0 for a null pointer.`,
        );
      if (Object.hasOwn(launch.buffers, buffer)) return buffer;
      throw new BadInput(
        `The launch has no buffer ${quote(buffer)}, which the kernel needs. It has ${listed(Object.keys(launch.buffers))}.`,
      );
    }
    const pointers = leaves.filter(({ type }) => type.kind === 'pointer').map(({ name }) => name);
    const aliases = new Map(
      pointers.map((name) => [
        name,
        bufferFor(name) && pointers.find((other) => bufferFor(other) === bufferFor(name)),
      ]),
    );
    const sharedBytes =
      written.sharedBytes === undefined
        ? undefined
        : countOf(written.sharedBytes, sizes, '"sharedBytes"', 0);
    const translation = this.translation(fn, { block, sharedBytes, aliases });

    const scalars = leaves.flatMap(({ name, type }) =>
      type.kind === 'scalar' ? { name, type } : [],
    );
    const uniform = `arguments of pass ${index}`;
    if (scalars.length > 0) {
      const data = scalars.map(({ name, type }) =>
        scalarArgument(name, type, args.get(name), sizes),
      );
      const types = scalars.map(({ type }) => uniformRep(type) as 'f32');
      buffers.set(uniform, {
        ...bufferOf(uniform, { type: types[0], types, data }, sizes),
        isHidden: true,
      });
    }
    function nameOf(region: Region): string {
      const { name, variable, id } = region;
      if (
        !variable ||
        (variable.space !== 'table' && (args.has(name) || Object.hasOwn(launch.buffers, name)))
      )
        return bufferFor(name) ?? name;
      const own = variable.space === 'table' ? `table ${id} of pass ${index}` : name;
      if (!buffers.has(own)) buffers.set(own, ownBuffer(region));
      return own;
    }
    const grid = tripleOf(written.grid, sizes, 'the grid');
    function passOf({ kernel, wgsl, buffers: regions }: Translation): CheckedPass {
      const bindings = kernel.variables.flatMap(({ slot }): Binding[] =>
        !slot
          ? []
          : [
              slot.binding === 0
                ? { ...slot, buffer: uniform, isUniform: true }
                : { ...slot, buffer: nameOf(regions[slot.binding - 1]) },
            ],
      );
      return { kernel, source: wgsl, grid, bindings };
    }
    return { translation, passOf };
  }

  /** Throws a BadInput if the launch is at fault, and a KernelFault if the kernel is. */
  bindTo(written: WrittenLaunch, size?: number): BoundKernel {
    requireFewPasses(written);
    const sizes = sizesOf(written, size);
    const buffers = new Map(
      Object.entries(written.buffers).map(([name, each]) => [
        name,
        bufferOf(name, each, sizes, written),
      ]),
    );
    const parts = written.passes.map((pass, i) => this.#pass(pass, i, written, sizes, buffers));
    const launch: TypedLaunch = {
      buffers,
      passes: parts.map(({ translation, passOf }) => passOf(translation)),
      repeat: countOf(written.repeat ?? 1, sizes, '"repeat"'),
    };
    const notesOf = (all: readonly Translation[]): string[] => [
      ...new Set(
        all.flatMap(({ notes }) => notes).map(({ line, text }) => `Line ${line}: ${text}`),
      ),
    ];
    const notes = notesOf(parts.map(({ translation }) => translation));
    const usesWarps = parts.some(({ translation }) => translation.usesWarps);
    return {
      launch,
      notes,
      width: usesWarps ? 32 : undefined,
      forGpu(hasWarps) {
        const own = parts.map(({ translation }) =>
          translation.forGpu(hasWarps ? 'subgroups' : 'portable'),
        );
        const more = notesOf(own).filter((note) => !notes.includes(note));
        if (usesWarps && !hasWarps)
          more.push(
            'Where subgroups are not 32 wide, shuffles and votes go through workgroup memory. The answer is the same, and the time is not.',
          );
        return {
          launch: { ...launch, passes: parts.map(({ passOf }, i) => passOf(own[i])) },
          notes: more,
        };
      },
    };
  }
}
