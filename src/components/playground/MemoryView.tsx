// The workgroup's memory and the buffers, with what the step in hand does to them.
import { useState, type ReactNode } from 'react';
import type { Trace } from '../../playground/analyse.ts';
import {
  busiestPhase,
  contentsAfter,
  focusOf,
  lengthOf,
  touchesOf,
} from '../../playground/memory.ts';
import { BANKS } from '../../simulator/costs.ts';
import type { MemoryLog, Request } from '../../simulator/trace.ts';
import { costOf } from '../charts/LaneView.tsx';
import { Cells } from './Cells.tsx';

const MOST_VARIABLES = 12;

function Variable({
  log,
  trace: { steps },
  done,
  showsSectors,
}: {
  log: MemoryLog;
  trace: Trace;
  done: number;
  showsSectors: boolean;
}): ReactNode {
  const length = lengthOf(log);
  if (length === 0) return null;
  const columns = Math.min(length, log.columns ?? BANKS);
  const isShared = log.space === 'workgroup';
  const touches = touchesOf(log, steps[done - 1]);
  return (
    <Cells
      length={length}
      columns={columns}
      label={log.variable}
      window={[40, isShared ? 34 : 10]}
      cell={columns <= 12 ? [length < 8 ? 64 : 28, 22] : columns <= 20 ? [14, 14] : [10, 10]}
      focus={focusOf(log, steps, done)}
      // Other warps may go on after this one has ended.
      valueAt={contentsAfter(log, done < steps.length ? done : Infinity)}
      marks={showsSectors ? touches : { ...touches, fetched: [] }}
    />
  );
}

function Banks({ request }: { request: Request }): ReactNode {
  const { first, lanes, queues } = busiestPhase(request);
  const isPart = lanes < request.addresses.length;
  return (
    <div className="be-banks">
      <span>
        Addresses wanted of each bank
        {isPart && `, by lanes ${first} to ${first + lanes - 1}, which are served together`}
      </span>
      <div>
        {queues.map((count, bank) => (
          <i key={bank} data-queue={Math.min(2, count)}>
            {count || ''}
          </i>
        ))}
      </div>
    </div>
  );
}

export function MemoryView({ trace, done }: { trace: Trace; done: number }): ReactNode {
  const logs = trace.logs
    .toSorted((a, b) => b.space.localeCompare(a.space))
    .slice(0, MOST_VARIABLES);
  const [showsCosts, setShowsCosts] = useState(false);
  const requests = trace.steps[done - 1]?.requests ?? [];
  const shared = requests.filter(({ space }) => space === 'workgroup');
  const worst = shared.toSorted((a, b) => b.conflicts - a.conflicts).at(0);
  return (
    <>
      <details
        className="be-costs"
        onToggle={({ currentTarget }) => setShowsCosts(currentTarget.open)}
      >
        <summary>Sectors and banks</summary>
        <p>{[...new Set(requests.map(costOf))].join(' ') || 'This step asks nothing of memory.'}</p>
        {worst && <Banks request={worst} />}
      </details>
      <div className="be-memories">
        {[true, false].map((isShared) => (
          <div key={String(isShared)}>
            {logs
              .filter((log) => (log.space === 'workgroup') === isShared)
              .map((log) => (
                <Variable
                  key={log.variable}
                  log={log}
                  trace={trace}
                  done={done}
                  showsSectors={showsCosts}
                />
              ))}
          </div>
        ))}
      </div>
      <p className="be-legend">
        This warp’s step: <i className="be-mark-read" /> read <i className="be-mark-written" />{' '}
        written{' '}
        {showsCosts && (
          <>
            <i className="be-mark-fetched" /> rest of the sector{' '}
          </>
        )}
        <i className="be-mark-raced" /> race. Stronger grey is a larger value, and a blank has not
        been written.
      </p>
    </>
  );
}
