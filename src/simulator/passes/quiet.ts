// Finds the accesses that cannot race, which the generated code may then make itself: those to a thread's own
// variable, and loads of a shared one that nothing writes between the same two barriers.
//
//   tile[t] = …;                 not quiet
//   __syncthreads();
//   sum += tile[k];              quiet: from that barrier to the next, nothing writes to tile
//   __syncthreads();
import type { Block, Fn, Instruction, Variable } from '../ir/ir.ts';
import { successorsOf } from '../ir/operands.ts';
import { instructionsOf } from './flow.ts';
import { PointsTo, type Target } from './targets.ts';

/** Of instructions, in all the walks from barriers. A kernel that needs more has no quiet loads of shared memory. */
const MOST_WALKED = 500_000;

const ordersShared = (instruction: Instruction): boolean =>
  instruction.op === 'barrier' && instruction.spaces.includes('workgroup');

/** All that a thread may do from a place until its next barrier. */
function intervalFrom(start: Block, first: number): Instruction[] {
  const interval: Instruction[] = [];
  const seen = new Set<Block>();
  const waiting: [Block, number][] = [[start, first]];
  for (const [block, from] of waiting) {
    const rest = block.instructions.slice(from);
    const barrier = rest.findIndex(ordersShared);
    for (const instruction of barrier < 0 ? rest : rest.slice(0, barrier))
      interval.push(instruction);
    for (const next of barrier < 0 ? successorsOf(block) : [])
      if (!seen.has(next)) {
        seen.add(next);
        waiting.push([next, 0]);
      }
  }
  return interval;
}

/** The loads that a write may meet. */
function exposedLoads(fn: Fn, pointsTo: PointsTo): Set<Instruction> {
  const all = instructionsOf([fn]);
  const starts = fn.blocks.flatMap((block) =>
    block.instructions.flatMap((each, i) => (ordersShared(each) ? [{ block, at: i + 1 }] : [])),
  );
  // An asynchronous copy writes at some time before its wait, which may lie barriers later.
  const isUnclear = all.some(({ op }) => op === 'copyAsync');
  if (isUnclear || starts.length * all.length > MOST_WALKED) return new Set(all);
  const exposed = new Set<Instruction>();
  for (const { block, at } of [{ block: fn.blocks[0], at: 0 }, ...starts]) {
    const interval = intervalFrom(block, at);
    const written = new Set<Target>(
      interval.flatMap((each) =>
        each.op === 'store' || each.op === 'atomic' ? [...pointsTo.targetsOf(each.address)] : [],
      ),
    );
    for (const each of interval)
      if (each.op === 'load' && pointsTo.mayOverlap(written, pointsTo.targetsOf(each.address)))
        exposed.add(each);
  }
  return exposed;
}

/** For a kernel that is one function. */
export function markQuietAccesses(fn: Fn): void {
  const pointsTo = new PointsTo(fn);
  const exposed = exposedLoads(fn, pointsTo);
  for (const access of instructionsOf([fn])) {
    if ((access.op !== 'load' && access.op !== 'store') || access.isVolatile) continue;
    const [target, ...others] = pointsTo.targetsOf(access.address);
    const isQuiet =
      target.space === 'local' ||
      (target.space === 'workgroup' && access.op === 'load' && !exposed.has(access));
    if (isQuiet && others.length === 0) access.quietIn = target as Variable;
  }
}
