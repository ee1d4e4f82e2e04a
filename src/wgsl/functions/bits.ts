// The built-in functions that count, move and pack bits.
import type { Scalar } from '../scalars.ts';
import { dot } from './operators.ts';
import { each, whole, WORDS } from './overload.ts';
import type { Formula, Validator, Overload, Overloads } from './overload.ts';
import type { Term } from './term.ts';

/** Swaps neighbouring bits, then pairs, nibbles, bytes and halves. */
function reverseBits(a: Term): Term {
  return [0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff].reduce((word, mask, i) => {
    const lowered = word.shr(1 << i).and(mask);
    return lowered.or(word.and(mask).shl(1 << i));
  }, a.to('u32'));
}

/** All ones, which is −1, where there is no such bit. */
const highestBit = (a: Term): Term => a.unary('leadingZeros').from(31);

/** Of a negative number, the highest bit that differs from the sign. */
const firstLeadingBit: Formula = (a) =>
  highestBit(a.type === 'i32' ? a.binary('xor', a.shr(31)) : a);

/** A field that runs past the end of the word is cut there. */
function widthOf(offset: Term, count: Term): Term {
  return count.binary('min', offset.binary('min', 32).from(32));
}

/** Moves the field to the top and back, which spreads the sign of an i32. */
const extractBits: Formula = (a, offset, count) => {
  const width = widthOf(offset, count);
  const top = a.shl(offset.add(width).from(32));
  return top.shr(width.from(32)).unless(width.is('eq', 0), 0);
};

const insertBits: Formula = (a, bits, offset, count) => {
  const width = widthOf(offset, count);
  const ones = width.like(0xffffffff).shr(width.from(32)).unless(width.is('eq', 0), 0);
  const mask = ones.shl(offset).to(a.type);
  return a.and(mask.unary('not')).or(bits.shl(offset).and(mask));
};

const pastTheEnd: Validator = (args) => {
  const [offset, count] = args.slice(-2);
  return offset && count && offset[0] + count[0] > 32 && 'This field runs past bit 31.';
};

const ofWord = (formula: Formula): Overload[] => [each('T → T', WORDS, formula)];

/** A word's bytes or halves, the lowest first. Those of an i32 keep their signs. */
export function fieldsOf(word: Term, count: number): Term[] {
  const width = 32 / count;
  return Array.from({ length: count }, (_, i) => word.shl(32 - width * (i + 1)).shr(32 - width));
}

/** The u32 that has the low bits of each, the first lowest. */
export function wordOf(fields: readonly Term[]): Term {
  const width = 32 / fields.length;
  const placed = fields.map((field, i) =>
    field
      .to('u32')
      .and(2 ** width - 1)
      .shl(width * i),
  );
  return placed.reduce((word, field) => word.or(field));
}

export const bitsOfHalf: Formula = (a) => a.to('f16').bitcast('u16');
export const halfOfBits: Formula = (bits) => bits.to('u16').bitcast('f16');

function pack(count: number, scalar: Scalar, encode: Formula): Overload[] {
  const signature = `vec${count}<${scalar}> → u32`;
  return [whole(signature, ['u32'], ([a]) => [wordOf(a.map((x) => encode(x)))])];
}

type Word = 'i32' | 'u32';

function unpack(count: number, scalar: Scalar, type: Word, decode: Formula): Overload[] {
  const formula = ([[word]]: Term[][]): Term[] =>
    fieldsOf(word.to(type), count).map((field) => decode(field));
  return [whole(`u32 → vec${count}<${scalar}>`, ['u32'], formula)];
}

/** pack4x8snorm and its seven relatives. */
function normalised(count: number, type: Word): Overloads {
  const isSigned = type === 'i32';
  const name = `pack${count}x${32 / count}${isSigned ? 's' : 'u'}norm`;
  const low = isSigned ? -1 : 0;
  const scale = 2 ** (32 / count - Number(isSigned)) - 1;
  const encode: Formula = (x) =>
    x.to('f64').clamp(low, 1).mul(scale).add(0.5).unary('floor').to('i32');
  const decode: Formula = (bits) => bits.to('f32').div(scale).binary('max', low);
  return { [name]: pack(count, 'f32', encode), [`un${name}`]: unpack(count, 'f32', type, decode) };
}

/** pack4xI8 and its seven relatives. */
function bytes(type: Word): Overloads {
  const letter = type === 'i32' ? 'I' : 'U';
  const low = type === 'i32' ? -128 : 0;
  const packedDot = ([[a], [b]]: Term[][]): Term[] => [
    dot(fieldsOf(a.to(type), 4), fieldsOf(b.to(type), 4)),
  ];
  return {
    [`pack4x${letter}8`]: pack(4, type, (x) => x),
    [`pack4x${letter}8Clamp`]: pack(4, type, (x) => x.clamp(low, low + 255)),
    [`unpack4x${letter}8`]: unpack(4, type, type, (bits) => bits),
    [`dot4${letter}8Packed`]: [whole(`u32 u32 → ${type}`, ['u32'], packedDot)],
  };
}

const pastF16: Validator = ([values]) =>
  values?.some((value) => Math.abs(value) > 65504) && 'This constant does not fit in f16.';

export const BITS: Overloads = {
  countOneBits: ofWord((a) => a.unary('popcount')),
  reverseBits: ofWord(reverseBits),
  countLeadingZeros: ofWord((a) => a.unary('leadingZeros')),
  countTrailingZeros: ofWord((a) => a.unary('trailingZeros')),
  firstLeadingBit: ofWord(firstLeadingBit),
  firstTrailingBit: ofWord((a) => highestBit(a.and(a.from(0)))),
  extractBits: [each('T u32 u32 → T', WORDS, extractBits, { validate: pastTheEnd })],
  insertBits: [each('T T u32 u32 → T', WORDS, insertBits, { validate: pastTheEnd })],
  ...normalised(4, 'i32'),
  ...normalised(4, 'u32'),
  ...normalised(2, 'i32'),
  ...normalised(2, 'u32'),
  ...bytes('i32'),
  ...bytes('u32'),
  pack2x16float: pack(2, 'f32', bitsOfHalf).map((each) => ({ ...each, validate: pastF16 })),
  unpack2x16float: unpack(2, 'f32', 'u32', halfOfBits),
};
