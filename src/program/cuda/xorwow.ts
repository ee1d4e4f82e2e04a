// Skipping ahead in cuRAND's XORWOW. A step is linear in the 160 bits of its state, so 2^k steps are one matrix.

const WORDS = 5;
const NIBBLES = 8 * WORDS;

/** A matrix, as the image of each value of each nibble of the state. */
type Jump = Int32Array;

function stepped([a, b, c, d, e]: Int32Array): Int32Array {
  const t = a ^ (a >>> 2);
  return Int32Array.of(b, c, d, e, e ^ (e << 4) ^ t ^ (t << 1));
}

function jump(matrix: Jump, state: Int32Array): void {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let e = 0;
  for (let nibble = 0; nibble < NIBBLES; nibble++) {
    const at = WORDS * (16 * nibble + ((state[nibble >> 3] >>> (4 * (nibble & 7))) & 15));
    a ^= matrix[at];
    b ^= matrix[at + 1];
    c ^= matrix[at + 2];
    d ^= matrix[at + 3];
    e ^= matrix[at + 4];
  }
  state[0] = a;
  state[1] = b;
  state[2] = c;
  state[3] = d;
  state[4] = e;
}

/** By k, the jump of 2^k steps. */
const jumps: Jump[] = [];

function jumpOf(power: number): Jump {
  if (power < jumps.length) return jumps[power];
  const matrix = power > 0 ? jumpOf(power - 1).slice() : new Int32Array(16 * NIBBLES * WORDS);
  for (let entry = 0; entry < 16 * NIBBLES; entry++) {
    const image = matrix.subarray(WORDS * entry, WORDS * (entry + 1));
    if (power > 0) {
      jump(jumps[power - 1], image);
    } else {
      image[entry >> 7] = (entry & 15) << (4 * ((entry >> 4) & 7));
      image.set(stepped(image));
    }
  }
  jumps.push(matrix);
  return matrix;
}

interface Skip {
  steps: bigint;
  shift: number;
  from: number[];
  to: Int32Array;
}

/** A thread asks for its five words one by one, in step with its neighbours, whose sequences differ in their low bits. */
const recent: (Skip | undefined)[] = [];
const RECENT_BITS = 8;

function skipped(steps: bigint, shift: number, from: number[]): Skip {
  const to = new Int32Array(from);
  for (let half = 0; half < 2; half++) {
    let bits = Number(BigInt.asUintN(32, half === 0 ? steps : steps >> 32n));
    for (let power = shift + 32 * half; bits > 0; bits >>>= 1, power++)
      if (bits & 1) jump(jumpOf(power), to);
  }
  return { steps, shift, from, to };
}

/** One word of the state after `steps` × 2^`shift` steps. */
export function xorwowWord(word: number, steps: bigint, shift: number, ...from: number[]): number {
  const slot = (Number(steps) ^ from[0]) & (2 ** RECENT_BITS - 1);
  let skip = recent[slot];
  if (skip?.steps !== steps || skip.shift !== shift || skip.from.some((v, i) => v !== from[i]))
    skip = recent[slot] = skipped(steps, shift, from);
  return skip.to[word] >>> 0;
}
