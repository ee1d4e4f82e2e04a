// Which registers a value can reach, whatever the order of the instructions.
import type { Fn, Instruction, Operand, Register } from '../ir/ir.ts';
import { readsOf, writesOf } from '../ir/operands.ts';

export const instructionsOf = (functions: readonly Fn[]): Instruction[] =>
  functions.flatMap(({ blocks }) => blocks.flatMap(({ instructions }) => instructions));

export class Flow {
  readonly #onward = new Map<Operand, Register[]>();

  /** A value goes from the operands of each of these instructions to its results. */
  constructor(instructions: readonly Instruction[]) {
    for (const instruction of instructions)
      for (const operand of readsOf(instruction)) {
        const onward = this.#onward.get(operand) ?? [];
        onward.push(...writesOf(instruction));
        this.#onward.set(operand, onward);
      }
  }

  /** With the sources themselves. */
  from(sources: Iterable<Operand>): Set<Operand> {
    const reached = new Set(sources);
    for (const operand of reached)
      for (const next of this.#onward.get(operand) ?? []) reached.add(next);
    return reached;
  }
}
