// The start and the end of what a program prints, since a page cannot lay out all of it.
import type { ProgramReport } from '../../program/report.ts';

type Output = ProgramReport['output'];
type Stream = Output[number]['stream'];

/** Of the start, and again of the end. */
const MOST_CHARACTERS = 30_000;
const MOST_PARTS = 500;

export interface Excerpt {
  start: Output;
  /** The characters between the two. */
  omitted: number;
  end: Output;
}

const lengthOf = (parts: Output): number => parts.reduce((sum, { text }) => sum + text.length, 0);

function append(parts: Output, stream: Stream, text: string): void {
  const last = parts.at(-1);
  if (last?.stream === stream) last.text += text;
  else if (text) parts.push({ stream, text });
}

export class Transcript {
  readonly #start: Output = [];
  #end: Output = [];
  #room = MOST_CHARACTERS;
  #length = 0;

  write(stream: Stream, text: string): void {
    this.#length += text.length;
    if (this.#start.length >= MOST_PARTS) this.#room = 0;
    const first = text.slice(0, this.#room);
    this.#room -= first.length;
    append(this.#start, stream, first);
    append(this.#end, stream, text.slice(first.length));
  }

  excerpt(): Excerpt {
    const end = this.#end.slice(-MOST_PARTS);
    let excess = lengthOf(end) - MOST_CHARACTERS;
    this.#end = end.flatMap(({ stream, text }) => {
      const kept = text.slice(Math.max(0, excess));
      excess -= text.length;
      return kept ? { stream, text: kept } : [];
    });
    const omitted = this.#length - lengthOf(this.#start) - lengthOf(this.#end);
    return { start: this.#start, omitted, end: this.#end };
  }
}
