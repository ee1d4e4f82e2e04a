// The values that a call gives for a `...` parameter: records of 8 bytes of value, and a kind.
import type { ProcessMemory } from '../../simulator/process/memory.ts';
import { viewAt } from './strings.ts';

const RECORD_BYTES = 16;
const KINDS = [undefined, 'int', 'long', 'double', 'pointer'] as const;

export type Vararg =
  { kind: 'double'; value: number } | { kind: 'int' | 'long' | 'pointer'; value: bigint };

export const KIND_WORDS: Record<Vararg['kind'], string> = {
  int: 'an int',
  long: 'a 64-bit integer',
  double: 'a float or a double',
  pointer: 'a pointer',
};

export function varargsAt(memory: ProcessMemory, list: bigint, who: string): Vararg[] {
  const values: Vararg[] = [];
  for (let at = list; ; at += BigInt(RECORD_BYTES)) {
    const record = viewAt(memory, at, RECORD_BYTES, false, who);
    const kind = KINDS[record.getInt32(8, true)];
    if (!kind) return values;
    if (kind === 'double') values.push({ kind, value: record.getFloat64(0, true) });
    else if (kind === 'pointer') values.push({ kind, value: record.getBigUint64(0, true) });
    else values.push({ kind, value: record.getBigInt64(0, true) });
  }
}
