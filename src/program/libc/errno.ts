// The variable `errno`, with Linux's numbers.
import type { ProcessMemory } from '../../simulator/process/memory.ts';
import { staticBytes, viewAt } from './strings.ts';

const CODES = { ENOENT: 2, EBADF: 9, ENOMEM: 12, EINVAL: 22, EMFILE: 24, ESPIPE: 29, ERANGE: 34 };

export class Errno {
  readonly pointer: bigint;
  readonly #memory: ProcessMemory;

  constructor(memory: ProcessMemory) {
    this.#memory = memory;
    this.pointer = staticBytes(memory, 'errno', new Uint8Array(4));
  }

  set(name: keyof typeof CODES): void {
    viewAt(this.#memory, this.pointer, 4, true, 'The host').setInt32(0, CODES[name], true);
  }
}
