// Puts a race into words, with the cure that fits it.
import { spanOf } from '../fault.ts';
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
const CONFLICT_WORK = 150;

function verbOf(stamp: number): string {
  if (!isWriteStamp(stamp)) return 'reads';
  return strengthOf(stamp) >= STRENGTH.atomic ? 'atomically changes' : 'writes';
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
  const flag = machineUsesFlags(dispatch.sites)
    ? ' A lock or a flag orders them only with __threadfence() before it is set.'
    : '';
  return `__syncthreads() waits only for its own block: do the second in another launch.${flag}`;
}

const machineUsesFlags = (sites: readonly Site[]): boolean =>
  sites.some(({ strength }) => strength > STRENGTH.plain);

function messageFor(machine: Machine, conflict: Conflict): string {
  const { language, sites } = machine.dispatch;
  const { allocation, offset, lane, stamp, earlierStamp, earlierBlock } = conflict;
  const who = threadName(language, machine.threadAt(lane));
  const what = elementName(allocation.variable, offset);
  const isSameBlock = earlierBlock === machine.block.index;
  const whose = isSameBlock ? '' : ` of ${blockWord(language)} ${earlierBlock}`;
  const other = `thread ${earlierStamp & THREAD_MASK}${whose}`;
  if (conflict.losesUpdate) {
    const atomic =
      language === 'cuda' ? 'Use atomicAdd' : 'Make it an atomic<u32> and use atomicAdd';
    return (
      `Data race, in which updates are lost: ${who} and ${other} each read ${what} and write it back, ` +
      `so one overwrites the other’s result. ${atomic}, or another atomic function, or give each thread a place of its own.`
    );
  }
  const gap = isSameBlock
    ? 'with no barrier between'
    : `and nothing orders two ${blockWord(language)}s`;
  const { line } = sites[siteOf(earlierStamp)].span;
  return (
    `Data race: ${who} ${verbOf(stamp)} ${what}, which ${other} ${verbOf(earlierStamp)} ` +
    `on line ${line}, ${gap}. ${cureFor(machine, conflict)}`
  );
}

export function reportRace(machine: Machine, conflict: Conflict): void {
  const { findings, recorder } = machine;
  const { site, allocation, offset, lane, losesUpdate } = conflict;
  const variable = allocation.variable.name;
  machine.charge(CONFLICT_WORK);
  machine.mayDependOnOrder = true;
  const isNew =
    !findings.losesUpdates(variable) && (losesUpdate || findings.wants('race', site.span.line));
  if (!isNew && !recorder?.wantsFinding) return;
  const race: Race = {
    kind: 'race',
    ...spanOf(site.span),
    message: messageFor(machine, conflict),
    thread: machine.threadAt(lane),
    variable,
    address: offset,
  };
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
