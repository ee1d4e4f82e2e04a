// Neighbouring bit-fields share a hidden member, a word. With `unsigned a : 3, b : 5`,
//   s.b       becomes   word << 24 >> 27
//   s.b = x   becomes   (word = word & ~0xf8 | x << 3 & 0xf8) << 24 >> 27
import { Misuse, NO_SPAN, spanOf, type Span } from '../../simulator/fault.ts';
import { isSigned } from '../../simulator/ir/scalars.ts';
import { constant } from './constants.ts';
import { convert } from './convert.ts';
import { binary, requireAssignable } from './operators.ts';
import { unsupported } from './scope.ts';
import type { Expr } from './tree.ts';
import { C_TYPES, INT, isInteger, LONG, plain, roundUp, SIZE } from './types.ts';
import type { Member, ScalarType, Type } from './types.ts';

export interface BitField {
  type: ScalarType;
  word: Member;
  /** Its lowest bit in the word, and how many it has. */
  shift: number;
  width: number;
}

const WORDS = new Map(
  [C_TYPES.u8, C_TYPES.u16, C_TYPES.u32, C_TYPES.u64].map((type) => [type.size, type]),
);

/** Lays out one struct's bit-fields as g++ does, or refuses where that would make words and members overlap. */
export class BitFields {
  readonly byName = new Map<string, BitField>();
  /** The word that has room left, and its bits that are taken. */
  #open: { word: Member; used: number } | undefined;

  /** Before a member that is no bit-field. */
  close(align: number): void {
    const open = this.#open;
    this.#open = undefined;
    if (open && roundUp(Math.ceil(open.used / 8), align) < open.word.type.size)
      throw unsupported('a small member that shares a word with bit-fields');
  }

  /** `end` is where the struct's members end so far, and `addWord` adds one. */
  add(name: string, type: Type, width: number, end: number, addWord: (type: Type) => Member): void {
    if (type.kind !== 'scalar' || !isInteger(type) || width < 0 || width > 8 * type.size)
      throw new Misuse('A bit-field must be an integer, with no more bits than its type has.');
    const isSameSize = this.#open?.word.type.size === type.size;
    const fitsBefore = width <= 8 * (roundUp(end, type.size) - end);
    if (
      !isSameSize &&
      (fitsBefore || (this.#open && this.#open.used < 8 * this.#open.word.type.size))
    )
      throw unsupported('bit-fields that share a word with members of another size');
    if (width === 0) {
      this.#open = undefined;
      return;
    }
    if (!this.#open || !isSameSize || this.#open.used + width > 8 * type.size)
      this.#open = { word: addWord(WORDS.get(type.size) as Type), used: 0 };
    if (name) this.byName.set(name, { type, word: this.#open.word, shift: this.#open.used, width });
    this.#open.used += width;
  }
}

const bits = (count: number): Expr => constant(BigInt(count), INT, NO_SPAN);

function extracted(word: Expr, { type, shift, width }: BitField, span: Span): Expr {
  const top = binary('<<', convert(word, SIZE), bits(64 - shift - width), span);
  const extendsSign = isSigned(type.scalar) && !type.enumeration;
  const value = binary('>>', extendsSign ? convert(top, LONG) : top, bits(64 - width), span);
  // In arithmetic, a narrow unsigned one is an int.
  return convert(value, type.name === 'unsigned' && width < 32 ? INT : plain(type), true);
}

/** A value that can be assigned to, though it has no address. */
export function bitFieldOf(word: Expr, field: BitField, span: Span): Expr {
  return { ...extracted(word, field, span), bitField: { word, field } };
}

/** With an operator, it is `a += b` or `a++`. */
export function assignBits(
  { word, field }: NonNullable<Expr['bitField']>,
  value: Expr,
  span: Span,
  operator?: string,
  givesOld = false,
): Expr {
  requireAssignable(word);
  const type = plain(word.type);
  const old: Expr = { kind: 'slot', type, ...spanOf(span) };
  const given: Expr = { kind: 'slot', type: value.type, ...spanOf(span) };
  const own = operator ? binary(operator, extracted(old, field, span), given, span) : given;
  const mask = ((1n << BigInt(field.width)) - 1n) << BigInt(field.shift);
  const moved = binary(
    '<<',
    convert(convert(own, field.type), SIZE, true),
    bits(field.shift),
    span,
  );
  const kept = binary('&', old, constant(~mask, SIZE, span), span);
  const result = convert(
    binary('|', kept, binary('&', moved, constant(mask, SIZE, span), span), span),
    type,
  );
  const update = { old, given, result, givesOld };
  return extracted(
    { kind: 'assign', type, ...spanOf(span), target: word, value, update },
    field,
    span,
  );
}
