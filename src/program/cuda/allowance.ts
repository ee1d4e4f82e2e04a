// How much of each launch is checked. Checked code is about eight times as slow as fast code, so each kernel at each
// line has an allowance of work, and so has the whole program. A unit of work is about a nanosecond.
import type { Span } from '../../simulator/fault.ts';
import type { ExecutableKernel } from '../../simulator/process/executable.ts';
import type { LaunchOutcome, LaunchRequest } from '../../simulator/process/launch-request.ts';

/** A launch may take half of what its line has left, and a quarter of what the program has. */
const LINE_WORK = 6e8;
const PROGRAM_WORK = 2.5e9;

/** The launches of one kernel from one line. */
export interface LaunchSite {
  workLeft: number;
  /** On average, in the latest launch that had any checked. 0 before the first. */
  blockWork: number;
  /** The checked code's work for each unit of the fast code's. 0 until that has run. */
  slowdown: number;
  /** A later launch would give the same notes, in other words. */
  hasNotes: boolean;
}

export class Allowance {
  readonly #sites = new Map<ExecutableKernel['kernel'], Map<string, LaunchSite>>();
  #workLeft = PROGRAM_WORK;

  siteOf({ kernel }: ExecutableKernel, { file, line }: Span): LaunchSite {
    const sites = this.#sites.get(kernel) ?? new Map<string, LaunchSite>();
    const site = sites.get(`${file}:${line}`) ?? {
      workLeft: LINE_WORK,
      blockWork: 0,
      slowdown: 0,
      hasNotes: false,
    };
    this.#sites.set(kernel, sites.set(`${file}:${line}`, site));
    return site;
  }

  /** A line's first launch always has its first block checked. */
  checksFor(site: LaunchSite): Pick<LaunchRequest, 'checkedWork' | 'checksLastBlock'> {
    const work = Math.max(1, Math.min(site.workLeft / 2, this.#workLeft / 4));
    const isChecked = work > site.blockWork;
    return { checkedWork: isChecked ? work : 0, checksLastBlock: isChecked && this.#workLeft > 0 };
  }

  spend(site: LaunchSite, { work, blocks, checkedWork, checkedBlocks }: LaunchOutcome): void {
    site.workLeft -= checkedWork;
    this.#workLeft -= checkedWork;
    if (checkedBlocks > 0) site.blockWork = checkedWork / checkedBlocks;
    const fastWork = work - checkedWork;
    if (fastWork > 0 && (checkedBlocks > 0 || site.slowdown === 0))
      site.slowdown = (site.blockWork * (blocks - checkedBlocks)) / fastWork;
  }
}

/** So that a launch does not seem to get quicker as it is checked less. */
export function workAsIfChecked(
  { slowdown }: LaunchSite,
  { work, checkedWork }: LaunchOutcome,
): number {
  return checkedWork + slowdown * (work - checkedWork);
}
