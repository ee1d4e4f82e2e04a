// The calls that were not inlined, which are mostly recursive.
import { quote } from '../../runtime/faults.ts';
import type { Machine } from './machine.ts';
import type { SiteOf, Slot } from './sites.ts';

/** Copies registers, with their shadows, from the running frame to the one that the group is in now. */
function pass(machine: Machine, from: readonly Slot[], to: readonly Slot[]): void {
  const { words, warp, group, frame } = machine;
  const target = machine.frameOf(warp, group);
  from.forEach((slot, i) => {
    const read = (frame + slot.at) >> 2;
    const written = (target + to[i].at) >> 2;
    for (const lane of group.lanes) {
      words[written + 2 * lane] = words[read + 2 * lane];
      words[written + 2 * lane + 1] = words[read + 2 * lane + 1];
      machine.setShadow(to[i], lane, machine.shadow(slot, lane), target);
    }
  });
}

export function call(machine: Machine, site: SiteOf<'call'>): void {
  const { group, warp } = machine;
  const { program, frameBytes, threadRegisterBytes } = machine.dispatch.plan;
  const { callee } = site.instruction;
  const { frame } = group;
  const offset = frame.offset + (frameBytes.get(frame.fn) as number);
  const depth = frame.depth + 1;
  if (offset + (frameBytes.get(callee) as number) > threadRegisterBytes) {
    const what = `runs out of stack in ${quote(callee.name)}, ${depth.toLocaleString('en')} calls deep. Does the recursion end?`;
    throw machine.blame('budget', site.span, warp.firstThread + group.lanes[0], what);
  }
  group.frame = { fn: callee, offset, depth, caller: { frame, pc: site.id } };
  group.pc = program.numbers.get(callee.blocks[0]) as number;
  pass(machine, site.args, site.params);
}

/** Returns whether there was a caller. */
export function returnToCaller(machine: Machine, site: SiteOf<'return'>): boolean {
  const { group, dispatch } = machine;
  const { caller } = group.frame;
  if (!caller) return false;
  const { results } = dispatch.ends[caller.pc] as SiteOf<'call'>;
  group.frame = caller.frame;
  group.pc = caller.pc + 1;
  pass(machine, site.args.slice(0, results.length), results);
  return true;
}
