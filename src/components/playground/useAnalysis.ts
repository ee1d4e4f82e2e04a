// Keeps the simulator's analysis, and the warp that is followed, in step with what the reader asks for.
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Analysis, Trace } from '../../playground/analyse.ts';
import type { Version } from '../../playground/work.ts';
import { causeOf } from '../../runtime/faults.ts';
import { askStepper, Traces, type Asked, type WorkerName } from './stepper.ts';
import type { Replies } from './stepper.worker.ts';

/** A kernel that runs for longer than this waits for a pause in typing. Any other runs at every key. */
const QUICK_MILLISECONDS = 300;
const PAUSE_MILLISECONDS = 400;

type Watch = Asked['watch'];

/** What is stepped: a version, or one of a program's launches. */
type Subject = object & { kernel?: string };

export type Ask<Of> = <Wanted extends 'analysis' | 'trace'>(
  wanted: Wanted,
  subject: Of,
  watch: Watch,
  signal: AbortSignal,
  onProgress: (share: number) => void,
) => Promise<Replies[Wanted]>;

export function askVersionOn(worker: WorkerName): Ask<Version> {
  return (wanted, version, watch, signal, onProgress) =>
    askStepper(worker, { wanted, version, watch }, signal, onProgress);
}

export interface Analysed<Of = Version> extends Analysis {
  /** What it is of. */
  version: Of;
}

export interface Stepper<Of = Version> {
  /** The latest that has come back. */
  analysis?: Analysed<Of>;
  /** The warp that is asked for, or until that has come the one before. */
  trace?: Trace;
  isBusy: boolean;
  /** What share of a large launch is done. */
  progress?: number;
  /** The reader stopped the run that is wanted. */
  isStopped: boolean;
  stop(): void;
  restart(): void;
  /** Another warp of the analysed version. It gives nothing if it is stopped, or an edit comes first. */
  traceOf(watch: Omit<Watch, 'width'>): Promise<Trace | undefined>;
}

interface Done<Of> {
  /** The version, the width and the seed, as JSON. */
  key: string;
  analysis: Analysed<Of>;
  traces: Traces;
  latestTrace?: Trace;
}

function failure(error: unknown): Analysis {
  return { entries: [], faults: [], problem: `The simulator could not run. ${causeOf(error)}` };
}

export function useAnalysis<Of extends Subject>(
  version: Of | undefined,
  watch: Watch,
  ask: Ask<Of>,
): Stepper<Of> {
  const [done, setDone] = useState<Done<Of>>();
  const [progress, setProgress] = useState<number>();
  const [stopped, setStopped] = useState<string>();
  const running = useRef<AbortController>(undefined);
  const isSlow = useRef(false);

  // Another warp needs no new analysis, only a trace.
  const key = JSON.stringify([version, watch.width, watch.seed]);
  const wanted = key + JSON.stringify(watch.follow);
  const isStopped = stopped === wanted;
  const current = done?.key === key ? done : undefined;
  const kept = current?.traces.find(watch);
  const needsAnalysis = version !== undefined && !current && !isStopped;
  const needsTrace = current?.analysis.run !== undefined && !kept && !isStopped;

  /** One thing runs at a time: the latest. */
  function nextSignal(): AbortSignal {
    running.current?.abort();
    running.current = new AbortController();
    return running.current.signal;
  }

  async function analyse(asked: Of, signal: AbortSignal): Promise<void> {
    if (isSlow.current && done?.analysis.version.kernel !== asked.kernel)
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    function onProgress(share: number): void {
      isSlow.current = true;
      setProgress(share);
    }
    const start = performance.now();
    const analysis = await ask('analysis', asked, watch, signal, onProgress).catch(failure);
    setProgress(undefined);
    if (signal.aborted) return;
    const { run } = analysis;
    // The first run also loads the simulator.
    if (done && run) isSlow.current = performance.now() - start > QUICK_MILLISECONDS;
    const traces = new Traces();
    if (run) traces.keep(watch, run);
    setDone({ key, analysis: { ...analysis, version: asked }, traces, latestTrace: run });
  }

  async function runTrace(
    of: Done<Of>,
    own: Watch,
    signal: AbortSignal,
  ): Promise<Trace | undefined> {
    const { version: traced } = of.analysis;
    const reply = await ask('trace', traced, own, signal, setProgress).catch(failure);
    setProgress(undefined);
    if (signal.aborted) return undefined;
    if (!('steps' in reply)) {
      setDone({ ...of, analysis: { ...reply, version: traced } });
      return undefined;
    }
    of.traces.keep(own, reply);
    setDone({ ...of, latestTrace: reply });
    return reply;
  }

  async function traceOf(more: Omit<Watch, 'width'>): Promise<Trace | undefined> {
    if (!current?.analysis.run) return undefined;
    const own = { ...watch, ...more };
    return current.traces.find(own) ?? runTrace(current, own, nextSignal());
  }

  const startAnalysis = useEffectEvent(async () => version && analyse(version, nextSignal()));
  useEffect(() => {
    if (needsAnalysis) void startAnalysis();
    return () => running.current?.abort();
  }, [key, needsAnalysis]);

  const startTrace = useEffectEvent(() => traceOf({}));
  useEffect(() => {
    if (!needsTrace) return;
    void startTrace();
    const own = running.current;
    return () => own?.abort();
  }, [wanted, needsTrace]);

  function stop(): void {
    running.current?.abort();
    setProgress(undefined);
    if (needsAnalysis || needsTrace) setStopped(wanted);
  }
  return {
    analysis: version && done?.analysis,
    trace: kept ?? done?.latestTrace,
    isBusy: needsAnalysis || needsTrace,
    progress,
    isStopped,
    stop,
    restart: () => setStopped(undefined),
    traceOf,
  };
}
