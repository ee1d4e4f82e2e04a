// The system calls of string.h that move or compare many bytes. A fault names the function.
import { KernelFault } from '../../simulator/fault.ts';
import type { ProgramContext, SystemCalls } from '../context.ts';
import type { Errno } from './errno.ts';
import { parseInteger, parseReal, type Parsed } from './numbers.ts';
import { charactersOf, viewAt, writeString } from './strings.ts';

const ACCESS_WORK = 100;
/** More than any double needs. */
const LONGEST_NUMBER = 1100;

/** The end of the shorter counts as a zero. */
function difference(a: Uint8Array, b: Uint8Array): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.at(at) ?? 0) - (b.at(at) ?? 0);
}

export function stringCalls(context: ProgramContext, errno: Errno): SystemCalls {
  const { process } = context;
  const { memory } = process;

  function rangeAt(pointer: bigint, bytes: bigint, isWrite: boolean, who: string): Uint8Array {
    const range = memory.hostBytes(pointer, Number(bytes), isWrite, who);
    process.charge(ACCESS_WORK + range.length / 8);
    return range;
  }

  function stringAt(pointer: bigint, who: string, most = Infinity): Uint8Array {
    const bytes = memory.hostString(pointer, who, most);
    process.charge(ACCESS_WORK + bytes.length);
    return bytes;
  }

  /** Skips spaces, and stores where the number ends. */
  function numberAt<T>(
    name: bigint,
    start: bigint,
    end: bigint,
    parse: (text: string) => Parsed<T>,
  ): T {
    const who = charactersOf(memory.hostString(name));
    let first = start;
    while (/[ \t-\r]/.test(charactersOf(stringAt(first, who, 1)))) first++;
    let parsed = parse(charactersOf(stringAt(first, who, 64)));
    if (parsed.length > 48) parsed = parse(charactersOf(stringAt(first, who, LONGEST_NUMBER)));
    if (parsed.isOutOfRange) errno.set('ERANGE');
    const after = parsed.length > 0 ? first + BigInt(parsed.length) : start;
    if (end !== 0n) viewAt(memory, end, 8, true, who).setBigUint64(0, after, true);
    process.charge(1000);
    return parsed.value;
  }

  return {
    memcpy: (to: bigint, from: bigint, bytes: bigint) => {
      const source = rangeAt(from, bytes, false, 'memcpy');
      const target = rangeAt(to, bytes, true, 'memcpy');
      if (to !== from && to < from + bytes && from < to + bytes) {
        const message =
          'memcpy is given ranges that overlap, which C leaves undefined. Use memmove.';
        context.fault(new KernelFault('bounds', process.span, message));
      }
      target.set(source);
      return to;
    },
    memmove: (to: bigint, from: bigint, bytes: bigint) => {
      const source = rangeAt(from, bytes, false, 'memmove');
      rangeAt(to, bytes, true, 'memmove').set(source);
      return to;
    },
    memset: (to: bigint, byte: number, bytes: bigint) => {
      rangeAt(to, bytes, true, 'memset').fill(byte);
      return to;
    },
    memcmp: (a: bigint, b: bigint, bytes: bigint) => {
      const order = difference(
        rangeAt(a, bytes, false, 'memcmp'),
        rangeAt(b, bytes, false, 'memcmp'),
      );
      process.charge(Number(bytes));
      return order;
    },
    strlen: (text: bigint) => BigInt(stringAt(text, 'strlen').length),
    strcmp: (a: bigint, b: bigint) => difference(stringAt(a, 'strcmp'), stringAt(b, 'strcmp')),
    strncmp: (a: bigint, b: bigint, most: bigint) =>
      difference(stringAt(a, 'strncmp', Number(most)), stringAt(b, 'strncmp', Number(most))),
    strcpy: (to: bigint, from: bigint) => {
      writeString(memory, to, stringAt(from, 'strcpy'), 'strcpy');
      return to;
    },
    strncpy: (to: bigint, from: bigint, bytes: bigint) => {
      const source = stringAt(from, 'strncpy', Number(bytes));
      const target = rangeAt(to, bytes, true, 'strncpy');
      target.set(source);
      target.fill(0, source.length);
      return to;
    },
    strcat: (name: bigint, to: bigint, from: bigint, most: bigint) => {
      const who = charactersOf(memory.hostString(name));
      const end = to + BigInt(stringAt(to, who).length);
      writeString(memory, end, stringAt(from, who, Number(most)), who);
      return to;
    },

    strtol: (name: bigint, text: bigint, end: bigint, base: number) =>
      numberAt(name, text, end, (digits) => parseInteger(digits, base, true)),
    strtoul: (name: bigint, text: bigint, end: bigint, base: number) =>
      BigInt.asUintN(
        64,
        numberAt(name, text, end, (digits) => parseInteger(digits, base, false)),
      ),
    strtod: (name: bigint, text: bigint, end: bigint, bytes: 4 | 8) =>
      numberAt(name, text, end, (digits) => parseReal(digits, bytes)),
  };
}
