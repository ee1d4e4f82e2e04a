// Standard input and output for a program that runs without ever giving way to the event loop.
import { readSync, writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import type { ProgramListener } from '../program/report.ts';
import { fileError } from './files.ts';

const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 };
const PROGRESS_MILLISECONDS = 500;
const CLEAR_LINE = '\r\x1b[K';

/** A pipe or a terminal may say "not yet". Nothing, once its other end has gone. */
function whenReady(
  name: keyof typeof DESCRIPTORS,
  transfer: (descriptor: number) => number,
): number {
  for (;;) {
    try {
      return transfer(DESCRIPTORS[name]);
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (['EPIPE', 'EOF', 'EBADF'].includes(code)) return 0;
      if (code !== 'EAGAIN') throw fileError(name, error);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

function writeAll(name: 'stdout' | 'stderr', text: string): void {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length;) {
    const written = whenReady(name, (descriptor) => writeSync(descriptor, bytes, at));
    if (written === 0) return;
    at += written;
  }
}

/** Colours pass. Any other control character that could drive a terminal becomes a picture of itself. */
export function harmless(text: string): string {
  return text.replace(/\p{Cc}(\[[\d;]*m)?/gu, (all, colour: string | undefined = '') => {
    const code = all.charCodeAt(0);
    if ('\b\t\n\r'.includes(all[0]) || (colour && all[0] === '\x1b')) return all;
    return (code < 32 ? String.fromCharCode(0x2400 + code) : '\ufffd') + colour;
  });
}

export class Terminal {
  readonly #isTerminal = { stdout: isatty(DESCRIPTORS.stdout), stderr: isatty(DESCRIPTORS.stderr) };
  #lastShown = performance.now();
  #showsProgress = false;
  #isMidLine = false;

  clearProgress(): void {
    if (this.#showsProgress) writeAll('stderr', CLEAR_LINE);
    this.#showsProgress = false;
  }

  write(stream: 'stdout' | 'stderr', text: string): void {
    this.clearProgress();
    this.#lastShown = performance.now();
    if (this.#isTerminal[stream] || stream === 'stderr') this.#isMidLine = !text.endsWith('\n');
    writeAll(stream, this.#isTerminal[stream] ? harmless(text) : text);
  }

  /** A line of the command's own, on stderr. */
  say(line: string): void {
    this.write('stderr', `${this.#isMidLine ? '\n' : ''}${line}\n`);
  }

  /** Waits for some input. Nothing is its end. */
  read(): Uint8Array | undefined {
    this.clearProgress();
    const bytes = new Uint8Array(2 ** 16);
    const count = whenReady('stdin', (descriptor) => readSync(descriptor, bytes));
    return count > 0 ? bytes.subarray(0, count) : undefined;
  }

  /** On a line that is then cleared, and never over a line that the program has begun. */
  showProgress({ span, launch }: Parameters<Required<ProgramListener>['onProgress']>[0]): void {
    if (!this.#isTerminal.stderr || this.#isMidLine) return;
    if (performance.now() - this.#lastShown < PROGRESS_MILLISECONDS) return;
    this.#lastShown = performance.now();
    this.#showsProgress = true;
    const text = launch
      ? `${Math.floor(100 * launch.share)}% of ${launch.kernel.slice(0, 40)} has run.`
      : `The host is at line ${span.line}.`;
    writeAll('stderr', CLEAR_LINE + harmless(text));
  }
}
