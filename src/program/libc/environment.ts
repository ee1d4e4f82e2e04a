// A program's arguments, and its environment, which starts empty.
import type { ProgramContext, SystemCalls } from '../context.ts';
import { charactersOf, staticBytes } from './strings.ts';

export function environmentCalls({ process: { memory }, input }: ProgramContext): SystemCalls {
  /** The address of each value. */
  const variables = new Map<string, bigint>();
  const nameAt = (pointer: bigint, who: string): string =>
    charactersOf(memory.hostString(pointer, who));

  return {
    argumentCount: () => 1 + input.args.length,
    arguments: () => {
      const words = [`./${input.first.replace(/^.*\/|\.\w+$/g, '')}`, ...input.args];
      const pointers = new BigUint64Array(words.length + 1);
      words.forEach((word, i) => {
        pointers[i] = staticBytes(memory, `argv[${i}]`, new TextEncoder().encode(`${word}\0`));
      });
      return staticBytes(memory, 'argv', new Uint8Array(pointers.buffer));
    },
    getenv: (name: bigint) => variables.get(nameAt(name, 'getenv')) ?? 0n,
    setenv: (name: bigint, value: bigint) => {
      const bytes = new Uint8Array([...memory.hostString(value, 'setenv'), 0]);
      variables.set(nameAt(name, 'setenv'), staticBytes(memory, nameAt(name, 'setenv'), bytes));
    },
    unsetenv: (name: bigint) => void variables.delete(nameAt(name, 'unsetenv')),
  };
}
