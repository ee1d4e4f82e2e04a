// cuRAND, Thrust, CUB and cuBLAS. tests/cuda/libraries/NAME.txt is what NAME.cu printed under g++ with the real library.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runProgram } from '../../../src/program/run.ts';

function run(source) {
  const files = new Map([['main.cu', Buffer.from(source)]]);
  const report = runProgram({ files, first: 'main.cu', args: [] });
  return { ...report, printed: report.output.map(({ text }) => text).join('') };
}

/** The body is on line 2 and after. */
const program = (header, body) => `#include <${header}>\nint main() { ${body} }`;

const BLAS = `cublasHandle_t h; cublasCreate(&h); float one = 1, zero = 0, local[16] = {}, *a, *c;
  cudaMalloc(&a, 64); cudaMalloc(&c, 64); cudaMemset(a, 0, 64);\n`;
const gemm = (n, a, lead, beta) =>
  `${BLAS} cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, ${n}, ${n}, ${n}, &one, ${a}, ${lead}, a, ${n}, &${beta}, c, ${n});`;

test.each(['curand', 'thrust'])('%s gives what the real library gives', (name) => {
  const { printed, faults } = run(readFileSync(`tests/cuda/libraries/${name}.cu`));
  expect(faults).toEqual([]);
  expect(printed).toBe(readFileSync(`tests/cuda/libraries/${name}.txt`, 'utf8'));
});

test('a sum is a tree of launches, under the name and at the line of its call', () => {
  const { printed, activities } = run(
    program(
      'thrust/reduce.h',
      `thrust::constant_iterator<float> x(1); printf("%.0f", thrust::reduce(x, x + 4000, 0x1p24f) - 0x1p24f);`,
    ),
  );
  // From left to right, every 1 would be lost.
  expect(Number(printed)).toBeGreaterThan(3980);
  expect(activities[0]).toMatchObject({ kind: 'launch', kernel: 'thrust::reduce', line: 2 });
});

test('cuBLAS takes halves, negative steps and factors on the device', () => {
  const { printed, faults } = run(
    program(
      'cublas_v2.h',
      `cublasHandle_t h; cublasCreate(&h); half* a; float* x; int* at;
      cudaMallocManaged(&a, 8); cudaMallocManaged(&x, 40); cudaMallocManaged(&at, 4);
      for (int i = 0; i < 4; i++) a[i] = i + 1.0f;
      x[8] = 2; x[9] = 0;
      cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
      cublasGemmEx(h, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, x + 8, a, CUDA_R_16F, 2, a, CUDA_R_16F, 2, x + 9,
        x, CUDA_R_32F, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
      cublasScopy(h, 4, x, -1, x + 4, 1);
      cublasIsamax(h, 8, x, 1, at);
      cudaDeviceSynchronize();
      printf("%g %g %g %g %d", x[4], x[5], x[6], x[7], *at);`,
    ),
  );
  expect(faults).toEqual([]);
  expect(printed).toBe('44 30 20 14 4');
});

test.each([
  ['cublas_v2.h', gemm(4, 'local', 4, 'zero'), 4, /first operand, cublasSgemm .* host’s memory/],
  ['cublas_v2.h', gemm(5, 'a', 5, 'zero'), 4, /5 × 5, which needs 100 bytes/],
  ['cublas_v2.h', gemm(4, 'a', 3, 'zero'), 4, /lda is 3, and that matrix has 4 rows/],
  ['cublas_v2.h', gemm(4, 'a', 4, 'one'), 4, /reads its result .* nothing has written/],
  ['cublas_v2.h', `${BLAS} cublasSscal(0, 4, &one, a, 1);`, 4, /call cublasCreate first/],
  ['cublas_v2.h', `${BLAS} cublasSscal(h, 4, &one, local, 1);`, 4, /cublasSscal .* host’s memory/],
  ['cublas_v2.h', `${BLAS} cublasSscal(h, 17, &one, a, 1);`, 4, /cublasSscal .* runs outside/],
  ['cublas_v2.h', `${BLAS} cublasScopy(h, 4, c, 1, a, 1);`, 4, /cublasScopy reads memory that/],
  [
    'cub/cub.cuh',
    'int* x; cudaMalloc(&x, 8); size_t bytes = 0; cub::DeviceReduce::Sum(x, bytes, x, x, 1);',
    2,
    /0 bytes of storage/,
  ],
  ['stdio.h', '\n#pragma acc parallel loop deviceptr(a)\n', 3, /not support OpenACC/],
  ['thrust/set_operations.h', 'thrust::set_union();', 2, /not support “thrust::set_union”/],
])('a mistake is named at its call: %#', (header, body, line, message) => {
  const [fault] = run(program(header, body)).faults;
  expect(fault.message).toMatch(message);
  expect(fault.line).toBe(line);
});
