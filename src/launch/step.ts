// Runs a bound kernel in the stepper, and gathers all that there is to say of it.
import { differences } from './compare.ts';
import type { TypedBuffer } from './contents.ts';
import { numbersOf } from './layout.ts';
import { inWordsOf } from './language.ts';
import { counted } from '../runtime/faults.ts';
import { execute, type Execution } from '../simulator/execute.ts';
import type { Fault } from '../simulator/fault.ts';
import { EARLY_LOAD, type Watch } from '../simulator/trace.ts';
import type { BoundKernel, ParsedKernel } from './kernel.ts';

/** A buffer after the last pass. */
export interface Result extends Pick<TypedBuffer, 'types' | 'columns' | 'expected'> {
  name: string;
  numbers: Float64Array<ArrayBuffer>;
  /** Whether any pass can write to it. */
  isOutput: boolean;
  /** The entries that are not as expected. */
  wrong: number[];
}

export interface Stepped extends Omit<Execution, 'buffers' | 'races' | 'fault'> {
  results: Result[];
  faults: Fault[];
  notes: string[];
  width: number;
  /** Whether a fault cut the run short. */
  isHalted: boolean;
}

/** An Error's message is left out of JSON, and its other fields out of a worker's message. */
export function plainFault({ kind, line, message, thread }: Fault): Fault {
  return { kind, line, message, thread };
}

export function resultsOf(
  { launch }: Pick<BoundKernel, 'launch'>,
  memory: ReadonlyMap<string, Uint32Array>,
): Result[] {
  const outputs = launch.passes.flatMap(({ kernel, bindings }) =>
    kernel.variables
      .filter(({ slot }) => slot)
      .flatMap(({ access }, i) => (access.writable ? bindings[i].buffer : [])),
  );
  return [...memory].flatMap(([name, words]) => {
    const buffer = launch.buffers.get(name) as TypedBuffer;
    if (buffer.isHidden) return [];
    const { types, columns, expected } = buffer;
    const numbers = numbersOf(buffer, words);
    const wrong = expected ? differences(types, numbers, expected) : [];
    return { name, types, columns, expected, numbers, wrong, isOutput: outputs.includes(name) };
  });
}

/** A whole number in full, and any other to so many digits. */
export function entryText(value: number, digits: number): string {
  return String(
    Number.isInteger(value) && Math.abs(value) < 2 ** 32
      ? value
      : Number(value.toPrecision(digits)),
  );
}

export function mismatchOf({ name, numbers, expected = [], wrong }: Result): string | undefined {
  if (wrong.length === 0) return undefined;
  const [first] = wrong;
  return `${name}[${first}] is ${numbers[first]}, and should be ${expected[first]}. That makes ${counted(wrong.length, 'wrong value')} of ${numbers.length}.`;
}

export function step(
  { refusals, language, notes }: ParsedKernel,
  bound: BoundKernel,
  watch: Watch,
): Stepped {
  const { buffers, races, fault, ...rest } = execute(bound.launch, {
    ...watch,
    width: bound.width ?? watch.width,
  });
  const early = rest.lines.filter(({ earlyLoads }) => earlyLoads > 0);
  const faults: Fault[] = [
    ...races,
    ...early.map(({ line }): Fault => ({ kind: 'race', line, message: EARLY_LOAD })),
    ...(fault ? [fault] : []),
    // Where threads were seen to miss a barrier, that says more.
    ...refusals.filter(({ kind, line }) => kind !== fault?.kind || line !== fault.line),
  ];
  return {
    ...rest,
    results: resultsOf(bound, buffers),
    faults: faults.map((each) => ({
      ...plainFault(each),
      message: inWordsOf(language, each.message),
    })),
    notes: [...notes, ...bound.notes],
    width: bound.width ?? watch.width,
    isHalted: fault !== undefined,
  };
}
