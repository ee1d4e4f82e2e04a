// The page's side of a worker that gets one request and posts one reply, and is then ended, which frees
// all its memory. `answer.ts` is the other side.
import { NO_DOWNLOAD } from '../../runtime/faults.ts';

/**
 * A measuring worker gets this long to end its threads and release its GPU. Terminating it sooner
 * would not help: Chromium lets a busy worker run on for two more seconds.
 */
const GRACE_MILLISECONDS = 2000;
/** Terminated at once, while its own threads are still closing, Chromium may leave a worker alive. */
const THREADS_CLOSE_MILLISECONDS = 200;

/** What a worker may post besides its reply. */
export interface WorkerNotice<Update> {
  workerUpdate?: Update;
  workerError?: string;
  workerBegan?: true;
}

/** What a measuring worker hears besides its request. */
export interface PageNotice {
  pageHidden?: boolean;
  pageStopped?: true;
}

interface Options<Update> {
  onUpdate?: (update: Update) => void;
  /** It measures time, so it is told when the tab is hidden, and is asked to stop before it is terminated. */
  measures?: boolean;
}

interface Listeners<Reply, Update> {
  resolve: (reply: Reply) => void;
  reject: (error: Error) => void;
  onUpdate?: (update: Update) => void;
  onBegin?: () => void;
}

/** Passes on all that a worker says of its next request. Updates end with the signal. */
export function listen<Reply, Update>(
  worker: Worker,
  signal: AbortSignal,
  { resolve, reject, onUpdate, onBegin }: Listeners<Reply, Update>,
): void {
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    const { workerUpdate, workerError, workerBegan } = Object(data) as WorkerNotice<Update>;
    if (workerError !== undefined) reject(new Error(workerError));
    else if (workerBegan) onBegin?.();
    else if (workerUpdate === undefined) resolve(data);
    else if (!signal.aborted) onUpdate?.(workerUpdate);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    // A script that could not be fetched gives an event with no message.
    const cause = event.message ? event.message.replace(/^(Uncaught )?\w*: /, '') : NO_DOWNLOAD;
    reject(new Error(cause));
  };
}

/** Resolves to the worker's reply. Rejects with what the worker throws, or with the signal's reason. */
export async function askWorker<Reply, Update = never>(
  worker: Worker,
  request: unknown,
  signal: AbortSignal,
  { onUpdate, measures = false }: Options<Update> = {},
): Promise<Reply> {
  const ended = new AbortController();
  const untilEnded = { signal: ended.signal };
  const tell = (notice: PageNotice): void => worker.postMessage(notice);

  const reply = new Promise<Reply>((resolve, reject) => {
    signal.throwIfAborted();
    listen(worker, signal, { resolve, reject, onUpdate });
    function stop(): void {
      if (measures) tell({ pageStopped: true });
      setTimeout(reject, measures ? GRACE_MILLISECONDS : 0);
    }
    signal.addEventListener('abort', stop, untilEnded);
    if (measures) {
      const tellVisibility = (): void => tell({ pageHidden: document.hidden });
      document.addEventListener('visibilitychange', tellVisibility, untilEnded);
      tellVisibility();
    }
    worker.postMessage(request);
  });

  return reply.finally(() => {
    ended.abort();
    setTimeout(() => worker.terminate(), measures ? THREADS_CLOSE_MILLISECONDS : 0);
    // However the worker ended, the caller no longer wants to know.
    signal.throwIfAborted();
  });
}
