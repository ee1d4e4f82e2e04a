// The kernel's time on this machine's adapter, at doubling sizes.
import { useState, type ReactNode } from 'react';
import { formatRatio, formatSeconds } from '../../lab/format.ts';
import type { Timing } from '../../lab/timing.ts';
import { TOO_CLOSE } from '../../lab/verdict.ts';
import type { Timed } from '../../playground/sweep.ts';
import type { Version } from '../../playground/work.ts';
import { areAlike } from '../../playground/workload.ts';
import { Canvas } from '../charts/Canvas.tsx';
import { LineChart, type Series } from '../charts/LineChart.tsx';
import { countAxis, formatBandwidth } from '../charts/sizes.ts';
import { askWorker } from '../worker/ask.ts';
import { useWorker } from '../worker/useWorker.ts';
import type { Sweep, Times, TimingRequest } from './timing.worker.ts';

function timeInWorker(
  request: TimingRequest,
  signal: AbortSignal,
  onUpdate: (times: Times) => void,
): Promise<Times> {
  const worker = new Worker(new URL('./timing.worker.ts', import.meta.url), { type: 'module' });
  return askWorker(worker, request, signal, { onUpdate, measures: true });
}

function compared(own: Timing, other: Timing, name: string): string {
  const ratio = own.median / other.median;
  const overlap = own.spread[0] <= other.spread[1] && other.spread[0] <= own.spread[1];
  if (overlap || Math.max(ratio, 1 / ratio) < TOO_CLOSE)
    return `it and ${name} are too close to call`;
  return `it is ${formatRatio(Math.max(ratio, 1 / ratio))} as ${ratio < 1 ? 'fast' : 'slow'} as ${name}`;
}

/** At the largest size at which both do the same work. */
function verdictOf(
  { times, sizeName }: Sweep,
  other: Sweep | undefined,
  isOneKernel: boolean,
): string | undefined {
  const beside = ({ size, workload }: Timed): Timing | undefined =>
    other?.times.find(
      (each) => each.size === size && areAlike(workload, each.workload, isOneKernel),
    )?.kernel;
  const last = times.findLast(beside) ?? times.at(-1);
  if (!last) return undefined;
  const { size, kernel, copy, bytes } = last;
  const rival = beside(last);
  const unlike =
    !rival && other?.times.length
      ? ' The other version’s launch gives it another amount of work, so the two are not compared.'
      : '';
  const at = size === undefined ? 'The' : `At ${sizeName} = ${size.toLocaleString('en')} the`;
  const clauses = [
    rival && compared(kernel, rival, 'the other version'),
    compared(kernel, copy, 'a copy of as many bytes'),
  ];
  return `${at} kernel takes ${formatSeconds(kernel.median)}, which is ${formatBandwidth(bytes / kernel.median)}: ${clauses.filter(Boolean).join(', and ')}.${unlike}`;
}

function Chart({ times: { sweeps, adapter } }: { times: Times }): ReactNode {
  const own = sweeps[0];
  // Without a size of the same name, it has no place on this axis.
  const other = sweeps.at(1)?.sizeName === own.sizeName ? sweeps.at(1) : undefined;
  const line = (
    label: string,
    side: Series['side'],
    sweep: Sweep,
    what: 'kernel' | 'copy',
  ): Series => ({
    label,
    side,
    origin: 'live',
    minor: what === 'copy',
    points: sweep.times.map(({ size = 1, [what]: timing }) => ({
      x: size,
      y: timing.median,
      spread: timing.spread,
    })),
  });
  const series = [
    line('a copy', 'neutral', own, 'copy'),
    ...(other ? [line('the other version', 'second', other, 'kernel')] : []),
    line('this kernel', adapter.software ? 'imitation' : 'gpu', own, 'kernel'),
  ];
  const label = adapter.software ? 'Time on a CPU imitating a GPU' : 'Time, with the data in place';
  return (
    <Canvas alt="Time against size, for the kernel and for a copy of as many bytes.">
      <LineChart
        x={countAxis(own.sizeName ?? '')}
        y={{ label, scale: 'log', format: (seconds) => formatSeconds(seconds) }}
        series={series}
      />
    </Canvas>
  );
}

export function TimeView({
  version,
  pinned,
  width,
  isOfProgram,
}: {
  version: Version;
  pinned?: Version;
  width: number;
  /** Its launch is a whole program's, which has one size. */
  isOfProgram?: boolean;
}): ReactNode {
  // Nothing reaches the GPU until the reader asks.
  const [{ request, isStopped }, setAsked] = useState<{
    request?: TimingRequest;
    isStopped?: true;
  }>({});
  const latest = useWorker(isStopped ? undefined : request, timeInWorker);
  const answer = latest?.request === request ? latest : undefined;
  const times = answer?.reply ?? answer?.update;
  const isRunning = request && !isStopped && !answer?.reply && !answer?.problem;
  const versions = pinned ? [version, pinned] : [version];
  const own = times?.sweeps.at(0);
  const other = times?.sweeps.at(1);
  const isOneKernel = request?.versions[0].kernel === request?.versions.at(1)?.kernel;
  const hasTimes = Boolean(own?.times.length);
  return (
    <div data-timing={request && (isRunning ? 'running' : 'done')}>
      <div className="be-controls">
        <button
          type="button"
          className="be-run"
          onClick={() =>
            setAsked(isRunning ? { request, isStopped: true } : { request: { versions, width } })
          }
        >
          {isRunning ? 'Stop' : 'Time it'}
        </button>
      </div>
      {times && own && own.times.length > 1 && <Chart times={times} />}
      <div role="status">
        {!request && (
          <p>
            This runs the kernel on your GPU, checks its results against the simulator’s, and then{' '}
            {isOfProgram
              ? 'times it on the data that the program gave it.'
              : 'doubles the launch’s first size for up to ten seconds.'}
          </p>
        )}
        {isRunning && <p>Timing…</p>}
        {answer?.problem && (
          <p className="be-problem">{answer.problem} Everything but the time works without it.</p>
        )}
        {times?.adapter.software && (
          <p>
            <b>This adapter is software: a CPU imitating a GPU.</b> Its times say nothing about
            GPUs.
          </p>
        )}
        {own && !isRunning && <p className="be-verdict">{verdictOf(own, other, isOneKernel)}</p>}
        {own?.end && !(isOfProgram && hasTimes) && (
          <p className={hasTimes ? undefined : 'be-problem'}>
            {!hasTimes && 'It was not timed. '}
            {own.end}
          </p>
        )}
        {hasTimes && own?.notes?.map((note) => <p key={note}>{note}</p>)}
        {other?.end && other.times.length === 0 && (
          <p className="be-problem">The other version was not timed. {other.end}</p>
        )}
        {hasTimes && JSON.stringify(request?.versions) !== JSON.stringify(versions) && (
          <p>You have made changes since.</p>
        )}
      </div>
      {hasTimes && (
        <p className="be-legend">
          Live, on {times?.adapter.name}. Each time is the median of batches, without setup or
          transfer. The results were checked against the simulator’s at the first size.
        </p>
      )}
    </div>
  );
}
