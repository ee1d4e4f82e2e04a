// A program's latest run. Nothing but `start` begins one.
import { useState } from 'react';
import { inputOf } from '../../../playground/program/input.ts';
import type { EndedRun, RunSoFar } from '../../../playground/program/live-run.ts';
import type { Work } from '../../../playground/work.ts';
import type { ProgramInput } from '../../../program/report.ts';
import { useWorker } from '../../worker/useWorker.ts';
import { askProgram } from './ask.ts';

/** A program, and the file whose `main` is meant. */
export interface Source {
  work: Work;
  first: string;
}

export interface ProgramRun extends Source {
  /** Counts the runs of this page. */
  id: number;
  state: 'running' | 'stopped' | 'ended';
  soFar?: RunSoFar;
  ended?: EndedRun;
  /** Why it could not be run. */
  problem?: string;
}

interface Runner {
  run?: ProgramRun;
  start: (source: Source) => void;
  stop: () => void;
}

/** Throws a BadInput. */
export const inputFor = ({ work, first }: Source): ProgramInput => inputOf(work, first);

/** Otherwise it did not compile. */
export function hasBegun({ exitStatus, faults, excerpt, activities }: EndedRun): boolean {
  const isCompilers = faults.every(({ kind }) => ['syntax', 'type', 'unsupported'].includes(kind));
  return exitStatus !== undefined || !isCompilers || excerpt.start.length + activities.length > 0;
}

/** A run belongs to the work that was open when it began: `opened` tells them apart, and is missing for a lone kernel. */
export function useRun(opened: number | undefined): Runner {
  const [asked, setAsked] = useState<Source & { id: number; opened?: number }>();
  const [stopped, setStopped] = useState<number>();
  const own = opened !== undefined && asked?.opened === opened ? asked : undefined;
  // So that it does not start again by itself when the reader comes back to it.
  if (asked?.opened !== undefined && !own) setAsked({ ...asked, opened: undefined });

  const isStopped = own?.id === stopped;
  const latest = useWorker<typeof own, EndedRun, RunSoFar>(
    isStopped ? undefined : own,
    async (source, signal, onUpdate) =>
      askProgram({ wanted: 'run', input: inputFor(source as Source) }, signal, onUpdate),
  );
  const { update, reply, problem } = latest && latest.request === own ? latest : {};
  const state = reply || problem ? 'ended' : isStopped ? 'stopped' : 'running';
  return {
    run: own && { ...own, state, soFar: reply ?? update, ended: reply, problem },
    start: (source) => setAsked({ ...source, id: (asked?.id ?? 0) + 1, opened }),
    stop: () => setStopped(own?.id),
  };
}
