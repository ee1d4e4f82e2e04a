// The system calls of stdio.h.
import type { ProgramContext, SystemCalls } from '../context.ts';
import type { Errno } from './errno.ts';
import { FileSystem } from './file-system.ts';
import { printed } from './print.ts';
import { scanned } from './scan.ts';
import { Contents, EOF, Stream } from './streams.ts';
import { bytesOf, charactersOf, textAt, writeString } from './strings.ts';

const NEWLINE = 10;

export function stdioCalls(context: ProgramContext, errno: Errno): SystemCalls {
  const { process } = context;
  const { memory } = process;
  const files = new FileSystem(context, errno);
  /** A call that serves several functions is told which. */
  const nameAt = (pointer: bigint): string => charactersOf(memory.hostString(pointer));

  /** Returns how many bytes it stored. */
  function read(who: string, stream: Stream, to: bigint, most: number, delimiter?: number): number {
    let count = 0;
    for (;;) {
      const bytes = stream.take(most - count, delimiter);
      memory.hostBytes(to + BigInt(count), bytes.length, true, who).set(bytes);
      count += bytes.length;
      process.charge(bytes.length / 4);
      if (bytes.length === 0 || bytes.at(-1) === delimiter) return count;
    }
  }

  return {
    fopen: (path: bigint, mode: bigint) =>
      files.open(textAt(memory, path, 'fopen'), textAt(memory, mode, 'fopen')),
    freopen: (path: bigint, mode: bigint, file: bigint) => {
      files.streamOf(file, 'freopen');
      if (path === 0n) return file;
      return files.open(textAt(memory, path, 'freopen'), textAt(memory, mode, 'freopen'), file);
    },
    fclose: (file: bigint) => files.close(file),
    fileSize: (path: bigint) => BigInt(files.sizeOf(textAt(memory, path))),
    remove: (path: bigint) => (files.remove(textAt(memory, path, 'remove')) ? 0 : -1),
    rename: (from: bigint, to: bigint) =>
      files.rename(textAt(memory, from, 'rename'), textAt(memory, to, 'rename')) ? 0 : -1,

    fprintf: (name: bigint, file: bigint, format: bigint, list: bigint) => {
      const who = nameAt(name);
      const stream = files.streamOf(file, who);
      const text = printed(context, who, format, list);
      return files.write(stream, bytesOf(text)) ? text.length : -1;
    },
    snprintf: (name: bigint, to: bigint, room: bigint, format: bigint, list: bigint) => {
      const who = nameAt(name);
      const text = printed(context, who, format, list);
      if (room > 0n) writeString(memory, to, bytesOf(text.slice(0, Number(room) - 1)), who);
      return text.length;
    },
    fscanf: (name: bigint, file: bigint, format: bigint, list: bigint) => {
      const who = nameAt(name);
      return scanned(context, who, files.streamOf(file, who), format, list);
    },
    sscanf: (text: bigint, format: bigint, list: bigint) => {
      const stream = new Stream(new Contents(memory.hostString(text, 'sscanf')));
      return scanned(context, 'sscanf', stream, format, list);
    },

    fputc: (byte: number, file: bigint) =>
      files.write(files.streamOf(file, 'fputc'), Uint8Array.of(byte)) ? byte & 255 : EOF,
    fputs: (name: bigint, text: bigint, file: bigint) => {
      const who = nameAt(name);
      const bytes = memory.hostString(text, who);
      return files.write(files.streamOf(file, who), bytes) ? bytes.length : EOF;
    },
    fwrite: (from: bigint, bytes: bigint, file: bigint) =>
      files.write(
        files.streamOf(file, 'fwrite'),
        memory.hostBytes(from, Number(bytes), false, 'fwrite'),
      ),
    fgetc: (file: bigint) => files.streamOf(file, 'fgetc').next(),
    ungetc: (byte: number, file: bigint) => {
      const stream = files.streamOf(file, 'ungetc');
      if (byte === EOF) return EOF;
      stream.pushedBack.push(byte & 255);
      stream.isAtEnd = false;
      return byte & 255;
    },
    fread: (to: bigint, bytes: bigint, file: bigint) =>
      BigInt(read('fread', files.streamOf(file, 'fread'), to, Number(bytes))),
    fgets: (to: bigint, room: number, file: bigint) => {
      const stream = files.streamOf(file, 'fgets');
      const count = room > 0 ? read('fgets', stream, to, room - 1, NEWLINE) : 0;
      if (count === 0 && room !== 1) return 0n;
      writeString(memory, to + BigInt(count), new Uint8Array(), 'fgets');
      return to;
    },

    fseek: (file: bigint, offset: bigint, whence: number) => {
      const stream = files.streamOf(file, 'fseek');
      const { position, pushedBack, contents } = stream;
      const target = [0, position - pushedBack.length, contents.length][whence] + Number(offset);
      if (stream.sink || stream.source || !(target >= 0)) {
        errno.set(target >= 0 ? 'ESPIPE' : 'EINVAL');
        return -1;
      }
      stream.position = target;
      stream.isAtEnd = false;
      pushedBack.length = 0;
      return 0;
    },
    ftell: (file: bigint) => {
      const { position, pushedBack } = files.streamOf(file, 'ftell');
      return BigInt(position - pushedBack.length);
    },
    feof: (file: bigint) => files.streamOf(file, 'feof').isAtEnd,
    ferror: (file: bigint) => files.streamOf(file, 'ferror').hasError,
    clearerr: (file: bigint) => {
      const stream = files.streamOf(file, 'clearerr');
      stream.isAtEnd = stream.hasError = false;
    },
  };
}
