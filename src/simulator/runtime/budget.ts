// Stops a run that does not end. A large launch is no endless loop, so the budget starts again whenever a block ends.
import { KernelFault, type Span } from '../fault.ts';
import { LIMITS } from '../limits.ts';
import { runsOf } from './counts.ts';
import type { Machine } from './machine.ts';
import type { Frame } from './threads.ts';

/** Of the loops that the running group is in, the one that has gone round most often for each time that it was entered. */
function likeliestLoop(machine: Machine): Span | undefined {
  const { blocks, numbers } = machine.dispatch.plan.program;
  const places = new Set([machine.group.pc]);
  for (let frame: Frame = machine.group.frame; frame.caller; frame = frame.caller.frame)
    places.add(frame.caller.pc);
  let found: { span: Span; rounds: number } | undefined;
  for (const [last, { end }] of blocks.entries()) {
    const targets =
      end?.op === 'jump' ? [end.target] : end?.op === 'branch' ? [end.yes, end.no] : [];
    for (const target of targets) {
      const first = numbers.get(target) as number;
      if (!end || ![...places].some((pc) => first <= pc && pc <= last)) continue;
      const runs = runsOf(machine, first);
      const rounds = runs / Math.max(1, runs - runsOf(machine, last));
      const { span } = target.instructions.find(({ op }) => op === 'step') ?? target.end;
      if (rounds > (found?.rounds ?? 0))
        found = { rounds, span: span.line <= end.span.line ? span : end.span };
    }
  }
  return found?.span;
}

export class Budget {
  readonly #machine: Machine;
  #lastProgress: number;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#lastProgress = machine.work;
  }

  blockEnded(): void {
    this.#lastProgress = this.#machine.work;
  }

  /** After a warp's turn. */
  check(isPolling: boolean): void {
    const machine = this.#machine;
    const { work, watch, dispatch, warp, group } = machine;
    if (
      work - this.#lastProgress <= (watch.blockBudget ?? LIMITS.work) &&
      work <= (watch.budget ?? Infinity)
    )
      return;
    const thread = warp.firstThread + group.lanes[0];
    if (isPolling && dispatch.lastPoll) {
      const what =
        'waits here for a change that no thread makes, which is a deadlock. Is a lock never released, or a flag never set? ' +
        'A GPU holds only so many blocks at once, so the thread that would do it may not have started.';
      throw machine.blame('deadlock', dispatch.lastPoll.span, thread, what);
    }
    throw outOfBudget(likeliestLoop(machine), group.frame.fn.span);
  }
}

export function outOfBudget(loop: Span | undefined, otherwise: Span): KernelFault {
  const advice = loop
    ? 'Does this loop end for every thread? If it does, try a smaller size.'
    : 'Try a smaller size.';
  const message = `The kernel ran past the simulator’s budget of steps. ${advice}`;
  return new KernelFault('budget', loop ?? otherwise, message);
}
