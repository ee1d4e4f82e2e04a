// Reports a value that C gives no meaning: one that nothing set, undefined arithmetic, or an index out of range.
import { quote } from '../../runtime/faults.ts';
import { spanOf, type Span } from '../fault.ts';
import type { Use, Variable } from '../ir/ir.ts';
import { isSigned, SCALAR_BYTES } from '../ir/scalars.ts';
import type { Of } from '../wasm/layout.ts';
import type { Machine } from './machine.ts';
import type { Site } from './sites.ts';
import { threadName } from './words.ts';

/** Where an unset value came in. */
export interface Origin {
  span: Span;
  /** The variable that was read. */
  name?: string;
  /** What the line did, as a sentence. */
  cause: string;
  cure: string;
}

export function originOfRead(span: Span, name?: string, space?: Variable['space']): Origin {
  const what = name === undefined ? 'a value' : quote(name);
  if (space === 'storage')
    return {
      span,
      name,
      cause: `This reads a part of ${what} that nothing has written.`,
      cure: 'What cudaMalloc gives holds garbage: fill it first, with cudaMemcpy or cudaMemset. A copy’s size is in bytes.',
    };
  if (space !== 'workgroup')
    return {
      span,
      name,
      cause: `This reads ${what} before anything has set it.`,
      cure: 'A variable starts as garbage: give it a first value.',
    };
  return {
    span,
    name,
    cause: `This reads a part of ${what} that no thread has written.`,
    cure: 'Shared memory starts as garbage: have threads set it, and then call __syncthreads().',
  };
}

export function originOfMissingResult(span: Span, name = ''): Origin {
  const cause = `${quote(name)} reaches its end without returning a value.`;
  return { span, name, cause, cure: 'Give every way through it a “return”.' };
}

const USES: Record<Use, string> = {
  store: 'stores it, or what comes of it, to global memory',
  branch: 'branches on it',
  address: 'uses it in an address',
  atomic: 'gives it to an atomic function',
  print: 'prints it',
  lane: 'chooses lanes by it',
};

export function reportUnset(
  machine: Machine,
  origin: number,
  lane: number,
  use: Use,
  { line }: Span,
): void {
  const { findings, recorder, dispatch } = machine;
  const { span, name, cause, cure } = dispatch.origins[origin];
  if (!findings.wants('unset', span.line) && !recorder?.isKeeping) return;
  const thread = machine.threadAt(lane);
  const who = threadName(dispatch.language, thread);
  const message = `${cause} The value is garbage, and on line ${line} ${who} ${USES[use]}. ${cure}`;
  const finding = { kind: 'unset', ...spanOf(span), message, thread } as const;
  findings.add(finding, name);
  recorder?.finding(finding);
}

const SIGNS: Partial<Record<Of<'binary'>['operator'], string>> = {
  add: '+',
  sub: '−',
  mul: '×',
  div: '/',
  rem: '%',
};

function reportArithmetic(
  machine: Machine,
  { operator, args, span }: Of<'binary'>,
  lane: number,
  [left, right]: bigint[],
): void {
  const { type } = args[0];
  const bits = 8 * SCALAR_BYTES[type];
  const blame = (what: string): ReturnType<Machine['blame']> =>
    machine.blame('arithmetic', span, machine.warp.firstThread + lane, what);
  if (operator === 'shl' || operator === 'shr')
    throw blame(
      `shifts a ${bits}-bit integer by ${right} places. C defines a shift only by 0 to ${bits - 1}.`,
    );
  if (right === 0n)
    throw blame(
      `${operator === 'div' ? 'divides' : 'takes a remainder of'} ${left} by zero, which C leaves undefined for integers.`,
    );
  // A GPU wraps and goes on, and so does the run.
  if (!machine.findings.wants('arithmetic', span.line)) return;
  const cure =
    bits < 64
      ? 'Make one side a long long first, or use unsigned integers if it is meant to wrap.'
      : 'Use unsigned integers if it is meant to wrap.';
  const { kind, message, thread } = blame(
    `works out ${left} ${SIGNS[operator]} ${right}, which does not fit in a signed ${bits}-bit integer. C leaves that undefined. ${cure}`,
  );
  const finding = { kind, ...spanOf(span), message, thread };
  machine.findings.add(finding);
  machine.recorder?.finding(finding);
}

/** The advice for an index just past an array's end, which is most often a thread with no element. */
export function guardAdvice(machine: Machine, past: number): string {
  const { threads, language } = machine.dispatch;
  if (past < 0 || past >= threads) return '';
  const guard = language === 'cuda' ? 'if (i < n)' : 'if i < n';
  return ` Are there more threads than elements? Then guard the access, as in “${guard}”.`;
}

/** The generated code has found that a lane fails a site's check. It gives the arguments as signed 64-bit integers. */
export function reportFailedCheck(
  machine: Machine,
  { instruction, args }: Site,
  lane: number,
  given: bigint[],
): void {
  const values = given.map((value, i) =>
    isSigned((args[i] ?? args[0]).type) ? value : BigInt.asUintN(64, value),
  );
  if (instruction.op === 'requireSet')
    return reportUnset(machine, Number(values[0]), lane, instruction.use, instruction.span);
  if (instruction.op === 'binary') return reportArithmetic(machine, instruction, lane, values);
  if (instruction.op !== 'bound') return;
  const [index, length] = values;
  const advice = guardAdvice(machine, Number(index - length));
  const what = `uses index ${index} of ${quote(instruction.name)}, which has only 0 to ${length - 1n}.`;
  const thread = machine.warp.firstThread + lane;
  const fault = machine.blame('bounds', instruction.span, thread, what + advice);
  for (const [{ name }, { buffer, bytes }] of machine.dispatch.allocations)
    if (name === instruction.name && buffer !== undefined && index >= length && length > 0n)
      fault.overrun = { buffer, bytes: (bytes / Number(length)) * Number(index + 1n) };
  throw fault;
}
