/** Neighbouring seeds would give similar first values, so spread their bits. Zero would stick. */
const firstState = (seed: number): number => Math.imul(seed + 1, 0x9e3779b1) | 1;

/** Marsaglia's generator. */
function xorshift(state: number): number {
  state ^= state << 13;
  state ^= state >>> 17;
  return state ^ (state << 5);
}

/** Fills an array with reproducible values spread evenly over [−1, 1). */
export function fillRandom<T extends Float32Array | Float64Array>(values: T, seed: number): T {
  let state = firstState(seed);
  for (let i = 0; i < values.length; i++) values[i] = (state = xorshift(state)) / 2 ** 31;
  return values;
}

/** Gives reproducible i32s, spread evenly, one at a call. */
export function randomStream(seed: number): () => number {
  const state = Int32Array.of(firstState(seed));
  return () => (state[0] = xorshift(state[0]));
}

/** Reproducible u32s, spread evenly. */
export function randomWords(length: number, seed: number): Uint32Array {
  const words = new Uint32Array(length);
  let state = firstState(seed);
  for (let i = 0; i < length; i++) words[i] = state = xorshift(state);
  return words;
}
