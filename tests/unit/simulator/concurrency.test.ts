// Threads that wait for each other. Each right idiom gives its answer under every schedule, and its broken twin is named.
import { describe, expect, test } from 'vitest';
import { run, sound, sumTo } from './run.ts';

const GROUPS = '#include <cooperative_groups.h>\n';
const first = (body, shape) => run(body, shape).faults[0];

describe('a lock', () => {
  const locked = (fence) =>
    `while (atomicCAS(z, 0, 1) != 0) {}\n${fence}\ny[0] += t;\n${fence}\natomicExch(z, 0);`;

  test('serves every lane of every warp and block', () => {
    expect(sound(locked('__threadfence();'), { grid: 3, block: 64 })).toEqual([3 * sumTo(64)]);
  });

  test('guards nothing without fences, and no other block with a block’s', () => {
    expect(first(locked(''), { block: 64 })).toMatchObject({ kind: 'race', line: 4 });
    expect(sound(locked('__threadfence_block();'), { block: 64 })).toEqual([sumTo(64)]);
    expect(first(locked('__threadfence_block();'), { grid: 2 })).toMatchObject({ kind: 'race' });
  });

  test('may be released by a volatile store after a fence', () => {
    const body = `if (t) return; while (atomicExch(z, 1)) {}\ny[0]++; __threadfence(); *(volatile int*)z = 0;`;
    expect(sound(body, { grid: 5 })).toEqual([5]);
  });

  test('that is never released is a deadlock', () => {
    const fault = first('while (atomicCAS(z, 0, 1) != 0) {}\ny[t] = 1;', {
      watch: { budget: 1e7 },
    });
    expect(fault).toMatchObject({ kind: 'deadlock', line: 2 });
  });

  test('of tickets keeps its order, and a wait that counts its tries still lets others run', () => {
    const body = `int mine = atomicAdd(z, 1); while (atomicAdd(z + 1, 0) != mine) atomicAdd(z + 2, 1);
      __threadfence(); y[0] += 1; __threadfence(); atomicAdd(z + 1, 1);`;
    expect(sound(body, { grid: 2, block: 3 })).toEqual([6]);
  });
});

describe('the last block', () => {
  const last = ({
    fence = '__threadfence();',
    wait = '__syncthreads();',
  }) => `__shared__ bool isLast;
    z[1 + b * blockDim.x + t] = x[b * blockDim.x + t];
    ${fence} ${wait}
    if (t == 0) isLast = atomicAdd(z, 1) == gridDim.x - 1;
    __syncthreads();
    if (isLast && t == 0) { for (int i = 0; i < gridDim.x * blockDim.x; i++) y[0] += z[1 + i]; *z = 0; }`;
  const shape = { grid: 6, block: 64 };

  test('sees what all the others wrote before their fences', () => {
    expect(sound(last({}), shape)).toEqual([sumTo(6 * 64)]);
    const afterBarrier = { fence: '', wait: '__syncthreads(); if (t == 0) __threadfence();' };
    expect(sound(last(afterBarrier), shape)).toEqual([sumTo(6 * 64)]);
  });

  test.each([{ fence: '' }, { wait: '' }])('races if it lacks %o', (lack) => {
    expect(first(last(lack), shape)).toMatchObject({ kind: 'race', line: 7 });
  });
});

test('a chained scan waits for blocks that have not started', () => {
  const chained = (fence) => `if (t) return; volatile int* ready = z;
    if (b > 0) while (!ready[b - 1]) {}
    y[b] = x[b] + (b > 0 ? y[b - 1] : 0);
    ${fence} ready[b] = 1;`;
  const sums = Array.from({ length: 50 }, (_, i) => sumTo(i + 1));
  expect(sound(chained('__threadfence();'), { grid: 50 }, 50)).toEqual(sums);
  expect(first(chained(''), { grid: 50 })).toMatchObject({ kind: 'race', line: 4 });
});

test('look-back needs no fence where the value and its state share a word', () => {
  const body = `if (t) return; volatile int* state = z; int before = 0;
    state[b] = x[b] << 2 | (b ? 1 : 2);
    for (int i = b - 1; i >= 0; i--) {
      int seen; do seen = state[i]; while (seen == 0);
      before += seen >> 2;
      if (seen & 2) break;
    }
    state[b] = (before + x[b]) << 2 | 2; y[b] = before;`;
  expect(sound(body, { grid: 20 }, 20)).toEqual(Array.from({ length: 20 }, (_, i) => sumTo(i) + 0));
});

describe('a barrier for the grid', () => {
  const exchange = (barrier) =>
    `int i = b * 32 + t; z[i] = i;\n${barrier}\ny[i] = z[gridDim.x * 32 - 1 - i];`;
  const library = 'cooperative_groups::this_grid().sync();';
  const byHand = `__syncthreads(); if (t == 0) { __threadfence(); atomicAdd(z + 1000, 1); while (*(volatile int*)(z + 1000) < gridDim.x) {} } __syncthreads();`;

  test.each([library, byHand])('orders all its blocks: %s', (barrier) => {
    expect(sound(exchange(barrier), { grid: 4, above: GROUPS }, 2)).toEqual([127, 126]);
  });

  test('needs all the blocks on the GPU at once', () => {
    const fault = first(library, { grid: 217, block: 1024, above: GROUPS });
    expect(fault).toMatchObject({ kind: 'launch' });
    expect(fault.message).toContain('216 of them fit');
  });
});

describe('warp functions', () => {
  test('meet by their masks, from wherever they are called', () => {
    const body = `int v = t; unsigned half = t < 16 ? 0xffff : 0xffff0000;
      if (t < 16) v = __shfl_sync(half, v, 3); else for (int i = 0; i < 2; i++) v += __shfl_xor_sync(half, v, 1);
      y[t] = v;`;
    expect(sound(body, {}, 18).slice(15)).toEqual([3, 66, 66]);
  });

  test('do not wait for lanes that have left, or that never were', () => {
    const vote = 'y[t] = __ballot_sync(~0u, 1);';
    expect(sound(`if (t >= 5) return; ${vote}`)).toEqual([31]);
    expect(sound(`if (t < 5) ${vote}`)).toEqual([31]);
    expect(sound(vote, { block: 5 })).toEqual([31]);
  });

  test.each([
    ['a lane goes past', 'int v = 0;\nif (t < 8) v = __any_sync(~0u, t);\ny[t] = v;', 'barrier', 3],
    ['the caller is not named', 'y[t] = __shfl_sync(0xff, t, 0);', 'barrier', 2],
    ['masks differ', 'y[t] = __all_sync(t ? ~0u : 3u, 1);', 'barrier', 2],
    [
      'a lane that has left is read',
      'if (t > 19) return;\ny[t] = __shfl_down_sync(~0u, t, 1);',
      'unset',
      3,
    ],
  ])('are at fault where %s', (_, body, kind, line) => {
    expect(first(body)).toMatchObject({ kind, line });
  });

  test('may read a lane that takes no part, if the value is dropped', () => {
    const body = `if (t > 19) return; int v = t;
      for (int d = 16; d; d /= 2) { int other = __shfl_down_sync(0xfffff, v, d); if (t + d < 20) v += other; }
      if (t == 0) *y = v;`;
    expect(sound(body)).toEqual([sumTo(20)]);
  });
});

test('recursion keeps each lane’s and each call’s own locals', () => {
  const above = `__device__ int depth(int n, int* outer) { int own[2] = {n, *outer}; return n == 0 ? *outer : depth(n - 1, own + n % 2) + own[0]; }`;
  const depth = (n, outer) => (n === 0 ? outer : depth(n - 1, n % 2 ? outer : n) + n);
  const expected = Array.from({ length: 32 }, (_, t) => depth(t, 100));
  expect(sound('int start = 100; y[t] = depth(t, &start);', { above }, 32)).toEqual(expected);
});

test('a seed always gives one result, and the seeds differ', () => {
  const slots = (seed) =>
    run('y[atomicAdd(z, 1)] = b * 64 + t;', { grid: 3, block: 64, watch: { seed } }).y;
  expect(slots(0).slice(0, 2)).toEqual([0, 1]);
  expect(slots(1).slice(0, 2)).toEqual([191, 190]);
  expect(slots(7)).toEqual(slots(7));
  expect(slots(7)).not.toEqual(slots(8));
  expect(
    slots(7)
      .slice(0, 192)
      .sort((a, b) => a - b),
  ).toEqual(slots(0).slice(0, 192));
});
