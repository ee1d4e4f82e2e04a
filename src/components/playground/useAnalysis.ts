import { useMemo } from 'react';
import type { Analysis } from '../../playground/analyse.ts';
import type { Version } from '../../playground/work.ts';
import { causeOf } from '../../runtime/faults.ts';
import type { Watch } from '../../simulator/trace.ts';
import { askWorker } from '../worker/ask.ts';
import { useWorker } from '../worker/useWorker.ts';

/** A pause in typing. */
const PAUSE_MILLISECONDS = 250;

/** Each run has a worker of its own, which a newer run ends and which takes its memory with it. */
export async function analyseInWorker(
  version: Version,
  watch: Watch,
  signal = new AbortController().signal,
): Promise<Analysis> {
  try {
    const worker = new Worker(new URL('./stepper.worker.ts', import.meta.url), { type: 'module' });
    return await askWorker<Analysis>(worker, { version, watch }, signal);
  } catch (error) {
    return { entries: [], faults: [], problem: `The stepper could not run. ${causeOf(error)}` };
  }
}

export interface Analysed extends Analysis {
  /** What it is of. */
  version: Version;
  isStale: boolean;
}

/** The latest that has come back. */
export function useAnalysis(version: Version | undefined, watch: Watch): Analysed | undefined {
  // By way of JSON, so that the request is new only when its contents are.
  const key = version && JSON.stringify({ version, watch });
  const request = useMemo(
    () => (key ? (JSON.parse(key) as { version: Version; watch: Watch }) : undefined),
    [key],
  );
  const latest = useWorker(request, async (asked, signal): Promise<Analysis> => {
    const isTyping = latest && latest.request.version.kernel !== asked.version.kernel;
    if (isTyping) await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    signal.throwIfAborted();
    return analyseInWorker(asked.version, asked.watch, signal);
  });
  if (!request || !latest?.reply) return undefined;
  return { ...latest.reply, version: latest.request.version, isStale: latest.request !== request };
}
