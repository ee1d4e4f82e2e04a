import { causeOf } from '../../runtime/faults.ts';
import { askWorker } from '../worker/ask.ts';
import type { CheckReply, CheckRequest } from './check.worker.ts';

/** The stepper ends by itself within a second. This is for a download or a GPU that never answers. */
const DEADLINE_MILLISECONDS = 60_000;

export async function checkInWorker(request: CheckRequest): Promise<CheckReply> {
  const deadline = AbortSignal.timeout(DEADLINE_MILLISECONDS);
  try {
    const worker = new Worker(new URL('./check.worker.ts', import.meta.url), { type: 'module' });
    return await askWorker<CheckReply>(worker, request, deadline);
  } catch (error) {
    const cause = deadline.aborted ? 'It took more than a minute.' : causeOf(error);
    return { passed: false, message: `The check could not be finished. ${cause}` };
  }
}
