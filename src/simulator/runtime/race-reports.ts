// Puts a race into words, with the cure that fits it.
import { spanOf, type Span, type Thread } from '../fault.ts';
import type { Race } from '../trace.ts';
import type { Allocation } from './allocations.ts';
import { isWriteStamp, siteOf, STRENGTH, strengthOf, THREAD_MASK } from './history.ts';
import type { Machine } from './machine.ts';
import type { Site } from './sites.ts';
import { blockWord, elementName, threadName } from './words.ts';

/** The running warp's access, and an earlier one that nothing orders before it. */
export interface Conflict {
  site: Site;
  allocation: Allocation;
  offset: number;
  lane: number;
  stamp: number;
  earlierStamp: number;
  earlierBlock: number;
  /** Both write, and one has read there first. */
  losesUpdate?: boolean;
}

/** Finding a conflict costs this much, whether or not it is put into words. */
const CONFLICT_WORK = 300;

function verbOf(stamp: number): string {
  if (!isWriteStamp(stamp)) return 'reads';
  return strengthOf(stamp) >= STRENGTH.atomic ? 'atomically changes' : 'writes';
}

/** A poll, or an atomic that counts blocks or sets a flag. */
function isFlagLike({ instruction, strength }: Site): boolean {
  if (instruction.op !== 'atomic' || strength === STRENGTH.poll) return strength > STRENGTH.plain;
  return instruction.result.type !== 'f32' && instruction.result.type !== 'f64';
}

function cureFor({ dispatch, block }: Machine, conflict: Conflict): string {
  const { site, stamp, earlierStamp, earlierBlock, allocation } = conflict;
  const { language } = dispatch;
  const stamps = [stamp, earlierStamp];
  if (site.instruction.op === 'store' && site.instruction.vector)
    return 'A write to one component of a vector may rewrite all of it.';
  if (stamps.every((each) => isWriteStamp(each) && strengthOf(each) < STRENGTH.atomic))
    return 'Should two threads write there? Check the index.';
  if (earlierBlock === block.index) {
    const wgsl = allocation.space === 'storage' ? 'storageBarrier()' : 'workgroupBarrier()';
    return `Put ${language === 'cuda' ? '__syncthreads()' : wgsl} between the two.`;
  }
  if (language === 'wgsl') return 'Do the second in a pass of its own.';
  if (stamps.every((each) => strengthOf(each) >= STRENGTH.atomic))
    return 'An atomic function whose name ends in _block is atomic only within its block.';
  const flag = dispatch.sites.some(isFlagLike)
    ? ' If a lock or a flag is meant to order them, call __threadfence() before it is set.'
    : '';
  return `__syncthreads() waits only for its own block: do the second in another launch.${flag}`;
}

/** One of a race's two accesses. */
interface Side {
  thread: Thread;
  stamp: number;
  span: Span;
}

/**
 * The access to blame comes first. It is the one that a barrier should come before, whichever this schedule ran
 * first: the later in the source, or if a barrier lies between the two, the one in the loop's next round.
 */
function sidesOf(machine: Machine, conflict: Conflict): [Side, Side] {
  const { sites } = machine.dispatch;
  const { site, lane, stamp, earlierStamp, earlierBlock } = conflict;
  const earlierSite = sites[siteOf(earlierStamp)];
  const thread = { pass: machine.pass, group: earlierBlock, index: earlierStamp & THREAD_MASK };
  const earlier = { thread, stamp: earlierStamp, span: earlierSite.span };
  const later = { thread: machine.threadAt(lane), stamp, span: site.span };
  if (earlierSite.span.line === site.span.line) return [later, earlier];
  const [first, last] = [site.id, earlierSite.id].sort((a, b) => a - b);
  const goesRound =
    earlierBlock === machine.block.index &&
    sites.slice(first, last).some(({ instruction }) => instruction.op === 'barrier');
  return site.id === (goesRound ? first : last) ? [later, earlier] : [earlier, later];
}

function messageFor(machine: Machine, conflict: Conflict, [blamed, other]: Side[]): string {
  const { language } = machine.dispatch;
  const who = threadName(language, blamed.thread);
  const what = elementName(conflict.allocation.variable, conflict.offset);
  const isSameBlock = blamed.thread.group === other.thread.group;
  const whoElse = isSameBlock ? `thread ${other.thread.index}` : threadName(language, other.thread);
  if (conflict.losesUpdate) {
    const atomic =
      language === 'cuda' ? 'Use atomicAdd' : 'Make it an atomic<u32> and use atomicAdd';
    return (
      `Data race, in which updates are lost: ${who} and ${whoElse} each read ${what} and write it back, ` +
      `so one overwrites the other’s result. ${atomic}, or another atomic function, or give each thread a place of its own.`
    );
  }
  const gap = isSameBlock
    ? 'with no barrier between'
    : `and nothing orders two ${blockWord(language)}s`;
  return (
    `Data race: ${who} ${verbOf(blamed.stamp)} ${what}, which ${whoElse} ${verbOf(other.stamp)} ` +
    `on line ${other.span.line}, ${gap}. ${cureFor(machine, conflict)}`
  );
}

export function reportRace(machine: Machine, conflict: Conflict): void {
  const { findings, recorder, dispatch } = machine;
  const { site, allocation, offset, losesUpdate, earlierStamp } = conflict;
  const variable = allocation.variable.name;
  machine.charge(CONFLICT_WORK);
  machine.mayDependOnOrder = true;
  const isNew = losesUpdate
    ? !findings.losesUpdates(variable)
    : dispatch.meetsFirst(site.id, siteOf(earlierStamp));
  if (!isNew && !recorder?.wantsFinding) return;
  const sides = sidesOf(machine, conflict);
  const [{ span, thread }] = sides;
  const message = messageFor(machine, conflict, sides);
  const race: Race = { kind: 'race', ...spanOf(span), message, thread, variable, address: offset };
  if (losesUpdate) findings.addLostUpdate(race);
  else findings.add(race);
  recorder?.finding(race);
}

export function noteSameValue(machine: Machine, { site, allocation, offset }: Conflict): void {
  const { variable } = allocation;
  machine.charge(CONFLICT_WORK);
  machine.findings.note(
    `same value in ${variable.name}`,
    site.span.line,
    () =>
      `Several threads write ${elementName(variable, offset)} with nothing to order them. They write the same value, so the result does not depend on who is last.`,
    { variable: variable.name, buffer: allocation.buffer, address: offset },
  );
}

export function noteLockstep(machine: Machine, { site }: Conflict): void {
  machine.charge(CONFLICT_WORK);
  machine.findings.note(
    'lockstep',
    site.span.line,
    () =>
      'Lanes of a warp pass values through volatile memory, which works only while they run in lockstep. Since Volta that is not promised: put __syncwarp() between each write and the next read.',
  );
}
