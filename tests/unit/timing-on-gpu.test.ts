// What stands between a reader's kernel and a GPU: bounds on its loops, and the comparison of results.
import { describe, expect, test } from 'vitest';
import { cudaKernel } from '../../src/cuda/kernel.ts';
import { wgslKernel } from '../../src/launch/kernel.ts';
import { step } from '../../src/launch/step.ts';
import { agreementOf } from '../../src/playground/gpu/agreement.ts';
import { withFuel } from '../../src/playground/gpu/fuel.ts';
import { checkOnGpu } from '../../src/playground/on-gpu.ts';
import { sweep } from '../../src/playground/sweep.ts';
import { testRun } from './helpers.ts';

const wgsl = (body, before = '') => `@group(0) @binding(0) var<storage, read_write> x: array<u32>;
${before}
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) { ${body} }`;
const launchOf = (n) => ({
  format: 1,
  sizes: { n },
  buffers: { x: { type: 'u32', length: 'n' } },
  passes: [{ grid: ['n / 4'] }],
});

/** As an adapter that is not software, whose limits are met sooner. */
async function impatientGpu() {
  const gpu = await testRun().gpu();
  gpu.info = { ...gpu.info, software: false };
  return gpu;
}

async function swept(kernel, launch) {
  const gpu = await impatientGpu();
  const checked = await checkOnGpu(gpu, kernel, launch, { width: 32 });
  expect([checked.stepped.faults, checked.disagreement]).toEqual([[], undefined]);
  const sizes = [];
  const end = await sweep(gpu, kernel, launch, checked, ({ size }) => sizes.push(size));
  return { sizes, end };
}

describe('a loop', () => {
  test.each([
    [0, 'for (var k = 0u; k < 16; k++) { for (var s = 16; s > 0; s >>= 1) { x[id.x]++; } }'],
    [1, 'for (var k = 0u; k < id.x; k++) { for (var j = 0; j < 8; j++) { x[id.x]++; } }'],
    [1, 'for (var k = 0u; k < 16; k++) { k -= x[id.x]; }'],
    [1, 'for (var k = 0u; k < 16; k++) { let p = &k; *p = x[id.x]; }'],
    [1, 'for (var k = 0u; k <= 0xffffffffu; k += 0x40000000u) { x[id.x]++; }'],
    [1, 'for (var k = 0; k < 200; k++) { for (var j = 0; j < 200; j++) { x[id.x]++; } }'],
  ])('is bounded unless it is short whatever the data: %i in %s', (count, body) => {
    const source = wgsl(body);
    const fuelled = withFuel(source, wgslKernel(source).checked[0], 1)?.source ?? '';
    expect(fuelled.split('fuel_runOut();').length - 1).toBe(count);
  });

  test('gets the turns that it needs, with barriers, calls, and names like the fuel’s', async () => {
    const source = wgsl(
      `var fuel_left = 0u;
       for (var k = 0u; k < upTo(3); k++) { workgroupBarrier(); fuel_left += upTo(5000 + id.x); }
       x[id.x] = fuel_left;`,
      'fn upTo(n: u32) -> u32 { var k = 0u; loop { if (k == n) { return k; } k++; } }',
    );
    const { results } = await checkOnGpu(await testRun().gpu(), wgslKernel(source), launchOf(4), {
      width: 32,
    });
    expect([...results[0].numbers]).toEqual([15000, 15003, 15006, 15009]);
  });

  test('with a barrier is bounded even where workgroup memory is full', async () => {
    const gpu = await testRun().gpu();
    const source = wgsl(
      'for (var k = 0u; k < arrayLength(&x); k++) { all[id.x] += 2; workgroupBarrier(); } x[id.x] = all[id.x];',
      `var<workgroup> all: array<u32, ${gpu.device.limits.maxComputeWorkgroupStorageSize / 4}>;`,
    );
    const { results } = await checkOnGpu(gpu, wgslKernel(source), launchOf(4), { width: 32 });
    expect([...results[0].numbers]).toEqual([8, 8, 8, 8]);
  });

  test('that ends only at the checked size ends the sweep, in either language', async () => {
    const cuda = `__global__ void k(unsigned* x, unsigned n) {
      for (unsigned char k = 0; k < n; k++) x[blockIdx.x * 4 + threadIdx.x] ^= k; }`;
    const launch = launchOf(128);
    const inWgsl = wgsl(
      'for (var k = 0u; k < arrayLength(&x); k = (k + 1) & 255) { x[id.x] ^= k; }',
    );
    const ended = {
      sizes: [128],
      end: expect.stringMatching(/left out. A loop was still running/),
    };
    expect(await swept(wgslKernel(inWgsl), launch)).toEqual(ended);
    launch.passes[0].block = [4];
    expect(await swept(cudaKernel(cuda), launch)).toEqual(ended);
  });

  test('that never ends on its own results is not timed', async () => {
    const kernel = wgslKernel(wgsl('while (x[id.x] != 2) { x[id.x] += 2; } x[id.x] = 1;'));
    await expect(swept(kernel, launchOf(4))).rejects.toThrow(/on its own results/);
  });
});

describe('a GPU’s results', () => {
  /** `change` makes them from the true ones. */
  function judged(body, change) {
    const kernel = cudaKernel(`__global__ void k(const float* x, float* y, int* count) {
      int i = blockIdx.x * blockDim.x + threadIdx.x; ${body} }`);
    const bound = kernel.bindTo(kernel.suggest());
    const stepped = step(kernel, bound, { width: 32 });
    const found = stepped.results.map((each) => ({
      ...each,
      numbers: change[each.name]?.([...each.numbers]) ?? each.numbers,
    }));
    return agreementOf(bound, stepped, found);
  }
  const offBy = (error) => ({
    y: (all) => all.map((value, i) => value + (i % 2 ? error : -error)),
  });

  test('may err by what WGSL allows its cos, as the kernel magnifies that, and by no more', () => {
    const body = 'y[i] = 1000 * (1 - cosf(x[i] / 10));';
    expect(judged(body, offBy(1000 * 2 ** -11)).disagreement).toBeUndefined();
    expect(judged(body, offBy(1000 * 2 ** -8)).disagreement).toMatch(/^y\[0\] is/);
    expect(judged('y[i] = 1000 * x[i] * x[i] / 200;', offBy(0.4)).disagreement).toMatch(
      /^y\[0\] is/,
    );
  });

  test('may be in any order that atomics give, but only where they do', () => {
    const body = 'if (x[i] > 0.5f) y[atomicAdd(count, 1)] = x[i];';
    const shuffled = { y: (all) => all.toSorted() };
    expect(judged(body, shuffled)).toEqual({
      notes: [expect.stringMatching(/“y” depends on the order/)],
    });
    expect(judged(body, { ...shuffled, count: (all) => all.with(0, 3) }).disagreement).toMatch(
      /^count\[0\] is 3/,
    );
  });

  test('of this adapter’s own cos and atan agree', async () => {
    const kernel = cudaKernel(`__global__ void k(const float* x, float* y, int* z) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      y[i] = 1 - cosf(x[i]); z[i] = 1e5f * atanf(tanf(x[i])); }`);
    const checked = await checkOnGpu(await testRun().gpu(), kernel, kernel.suggest(), {
      width: 32,
    });
    expect([checked.stepped.faults, checked.disagreement]).toEqual([[], undefined]);
  });
});
