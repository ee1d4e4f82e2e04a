// A launch's formulas, such as "n * n" or "n / 16". They are written as in WGSL, and worked out in f64.
import { BadInput, quote } from '../runtime/faults.ts';
import { KernelFault } from '../simulator/fault.ts';
import { parseExpression } from '../wgsl/syntax/expressions.ts';
import { Tokens } from '../wgsl/syntax/tokens.ts';
import type { Expression } from '../wgsl/syntax/tree.ts';
import { isPadded, shortenedDivisionsIn, type Binary } from './ceiling-idiom.ts';
import type { Amount, WrittenLaunch } from './format.ts';

export type Sizes = ReadonlyMap<string, number>;

const OPERATORS: Record<string, ((a: number, b: number) => number) | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '%': (a, b) => a % b,
};
const FUNCTIONS = ['ceil', 'floor', 'log2', 'max', 'min', 'pow', 'sqrt'] as const;
const LONGEST = 200;
const LONG_INTEGER = /^-?\d{16,20}$/;

/**
 * What a formula stands for. C's idioms for rounding up give what C gives in a whole number. So they do
 * in a size, unless they halve: "(n + 1) / 2" may there be the middle of a row.
 */
export type Wanted = 'real' | 'whole' | 'size';
const LEAST_DIVISOR: Record<Wanted, number> = { real: Infinity, whole: 2, size: 3 };

/** Works out one formula. */
class Evaluator {
  readonly #sizes: Sizes;
  readonly #leastDivisor: number;
  /** The search for an idiom asks for a part's value many times. */
  readonly #values = new Map<Expression, number>();
  /** The divisions that the sum around them has shown to be C's. */
  readonly #shortened = new Set<Expression>();

  constructor(sizes: Sizes, wanted: Wanted) {
    this.#sizes = sizes;
    this.#leastDivisor = LEAST_DIVISOR[wanted];
  }

  readonly evaluate = (written: Expression): number => {
    const value = this.#values.get(written) ?? this.#workOut(written);
    this.#values.set(written, value);
    return value;
  };

  #quotient(division: Binary): number {
    const dividend = this.evaluate(division.left);
    const divisor = this.evaluate(division.right);
    const isIdiom =
      Number.isInteger(dividend) &&
      Number.isInteger(divisor) &&
      divisor >= this.#leastDivisor &&
      (this.#shortened.has(division) || isPadded(division, this.evaluate));
    return isIdiom ? Math.trunc(dividend / divisor) : dividend / divisor;
  }

  #workOut(written: Expression): number {
    const { evaluate } = this;
    if (written.kind === 'literal') return Number(written.value);
    if (written.kind === 'unary' && written.operator === '-') return -evaluate(written.operand);
    if (written.kind === 'name') {
      const size = this.#sizes.get(written.name);
      if (size !== undefined) return size;
      throw new BadInput(`The launch has no size named ${quote(written.name)}.`);
    }
    if (written.kind === 'binary' && written.operator === '/') return this.#quotient(written);
    for (const division of shortenedDivisionsIn(written)) this.#shortened.add(division);
    const operator = written.kind === 'binary' && OPERATORS[written.operator];
    if (operator) return operator(evaluate(written.left), evaluate(written.right));
    const name = written.kind === 'call' && FUNCTIONS.find((each) => each === written.callee.name);
    if (name) return Math[name](...(written.args.map(evaluate) as [number, number]));
    throw new BadInput(`A formula has numbers, sizes, + - * / %, and ${FUNCTIONS.join(', ')}.`);
  }
}

/** `place` names the field in a message. */
export function numberOf(amount: Amount, sizes: Sizes, place: string, wanted: Wanted): number {
  if (typeof amount === 'number') return amount;
  if (LONG_INTEGER.test(amount)) return Number(amount);
  try {
    if (amount.length > LONGEST) throw new BadInput(`A formula may have ${LONGEST} characters.`);
    const tokens = new Tokens(amount, 'formula');
    const written = parseExpression(tokens);
    if (tokens.next.kind !== 'end') throw tokens.unexpected('an operator');
    const value = new Evaluator(sizes, wanted).evaluate(written);
    if (Number.isFinite(value)) return value;
    throw new BadInput('That comes to no finite number.');
  } catch (error) {
    if (!(error instanceof BadInput || error instanceof KernelFault)) throw error;
    throw new BadInput(`In the launch, ${place} is ${quote(amount)}. ${error.message}`);
  }
}

/** As `numberOf`, but an integer too long for a number keeps every digit. */
export function exactOf(
  amount: Amount,
  sizes: Sizes,
  place: string,
  wanted: Wanted,
): number | bigint {
  const isLong = typeof amount === 'string' && LONG_INTEGER.test(amount);
  return isLong ? BigInt(amount) : numberOf(amount, sizes, place, wanted);
}

/** A formula is rounded up, so that "n / 256" workgroups cover n threads. */
export function countOf(amount: Amount, sizes: Sizes, place: string, least = 1): number {
  const value = numberOf(amount, sizes, place, 'whole');
  const count = typeof amount === 'string' ? Math.ceil(value) : value;
  if (Number.isInteger(count) && count >= least) return Math.min(count, Number.MAX_SAFE_INTEGER);
  throw new BadInput(
    `In the launch, ${place} is ${count}, and must be a whole number from ${least} up.`,
  );
}

/** Each may use those before it. `first` takes the place of the first. */
export function sizesOf(launch: WrittenLaunch, first?: number): Sizes {
  const sizes = new Map<string, number>();
  for (const [name, amount] of Object.entries(launch.sizes ?? {})) {
    const own = sizes.size === 0 ? first : undefined;
    sizes.set(name, own ?? numberOf(amount, sizes, `the size ${quote(name)}`, 'size'));
  }
  return sizes;
}
