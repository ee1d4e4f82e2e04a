// A program's files and open streams. It reads what it was given, and what it writes stays in memory.
import { mebibytes, quote } from '../../runtime/faults.ts';
import { KernelFault, type Span } from '../../simulator/fault.ts';
import type { ProgramContext } from '../context.ts';
import { fileAt, normalPath } from '../files.ts';
import { PROGRAM_LIMITS } from '../limits.ts';
import type { Errno } from './errno.ts';
import { Contents, Stream } from './streams.ts';

/** A FILE* is a number that points to no memory. The first three are stdin, stdout and stderr. */
const FIRST_FILE = 4n;
/** What an empty file counts as, so that their number has a limit too. */
const FILE_BYTES = 4096;
const OPEN_WORK = 20_000;

export class FileSystem {
  readonly #context: ProgramContext;
  readonly #errno: Errno;
  /** By path. A file that was removed has no contents. */
  readonly #changed = new Map<string, Contents | undefined>();
  readonly #streams = new Map<bigint, Stream>();
  readonly #standard: Stream[];
  #nextFile = FIRST_FILE;
  #written = 0;
  #lastClosed: { file: bigint; span: Span } | undefined;
  #lastMissing: string | undefined;

  constructor(context: ProgramContext, errno: Errno) {
    this.#context = context;
    this.#errno = errno;
    const stdin = new Stream(new Contents(context.input.stdin?.slice()));
    stdin.source = () => context.listener.onInput?.();
    stdin.onHeadway = () => context.watchdog.onHeadway();
    this.#standard = [stdin, this.#terminal('stdout'), this.#terminal('stderr')];
    this.#standard.forEach((stream, i) => this.#streams.set(BigInt(i + 1), stream));
    context.atEnd.push(() => {
      for (const [path, contents] of this.#changed)
        if (contents) context.report.written.set(path, contents.bytes.slice());
    });
  }

  #sinkTo(sink: Stream['sink']): Stream {
    const stream = new Stream();
    stream.canRead = false;
    stream.canWrite = true;
    stream.sink = sink;
    return stream;
  }

  #terminal(name: 'stdout' | 'stderr'): Stream {
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    return this.#sinkTo((bytes) => {
      const text = decoder.decode(bytes, { stream: true });
      if (text.includes('\ufffd'))
        this.#context.note(
          'This prints bytes that are no text, which become “\ufffd”. Write such data to a file.',
        );
      this.#context.write(name, text);
    });
  }

  #device(path: string): Stream | undefined {
    if (path === '/dev/null') return this.#sinkTo(() => undefined);
    return this.#standard[['/dev/stdin', '/dev/stdout', '/dev/stderr'].indexOf(path)];
  }

  #account(bytes: number): void {
    this.#written += bytes;
    if (this.#written <= PROGRAM_LIMITS.writtenBytes) return;
    const message = `The program has written more than ${mebibytes(PROGRAM_LIMITS.writtenBytes)} to files. Does this loop end?`;
    // What an endless loop wrote is of no use.
    this.#changed.clear();
    throw new KernelFault('budget', this.#context.process.span, message);
  }

  #find(path: string): Contents | undefined {
    if (this.#changed.has(path)) return this.#changed.get(path);
    const bytes = fileAt(this.#context.input, path);
    return bytes && new Contents(bytes);
  }

  #toChange(path: string, keepsContents: boolean): Contents {
    const changed = this.#changed.get(path);
    if (changed && keepsContents) return changed;
    if (!this.#changed.has(path)) this.#account(FILE_BYTES);
    // A Buffer's own `slice` would not copy.
    const contents = new Contents(
      Uint8Array.from((keepsContents && this.#find(path)?.bytes) || []),
    );
    this.#changed.set(path, contents);
    return contents;
  }

  #streamFor(name: string, mode: string): Stream | undefined {
    const path = normalPath(name);
    const device = this.#device(path);
    if (device) return device;
    if (path === '' || (mode[0] === 'r' && !this.#find(path))) {
      this.#lastMissing = name;
      this.#context.note(`${quote(name)} cannot be opened: it is not among the program’s files.`);
      return void this.#errno.set('ENOENT');
    }
    const canWrite = mode[0] !== 'r' || mode.includes('+');
    const stream = new Stream(canWrite ? this.#toChange(path, mode[0] !== 'w') : this.#find(path));
    stream.onHeadway = () => this.#context.watchdog.onHeadway();
    stream.canWrite = canWrite;
    stream.canRead = mode[0] === 'r' || mode.includes('+');
    stream.appends = mode[0] === 'a';
    if (stream.appends && !stream.canRead) stream.position = stream.contents.length;
    return stream;
  }

  /** Gives the FILE*, which is `file` if one is opened anew, or null. */
  open(name: string, mode: string, file = this.#nextFile): bigint {
    this.#context.process.charge(OPEN_WORK);
    const isMode = /^[rwa]/.test(mode);
    if (!isMode || this.#streams.size >= PROGRAM_LIMITS.openFiles) {
      this.#errno.set(isMode ? 'EMFILE' : 'EINVAL');
      return 0n;
    }
    const stream = this.#streamFor(name, mode);
    if (!stream) return 0n;
    if (file === this.#nextFile) this.#nextFile++;
    this.#streams.set(file, stream);
    return file;
  }

  /** −1, if there is no such file. */
  sizeOf(name: string): number {
    const contents = this.#find(normalPath(name));
    if (!contents) this.#errno.set('ENOENT');
    return contents?.length ?? -1;
  }

  /** A given file is gone only for the rest of this run. */
  remove(name: string): boolean {
    if (this.sizeOf(name) < 0) return false;
    this.#changed.set(normalPath(name), undefined);
    return true;
  }

  rename(from: string, to: string): boolean {
    if (this.sizeOf(from) < 0) return false;
    const contents = this.#toChange(normalPath(from), true);
    this.#changed.set(normalPath(from), undefined).set(normalPath(to), contents);
    return true;
  }

  /** Throws a KernelFault that names `who`. */
  streamOf(file: bigint, who: string): Stream {
    const stream = this.#streams.get(file);
    if (stream) return stream;
    let what = 'a pointer that is no FILE.';
    if (file === this.#lastClosed?.file)
      what = `a FILE that was closed on line ${this.#lastClosed.span.line}.`;
    else if (file > 0n && file < this.#nextFile) what = 'a FILE that was closed.';
    else if (file === 0n && this.#lastMissing === undefined) what = 'a null FILE.';
    else if (file === 0n)
      what = `a null FILE, which fopen returned since it did not find ${quote(this.#lastMissing ?? '')}.`;
    throw new KernelFault('bounds', this.#context.process.span, `${who} is given ${what}`);
  }

  close(file: bigint): void {
    this.streamOf(file, 'fclose');
    this.#streams.delete(file);
    this.#lastClosed = { file, span: this.#context.process.span };
  }

  /** Returns whether the stream is one to write to. */
  write(stream: Stream, bytes: Uint8Array): boolean {
    const { contents } = stream;
    this.#context.process.charge(bytes.length);
    if (!stream.canWrite) {
      stream.hasError = true;
      this.#errno.set('EBADF');
    } else if (stream.sink) {
      stream.sink(bytes);
    } else {
      if (stream.appends) stream.position = contents.length;
      this.#account(bytes.length + Math.max(0, stream.position - contents.length));
      contents.write(stream.position, bytes);
      stream.position += bytes.length;
    }
    return stream.canWrite;
  }
}
