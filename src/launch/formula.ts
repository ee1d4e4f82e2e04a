// A launch's formulas, such as "n * n" or "n / 16". They are written as in WGSL, and worked out in f64.
import { BadInput, quote } from '../runtime/faults.ts';
import { KernelFault } from '../simulator/fault.ts';
import { parseExpression } from '../wgsl/syntax/expressions.ts';
import { Tokens } from '../wgsl/syntax/tokens.ts';
import type { Expression } from '../wgsl/syntax/tree.ts';
import type { Amount, WrittenLaunch } from './format.ts';

export type Sizes = ReadonlyMap<string, number>;

const OPERATORS: Record<string, ((a: number, b: number) => number) | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};
const FUNCTIONS = ['ceil', 'floor', 'log2', 'max', 'min', 'pow', 'sqrt'] as const;
const LONGEST = 200;
const LONG_INTEGER = /^-?\d{16,20}$/;

function valueOf(written: Expression, sizes: Sizes): number {
  const inner = (part: Expression): number => valueOf(part, sizes);
  if (written.kind === 'literal') return Number(written.value);
  if (written.kind === 'unary' && written.operator === '-') return -inner(written.operand);
  if (written.kind === 'name') {
    const size = sizes.get(written.name);
    if (size !== undefined) return size;
    throw new BadInput(`The launch has no size named ${quote(written.name)}.`);
  }
  const operator = written.kind === 'binary' && OPERATORS[written.operator];
  if (operator) return operator(inner(written.left), inner(written.right));
  const name = written.kind === 'call' && FUNCTIONS.find((each) => each === written.callee.name);
  if (name) return Math[name](...(written.args.map(inner) as [number, number]));
  throw new BadInput(`A formula has numbers, sizes, + - * / %, and ${FUNCTIONS.join(', ')}.`);
}

/** `place` names the field in a message. */
export function numberOf(amount: Amount, sizes: Sizes, place: string): number {
  if (typeof amount === 'number') return amount;
  if (LONG_INTEGER.test(amount)) return Number(amount);
  try {
    if (amount.length > LONGEST) throw new BadInput(`A formula may have ${LONGEST} characters.`);
    const tokens = new Tokens(amount, 'formula');
    const written = parseExpression(tokens);
    if (tokens.next.kind !== 'end') throw tokens.unexpected('an operator');
    const value = valueOf(written, sizes);
    if (Number.isFinite(value)) return value;
    throw new BadInput('That comes to no finite number.');
  } catch (error) {
    if (!(error instanceof BadInput || error instanceof KernelFault)) throw error;
    throw new BadInput(`In the launch, ${place} is ${quote(amount)}. ${error.message}`);
  }
}

/** As `numberOf`, but an integer too long for a number keeps every digit. */
export function exactOf(amount: Amount, sizes: Sizes, place: string): number | bigint {
  const isLong = typeof amount === 'string' && LONG_INTEGER.test(amount);
  return isLong ? BigInt(amount) : numberOf(amount, sizes, place);
}

/** A formula is rounded up, so that "n / 256" workgroups cover n threads. */
export function countOf(amount: Amount, sizes: Sizes, place: string, least = 1): number {
  const value = numberOf(amount, sizes, place);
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
    sizes.set(name, own ?? numberOf(amount, sizes, `the size ${quote(name)}`));
  }
  return sizes;
}
