import type { ReactNode } from 'react';
import { OR_SWITCH } from '../../launch/language.ts';
import { mismatchOf } from '../../launch/step.ts';
import type { Fault, Thread } from '../../simulator/fault.ts';
import { analyseInWorker, type Analysed } from './useAnalysis.ts';
import type { Draft } from './useDraft.ts';

/** What is wrong with the kernel, its launch or its results, and the way to the step where it shows. */
export function Faults({
  analysis,
  move,
  onSwitch,
}: {
  analysis?: Analysed;
  move: Draft['move'];
  onSwitch: () => void;
}): ReactNode {
  const { faults = [], problem, run } = analysis ?? {};
  async function show({ kind, line }: Fault, { pass, group, index }: Thread): Promise<void> {
    if (!analysis || !run) return;
    const { width } = run;
    const follow = { pass, group, warp: Math.floor(index / width) };
    const { steps = [] } = (await analyseInWorker(analysis.version, { width, follow })).run ?? {};
    const race =
      kind === 'race'
        ? steps.findIndex(({ races }) => races.some((each) => each.line === line))
        : -1;
    move({ view: 'step', ...follow, step: race + 1 || steps.length });
  }
  const checked = run && !run.isHalted ? run.results.filter(({ expected }) => expected) : [];
  const mismatches = checked.flatMap((each) => mismatchOf(each) ?? []);
  return (
    <div role="status" className="be-faults">
      {!analysis && <p>Running in the stepper…</p>}
      {problem && <p className="be-problem">{problem}</p>}
      {faults.slice(0, 3).map(({ thread, ...fault }, i) => (
        <p key={i} className="be-problem" data-fault={fault.kind}>
          <b>Line {fault.line}.</b> {fault.message}{' '}
          {fault.message.endsWith(OR_SWITCH) && (
            <button type="button" className="be-quiet" onClick={onSwitch}>
              Switch to CUDA
            </button>
          )}
          {thread && (
            <button type="button" className="be-quiet" onClick={() => void show(fault, thread)}>
              Show it
            </button>
          )}
        </p>
      ))}
      {mismatches.map((message) => (
        <p key={message} className="be-problem">
          {message}
        </p>
      ))}
      {run && run.notes.length > 0 && <p className="be-legend">{run.notes.join(' ')}</p>}
      {checked.length > 0 && mismatches.length + faults.length === 0 && (
        <p className="be-passed">The results are as expected.</p>
      )}
    </div>
  );
}
