import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import type { Analysis, Trace } from '../../playground/analyse.ts';
import type { Version } from '../../playground/work.ts';
import { causeOf } from '../../runtime/faults.ts';
import { askStepper, Traces, type Asked, type WorkerName } from './stepper.ts';

/** A kernel that runs for longer than this waits for a pause in typing. Any other runs at every key. */
const QUICK_MILLISECONDS = 300;
const PAUSE_MILLISECONDS = 400;

type Watch = Asked['watch'];

export interface Analysed extends Analysis {
  /** What it is of. */
  version: Version;
  isStale: boolean;
}

export interface Stepper {
  /** The latest that has come back. */
  analysis?: Analysed;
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

interface Done {
  request: Asked;
  analysis: Analysis;
  traces: Traces;
}

const problemOf = (error: unknown): string => `The simulator could not run. ${causeOf(error)}`;

export function useAnalysis(
  version: Version | undefined,
  { follow, ...watch }: Watch,
  worker: WorkerName = 'main',
): Stepper {
  const [done, setDone] = useState<Done>();
  const [progress, setProgress] = useState<number>();
  const [stopped, setStopped] = useState<string>();
  const [shown, setShown] = useState<{ traces: Traces; trace: Trace }>();
  const running = useRef<AbortController>(undefined);
  const isSlow = useRef(false);

  // By way of JSON, so that a request is new only when its contents are. Another warp needs no new analysis.
  const key = version && JSON.stringify({ version, watch });
  const request = useMemo(() => (key ? (JSON.parse(key) as Asked) : undefined), [key]);
  const wanted = `${key} ${JSON.stringify(follow)}`;
  const isStopped = stopped === wanted;
  const isStale = done?.request !== request;
  const kept = isStale ? undefined : done?.traces.find({ ...watch, follow });

  /** One thing runs at a time: the latest. */
  async function alone<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    running.current?.abort();
    const abort = (running.current = new AbortController());
    setProgress(undefined);
    try {
      return await work(abort.signal);
    } catch (error) {
      if (abort.signal.aborted) return undefined;
      throw error;
    } finally {
      if (running.current === abort) setProgress(undefined);
    }
  }

  async function analyse(asked: Asked, signal: AbortSignal): Promise<void> {
    if (isSlow.current && done?.request.version.kernel !== asked.version.kernel)
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    const own = { ...asked.watch, follow };
    const start = performance.now();
    function onProgress(share: number): void {
      isSlow.current = true;
      setProgress(share);
    }
    const analysis = await askStepper(
      worker,
      { wanted: 'analysis', version: asked.version, watch: own },
      signal,
      onProgress,
    ).catch((error: unknown): Analysis => ({ entries: [], faults: [], problem: problemOf(error) }));
    signal.throwIfAborted();
    // The first run also loads the simulator.
    if (done && analysis.run) isSlow.current = performance.now() - start > QUICK_MILLISECONDS;
    const traces = new Traces();
    if (analysis.run) traces.keep(own, analysis.run);
    setDone({ request: asked, analysis, traces });
  }

  async function traceOf(more: Omit<Watch, 'width'>): Promise<Trace | undefined> {
    if (!done?.analysis.run || isStale) return undefined;
    const { request: asked, traces } = done;
    const own = { ...asked.watch, ...more };
    const found =
      traces.find(own) ??
      (await alone((signal) =>
        askStepper(worker, { ...asked, wanted: 'trace', watch: own }, signal, setProgress),
      ).catch((error: unknown) => {
        setDone({
          ...done,
          analysis: { ...done.analysis, run: undefined, problem: problemOf(error) },
        });
      }));
    if (!found) return undefined;
    if (!traces.find(own)) traces.keep(own, found);
    return found;
  }

  const startAnalysis = useEffectEvent((asked: Asked) => alone((signal) => analyse(asked, signal)));
  const needsAnalysis = request !== undefined && isStale && !isStopped;
  useEffect(() => {
    if (!needsAnalysis) return;
    void startAnalysis(request);
    const abort = running.current;
    return () => abort?.abort();
  }, [request, needsAnalysis]);

  const startTrace = useEffectEvent(async () => {
    const trace = await traceOf({ follow });
    if (trace && done) setShown({ traces: done.traces, trace });
  });
  const needsTrace = !isStale && !isStopped && !kept && done?.analysis.run !== undefined;
  useEffect(() => {
    if (!needsTrace) return;
    void startTrace();
    const abort = running.current;
    return () => abort?.abort();
  }, [wanted, needsTrace]);

  const analysis =
    request && done ? { ...done.analysis, version: done.request.version, isStale } : undefined;
  const before = shown && shown.traces === done?.traces ? shown.trace : analysis?.run;
  function stop(): void {
    running.current?.abort();
    setProgress(undefined);
    if (needsAnalysis || needsTrace) setStopped(wanted);
  }
  return {
    analysis,
    trace: kept ?? before,
    isBusy: needsAnalysis || needsTrace,
    progress,
    isStopped,
    stop,
    restart: () => setStopped(undefined),
    traceOf,
  };
}
