// The labels and gotos of one function.
import { quote } from '../../runtime/faults.ts';
import { KernelFault, type Span } from '../../simulator/fault.ts';
import type { Stmt } from './tree.ts';

type Named = Span & { name: string };

/** The variables in scope that were given a first value, the latest first. */
interface Initialised {
  name: string;
  outer: Initialised | undefined;
}

export class Jumps {
  #initialised: Initialised | undefined;
  readonly #labels = new Map<string, Initialised | undefined>();
  readonly #gotos = new Map<Named, Initialised | undefined>();

  /** What is declared meanwhile goes out of scope at its end. */
  block<T>(check: () => T): T {
    const outer = this.#initialised;
    const checked = check();
    this.#initialised = outer;
    return checked;
  }

  /** For each statement, in the order of the source. */
  note(statement: Stmt): void {
    if (statement.kind === 'declare' && statement.value)
      this.#initialised = { name: statement.variable.name, outer: this.#initialised };
    if (statement.kind === 'goto') this.#gotos.set(statement, this.#initialised);
    if (statement.kind !== 'label') return;
    if (this.#labels.has(statement.name))
      throw new KernelFault(
        'type',
        statement,
        `This function has the label ${quote(statement.name)} already.`,
      );
    this.#labels.set(statement.name, this.#initialised);
  }

  /** A goto needs its label, and may not pass a declaration with a value into that variable's scope. */
  check(): void {
    for (const [jump, initialised] of this.#gotos) {
      if (!this.#labels.has(jump.name))
        throw new KernelFault('type', jump, `This function has no label ${quote(jump.name)}.`);
      const needed = this.#labels.get(jump.name);
      let passed = initialised;
      while (passed && passed !== needed) passed = passed.outer;
      if (needed && !passed)
        throw new KernelFault(
          'type',
          jump,
          `This goto jumps past the first value of ${quote(needed.name)}. Declare that above it.`,
        );
    }
  }
}
