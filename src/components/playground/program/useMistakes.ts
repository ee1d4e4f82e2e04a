// Compiles a program whenever the reader pauses. It runs nothing.
import { useMemo } from 'react';
import { codeOf } from '../../../playground/program/input.ts';
import type { Work } from '../../../playground/work.ts';
import type { ProgramFault } from '../../../program/report.ts';
import { useWorker } from '../../worker/useWorker.ts';
import { askProgram } from './ask.ts';

const PAUSE_MILLISECONDS = 300;

export interface Mistakes {
  /** Each names its file. */
  faults: ProgramFault[];
  /** Otherwise they are from before the last edit. */
  isCurrent: boolean;
  problem?: string;
}

export function useMistakes(work: Work | undefined, first: string, opened: number): Mistakes {
  const request = useMemo(() => work && { work, first, opened }, [work, first, opened]);
  const latest = useWorker(request, async (asked, signal) => {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    const input = codeOf(asked.work, asked.first);
    const faults = await askProgram({ wanted: 'mistakes', input }, signal);
    return faults.map((fault) => ({ ...fault, file: fault.file ?? asked.first }));
  });
  const own = latest?.request.opened === opened ? latest : undefined;
  return { faults: own?.reply ?? [], isCurrent: own?.request === request, problem: own?.problem };
}
