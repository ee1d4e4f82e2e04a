// CUDA in the simulator, and its translation on WebGPU. oracle.test.ts compares the simulator with a C++ compiler.
import { parseWgsl, validate } from 'naga-wasm';
import { describe, expect, test } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { wgslKernel } from '../../../src/launch/kernel.ts';
import { resultsOf } from '../../../src/launch/results.ts';
import { step } from '../../../src/launch/step.ts';
import { agreementOf } from '../../../src/playground/gpu/agreement.ts';
import { checkOnGpu, examinerOn } from '../../../src/playground/on-gpu.ts';
import { execute } from '../../../src/simulator/execute.ts';
import { simulatedPass } from '../../../src/wgsl/launch.ts';
import { FILES } from '../../cuda/kernels.ts';
import { PRELUDE, randomCuda } from '../../cuda/random.ts';
import { sampleOf } from '../../matrix.ts';
import { testRun } from '../helpers.ts';

const NEED_64_BITS = ['gridStride', 'deviceCounter'];
const KERNELS = FILES.flatMap(({ kernels }) => kernels).filter(
  ({ name }) => !NEED_64_BITS.includes(name),
);
const RANDOM = Array.from({ length: 60 }, (_, seed) => randomCuda(seed)).map((each) => ({
  ...each,
  source: PRELUDE + each.source,
}));
const ON_GPU = new Set([...sampleOf(KERNELS, 3), ...sampleOf(RANDOM, 7)]);

/** No adapter at hand has subgroups of 32, so the simulator runs that form, as WGSL. */
function asWgsl(bound, { buffers, passes: [pass] }) {
  const [checked] = wgslKernel(pass.source).checked;
  const bindings = checked.variables.flatMap(
    ({ slot }) => pass.bindings.find(({ binding }) => binding === slot?.binding) ?? [],
  );
  const passes = [simulatedPass({ ...pass, checked, bindings }, buffers)];
  const { buffers: after, fault } = execute({ buffers, passes, repeat: 1 }, { width: 32 });
  expect(fault).toBeUndefined();
  return resultsOf(bound, after);
}

test.each([...KERNELS, ...RANDOM])(
  '$name is translated, and passes Tint and naga',
  async (each) => {
    const kernel = cudaKernel(each.source);
    const gpu = await testRun().gpu();
    const bound = kernel.bindTo(each.launch);
    const [portable, native] = await Promise.all([false, true].map(bound.forGpu));
    for (const code of new Set([portable, native].map(({ launch }) => launch.passes[0].source))) {
      await gpu.watch(async () => gpu.device.createShaderModule({ code }));
      // naga has subgroups, but not the directives for them.
      validate(parseWgsl(code.replace(/^(enable subgroups|requires|diagnostic).*/gm, '')));
      // It is plain WGSL, which a reader could paste back in.
      expect(wgslKernel(code).refusals).toEqual([]);
    }
    const stepped = step(kernel, bound, { width: 32 });
    // The random kernels' signed integers overflow, and wrap on both sides.
    expect(stepped.faults.filter(({ kind }) => kind !== 'arithmetic')).toEqual([]);
    if (native.launch.passes[0].source.includes('subgroup_id'))
      expect(agreementOf(bound, stepped, asWgsl(bound, native.launch))).toEqual({ notes: [] });
    if (ON_GPU.has(each))
      expect(agreementOf(bound, stepped, await examinerOn(gpu).run(bound))).toEqual({ notes: [] });
  },
);

async function onGpu(source) {
  const kernel = cudaKernel(source);
  return checkOnGpu(await testRun().gpu(), kernel, kernel.suggest(), { width: 32 });
}

const kernelOf = (params, body, before = '') =>
  `${before}\n__global__ void k(${params}) {\n  int i = blockIdx.x * blockDim.x + threadIdx.x;\n  ${body}\n}`;

describe('WebGPU gives the true results of', () => {
  test.each(
    Object.entries({
      'bytes, shorts and padded structs': kernelOf(
        'const Item* in, const uchar4* pixels, Item* out, uchar4* swapped, bool* odd',
        `Item own = in[i]; own.tag -= 100; own.small *= -3; out[i] = own;
         uchar4 p = pixels[i]; swapped[i] = make_uchar4(p.w, p.z, p.y + 200, ((const unsigned char*)pixels)[i]); odd[i] = p.x & 1;`,
        'struct Item { signed char tag; float value; short small; };',
      ),
      'lambdas, and a view that holds a pointer': kernelOf(
        'const float* x, float* y, float* z',
        `View in{x, 2}, out{i & 1 ? y : z, 1};
         auto twice = [=](int j) { return 2 * x[j]; };
         float* both[2] = {y, z};
         auto add = [&](float more) { both[i & 1][i] += more; z += 0; };
         out(i) = in(i / 2) + twice(i); add(sumOf(in, 3));`,
        `struct View { const float* data; int step; __device__ float& operator()(int j) const { return (float&)data[step * j]; } };
         __device__ float sumOf(const View& v, int n) { View own = v; float sum = 0; while (n--) sum += own(n); return sum; }`,
      ),
      'a union, and a table': kernelOf(
        'const float* x, int* out',
        'union { float f; int bits; short halves[2]; } u; u.f = x[i]; out[i] = u.bits + u.halves[1] * TABLE[i % 3];',
        '__device__ const short TABLE[3] = {1, -2, 3};',
      ),
      'reductions, with all lanes and with some': kernelOf(
        'const int* x, int* out',
        `int v = x[i] - 100; out[i] = __reduce_min_sync(~0u, v) + __reduce_add_sync(~0u, v);
         unsigned mask = __ballot_sync(~0u, v & 1); if (v & 1) out[i] += __reduce_max_sync(mask, v);`,
      ),
      'the remainder and the length that the quick formulas get wrong': kernelOf(
        'float* out',
        'float one = i < 0 ? 2 : 1; out[i] = i % 2 ? fmodf(6 * one, 0.2f) : hypotf(1e20f * one, 1e20f) / 1e20f;',
      ),
      'a hash table, whose loop waits for no one': kernelOf(
        'int* table',
        'int slot = i % 7; if (i < 64) while (true) { if (atomicCAS(&table[slot], 0, 1) == 0) break; slot++; }',
      ),
    }),
  )('%s', async (_, source) => {
    const { stepped, disagreement, notes } = await onGpu(source);
    expect([stepped.faults, disagreement]).toEqual([[], undefined]);
    expect(notes.join()).not.toMatch(/not compared/);
  });
});

test('a size_t and a literal such as 0.5 are narrowed with one note, and the comparison guards that', async () => {
  const fine = await onGpu(
    kernelOf('const float* x, float* y', 'size_t j = i;\ny[j] = 0.5 * x[j];'),
  );
  expect([fine.disagreement, fine.notes]).toEqual([
    undefined,
    [expect.stringMatching(/^Line 4: .*narrowed/)],
  ]);
  const wide = await onGpu(kernelOf('int* y', 'long long a = 100000 + i; y[i] = a * a / 1000000;'));
  expect(wide.disagreement).toMatch(/y\[0\] is 1410 on the adapter, and 10000 in .* 64 bits/);
});

test.each([
  ['double, which “sum” needs', 'float* x', 'double sum = x[i]; x[i] = sum;'],
  ['double, which “x” holds', 'double* x', 'x[i] *= 2;'],
  ['long long, which “x” holds', 'long long* x', 'x[i] = i;'],
  ['64-bit integers', 'int* x', 'x[i] = (i * 0x9e3779b97f4a7c15ull) % 7;'],
  ['pointers in memory', 'float** x', '*x[i] = 1;'],
  ['addresses', 'int* x', 'x[i] = (size_t)x % 16;'],
  ['recursion', 'int* x', 'x[i] = f(i);', '__device__ int f(int n) { return n ? f(n / 2) : 1; }'],
  ['goto', 'int* x', 'if (i) goto end; x[i] = 1; end:;'],
  ['promise', 'int* x', 'while (atomicCAS(x, 0, 1) != 0) {} atomicExch(x, 0);'],
  ['promise', 'int* x', 'bool done = false; while (!done) if (!atomicExch(x, 1)) done = true;'],
  ['promise', 'volatile int* x', 'int seen; do seen = x[i]; while (!seen);'],
  ['fence', 'int* x', 'x[i] = 1; __threadfence();'],
  ['barrier for the whole grid', 'int* x', 'cooperative_groups::this_grid().sync();'],
  [
    'way for warp',
    'int* x',
    'if (i & 1) x[i] = __shfl_sync(~0u, i, 0); else x[i] = __shfl_sync(~0u, i, 1);',
  ],
  ['__match_any_sync', 'int* x', 'x[i] = __match_any_sync(~0u, i / 4);'],
  ['function tgamma', 'float* x', 'x[i] = tgammaf(x[i]);'],
])('it is not translated where WebGPU has no %s', async (words, params, body, before) => {
  const kernel = cudaKernel(kernelOf(params, body, before));
  await expect(kernel.bindTo(kernel.suggest()).forGpu(true)).rejects.toMatchObject({
    kind: 'unsupported',
    line: before ? 1 : 4,
    message: expect.stringContaining(`WebGPU has no ${words}`),
  });
});
