// A launch's buffers after its last pass, and how they differ from what it expects.
import { counted } from '../runtime/faults.ts';
import type { Scalar, Value } from '../simulator/ir/scalars.ts';
import type { TypedLaunch } from './bind.ts';
import { differences } from './compare.ts';
import type { TypedBuffer } from './contents.ts';
import { numbersOf, type Entries, type Layout } from './layout.ts';

export interface Result extends Layout, Pick<TypedBuffer, 'columns' | 'expected'> {
  name: string;
  numbers: Entries;
  /** Whether any pass can write to it. */
  isOutput: boolean;
  /** The entries that are not as expected. */
  wrong: number[];
}

/** Doubles that the launch wrote as f32s are expected only to an f32's digits. */
function expectedTypesOf({ types, writtenTypes }: TypedBuffer): readonly Scalar[] {
  if (writtenTypes.includes('f64')) return types;
  return types.map((type) => (type === 'f64' ? 'f32' : type));
}

function outputsOf({ passes }: TypedLaunch): Set<string> {
  const names = passes.flatMap(({ buffers }) =>
    [...buffers].flatMap(([{ space, isReadOnly }, name]) =>
      space === 'storage' && !isReadOnly ? name : [],
    ),
  );
  return new Set(names);
}

export function resultsOf(
  { launch }: { launch: TypedLaunch },
  memory: ReadonlyMap<string, ArrayBufferView>,
): Result[] {
  const outputs = outputsOf(launch);
  return [...memory].flatMap(([name, bytes]) => {
    const buffer = launch.buffers.get(name);
    if (!buffer || buffer.isHidden) return [];
    const { types, offsets, stride, columns, expected } = buffer;
    const numbers = numbersOf(buffer, bytes);
    const wrong = expected ? differences(expectedTypesOf(buffer), numbers, expected) : [];
    const isOutput = outputs.has(name);
    return { name, types, offsets, stride, columns, expected, numbers, wrong, isOutput };
  });
}

/** A whole number in full, and any other to so many digits. */
export function entryText(value: Value, digits: number): string {
  if (typeof value === 'bigint' || (Number.isInteger(value) && Math.abs(value) < 2 ** 32))
    return String(value);
  return String(Number(value.toPrecision(digits)));
}

/** With the digits that its type has. */
export function valueText(value: Value, type: Scalar): string {
  return entryText(value, type === 'f64' ? 16 : 8);
}

export function mismatchOf({ name, numbers, expected = [], wrong }: Result): string | undefined {
  if (wrong.length === 0) return undefined;
  const [first] = wrong;
  return `${name}[${first}] is ${numbers[first]}, and should be ${expected[first]}. That makes ${counted(wrong.length, 'wrong value')} of ${numbers.length}.`;
}
