import type { ReactNode } from 'react';
import { mismatchOf } from '../../launch/results.ts';
import { scheduleName } from '../../launch/schedules.ts';
import type { Order, SeenFault } from '../../launch/step.ts';
import { headingOf } from '../../launch/faults.ts';
import type { Thread } from '../../simulator/fault.ts';
import type { Follow } from '../../simulator/trace.ts';
import { Printed } from './Printed.tsx';
import type { Stepper } from './useAnalysis.ts';
import type { Draft } from './useDraft.ts';

const MOST_FAULTS = 3;

function Action({ onClick, children }: { onClick: () => unknown; children: ReactNode }): ReactNode {
  return (
    <button type="button" className="be-quiet" onClick={() => void onClick()}>
      {children}
    </button>
  );
}

/** What is wrong with the kernel, its launch or its results, and the way to the step where it shows. */
export function Faults({
  stepper: { analysis, isStopped, traceOf },
  move,
  onSwitch,
}: {
  stepper: Stepper<unknown>;
  move: Draft['move'];
  onSwitch?: () => void;
}): ReactNode {
  const { faults = [], problem, run } = analysis ?? {};
  const warpOf = ({ pass, group, index }: Thread): Required<Follow> => ({
    pass,
    group,
    warp: Math.floor(index / (run?.width ?? 1)),
  });
  function showOrder({ seed, writer }: Order): void {
    if (writer) move({ view: 'step', schedule: seed, ...warpOf(writer), step: writer.step });
    else move({ view: 'results', schedule: seed });
  }
  async function show({ kind, line, seed = run?.seed }: SeenFault, thread: Thread): Promise<void> {
    const follow = warpOf(thread);
    const trace = await traceOf({ seed, follow });
    if (!trace) return;
    const found = trace.steps.findIndex(({ races }) =>
      races.some((each) => each.kind === kind && each.line === line),
    );
    move({ view: 'step', schedule: seed, ...follow, step: found + 1 || trace.steps.length });
  }
  const order = run?.order;
  const stepOrder = order && (
    <Action onClick={() => showOrder(order)}>Step it in {scheduleName(order.seed)}</Action>
  );
  function actionFor(fault: SeenFault): ReactNode {
    const { kind, thread, looksLikeCuda } = fault;
    if (looksLikeCuda && onSwitch) return <Action onClick={onSwitch}>Switch to CUDA</Action>;
    if (kind === 'order') return stepOrder;
    return thread && <Action onClick={() => show(fault, thread)}>Show it</Action>;
  }

  // The fault that ended the run comes last, and is never left out.
  const shown =
    run?.isHalted && faults.length > MOST_FAULTS
      ? [...faults.slice(0, MOST_FAULTS - 1), ...faults.slice(-1)]
      : faults.slice(0, MOST_FAULTS);
  const checked = run && !run.isHalted ? run.results.filter(({ expected }) => expected) : [];
  const mismatches = checked.flatMap((each) => mismatchOf(each) ?? []);
  return (
    <>
      <div role="status" className="be-faults">
        {!analysis && !isStopped && <p>Running in the simulator…</p>}
        {problem && <p className="be-problem">{problem}</p>}
        {shown.map((fault, i) => (
          <p key={i} className="be-problem" data-fault={fault.kind}>
            <b>{headingOf(fault)}</b>
            {fault.message} {actionFor(fault)}
          </p>
        ))}
        {mismatches.map((message) => (
          <p key={message} className="be-problem">
            {message}
          </p>
        ))}
        {run?.notes.map((note) => (
          <p key={note} className="be-legend">
            {note} {note === order?.message && stepOrder}
          </p>
        ))}
        {checked.length > 0 && mismatches.length + faults.length === 0 && (
          <p className="be-passed">The results are as expected.</p>
        )}
      </div>
      <Printed text={run?.printed} />
    </>
  );
}
