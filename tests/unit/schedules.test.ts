// A launch under several schedules.
import { expect, test } from 'vitest';
import { cudaKernel } from '../../src/cuda/kernel.ts';
import { otherSeeds } from '../../src/launch/schedules.ts';
import { step } from '../../src/launch/step.ts';
import { LIMITS } from '../../src/simulator/limits.ts';

function stepped(source, buffers, watch = {}) {
  const kernel = cudaKernel(source);
  const launch = { format: 1, buffers, passes: [{ grid: [2], block: [64] }] };
  return step(kernel, kernel.bindTo(launch), { width: 32, ...watch });
}

const ints = (length, more) => ({ type: 'i32', length, ...more });
const SLOTS = `__global__ void k(int* count, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int slot = atomicAdd(count, 1);
  out[slot] = i;
}`;
const RISING = Array.from({ length: 128 }, (_, i) => i);

test('a kernel whose threads never meet is run once', () => {
  const source = '__global__ void k(int* out) { out[blockIdx.x * 64 + threadIdx.x] = 1; }';
  expect(stepped(source, { out: ints(128) })).toMatchObject({ seeds: [0], notes: [] });
});

test('slots from an atomic get a note, with the entry and the line that differ', () => {
  const { faults, notes, order } = stepped(SLOTS, { count: ints(1), out: ints(128) });
  expect(faults).toEqual([]);
  expect(order).toMatchObject({ seed: 1, buffers: ['out'], entry: 0, line: 4 });
  expect(notes).toEqual([
    expect.stringMatching(/out\[0\] is 0 in rising order, and 127 in falling/),
  ]);
});

test('the schedule that differs gives what the note said', () => {
  const { results } = stepped(SLOTS, { count: ints(1), out: ints(128) }, { seed: 1 });
  expect([...results[1].numbers]).toEqual(RISING.toReversed());
});

test('they are a fault only in a buffer that must hold one answer', () => {
  const fixed = stepped(SLOTS, { count: ints(1), out: ints(128, { expected: RISING }) });
  expect(fixed.faults).toMatchObject([{ kind: 'order', line: 4, seed: 1 }]);
  const free = stepped(SLOTS, { count: ints(1, { expected: [128] }), out: ints(128) });
  expect(free.faults).toEqual([]);
});

test('a sum that differs by rounding does not depend on the order, even where it cancels', () => {
  const data = RISING.map((i) => (i < 64 ? 1 : -1) * (1000 + (i % 64) / 7));
  const source = `__global__ void k(const float* x, float* sum) {
    atomicAdd(sum, x[blockIdx.x * 64 + threadIdx.x]);
  }`;
  const buffers = { x: { type: 'f32', data }, sum: { type: 'f32', length: 1 } };
  const sums = [0, 1, 2].map((seed) => stepped(source, buffers, { seed }).results[1].numbers[0]);
  expect(new Set(sums).size).toBeGreaterThan(1);
  expect(stepped(source, buffers)).toMatchObject({ faults: [], notes: [] });
});

test('a fault that only another schedule shows is a fault', () => {
  const source = `__global__ void k(int* count, int* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[2 * i - atomicAdd(count, 1)] = i;
  }`;
  expect(stepped(source, { count: ints(1), out: ints(128) }).faults.at(-1)).toMatchObject({
    kind: 'bounds',
    line: 3,
    seed: 1,
    message: expect.stringContaining('falling order'),
  });
});

test('a race is shown with the schedule in which it changes the result', () => {
  const source = '__global__ void k(int* out) { *out = blockIdx.x * 64 + threadIdx.x; }';
  const { faults, order } = stepped(source, { out: ints(1) });
  expect([faults.map(({ kind }) => kind), order.seed]).toEqual([['race'], 1]);
});

test('lost updates are not excused where two of them happen to agree', () => {
  const source = '__global__ void k(int* bins) { bins[threadIdx.x % 8] += 1; }';
  const { faults, storedTwice } = stepped(source, { bins: ints(8) });
  expect([faults.map(({ kind }) => kind), storedTwice]).toEqual([['race'], []]);
});

test('a larger launch is tried in fewer orders', () => {
  expect(otherSeeds(2, 1, 0)).toEqual([0, 1, 3, 4, 5]);
  expect(otherSeeds(0, LIMITS.work, 0)).toEqual([]);
  expect(otherSeeds(0, LIMITS.work, 2)).toEqual([1, 2]);
});
