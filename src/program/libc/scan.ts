// scanf and its kin.
import { quote } from '../../runtime/faults.ts';
import { KernelFault } from '../../simulator/fault.ts';
import type { ProgramContext } from '../context.ts';
import { parseInteger, parseReal } from './numbers.ts';
import { EOF, type Stream } from './streams.ts';
import { bytesOf, charactersOf, viewAt, writeString } from './strings.ts';
import { KIND_WORDS, varargsAt, type Vararg } from './varargs.ts';

/** Of each of a format's directives. */
const SCAN_WORK = 3000;

const DIRECTIVE = /%(\*?)(\d*)(hh?|ll?|[ztjL])?(\[\^?\]?[^\]]*\]|[^]?)|[^]/g;
const INTEGER_BYTES: Record<string, number | undefined> = { '': 4, h: 2, hh: 1 };
const BASES: Record<string, number | undefined> = { d: 10, u: 10, i: 0, o: 8, x: 16, X: 16, p: 16 };

/** What may still become a number, by its base. */
const INTEGER_STARTS: Record<number, RegExp> = {
  0: /^[-+]?(0x[\da-f]*|0[0-7]*|[1-9]\d*)?$/i,
  8: /^[-+]?[0-7]*$/,
  10: /^[-+]?\d*$/,
  16: /^[-+]?(0x)?[\da-f]*$/i,
};
const FLOAT_START =
  /^[-+]?(0x[\da-f]*\.?[\da-f]*(p[-+]?\d*)?|(\d+\.?\d*|\.\d+)(e[-+]?\d*)?|\.|i(n(f(i(n(i(ty?)?)?)?)?)?)?|n(an?)?)?$/i;
/** A longer run of digits is read as two numbers. */
const LONGEST_NUMBER = 1100;

const isSpace = (byte: number): boolean => byte === 32 || (byte >= 9 && byte <= 13);

/** Such as “[^a-z,]”. */
function setOf(text: string): (byte: number) => boolean {
  const isInverted = text[1] === '^';
  const ranges = [...text.slice(isInverted ? 2 : 1, -1).matchAll(/([^])(?:-([^]))?/g)];
  return (byte) => {
    const character = String.fromCharCode(byte);
    const isListed = ranges.some(
      (range) => character >= range[1] && character <= (range.at(2) ?? range[1]),
    );
    return isListed !== isInverted;
  };
}

class Scanner {
  readonly #context: ProgramContext;
  readonly #who: string;
  readonly #stream: Stream;
  readonly #targets: Vararg[];
  #read = 0;

  constructor(context: ProgramContext, who: string, stream: Stream, targets: Vararg[]) {
    this.#context = context;
    this.#who = who;
    this.#stream = stream;
    this.#targets = targets;
  }

  #readWhile(most: number, takes: (byte: number, sofar: string) => boolean): string {
    const stream = this.#stream;
    let text = '';
    while (text.length < most && stream.peek() !== EOF && takes(stream.peek(), text))
      text += String.fromCharCode(stream.next());
    this.#read += text.length;
    this.#context.process.charge(50 * text.length);
    return text;
  }

  #readNumber(most: number, start: RegExp): string {
    return this.#readWhile(Math.min(most, LONGEST_NUMBER), (byte, sofar) =>
      start.test(sofar + String.fromCharCode(byte)),
    );
  }

  #target(text: string): bigint {
    const target = this.#targets.shift();
    if (target?.kind === 'pointer') return target.value;
    const what = target
      ? `needs an address, and is given ${KIND_WORDS[target.kind]}. Is an “&” missing?`
      : 'has no address to store its value at.';
    throw new KernelFault(
      'type',
      this.#context.process.span,
      `${this.#who}’s ${quote(text)} ${what}`,
    );
  }

  /** A variable of one number must have the size that the conversion stores. */
  #viewFor(text: string, bytes: number, isFloat: boolean): DataView {
    const { memory, span } = this.#context.process;
    const pointer = this.#target(text);
    const declared = memory.locate(pointer).allocation?.declared;
    const field =
      declared?.element.fields.length === 1 ? declared.element.fields[0].type : undefined;
    const fitting = field && { f32: '%f', f64: '%lf', i32: '%d', u32: '%u' }[field as string];
    if (
      declared &&
      fitting &&
      (declared.element.bytes !== bytes || fitting.endsWith('f') !== isFloat)
    ) {
      const message = `${this.#who}’s ${quote(text)} would store garbage in ${quote(declared.name)}. Write “${fitting}”.`;
      throw new KernelFault('type', span, message);
    }
    return viewAt(memory, pointer, bytes, true, this.#who);
  }

  #storeInteger(text: string, bytes: number, value: bigint): void {
    const view = this.#viewFor(text, bytes, false);
    for (let at = 0; at < bytes; at++) view.setUint8(at, Number((value >> BigInt(8 * at)) & 255n));
  }

  /** Returns whether the input matched. */
  #convert([text, star, width, size = '', letter]: RegExpMatchArray): boolean {
    const { memory, span } = this.#context.process;
    const most = Number(width) || (letter === 'c' ? 1 : Infinity);
    const base = BASES[letter];
    const integerBytes = letter === 'p' ? 8 : (INTEGER_BYTES[size] ?? 8);
    if (letter === 'n') {
      if (!star) this.#storeInteger(text, integerBytes, BigInt(this.#read));
      return true;
    }
    if (base !== undefined) {
      const isSigned = letter === 'd' || letter === 'i';
      const { value, length } = parseInteger(
        this.#readNumber(most, INTEGER_STARTS[base]),
        base,
        isSigned,
      );
      if (length > 0 && !star) this.#storeInteger(text, integerBytes, value);
      return length > 0;
    }
    if (/^[aefg]$/i.test(letter)) {
      const bytes = size === '' ? 4 : 8;
      const digits = this.#readNumber(most, FLOAT_START);
      if (/x(p|$)/i.test(digits)) return false;
      const { value, length } = parseReal(digits, bytes);
      if (length > 0 && !star)
        this.#viewFor(text, bytes, true)[bytes === 4 ? 'setFloat32' : 'setFloat64'](0, value, true);
      return length > 0;
    }
    if (!/^([cs]|\[[^]+)$/.test(letter) || size !== '')
      throw new KernelFault(
        'unsupported',
        span,
        `The simulator does not support ${this.#who}’s ${quote(text)}.`,
      );
    const takes =
      letter[0] === '[' ? setOf(letter) : (byte: number) => letter === 'c' || !isSpace(byte);
    const bytes = bytesOf(this.#readWhile(most, takes));
    if (bytes.length === 0 || star) return bytes.length > 0;
    if (letter === 'c')
      memory.hostBytes(this.#target(text), bytes.length, true, this.#who).set(bytes);
    else writeString(memory, this.#target(text), bytes, this.#who);
    return true;
  }

  scan(format: string): number {
    let stored = 0;
    for (const directive of format.matchAll(DIRECTIVE)) {
      this.#context.process.charge(SCAN_WORK);
      const [text, star] = directive;
      const letter = directive.at(4);
      const first = text.charCodeAt(0);
      if (letter === undefined ? isSpace(first) : !/^[cn[]/.test(letter))
        this.#readWhile(Infinity, isSpace);
      if (isSpace(first)) continue;
      if (letter !== 'n' && this.#stream.peek() === EOF) return stored > 0 ? stored : EOF;
      const isLiteral = letter === undefined || letter === '%';
      const matches = isLiteral
        ? this.#readWhile(1, (byte) => byte === first) !== ''
        : this.#convert(directive);
      if (!matches) break;
      if (!isLiteral && !star && letter !== 'n') stored++;
    }
    return stored;
  }
}

/** Returns how many values it stored, or EOF. */
export function scanned(
  context: ProgramContext,
  who: string,
  stream: Stream,
  format: bigint,
  list: bigint,
): number {
  const { memory } = context.process;
  const scanner = new Scanner(context, who, stream, varargsAt(memory, list, who));
  return scanner.scan(charactersOf(memory.hostString(format, who)));
}
