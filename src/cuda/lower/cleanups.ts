// Destructors, at each way out of a scope. The objects that live are a stack: a local is on it until its
// block ends, and a temporary until its full expression does.
import type { Operand } from '../../simulator/ir/ir.ts';
import { destructorOn } from '../check/destructors.ts';
import type { Variable } from '../check/tree.ts';
import { Frame } from './frame.ts';
import { emitCall } from './objects.ts';
import type { InMemory } from './places.ts';

export interface Cleanup {
  /** Writes the call of its destructor. */
  run: () => void;
  /** The local that it lasts as long as. A temporary has none. */
  owner?: Variable;
  /** A temporary that a local refers to. */
  isExtended?: boolean;
  /** It is the function's result, or a part of an unfinished object, and so only an exception destroys it. */
  isUnfinished?: boolean;
}

/** From here on, the object in this place is destroyed when its time comes. */
export function destroyLater(
  frame: Frame,
  { type, address }: InMemory,
  life: Omit<Cleanup, 'run'> = {},
): void {
  const destructor = destructorOn(frame.module.side, type);
  if (!destructor) return;
  const wording = (): string => 'lets an exception leave a destructor.';
  const terminate = (): void =>
    frame.builder.emit({ op: 'trap', kind: 'assertion', args: [], wording });
  const run = (): void => emitCall(frame, destructor, [address], [], terminate);
  frame.cleanups.push({ ...life, run });
}

/** For a jump that leaves all but the first `kept` objects. */
export function destroyDownTo({ cleanups, module }: Frame, kept: number): void {
  module.spend(cleanups.length - kept);
  for (const cleanup of cleanups.slice(kept).reverse()) if (!cleanup.isUnfinished) cleanup.run();
}

/** What `write` makes is destroyed at its end. */
export function withCleanups<T>(frame: Frame, write: () => T): T {
  const kept = frame.cleanups.length;
  const result = write();
  destroyDownTo(frame, kept);
  frame.cleanups.length = kept;
  return result;
}

/** The full expression of a declaration. The temporaries that the local refers to outlast it, as the local does. */
export function withLocal(frame: Frame, owner: Variable, write: () => void): void {
  const lasting: Cleanup[] = [];
  withCleanups(frame, () => {
    const kept = frame.cleanups.length;
    write();
    for (const cleanup of frame.cleanups.splice(kept))
      if (cleanup.isExtended || cleanup.owner) lasting.push({ ...cleanup, owner });
      else frame.cleanups.push(cleanup);
  });
  frame.cleanups.push(...lasting);
}

/** A branch within an expression. The temporaries of each side are destroyed only if that side ran. */
export function branchWithCleanups(
  frame: Frame,
  test: Operand,
  yes: () => void,
  no: () => void,
): void {
  const { builder, cleanups } = frame;
  const taken = frame.uses.hasDestructibles ? builder.copy(test) : test;
  const made: Cleanup[] = [];
  const side = (write: () => void, isYes: boolean) => (): void => {
    const kept = cleanups.length;
    write();
    for (const cleanup of cleanups.splice(kept)) {
      const run = (): void =>
        isYes ? builder.ifElse(taken, cleanup.run) : builder.ifElse(taken, () => {}, cleanup.run);
      made.push({ ...cleanup, run });
    }
  };
  builder.ifElse(taken, side(yes, true), side(no, false));
  cleanups.push(...made);
}

/** Makes an object part by part. Should an exception interrupt that, the parts that `guard` was given are destroyed. */
export function whileUnfinished(
  frame: Frame,
  write: (guard: (part: InMemory) => void) => void,
): void {
  const { cleanups } = frame;
  const kept = cleanups.length;
  write((part) => destroyLater(frame, part, { isUnfinished: true }));
  // A cleanup's landing block leads to that of the one below it, so these are new ones.
  for (const cleanup of cleanups.splice(kept))
    if (!cleanup.isUnfinished) cleanups.push({ ...cleanup });
}
