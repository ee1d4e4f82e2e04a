// What reading one CUDA file may cost. Budgets count work, so that a file fares alike on every machine.
import { KernelFault, type Span } from '../simulator/fault.ts';

/** For the whole file. Each takes well under a second. */
const WORK = {
  /** Tokens that macros make or take as arguments. A long one counts as several. */
  macros: { most: 500_000, message: 'The macros here expand too far, or without end.' },
  /** Tokens that are passed, each time that they are. */
  parsing: { most: 3_000_000, message: 'This file is too tangled to parse.' },
  /** Expressions, statements, types and overloads, in every instance of a template. */
  checking: { most: 200_000, message: 'The templates or initialisers here expand too far.' },
  /** Steps of constexpr functions. */
  evaluating: { most: 1_000_000, message: 'This constant takes too long to work out.' },
} as const;

export const MOST = {
  /** Macros within the arguments of macros. */
  macroDepth: 200,
  /** Files that include each other in a chain. */
  includeDepth: 100,
  /** Brackets and blocks within each other. An operator in a chain counts a quarter. */
  nesting: 256,
  /** Functions, templates and constants that need each other in a chain. */
  instantiationDepth: 300,
  /** Characters of a type's name, with its template's arguments. */
  typeName: 600,
  /** Far more than a thread or a block can have. */
  typeBytes: 2 ** 28,
  /** Of a struct, with those of the structs in it. */
  members: 10_000,
  /** Of a constexpr call that need not be a constant. Past these it is left to run time. */
  optionalSteps: 2000,
  /** Unknown names for which a similar one is sought. */
  suggestions: 50,
  /** Launches in host code that are noted, and constants before each. */
  hostLaunches: 100,
  hostConstants: 300,
} as const;

export class Budget {
  readonly #spent = { macros: 0, parsing: 0, checking: 0, evaluating: 0 };
  readonly #scale: number;

  /** A whole program, with the headers that it uses, gets some times as much as a lone kernel. */
  constructor(scale = 1) {
    this.#scale = scale;
  }

  /** Once a budget is spent, every further call throws. */
  spend(work: keyof typeof WORK, amount: number, span: Span): void {
    this.#spent[work] += amount;
    if (this.isSpent(work)) throw new KernelFault('budget', span, WORK[work].message);
  }

  isSpent(work: keyof typeof WORK): boolean {
    return this.#spent[work] > this.#scale * WORK[work].most;
  }
}
