// Where one pass keeps its blocks' state, and whether a GPU would take its launch at all.
import { mebibytes } from '../../runtime/faults.ts';
import { volumeOf } from '../../runtime/launch.ts';
import type { Program } from '../compile.ts';
import { KernelFault } from '../fault.ts';
import type { Fn, Variable } from '../ir/ir.ts';
import type { SimulatedPass } from '../launch.ts';
import { DEVICE, LIMITS } from '../limits.ts';
import { instructionsOf } from '../passes/flow.ts';
import { LANE_BYTES } from '../wasm/header.ts';

/** Every buffer and shared variable starts at bank 0 and at a sector's start. */
const ALIGN = 256;
/** For the calls of one block, in registers and again in local memory, and the least and most for a thread. */
const STACK_BYTES = { block: 2 ** 24, least: 2 ** 15, most: 2 ** 19 };

export const aligned = (bytes: number, align = ALIGN): number => align * Math.ceil(bytes / align);

export interface Plan {
  pass: SimulatedPass;
  program: Program;
  threads: number;
  /** Of shared variables in their block's memory, and of local ones in their function's frame. */
  offsets: Map<Variable, number>;
  /** For one thread, in registers and in local memory alike. */
  frameBytes: Map<Fn, number>;
  /** A block's memory is its shared variables, its threads' local ones, and its warps' registers. */
  sharedBytes: number;
  threadLocalBytes: number;
  threadRegisterBytes: number;
  blockBytes: number;
  /** How many blocks may be under way at once. */
  capacity: number;
}

const kibibytes = (bytes: number): string =>
  `${(bytes / 1024).toLocaleString('en', { maximumFractionDigits: 2 })} KiB`;

/** Blames the variable that goes past the limit. */
function requireRoom(variables: readonly Variable[], limit: number, what: string): void {
  const total = variables.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
  let end = 0;
  const last = variables.find(({ bytes = 0 }) => (end += bytes) > limit);
  if (!last) return;
  const message = `This kernel has ${kibibytes(total)} of ${what}, and CUDA allows ${kibibytes(limit)}.`;
  throw new KernelFault('launch', last.span, message);
}

/** What nvcc, a CUDA launch or WebGPU's dispatch would refuse. */
export function requireLaunchable(pass: SimulatedPass): void {
  const { kernel, grid, block, sharedBytes = 0, maxSharedBytes = DEVICE.sharedBytes } = pass;
  const { language, entry } = kernel;
  const refusal = (message: string): KernelFault => new KernelFault('launch', entry.span, message);
  const count = (value: number): string => value.toLocaleString('en');
  if (language === 'wgsl') {
    if (Math.max(...grid) <= LIMITS.workgroups) return;
    throw refusal(
      `A side of the grid has ${count(Math.max(...grid))} workgroups, and WebGPU allows ${count(LIMITS.workgroups)}.`,
    );
  }
  if (volumeOf(block) > LIMITS.threads)
    throw refusal(`A block may have ${LIMITS.threads} threads, not ${volumeOf(block)}.`);
  for (const [name, sides] of Object.entries({ blockDim: block, gridDim: grid })) {
    const most = name === 'blockDim' ? DEVICE.block : DEVICE.grid;
    const axis = sides.findIndex((side, i) => side > most[i]);
    if (axis >= 0)
      throw refusal(
        `${name}.${'xyz'[axis]} is ${count(sides[axis])}, and CUDA allows ${count(most[axis])}.`,
      );
  }
  const [shared, constant] = ['workgroup', 'constant'].map((space) =>
    kernel.variables.filter((each) => each.space === space && !each.isHidden),
  );
  requireRoom(shared, DEVICE.sharedBytes, 'static shared memory');
  requireRoom(constant, DEVICE.constantBytes, 'constant memory');
  const allShared = shared.reduce((sum, { bytes = 0 }) => sum + bytes, sharedBytes);
  if (allShared > maxSharedBytes)
    throw refusal(
      `The launch gives a block ${kibibytes(allShared)} of shared memory in all, and CUDA allows ${kibibytes(maxSharedBytes)}.`,
    );
}

/** Blocks run one after another, unless one may wait for another. */
function capacityOf({ functions, isFast }: Program, threads: number): number {
  const mayWait = instructionsOf(functions).some((each) =>
    each.op === 'barrier' ? each.reach === 'grid' : 'role' in each && each.role === 'poll',
  );
  const { multiprocessors, residentBlocks, residentThreads } = DEVICE;
  const each = Math.min(residentBlocks, Math.floor(residentThreads / aligned(threads, 32)));
  return mayWait && !isFast ? multiprocessors * each : 1;
}

export function planFor(pass: SimulatedPass, program: Program): Plan {
  const { kernel, functions, frameSlots, width } = program;
  const offsets = new Map<Variable, number>();
  function place(variables: readonly Variable[], align: number): number {
    let end = 0;
    for (const variable of variables) {
      offsets.set(variable, end);
      end += aligned(variable.bytes ?? 0, align);
    }
    return end;
  }
  // All `extern __shared__` arrays are the same memory, after the rest.
  const shared = kernel.variables.filter(({ space }) => space === 'workgroup');
  const isSized = ({ bytes }: Variable): boolean => bytes !== undefined;
  const sorted = [...shared.filter(isSized), ...shared.filter((each) => !isSized(each))];
  const sharedBytes = place(sorted, ALIGN) + aligned(pass.sharedBytes ?? 0);

  const privates = kernel.variables.filter(({ space }) => space === 'local');
  const localsOf = (fn: Fn): Variable[] => [...(fn === functions[0] ? privates : []), ...fn.locals];
  const localBytes = functions.map((fn) => place(localsOf(fn), 16));
  const registerBytes = functions.map((fn) => LANE_BYTES * (frameSlots.get(fn) as number));
  const frames = functions.map((_, i) => aligned(Math.max(1, localBytes[i], registerBytes[i]), 16));
  for (const fn of functions) requireRoom(localsOf(fn), DEVICE.localBytes, 'local memory a thread');

  const threads = volumeOf(pass.block);
  const lanes = aligned(threads, width);
  const { block, least, most } = STACK_BYTES;
  const spare = aligned(Math.max(least, Math.min(most, block / lanes)), 16);
  const stack = functions.length > 1 ? frames.reduce((a, b) => a + b, spare) : undefined;
  const threadLocalBytes = stack ?? localBytes[0];
  const threadRegisterBytes = stack ?? registerBytes[0];
  const blockBytes = aligned(sharedBytes + lanes * (threadLocalBytes + threadRegisterBytes) + 1);
  if (blockBytes > LIMITS.stateBytes) {
    const message = `One block’s variables need more than the simulator’s ${mebibytes(LIMITS.stateBytes)}.`;
    throw new KernelFault('budget', kernel.entry.span, message);
  }
  const fitting = Math.floor(LIMITS.stateBytes / blockBytes);
  return {
    pass,
    program,
    threads,
    offsets,
    frameBytes: new Map(functions.map((fn, i) => [fn, frames[i]])),
    sharedBytes,
    threadLocalBytes,
    threadRegisterBytes,
    blockBytes,
    capacity: Math.min(volumeOf(pass.grid), fitting, capacityOf(program, threads)),
  };
}
