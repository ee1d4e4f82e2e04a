// Compiles and runs the reader's whole program. Stop ends this worker, so the page never waits for it.
import { executableOf } from '../../../cuda/executable.ts';
import type { Analysis, Trace } from '../../../playground/analyse.ts';
import { analyseLaunch, traceLaunch } from '../../../playground/program/launches.ts';
import { liveRun, type EndedRun, type RunSoFar } from '../../../playground/program/live-run.ts';
import type { Version } from '../../../playground/work.ts';
import { plainFault } from '../../../program/context.ts';
import type { LaunchWatch } from '../../../program/inspection.ts';
import type { ProgramFault, ProgramInput } from '../../../program/report.ts';
import { BadInput } from '../../../runtime/faults.ts';
import { KernelFault } from '../../../simulator/fault.ts';
import { answer, type Page } from '../../worker/answer.ts';
import { memoryOf, throttled } from '../replies.ts';

export interface ProgramReplies {
  mistakes: ProgramFault[];
  run: EndedRun;
  analysis: Analysis;
  trace: Trace;
  loneKernel: Version;
}

export interface ProgramRequest {
  wanted: keyof ProgramReplies;
  input: ProgramInput;
  /** Of the launch that is looked into. */
  number?: number;
  watch?: LaunchWatch;
}

function mistakesIn(input: ProgramInput): ProgramFault[] {
  try {
    executableOf(input);
    return [];
  } catch (error) {
    if (error instanceof KernelFault) return [plainFault(error)];
    throw error;
  }
}

answer(async (request: ProgramRequest, page: Page<RunSoFar | number>) => {
  const { wanted, input, number = 0 } = request;
  // Compiling has its budgets, and is never worth a new worker.
  if (wanted === 'mistakes') return mistakesIn(input);
  page.begin();
  if (wanted === 'run') return liveRun(input, page.update);
  const launch = { input, number };
  const watch = { ...request.watch, onProgress: throttled(page.update) };
  if (wanted === 'trace') return traceLaunch(launch, watch);
  if (wanted === 'loneKernel')
    return (await import('../../../playground/program/lone-kernel.ts')).loneKernelOf(launch, watch);
  try {
    const analysis = analyseLaunch(launch, watch);
    page.handOver(memoryOf(analysis.run));
    return analysis;
  } catch (error) {
    if (error instanceof BadInput) return { entries: [], faults: [], problem: error.message };
    throw error;
  }
});
