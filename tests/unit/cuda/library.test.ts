// The library through the simulator: kernels that assert their own results, and what is refused.
import { globSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { execute } from '../../../src/simulator/execute.ts';

function run(kernel, { entry, grid = 1, block = 32, seed } = {}) {
  const { launch } = kernel.bindTo({
    format: 1,
    buffers: { out: { type: 'i32', length: 4096 } },
    passes: [{ entry, grid: [grid], block: [block] }],
  });
  const execution = execute(launch, { width: 32, seed });
  const faults = [execution.fault ?? [], execution.findings].flat();
  return { ...execution, faults: faults.map(({ line, message }) => `${line}: ${message}`) };
}

/** The body is on line 2. */
const kernelOf = (body, before = '') =>
  cudaKernel(`${before}\n__global__ void k(int* out) { int t = threadIdx.x; ${body} }`);

describe.each(globSync('tests/cuda/library/*.cu'))('%s', (path) => {
  const source = readFileSync(path, 'utf8');
  let kernel;
  test.each([...source.matchAll(/__global__ void (\w+)/g)].map(([, name]) => name))(
    '%s',
    (entry) => {
      kernel ??= cudaKernel(source);
      for (const seed of [0, 2])
        expect(run(kernel, { entry, grid: 2, block: 64, seed }).faults).toEqual([]);
    },
  );
});

test.each([
  ['assert(t < 7);', /^2: Thread 7 .*fails the assertion “t < 7”/],
  ['out[t] = __shfl_sync(~0u, t, 0, 12);', /^2: .*a width of 12/],
  ['if (t < 16) out[t] = __shfl_down_sync(0xffff, t, 8);', /^2: /],
  ['out[t] = __any_sync(0xffff, t);', /^2: .*__any_sync/],
  ['__shared__ int s[32]; __pipeline_memcpy_async(s + t, out + t, 12);', /4, 8 or 16/],
  [
    '__shared__ int s[32]; __pipeline_memcpy_async(s + t, out + t, 4); __pipeline_commit(); out[t + 32] = s[t];',
    /^2: /,
  ],
])('%s is a fault', (body, fault) => {
  expect(run(kernelOf(body)).faults[0]).toMatch(fault);
});

test.each([
  ['atomicAdd((long*)out, 1);', 'no atomicAdd for long'],
  ['atomicAdd((size_t*)out, 1);', 'no atomicAdd for unsigned long'],
  ['atomicMax((float*)out, 1);', 'Build one from atomicCAS'],
  ['atomicSub((float*)out, 1);', 'Use atomicAdd'],
  ['atomicInc(out, 1);', 'It takes unsigned'],
  ['atomicAdd((volatile int*)out, 1);', 'no pointer to volatile'],
  ['atomicAdd(out[0], 1);', 'needs an address'],
  ['__reduce_add_sync(~0u, 1.0f);', 'only int and unsigned'],
  ['__shfl_down(t, 1);', 'Write __shfl_down_sync'],
  ['__shfl_sync(~0u, make_float2(1, 2), 0);', 'one at a time'],
  ['max(1.0f * t, 0);', 'Make both float'],
  ['abs(threadIdx.x - 1);', 'never negative'],
  ['sqrt(__float2half(2));', 'hsqrt'],
  [
    'cooperative_groups::tiled_partition<3>(cooperative_groups::this_thread_block());',
    'power of two',
  ],
  ['tex2D<float>(0, 1, 2);', 'textures'],
  ['printf("%d", 1.5);', '“%d” would print garbage for double'],
  ['printf("%d %d", sizeof t, t);', 'garbage for unsigned long. Write “%lld”'],
  ['printf("%lu", threadIdx.x);', 'garbage for unsigned. Write “%d”'],
  ['printf("%s", out);', 'garbage for int*'],
  ['printf("%*d", t);', 'needs 2 values'],
])('%s is refused', (body, words) => {
  const [fault] = kernelOf(body).check();
  expect(fault.message).toContain(words);
  expect(fault.line).toBe(2);
});

test('HIP has warp functions with no mask, and more atomics', () => {
  const body = `assert(__shfl_down(t, 1, 4) == (t % 4 == 3 ? t : t + 1) && __ballot(t < 2) == 3);
    atomicMax((float*)out, hipThreadIdx_x);`;
  const { faults, buffers } = run(kernelOf(body, '#include "hip/hip_runtime.h"'));
  expect(faults).toEqual([]);
  expect(new Float32Array(buffers.get('out').buffer)[0]).toBe(31);
});

test('helper_math.h gives vectors their arithmetic', () => {
  const body = `float3 a = make_float3(1, 2, 2), b = make_float3(make_int3(2)) / 4;
    b += 2 * a - make_float3(0);
    assert(length(a) == 3 && dot(a, b) == 20.5f && cross(a, -b).y == -0.5f && normalize(a * 0.5f).x > 0.33f);
    assert(clamp(b, 0, 3).z == 3 && fminf(a, b).y == 2 && lerp(a, b, 0.5f).x == 1.75f && make_float4(a).w == 0);
    assert(max(make_int2(t, 3), make_int2(-1, 7)).y == 7 && min(t, 40) == t && clamp(t, 40, 50) == 40);
    assert((blockIdx * make_uint3(2) + threadIdx).x == t);`;
  expect(run(kernelOf(body, '#include "helper_math.h"')).faults).toEqual([]);
});

test('the reader’s own overload adds to the library’s', () => {
  const own = '__device__ void atomicMax(float* p, float x) { atomicMax((int*)p, (int)x); }';
  const { faults, buffers } = run(kernelOf('atomicMax((float*)out, t);', own));
  expect([faults, buffers.get('out')[0]]).toEqual([[], 31]);
});

// What glibc prints.
test.each([
  [
    '"%lld %llu %llx", -(1ll << 40), ~0ull, 1ull << 63',
    '-1099511627776 18446744073709551615 8000000000000000',
  ],
  ['"%hhd %hu %d", 200, -1, sizeof(double)', '-56 65535 8'],
  [
    '"[%5d|%-5d|%05d|%+d|% d|%.3d|%.0d]", 42, 42, -42, 0, 7, 5, 0',
    '[   42|42   |-0042|+0| 7|005|]',
  ],
  ['"%#x %#X %#o %#06x %c%%", 255, 255, 8, 10, 65', '0xff 0XFF 010 0x000a A%'],
  ['"[%*d|%*d|%.*f]", 4, 1, -3, 2, 1, 0.25', '[   1|2  |0.2]'],
  [
    '"%.0f %.0f %.2f %.20f %f", 0.5, 1.5, 2.675, 0.1f, -0.0',
    '0 2 2.67 0.10000000149011611938 -0.000000',
  ],
  ['"%.1f", 1e23', '99999999999999991611392.0'],
  ['"%e %.0E %.2e %e", 0.0, 25.0, 9.999, 5e-324', '0.000000e+00 2E+01 1.00e+01 4.940656e-324'],
  [
    '"%g %g %g %g %#g %.3g", 1e5, 1e6, 1e-4, 1e-5, 1.5, 999.5',
    '100000 1e+06 0.0001 1e-05 1.50000 1e+03',
  ],
  [
    '"%a %.1a %A %a", 1.0, 1.97, 0.1f, 5e-324',
    '0x1p+0 0x2.0p+0 0X1.99999AP-4 0x0.0000000000001p-1022',
  ],
  ['"[%05f|%-5F|%f]", INFINITY, -INFINITY, NAN', '[  inf|-INF |nan]'],
  ['"[%s|%5.2s|%s|%p]", "größe", "abc", t ? "yes" : "no", (void*)0', '[größe|   ab|no|(nil)]'],
  ['t ? "%d" : "<%d>", 3', '<3>'],
])('printf(%s)', (args, wanted) => {
  expect(run(kernelOf(`printf(${args});`), { block: 1 }).printed).toBe(wanted);
});

test('printf’s %s reads a thread’s own characters', () => {
  const body = "char word[3] = {'a', (char)('b' + t), 0}; printf(\"%s \", word);";
  expect(run(kernelOf(body), { block: 2 }).printed).toBe('ab ac ');
});

describe('the tensor cores', () => {
  const HEAD = '#include <mma.h>\n#include <cuda_bf16.h>\nusing namespace nvcuda::wmma;';

  /** Small whole numbers, so that every type's product is exact. Each lane checks some of it. */
  const product = (m, n, k, stored, factor, sum, a, b, c) => `
    constexpr int LD = 48;
    __shared__ __align__(32) ${stored} A[32 * LD], B[32 * LD];
    ${sum}* C = (${sum}*)out;
    auto at = [](bool isByColumn, int row, int column) { return isByColumn ? column * LD + row : row * LD + column; };
    for (int i = t; i < 32 * LD; i += 32) { A[i] = i % 7; B[i] = i % 5; C[i] = i % 3; }
    __syncwarp();
    fragment<matrix_a, ${m}, ${n}, ${k}, ${factor}, ${a}_major> a;
    fragment<matrix_b, ${m}, ${n}, ${k}, ${factor}, ${b}_major> b;
    fragment<accumulator, ${m}, ${n}, ${k}, ${sum}> c, d;
    load_matrix_sync(a, A, LD);
    load_matrix_sync(b, B, LD);
    load_matrix_sync(c, C, LD, mem_${c}_major);
    mma_sync(d, a, b, c);
    for (int i = 0; i < d.num_elements; i++) d.x[i] = d.x[i] + d.x[i];
    store_matrix_sync(C, d, LD, mem_${c}_major);
    __syncwarp();
    for (int i = t; i < ${m * n}; i += 32) {
      int row = i / ${n}, column = i % ${n}, place = at(${c === 'col'}, row, column), wanted = place % 3;
      for (int j = 0; j < ${k}; j++) wanted += at(${a === 'col'}, row, j) % 7 * (at(${b === 'col'}, j, column) % 5);
      assert((float)C[place] == 2 * wanted);
    }`;

  test.each([
    [16, 16, 16, 'half', 'half', 'float', 'row', 'col', 'row'],
    [16, 16, 16, 'half', 'half', 'half', 'col', 'row', 'col'],
    [32, 8, 16, '__nv_bfloat16', '__nv_bfloat16', 'float', 'row', 'row', 'col'],
    [8, 32, 16, 'signed char', 'signed char', 'int', 'col', 'col', 'row'],
    [16, 16, 8, 'float', 'precision::tf32', 'float', 'row', 'row', 'row'],
    [8, 8, 4, 'double', 'double', 'double', 'row', 'col', 'row'],
  ])('%i×%i×%i of %s', (...shape) => {
    const { faults, totals } = run(kernelOf(product(...shape), HEAD));
    expect(faults).toEqual([]);
    expect(totals.tensorFlops).toBe(2 * shape[0] * shape[1] * shape[2]);
  });

  const A = 'fragment<matrix_a, 16, 16, 16, half, row_major> a;';
  const USE = 'if (a.x[0] + a.x[7] == half(9)) out[t] = 1;';

  test('a tile costs its own sectors', () => {
    const { totals } = run(
      kernelOf(
        `${A} fragment<accumulator, 16, 16, 16, float> c; fill_fragment(c, 1);
        load_matrix_sync(a, (half*)out, 64); ${USE}
        store_matrix_sync((float*)out + 2048, c, 64, mem_row_major);`,
        HEAD,
      ),
    );
    expect([totals.loadSectors, totals.storeSectors]).toEqual([512 / 32, 1024 / 32]);
  });

  test('eight halves of padding clear a tile’s bank conflicts', () => {
    const conflicts = (ldm) =>
      run(kernelOf(`${A} __shared__ half s[16 * ${ldm}]; load_matrix_sync(a, s, ${ldm});`, HEAD))
        .totals.bankConflicts;
    // Four phases, each of eight rows that begin in one bank.
    expect([conflicts(64), conflicts(72)]).toEqual([4 * 7, 0]);
  });

  test.each([
    ['load_matrix_sync(a, (half*)out + 8, 16);', '16 bytes past a multiple of 32'],
    ['load_matrix_sync(a, (half*)out, 20);', 'a multiple of 8 elements'],
    ['load_matrix_sync(a, (half*)out + 16 * t, 16);', 'not its whole warp’s'],
    ['load_matrix_sync(a, (half*)out + 8000, 16);', 'out'],
    [
      'if (t < 16) load_matrix_sync(a, (half*)out, 16);',
      'load_matrix_sync with the mask 0xffffffff',
    ],
    ['if (t == 31) return; load_matrix_sync(a, (half*)out, 16);', 'All 32 lanes'],
  ])('%s is a fault', (call, words) => {
    expect(run(kernelOf(`${A} ${call} ${USE}`, HEAD)).faults[0]).toContain(words);
  });

  test.each([
    ['fragment<matrix_a, 16, 16, 32, half, row_major> a;', '16×16×16'],
    ['fragment<matrix_a, 16, 16, 16, float, row_major> a;', 'precision::tf32'],
    [`${A} load_matrix_sync(a, (float*)out, 16);`, 'load_matrix_sync'],
  ])('%s is refused', (body, words) => {
    expect(kernelOf(body, HEAD).check()[0].message).toContain(words);
  });
});
