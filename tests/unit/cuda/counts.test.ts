// Counts that were worked out on paper, from the rules in docs/simulator.md.
import { describe, expect, test } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { wgslKernel } from '../../../src/launch/kernel.ts';
import { execute } from '../../../src/simulator/execute.ts';

const buffers = { a: { type: 'u32', length: 4096 }, out: { type: 'u32', length: 4096 } };

/** One block, with `t` for the thread's number and buffers of zeros. */
function run(body, { type = 'float', before = '', block = 32, grid = 1, n = 5 } = {}) {
  const kernel = cudaKernel(
    `${before}\n__global__ void k(const ${type}* a, ${type}* out, int n) { int t = threadIdx.x;\n${body}\n}`,
  );
  const passes = [{ grid: [grid], block: [block], args: { n } }];
  return execute(kernel.bindTo({ format: 1, buffers, passes }).launch, { width: 32 });
}

function totalsOf(body, options) {
  const { totals, fault, findings } = run(body, options);
  expect([fault, findings]).toEqual([undefined, []]);
  return totals;
}

describe('sectors of 32 bytes', () => {
  test.each([
    ['char', 't', 1, 1],
    ['short', 't', 2, 2],
    ['half', 't + 1', 3, 2],
    ['uchar4', 't', 4, 4],
    ['float', 't + 1', 5, 4],
    ['float', '8 * t', 32, 4],
    ['float', 't / 16', 1, 1],
    ['double', 't', 8, 8],
    ['long long', '2 * t', 16, 8],
    ['float4', '31 - t', 16, 16],
  ])('%s a[%s] takes %i, and could take %i', (type, index, loadSectors, fewestLoadSectors) => {
    expect(totalsOf(`out[t] = a[${index}];`, { type })).toMatchObject({
      loads: 1,
      loadSectors,
      fewestLoadSectors,
    });
  });

  test('a float3 is three requests, each across all 384 bytes', () => {
    expect(totalsOf('out[t] = a[t];', { type: 'float3' })).toMatchObject({
      loads: 3,
      loadSectors: 36,
      stores: 3,
      storeSectors: 36,
    });
  });
});

describe('bank conflicts', () => {
  test.each([
    ['float', 't', 0],
    ['float', '2 * t', 1],
    ['float', '32 * t', 31],
    ['float', '33 * t', 0],
    ['float', 't / 8 * 32', 3],
    // Four bytes of one word are served together.
    ['char', 't', 0],
    ['char', '128 * (t % 2)', 1],
    // Each half of the warp is a phase.
    ['double', 't', 0],
    ['double', '2 * t', 2],
    ['double', 't % 16 * 2 + t / 16', 2],
    // Each quarter is a phase.
    ['float4', 't', 0],
    ['float4', '8 * t', 28],
    ['float4', 't % 8 * 4 + t / 8', 12],
  ])('%s s[%s] has %i', (type, index, bankConflicts) => {
    const { lines } = run(
      `__shared__ ${type} s[1056]; for (int i = t; i < 1056; i += 32) s[i] = a[t]; __syncthreads();
      out[t] = s[${index}];`,
      { type },
    );
    expect(lines.find(({ line }) => line === 4)).toMatchObject({
      workgroupRequests: 1,
      bankConflicts,
    });
  });
});

test.each([
  ['n', 0],
  ['t % 4', 3],
  ['t', 31],
])('constant memory at [%s] is replayed %i times', (index, constantReplays) => {
  const before = '__constant__ float taps[32] = {1};';
  expect(totalsOf(`out[t] = taps[${index}];`, { before })).toMatchObject({
    loads: 0,
    constantRequests: 1,
    constantReplays,
  });
});

describe('local memory, in which the lanes’ words lie side by side', () => {
  test.each([
    ['2', 0, 0],
    ['n', 2, 8],
    ['t % 2', 2, 16],
    ['t', 2, 64],
  ])('v[%s] takes %i requests and %i sectors', (index, localRequests, localSectors) => {
    // The second index has the first one's value, which a compiler cannot know.
    const again = index === '2' ? index : `${index} + n / 8`;
    expect(totalsOf(`float v[32]; v[${index}] = t; out[t] = v[${again}];`)).toMatchObject({
      localRequests,
      localSectors,
    });
  });

  test('a large tile of sums stays in registers, with every loop unrolled', () => {
    const body = `float sums[128] = {};
      for (int k = 0; k < n; k++) {
        #pragma unroll
        for (int p = 0; p < 16; p++)
          for (int i = 0; i < 16; i++)
            for (int j = 0; j < 8; j++) sums[8 * i + j] += a[k + 16 * p + i] * a[k + 512 + 8 * p + j];
      }
      for (int i = 0; i < 128; i++) if (t < n) out[32 * i + t] = sums[i];`;
    expect(totalsOf(body, { n: 1 })).toMatchObject({ localRequests: 0, loads: 16 * (16 + 8) });
  });

  test('an array too large for 255 registers is in memory', () => {
    const body = (length) => `float v[${length}]; v[1] = t; __syncthreads(); out[t] = v[1];`;
    expect(totalsOf(body(200)).localRequests).toBe(0);
    expect(totalsOf(body(300)).localRequests).toBeGreaterThan(0);
  });
});

test('atomics are counted by lane, and by request and sector, apart from loads and stores', () => {
  expect(totalsOf('atomicAdd(&out[t % 2 * 8], 1.0f);', { block: 48 })).toMatchObject({
    atomics: 48,
    atomicRequests: 2,
    atomicSectors: 4,
    loads: 0,
    stores: 0,
  });
  const shared = '__shared__ int s; if (t == 0) s = 0; __syncthreads(); atomicAdd(&s, 1);';
  expect(totalsOf(shared, { block: 48 })).toMatchObject({ atomics: 0, workgroupAtomics: 48 });
});

describe('depth', () => {
  const depthOf = (body, options) => run(body, options).depth;
  const one = 't += 0;';
  const two = 't += 0; t += 0;';

  test('more warps and more blocks add none', () => {
    expect(depthOf(two, { block: 256, grid: 3 })).toBe(3);
  });

  test('the arms of a branch add up within a warp, and not across warps', () => {
    const branch = (test) => `if (${test}) { ${two} } else { ${one} }`;
    expect(depthOf(branch('t < 16'), { block: 64 })).toBe(2 + 2 + 1);
    expect(depthOf(branch('t < 32'), { block: 64 })).toBe(2 + 2);
  });

  test('a barrier makes every warp wait for the slowest', () => {
    const turns = (between) => `if (t < 32) { ${two} } ${between} if (t >= 32) { ${two} }`;
    expect(depthOf(turns(one), { block: 64 })).toBe(4 + 2);
    expect(depthOf(turns('__syncthreads();'), { block: 64 })).toBe(4 + 2 + 2);
  });
});

describe('what a compiler leaves', () => {
  const hoisted =
    'float sum = 0; for (int k = 0; k < n; k++) sum = sum * sum + a[t]; out[t] = sum;';

  test('a hoisted load counts once, and only if the loop is entered', () => {
    expect([0, 1, 9].map((n) => totalsOf(hoisted, { n }).loads)).toEqual([0, 1, 1]);
  });

  test('it counts again in each turn of a loop that changes its address', () => {
    const body = `for (int j = 0; j < n; j++) { ${hoisted.replace('a[t]', 'a[j]')} }`;
    expect(totalsOf(body, { n: 3 }).loads).toBe(3);
  });

  test('a load that only some turns make stays in its loop', () => {
    expect(totalsOf(hoisted.replace('sum = sum', 'if (k % 2) sum = sum')).loads).toBe(2);
  });

  test('a load that is free is still checked', () => {
    expect(run('float unused = a[t + 5000];').fault.kind).toBe('bounds');
    const racy = '__shared__ float s[64]; s[t] = t; float unused = s[63 - t];';
    expect(run(racy, { block: 64 }).findings[0].kind).toBe('race');
  });

  test('a jump into a loop leaves the function as it is written', () => {
    const body = `int k = 0; if (n) goto inside;
      for (; k < 2; k++) { inside: out[t] = a[t] * a[t]; }`;
    expect(totalsOf(body).loads).toBe(4);
  });

  test('in WGSL, two bindings are never the same memory, and a vector’s components merge', () => {
    const kernel = wgslKernel(`
      @group(0) @binding(0) var<storage, read_write> a: array<vec4f>;
      @group(0) @binding(1) var<storage, read_write> out: array<f32>;
      @compute @workgroup_size(32) fn main(@builtin(local_invocation_index) t: u32) {
        out[t] = a[t].x + a[t].y;
        out[t + 32] = a[t].x + a[t].z + a[t].w;
      }`);
    const { launch } = kernel.bindTo({ format: 1, buffers, passes: [{ grid: [1] }] });
    expect(execute(launch, { width: 32 }).totals).toMatchObject({ loads: 1, loadSectors: 16 });
  });
});

describe('a branch on an unset value', () => {
  /** Only 8 lanes of 32 start with a value. */
  const reduction = (choice, steps) => `__shared__ float s[32];
    if (t < 8) s[t] = t * 5 % 8;
    __syncthreads();
    float best = s[t]; int at = t;
    for (int by = ${steps}; by; by /= 2) {
      float other = __shfl_down_sync(~0u, best, by); int otherAt = __shfl_down_sync(~0u, at, by);
      ${choice}
    }
    if (t == 0) out[0] = at;`;
  const kindsOf = (body) => {
    const { findings, fault } = run(body, { before: KEEP });
    return [...findings, ...(fault ? [fault] : [])].map(({ kind }) => kind);
  };
  const KEEP = `__device__ void keep(float& best, int& at, float other, int otherAt) {
    if (other > best) { best = other; at = otherAt; } }`;

  test.each([
    'if (other > best) { best = other; at = otherAt; }',
    'if (other > best || (other == best && otherAt < at)) { best = other; at = otherAt; }',
    'at = other > best ? otherAt : at; best = fmaxf(best, other);',
    'if (other <= best) continue; best = other; at = otherAt;',
    'keep(best, at, other, otherAt);',
  ])('is let be only if what it decides is dropped: %s', (choice) => {
    expect(kindsOf(reduction(choice, 4))).toEqual([]);
    expect(kindsOf(reduction(choice, 16))).toEqual(['unset']);
  });

  test('a variable that one arm leaves unset is blamed where it is read', () => {
    const body = `__shared__ int s[32]; s[t] = t; __syncthreads(); float x;
      if (s[31 - t] > 3) x = 1;
      out[t] = x;`;
    expect(run(body).findings).toMatchObject([{ kind: 'unset', line: 5 }]);
  });

  test('is reported if it decides a store', () => {
    expect(kindsOf(reduction('if (other > best) out[t + 1] = 1;', 4))).toEqual(['unset']);
  });
});
