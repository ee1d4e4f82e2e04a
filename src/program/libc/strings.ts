// C's strings are bytes. Here they are held as JavaScript strings with one character for each byte.
import type { ProcessMemory } from '../../simulator/process/memory.ts';

/** As many as a call may have arguments. */
const CHUNK = 8192;

export function charactersOf(bytes: Uint8Array): string {
  let characters = '';
  for (let at = 0; at < bytes.length; at += CHUNK)
    characters += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + CHUNK));
  return characters;
}

export function bytesOf(characters: string): Uint8Array {
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

/** Adds the closing zero. `who` is the function to name if it does not fit. */
export function writeString(
  memory: ProcessMemory,
  to: bigint,
  from: Uint8Array,
  who: string,
): void {
  const target = memory.hostBytes(to, from.length + 1, true, who);
  target.set(from);
  target[from.length] = 0;
}

/** A string of the program's, as text for a person. */
export function textAt(memory: ProcessMemory, pointer: bigint, who?: string): string {
  return new TextDecoder().decode(memory.hostString(pointer, who));
}

export function viewAt(
  memory: ProcessMemory,
  pointer: bigint,
  bytes: number,
  isWrite: boolean,
  who: string,
): DataView {
  const { buffer, byteOffset } = memory.hostBytes(pointer, bytes, isWrite, who);
  return new DataView(buffer, byteOffset, bytes);
}

/** A variable of the library's own, which lasts as long as the program. Gives its address. */
export function staticBytes(memory: ProcessMemory, name: string, initial: Uint8Array): bigint {
  const element = { bytes: 1, fields: [{ type: 'u8', offset: 0 }] } as const;
  const bytes = initial.length;
  const span = { line: 0 };
  return memory.allocationOf({ name, span, space: 'host', element, shape: [bytes], bytes, initial })
    .pointer;
}
