// The classic bugs, each with the line that gets the blame and the cure that is named, and their mended twins.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { run, SEEDS, sound, sumTo } from './run.ts';

const TWO_WARPS = { block: 64 };

describe('races', () => {
  // prettier-ignore
  test.each([
    ['a counter that all threads add to', 'y[0] += 1;', {}, 2, /updates are lost.*atomicAdd/],
    ['one that a thread of each block adds to', 'if (t == 0) { int old = *y;\n*y = old + b; }', { grid: 2 }, 3, /updates are lost/],
    ['a histogram', 'y[x[t] % 40]++;', TWO_WARPS, 2, /updates are lost/],
    ['a missing barrier', '__shared__ int s[64]; s[t] = t;\ny[t] = s[63 - t];', TWO_WARPS, 3, /element \d+ of “s”.*__syncthreads\(\)/],
    ['a missing second barrier', '__shared__ int s[64]; int sum = 0; for (int i = 0; i < 2; i++) {\ns[t] = i; __syncthreads();\nsum += s[63 - t]; }', TWO_WARPS, 3, /writes.*reads on line 4/],
    ['bins that are not cleared first', '__shared__ int s[8]; if (t < 8) s[t] = 0;\natomicAdd(s + t % 8, 1);', TWO_WARPS, 3, /__syncthreads/],
    ['bins that are read too soon', '__shared__ int s[8]; if (t < 8) s[t] = 0; __syncthreads(); atomicAdd(s + t % 8, 1);\nif (t < 8) y[t] = s[t];', TWO_WARPS, 3, /atomically changes on line 2/],
    ['a result that block 0 clears', 'if (b + t == 0) *y = 0;\n__syncthreads(); atomicAdd(y, 1);', { grid: 2 }, 3, /another launch/],
    ['two writers', 'y[t / 2] = t;', {}, 2, /Check the index/],
    ['a scan with one __syncwarp a round', '__shared__ int s[32]; s[t] = t; for (int d = 1; d < 32; d *= 2) { __syncwarp();\nif (t >= d) s[t] += s[t - d]; }', {}, 3, /“s”/],
    ['a byte of a word that another thread writes whole', 'if (t == 0) *y = 1;\nif (t == 1) ((char*)y)[3] = 1;', {}, 3, /Check the index/],
    ['a block’s atomic from two blocks', 'atomicAdd_block(y, 1);', { grid: 2 }, 2, /only within its block/],
  ])('%s', (_, body, shape, line, words) => {
    for (const seed of SEEDS) {
      const { faults } = run(body, { ...shape, watch: { seed } });
      expect(faults).toMatchObject([{ kind: 'race', line, message: expect.stringMatching(words) }]);
    }
  });

  test('neighbouring bytes are no race', () => {
    expect(sound('((char*)y)[t] = t;')).toEqual([0x03020100]);
  });

  test('the read before a compare-and-swap is no race', () => {
    const body =
      'int old = *y, seen; do { seen = old; old = atomicCAS(y, seen, seen + t); } while (old != seen);';
    expect(sound(body, { grid: 2, block: 64 })).toEqual([2 * sumTo(64)]);
  });

  test('the same value gets a note, until one thread stores another', () => {
    expect(run('*y = 7;', { grid: 2 })).toMatchObject({ faults: [], notes: [{ line: 2 }] });
    for (const odd of [0, 1, 31])
      expect(run(`*y = 7;\nif (t == ${odd}) *y = 8;`).faults).toMatchObject([
        { kind: 'race', line: 3 },
      ]);
  });

  test('a warp that counts on lockstep through volatile memory gets a note', () => {
    const body = `__shared__ volatile int s[64]; s[t] = t; __syncthreads();
      if (t < 32) for (int d = 32; d; d /= 2) s[t] += s[t + d];
      if (t == 0) *y = s[0];`;
    const { faults, notes, y } = run(body, TWO_WARPS);
    expect([faults, y[0]]).toEqual([[], sumTo(64)]);
    expect(notes[0].text).toContain('__syncwarp()');
  });

  // Each phase is one statement of all threads. The slow way to find a race is to compare every pair of accesses.
  test('are found just where two accesses of one interval collide', async () => {
    const phase = fc.record({
      isWrite: fc.boolean(),
      stride: fc.constantFrom(0, 1, 1, 1, 3, 63),
      shift: fc.constantFrom(0, 0, 0, 1, 32),
      threads: fc.constantFrom(1, 2, 33, 64, 64),
      waits: fc.boolean(),
    });
    const check = (phases) => {
      const lines = phases.map(({ isWrite, stride, shift, threads, waits }, i) => {
        const cell = `s[(t * ${stride} + ${shift}) % 64]`;
        return `if (t < ${threads}) ${isWrite ? `${cell} = 100 * ${i + 1} + t` : `sum += ${cell}`}; ${waits ? '__syncthreads();' : ''}`;
      });
      let interval = [];
      let races = false;
      for (const { isWrite, stride, shift, threads, waits } of phases) {
        for (let t = 0; t < threads; t++) {
          const own = { t, isWrite, cell: (t * stride + shift) % 64 };
          races ||= interval.some(
            (each) => each.cell === own.cell && each.t !== t && (isWrite || each.isWrite),
          );
          interval.push(own);
        }
        if (waits) interval = [];
      }
      const body = `__shared__ int s[64]; int sum = 0; s[t] = -1; __syncthreads();\n${lines.join('\n')}\ny[t] = sum;`;
      for (const seed of [0, 1])
        expect(run(body, { block: 64, watch: { seed } }).faults.length > 0, body).toBe(races);
    };
    await fc.assert(fc.property(fc.array(phase, { minLength: 2, maxLength: 4 }), check), {
      seed: 26,
      numRuns: 80,
    });
  });
});

describe('an unset value', () => {
  // prettier-ignore
  test.each([
    ['is added to', 'int sum;\nsum += t;\ny[t] = sum;', 3],
    ['is set on one side of a branch', 'int v; if (t < 31) v = 1;\ny[t] = v;', 3],
    ['goes through shared memory and a shuffle', '__shared__ int s[32], u[32]; if (t) s[t] = 1; __syncthreads();\nu[t] = s[t]; __syncthreads();\ny[t] = __shfl_xor_sync(~0u, u[31 - t], 1);', 3],
    ['decides what is stored', 'int v[2];\nif (v[t % 2]) y[t] = 1;', 3],
    ['is an index', 'int i;\ny[t] = x[i];', 3],
    ['is counted up atomically', '__shared__ int n;\natomicAdd(&n, 1); __syncthreads();\n*y = n;', 3],
    ['is left from the loop’s last round', 'for (int i = 0; i < 2; i++) { int v; if (i == 0) v = 1;\ny[t] = v; }', 3],
    ['is left by the block before', '__shared__ int n; if (b + t == 0) n = 1; __syncthreads();\nif (t == 0) y[b] = n;', 3],
  ])('is blamed on the line that reads it, where it %s', (_, body, line) => {
    expect(run(body, { grid: body.includes('b + t') ? 2 : 1 }).faults).toMatchObject([{ kind: 'unset', line }]);
  });

  test.each([
    '__shared__ int s[32]; if (t < 4) s[t] = 9; __syncthreads(); int v = s[t]; y[t] = t < 4 ? 90 / v - 1 : 9;',
    '__shared__ int s[32]; if (t < 4) s[t] = 9; __syncthreads(); int v = 81 / s[t]; if (t < 4) y[t] = v;',
    'struct { int a, b; } p, q; p.a = 9; q = p; y[t] = q.a;',
  ])('is no fault where it is dropped: %s', (body) => {
    expect(sound(body)).toEqual([9]);
  });
});

describe('bounds', () => {
  test('an overrun by the last block suggests the guard, and no other does', () => {
    const message = (body) => run(body, { grid: 4, length: 100 }).fault.message;
    expect(message('y[b * 32 + t] = 1;')).toMatch(
      /^Thread 4 of block 3 writes element 100 of “y”.*if \(i < n\)/,
    );
    expect(message('y[t] = x[t - 1];')).toBe(
      'Thread 0 of block 0 reads element -1 of “x”, which has only 0 to 99.',
    );
  });

  test('hold where the generated code makes the access itself', () => {
    const shared = '__shared__ int s[32]; s[t] = t; __syncthreads(); int* p = s;\n';
    expect(run(`${shared}y[t] = p[t + 1];`).fault).toMatchObject({ kind: 'bounds', line: 3 });
    expect(run(`${shared}y[t] = *(int*)((char*)p + 2);`).fault.message).toContain('misaligned');
    const local =
      'int own[4] = {}; int* p = own;\nfor (int i = 0; i < 5; i++) p[i] = i; y[t] = own[0];';
    expect(run(local).fault).toMatchObject({ kind: 'bounds', line: 3 });
  });

  test('one request may reach several arrays', () => {
    expect(
      sound('__shared__ int s[32]; s[t] = -t; y[t] = *(t % 2 ? s + t : x + t);', {}, 4),
    ).toEqual([0, -1, 2, -3]);
  });
});

describe('a run that does not end', () => {
  const watch = { budget: 1e7 };

  test('is blamed on the loop that goes round most', () => {
    expect(run(`for (int j = 0; j < 9; j++)\nwhile (t < 99) {}`, { watch }).fault.line).toBe(3);
    expect(run(`while (t < 99)\nfor (int i = 0; i < 4; i++) y[t]++;`, { watch }).fault.line).toBe(
      2,
    );
  });

  test('by recursion runs out of stack', () => {
    const above = '__device__ int down(int n) { return down(n + 1) + 1; }';
    expect(run('y[t] = down(t);', { above }).fault.message).toMatch(/out of stack in “down”/);
  });
});

test('70,000 blocks are ordinary', () => {
  expect(run('atomicAdd(y, 1);', { grid: 70_000, block: 1 }).y[0]).toBe(70_000);
  expect(run('', { grid: [1, 70_000] }).fault.message).toBe(
    'gridDim.y is 70,000, and CUDA allows 65,535.',
  );
});
