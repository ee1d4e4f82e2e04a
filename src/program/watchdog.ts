// Stops a program that does not end.
import { KernelFault } from '../simulator/fault.ts';
import type { LaunchOutcome } from '../simulator/process/launcher.ts';
import type { Process } from '../simulator/process/process.ts';
import { PROGRAM_LIMITS } from './limits.ts';
import type { Activity } from './report.ts';

export class Watchdog {
  readonly #process: Process;
  readonly #isOff: boolean;
  #headwayAt = 0;

  constructor(process: Process, isOff: boolean) {
    this.#process = process;
    this.#isOff = isOff;
  }

  onActivity({ kind }: Activity): void {
    if (kind !== 'launch') this.#headwayAt = this.#process.work;
  }

  onLaunch({ blocks }: LaunchOutcome): void {
    if (blocks > 0) this.#headwayAt = this.#process.work;
  }

  onTick(): void {
    const { work, span } = this.#process;
    if (this.#isOff || work - this.#headwayAt < PROGRAM_LIMITS.idleWork) return;
    throw new KernelFault('budget', span, 'The host is still in this loop. Does it end?');
  }
}
