// Runs a program, and tells the page some times a second how it stands.
import { PROGRAM_LIMITS } from '../../program/limits.ts';
import type { ProgramInput, ProgramListener, ProgramReport } from '../../program/report.ts';
import { runProgram } from '../../program/run.ts';
import { now } from '../../runtime/clock.ts';
import { Transcript, type Excerpt } from './transcript.ts';

export interface RunSoFar extends Pick<ProgramReport, 'faults' | 'activities'> {
  excerpt: Excerpt;
  progress?: Parameters<NonNullable<ProgramListener['onProgress']>>[0];
  /** The launches so far, which may be more than `activities` has. */
  launches: number;
}

export interface EndedRun extends RunSoFar, Omit<ProgramReport, 'output'> {
  /** All of it, where the excerpt is not. */
  wholeOutput?: string;
  /** It read from a standard input that had nothing. */
  lackedInput: boolean;
}

const UPDATE_SECONDS = 0.15;
/** So many lines may be sent at once, since the program may then be silent for long. */
const BURST = 20;

export function liveRun(input: ProgramInput, onUpdate: (run: RunSoFar) => void): EndedRun {
  const transcript = new Transcript();
  const run: Omit<RunSoFar, 'excerpt'> = { faults: [], activities: [], launches: 0 };
  let lackedInput = false;
  let next = now();

  function update(burst = 0): void {
    const time = now();
    if (time + burst * UPDATE_SECONDS < next) return;
    next = Math.max(time, next) + UPDATE_SECONDS;
    onUpdate({ ...run, excerpt: transcript.excerpt() });
  }
  const { output, ...report } = runProgram(input, {
    onOutput(stream, text) {
      transcript.write(stream, text);
      update(BURST);
    },
    onInput() {
      lackedInput = !input.stdin?.length;
      return undefined;
    },
    onFault(fault) {
      run.faults.push(fault);
      update(BURST);
    },
    onActivity(activity) {
      if (activity.kind === 'launch') run.launches++;
      if (run.activities.length < PROGRAM_LIMITS.activities) run.activities.push(activity);
      run.progress = { span: activity };
      update();
    },
    onProgress(progress) {
      run.progress = progress;
      update();
    },
  });
  const excerpt = transcript.excerpt();
  const wholeOutput = excerpt.omitted > 0 ? output.map(({ text }) => text).join('') : undefined;
  return { ...report, launches: report.counts.launch, excerpt, wholeOutput, lackedInput };
}
