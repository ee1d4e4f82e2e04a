// Exceptions, in a program that has a `catch`. A function that one may leave has a further result, which says
// that it did. After a call of it, the caller goes through landing blocks, each of which destroys one object,
// to the handler of its `try` or to its own end.
import type { Block, Operand } from '../../simulator/ir/ir.ts';
import { constant } from '../../simulator/ir/operands.ts';
import type { Fn } from '../check/tree.ts';
import { childrenOf, type Node } from '../check/walk.ts';
import type { Cleanup } from './cleanups.ts';
import { Frame, type Target } from './frame.ts';
import { operandTypes } from './layout.ts';

/** Which functions an exception may leave. */
export class Throwers {
  readonly #start: Fn;
  readonly #summaries = new Map<Fn, { unwinds: boolean; callees: Set<Fn> }>();
  readonly #known = new Map<Fn, boolean>();

  constructor(start: Fn) {
    this.#start = start;
  }

  #summaryOf(fn: Fn): { unwinds: boolean; callees: Set<Fn> } {
    const known = this.#summaries.get(fn);
    if (known) return known;
    const summary = { unwinds: false, callees: new Set<Fn>() };
    const nodes = new Set<Node>(fn.body);
    for (const node of nodes) {
      if (node.kind === 'unwind') summary.unwinds = true;
      if (node.kind === 'call') summary.callees.add(node.callee);
      for (const child of childrenOf(node)) nodes.add(child);
    }
    this.#summaries.set(fn, summary);
    return summary;
  }

  #reachesUnwind(fn: Fn): boolean {
    const reached = new Set([fn]);
    for (const each of reached) {
      const { unwinds, callees } = this.#summaryOf(each);
      if (unwinds) return true;
      for (const callee of callees) reached.add(callee);
    }
    return false;
  }

  has(fn: Fn): boolean {
    const throws = this.#known.get(fn) ?? (fn !== this.#start && this.#reachesUnwind(fn));
    this.#known.set(fn, throws);
    return throws;
  }
}

/** The block of a `try`, or a whole function. */
export interface Guarded {
  /** Where an exception goes. */
  target: Target;
  /** The oldest object's first. */
  landings: Map<Cleanup, { block: Block; next: Block }>;
}

/** The block that destroys the first `count` objects, as far as they are within the `try`. */
function landingFor(frame: Frame, guarded: Guarded, count: number): Block {
  const { target, landings } = guarded;
  if (count <= target.kept) return target.block;
  const cleanup = frame.cleanups[count - 1];
  const landing = landings.get(cleanup) ?? {
    next: landingFor(frame, guarded, count - 1),
    block: frame.builder.block(),
  };
  landings.set(cleanup, landing);
  return landing.block;
}

/** Where an exception goes from here. */
export const landing = (frame: Frame): Block =>
  landingFor(frame, frame.guarded as Guarded, frame.cleanups.length);

/** What follows a function's results: whether an exception has ended it. */
export function thrownResults({ module, fn }: Frame, hasThrown: boolean): Operand[] {
  return module.throwers?.has(fn) ? [constant('bool', BigInt(hasThrown))] : [];
}

export function lowerGuarded(frame: Frame, body: () => void, handler: () => void): void {
  const { builder, guarded: outer } = frame;
  const target = { block: builder.block(), kept: frame.cleanups.length };
  const guarded: Guarded = { target, landings: new Map() };
  const end = builder.block();
  frame.guarded = guarded;
  body();
  builder.jump(end);
  for (const [cleanup, { block, next }] of [...guarded.landings].reverse()) {
    builder.begin(block);
    cleanup.run();
    builder.jump(next);
  }
  frame.guarded = outer;
  builder.begin(target.block);
  handler();
  builder.begin(end);
}

/** A function's body. An exception that leaves it gives zeros for its results. */
export function lowerThrowing(frame: Frame, body: () => void): void {
  if (!frame.module.throwers) return body();
  lowerGuarded(frame, body, () => {
    const types = frame.resultAddress ? [] : operandTypes(frame.fn.result);
    const args = [...types.map((type) => constant(type, 0)), ...thrownResults(frame, true)];
    frame.builder.end({ op: 'return', args });
  });
}
