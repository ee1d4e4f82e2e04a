// The variable `errno`, with Linux's numbers and words.
import type { ProcessMemory } from '../../simulator/process/memory.ts';
import { bytesOf, staticBytes, viewAt } from './strings.ts';

const ERRORS = {
  none: { code: 0, words: 'Success' },
  EPERM: { code: 1, words: 'Operation not permitted' },
  ENOENT: { code: 2, words: 'No such file or directory' },
  EINTR: { code: 4, words: 'Interrupted system call' },
  EIO: { code: 5, words: 'Input/output error' },
  EBADF: { code: 9, words: 'Bad file descriptor' },
  EAGAIN: { code: 11, words: 'Resource temporarily unavailable' },
  ENOMEM: { code: 12, words: 'Cannot allocate memory' },
  EACCES: { code: 13, words: 'Permission denied' },
  EEXIST: { code: 17, words: 'File exists' },
  EINVAL: { code: 22, words: 'Invalid argument' },
  EMFILE: { code: 24, words: 'Too many open files' },
  ENOSPC: { code: 28, words: 'No space left on device' },
  ESPIPE: { code: 29, words: 'Illegal seek' },
  EDOM: { code: 33, words: 'Numerical argument out of domain' },
  ERANGE: { code: 34, words: 'Numerical result out of range' },
};

export class Errno {
  readonly pointer: bigint;
  readonly #memory: ProcessMemory;
  readonly #strings = new Map<number, bigint>();

  constructor(memory: ProcessMemory) {
    this.#memory = memory;
    this.pointer = staticBytes(memory, 'errno', new Uint8Array(4));
  }

  set(name: keyof typeof ERRORS): void {
    viewAt(this.#memory, this.pointer, 4, true, 'The host').setInt32(0, ERRORS[name].code, true);
  }

  /** What `strerror` gives. */
  stringFor(code: number): bigint {
    const words = Object.values(ERRORS).find((each) => each.code === code)?.words;
    const pointer =
      this.#strings.get(code) ??
      staticBytes(this.#memory, 'strerror', bytesOf(`${words ?? `Unknown error ${code}`}\0`));
    this.#strings.set(code, pointer);
    return pointer;
  }
}
