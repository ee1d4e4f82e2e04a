// What a thread that runs alone must know of its function: which registers are live, and where pointers start.
import type { Instruction, Operand, Register, Terminator } from '../../ir/ir.ts';
import { isComputation, readsOf, writesOf } from '../../ir/operands.ts';
import type { LaidBlock, Layout } from '../layout.ts';

export const isTerminator = (end: Instruction | Terminator): end is Terminator =>
  end.op === 'jump' || end.op === 'branch' || end.op === 'return';

/** With an exit that ends it, such as a call. */
export function instructionsIn({ parts, end }: LaidBlock): Instruction[] {
  return [...parts.flat(), ...(end && !isTerminator(end) ? [end] : [])];
}

export function successorsIn({ blocks, numbers }: Layout, pc: number): number[] {
  const { end } = blocks[pc];
  if (!end || !isTerminator(end)) return [pc + 1];
  const targets = end.op === 'jump' ? [end.target] : end.op === 'branch' ? [end.yes, end.no] : [];
  return targets.map((target) => numbers.get(target) as number);
}

/** For each of a function's blocks, the registers whose values it or a later one needs. */
export function liveRegisters(layout: Layout, pcs: readonly number[]): Map<number, Register[]> {
  const before = new Map(pcs.map((pc): [number, number[]] => [pc, []]));
  const written = new Map<number, Set<Operand>>();
  const readers = new Map<Register, number[]>();
  for (const pc of pcs) {
    for (const next of successorsIn(layout, pc)) before.get(next)?.push(pc);
    const { end } = layout.blocks[pc];
    const own = new Set<Operand>();
    function read(user: Instruction | Terminator): void {
      for (const each of readsOf(user)) {
        if (each.kind !== 'register' || own.has(each)) continue;
        const blocks = readers.get(each) ?? [];
        blocks.push(pc);
        readers.set(each, blocks);
      }
    }
    for (const instruction of instructionsIn(layout.blocks[pc])) {
      read(instruction);
      for (const each of writesOf(instruction)) own.add(each);
    }
    if (end && isTerminator(end)) read(end);
    written.set(pc, own);
  }
  const live = new Map(pcs.map((pc): [number, Register[]] => [pc, []]));
  for (const [register, blocks] of readers) {
    const reached = new Set(blocks);
    for (const pc of reached) {
      live.get(pc)?.push(register);
      for (const earlier of before.get(pc) ?? [])
        if (!written.get(earlier)?.has(register)) reached.add(earlier);
    }
  }
  return live;
}

/** A variable's address, or a kernel's argument. */
export type Root = Extract<Operand, { kind: 'address' | 'argument' }>;

export const keyOf = (root: Root): unknown =>
  root.kind === 'address' ? root.variable : root.index;

/**
 * The registers that only ever hold a pointer from one root. They are kept as offsets from it, so that an access
 * needs one comparison and no table. Those in `whole` go to the runtime, and are not.
 */
export function rootsOf(
  instructions: readonly Instruction[],
  isRoot: (operand: Operand) => operand is Root,
  whole: Iterable<Operand>,
): Map<Operand, Root> {
  const roots = new Map<Operand, Root | null>([...whole].map((each) => [each, null]));
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const instruction of instructions) {
      const follows = isComputation(instruction) && ['move', 'element'].includes(instruction.op);
      const from = follows ? instruction.args[0] : undefined;
      const root = from?.kind === 'register' ? roots.get(from) : from && isRoot(from) ? from : null;
      for (const result of root === undefined ? [] : writesOf(instruction)) {
        const known = roots.get(result);
        if (known === null || (known && root && keyOf(known) === keyOf(root))) continue;
        roots.set(result, known ? null : (root ?? null));
        hasChanged = true;
      }
    }
  }
  return new Map([...roots].flatMap(([operand, root]) => (root ? [[operand, root]] : [])));
}
