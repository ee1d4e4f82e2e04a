// What the playground can ask about a whole program. The worker, and all that it needs, loads at the first question.
import type { RunSoFar } from '../../../playground/program/live-run.ts';
import { KeptWorker } from '../../worker/kept.ts';
import type { ProgramReplies, ProgramRequest } from './program.worker.ts';

/** A run says how it stands, and anything else what share of it is done. */
type Update<Wanted> = Wanted extends 'run' ? RunSoFar : number;

const worker = new KeptWorker<never>(
  () => new Worker(new URL('./program.worker.ts', import.meta.url), { type: 'module' }),
);

export function askProgram<Wanted extends keyof ProgramReplies>(
  request: ProgramRequest & { wanted: Wanted },
  signal: AbortSignal,
  onUpdate?: (update: Update<Wanted>) => void,
): Promise<ProgramReplies[Wanted]> {
  return worker.ask(request, signal, onUpdate);
}
