// What a FILE reads and writes: bytes in memory, and a place in them.

export const EOF = -1;

/** A file's bytes, which all its streams share. */
export class Contents {
  length: number;
  #room: Uint8Array;

  /** It takes the bytes as its own. */
  constructor(bytes: Uint8Array = new Uint8Array()) {
    this.#room = bytes;
    this.length = bytes.length;
  }

  get bytes(): Uint8Array {
    return this.#room.subarray(0, this.length);
  }

  at(position: number): number {
    return position < this.length ? this.#room[position] : EOF;
  }

  /** A gap before the position is filled with zeros. */
  write(position: number, bytes: Uint8Array): void {
    const end = position + bytes.length;
    if (end > this.#room.length) {
      const room = new Uint8Array(Math.max(end, 2 * this.#room.length));
      room.set(this.bytes);
      this.#room = room;
    }
    this.#room.set(bytes, position);
    this.length = Math.max(this.length, end);
  }
}

export class Stream {
  readonly contents: Contents;
  position = 0;
  canRead = true;
  canWrite = false;
  appends = false;
  /** What `feof` and `ferror` give. */
  isAtEnd = false;
  hasError = false;
  /** Where what is written goes, if not to `contents`. */
  sink: ((bytes: Uint8Array) => void) | undefined;
  /** Gives more to read, when all of `contents` has been. */
  source: (() => Uint8Array | undefined) | undefined;
  /** Hears that the stream has been read further than ever. */
  onHeadway: (() => void) | undefined;
  #furthest = 0;
  /** By `ungetc`. The last is read first. */
  readonly pushedBack: number[] = [];

  constructor(contents = new Contents()) {
    this.contents = contents;
  }

  /** The next byte, or EOF. */
  peek(): number {
    const { contents, pushedBack } = this;
    if (pushedBack.length > 0) return pushedBack[pushedBack.length - 1];
    if (!this.canRead) {
      this.hasError = true;
      return EOF;
    }
    if (this.position >= contents.length && this.source) {
      const more = this.source();
      if (more) contents.write(contents.length, more);
    }
    if (this.position > this.#furthest) {
      this.#furthest = this.position;
      this.onHeadway?.();
    }
    const byte = contents.at(this.position);
    if (byte === EOF) this.isAtEnd = true;
    return byte;
  }

  next(): number {
    const byte = this.peek();
    if (byte !== EOF && this.pushedBack.pop() === undefined) this.position++;
    return byte;
  }

  /** At most so many bytes, and none past the first delimiter. Fewer do not mean the end, but none do. */
  take(most: number, delimiter?: number): Uint8Array {
    if (most === 0 || this.peek() === EOF) return new Uint8Array();
    if (this.pushedBack.length > 0) return Uint8Array.of(this.next());
    const rest = this.contents.bytes.subarray(this.position, this.position + most);
    const found = delimiter === undefined ? -1 : rest.indexOf(delimiter);
    const taken = found < 0 ? rest : rest.subarray(0, found + 1);
    this.position += taken.length;
    return taken;
  }
}
