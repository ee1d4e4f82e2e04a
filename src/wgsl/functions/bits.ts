// The built-in functions that count, move and pack bits.
import { halfBits, halfOf } from '../scalars.ts';
import { clamp } from './numeric.ts';
import { each, whole, WORDS, type Overload, type Overloads } from './overload.ts';

const highestBit = (a: number): number => 31 - Math.clz32(a);
const lowBits = (count: number): number => (count > 31 ? -1 : (1 << count) - 1);

function countOnes(a: number): number {
  let count = 0;
  for (let rest = a | 0; rest; rest &= rest - 1) count++;
  return count;
}

function reverse(a: number): number {
  let reversed = 0;
  for (let i = 0; i < 32; i++) reversed = (reversed << 1) | ((a >>> i) & 1);
  return reversed;
}

/** A field that runs past the end of the word is cut there. */
function field(a: number, offset: number, count: number, signed: boolean): number {
  const width = Math.min(count, 32 - offset);
  if (width <= 0) return 0;
  const top = a << (32 - offset - width);
  return signed ? top >> (32 - width) : top >>> (32 - width);
}

function withField(a: number, bits: number, offset: number, count: number): number {
  const mask = offset > 31 ? 0 : lowBits(count) << offset;
  return (a & ~mask) | ((bits << offset) & mask);
}

const pastTheEnd: Overload['objection'] = (args) => {
  const [offset, count] = args.slice(-2);
  return offset && count && offset[0] + count[0] > 32 && 'This field runs past bit 31.';
};

const ofWord = (formula: (a: number) => number, cost = 1): Overload[] => [
  each('T → T', WORDS, () => formula, { cost }),
];

const fieldsOf = (word: number, count: number, signed: boolean): number[] =>
  Array.from({ length: count }, (_, i) => field(word, (32 / count) * i, 32 / count, signed));

type Coding = (value: number) => number;

/** The first component goes in the lowest bits. */
function pack(count: number, scalar: string, encode: Coding): Overload[] {
  const width = 32 / count;
  const packed = (a: number[]): number =>
    a.reduce((word, x, i) => withField(word, encode(x), width * i, width), 0);
  return [whole(`vec${count}<${scalar}> → u32`, ['u32'], ([a]) => [packed(a)])];
}

function unpack(count: number, scalar: string, signed: boolean, decode: Coding): Overload[] {
  const signature = `u32 → vec${count}<${scalar}>`;
  return [whole(signature, ['u32'], ([[word]]) => fieldsOf(word, count, signed).map(decode))];
}

/** pack4x8snorm and its seven relatives. */
function normalised(count: number, signed: boolean): Overloads {
  const name = `pack${count}x${32 / count}${signed ? 's' : 'u'}norm`;
  const [low, scale] = signed ? [-1, lowBits(32 / count - 1)] : [0, lowBits(32 / count)];
  return {
    [name]: pack(count, 'f32', (x) => Math.floor(0.5 + scale * clamp(x, low, 1))),
    [`un${name}`]: unpack(count, 'f32', signed, (bits) => Math.max(bits / scale, low)),
  };
}

/** pack4xI8 and its seven relatives. */
function bytes(signed: boolean): Overloads {
  const [letter, scalar, low] = signed ? ['I', 'i32', -128] : ['U', 'u32', 0];
  const dot = ([[a], [b]]: number[][]): number[] => {
    const others = fieldsOf(b, 4, signed);
    return [fieldsOf(a, 4, signed).reduce((sum, x, i) => sum + x * others[i], 0)];
  };
  return {
    [`pack4x${letter}8`]: pack(4, scalar, (x) => x),
    [`pack4x${letter}8Clamp`]: pack(4, scalar, (x) => clamp(x, low, low + 255)),
    [`unpack4x${letter}8`]: unpack(4, scalar, signed, (bits) => bits),
    [`dot4${letter}8Packed`]: [whole(`u32 u32 → ${scalar}`, ['u32'], dot, { cost: 40 })],
  };
}

// prettier-ignore
export const BITS: Overloads = {
  countOneBits: ofWord(countOnes, 6),
  reverseBits: ofWord(reverse, 8),
  countLeadingZeros: ofWord(Math.clz32),
  countTrailingZeros: ofWord((a) => (a === 0 ? 32 : highestBit(a & -a))),
  firstLeadingBit: ofWord((a) => highestBit(a < 0 ? ~a : a)),
  firstTrailingBit: ofWord((a) => highestBit(a & -a)),
  extractBits: [each('T u32 u32 → T', WORDS, (scalar) => (a, offset, count) => field(a, offset, count, scalar === 'i32'), { objection: pastTheEnd })],
  insertBits: [each('T T u32 u32 → T', WORDS, () => withField, { objection: pastTheEnd })],
  ...normalised(4, true), ...normalised(4, false), ...normalised(2, true), ...normalised(2, false),
  ...bytes(true), ...bytes(false),
  pack2x16float: pack(2, 'f32', halfBits),
  unpack2x16float: unpack(2, 'f32', false, halfOf),
};
