// What a reader sees of their CUDA: faults, counts and notes, by their own lines and names.
import { expect, test } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { analyse } from '../../../src/playground/analyse.ts';

/** One block of 64 threads, on 64 entries that count up. The body starts on line 3. */
function outcome(body, { above = '', block = 64, below = '' } = {}) {
  const kernel = `${above} __global__ void k(const float* x, float* y) {\nint i = threadIdx.x;\n${body}\n}\n${below}`;
  const launch = JSON.stringify({
    format: 1,
    buffers: { x: { type: 'f32', length: 64, fill: 'index' }, y: { type: 'f32', length: 64 } },
    passes: [{ grid: [1], block: [block] }],
  });
  return analyse({ kernel, launch }, { width: 32 }, cudaKernel);
}
const yOf = ({ run, faults }) => {
  expect(faults).toEqual([]);
  return [...run.results.find(({ name }) => name === 'y').numbers];
};

test.each([
  [
    'a missing barrier',
    '__shared__ float s[64];\ns[i] = x[i];\ny[i] = s[63 - i];',
    'race',
    5,
    /“s”/,
  ],
  ['a missing guard', 'y[i] = 0;\ny[i] = x[i + 1];', 'bounds', 4, /Thread 63 of block 0.*64.*“x”/],
  [
    '+= on a shared counter',
    '__shared__ int count;\nif (i == 0) count = 0;\n__syncthreads();\ncount += 1;',
    'race',
    6,
    /“count”/,
  ],
  [
    'a barrier in a divergent branch',
    'if (i < 32) {\n__syncthreads();\n}',
    'barrier',
    4,
    /barrier|__syncthreads/,
  ],
  [
    'shared memory that was never written',
    '__shared__ float s[64];\ny[i] = s[i];',
    'unset',
    4,
    /“s”.*(written|wrote)/,
  ],
  ['a failed assert', 'assert(i < 60);', 'assertion', 3, /assert/],
  ['a missing semicolon', 'y[i] = 1\ny[i] = 2;', 'syntax', 3, /;/],
  ['a misspelt name', 'y[i] = threadidx.x;', 'type', 3, /“threadidx”/],
  ['a store through a pointer to const', 'x[i] = 1;', 'type', 3, /const/],
  ['a float as an index', 'y[x[i]] = 1;', 'type', 3, /index/],
  ['two indices on a pointer', 'y[0] = x[i][0];', 'type', 3, /row \* cols/],
  ['inline assembly', 'asm("exit;");', 'unsupported', 3, /asm|assembly/],
])('%s is reported at its line', (_, body, kind, line, message) => {
  expect(outcome(body).faults[0]).toMatchObject({
    kind,
    line,
    message: expect.stringMatching(message),
  });
});

test('the profile counts the reader’s accesses, and a float4 is one load', () => {
  const { lines } = outcome(
    'float4 v = ((const float4*)x)[i % 16];\n__shared__ float s[2048];\ns[32 * i] = i > 3 ? v.x * v.y : 0;\natomicAdd(&y[0], 1.0f);',
  ).run;
  const at = (line) => lines.find((each) => each.line === line);
  expect(at(3)).toMatchObject({ steps: 2, loads: 2, loadSectors: 16 });
  expect(at(5)).toMatchObject({ steps: 2, workgroupRequests: 2, bankConflicts: 62, flops: 60 });
  expect(at(6)).toMatchObject({ steps: 2, atomics: 64, loads: 0 });
});

test('printf prints, and half rounds', () => {
  const result = outcome(
    'double d = 2049;\ny[i] = __half2float(__float2half(d));\nif (i == 5) printf("%d: %.1f\\n", i, x[i]);',
  );
  expect([yOf(result)[0], result.run.printed]).toEqual([2048, '5: 5.0\n']);
});

test('a whole file runs its kernel, and offers its launch', () => {
  const { run, offered } = outcome('y[i] = 1;', {
    above: '#include <cstdio>\n#define N 96\n',
    below:
      'int main() { float *a, *b; cudaMalloc(&a, 4 * N); dim3 block(32); k<<<N / 32, block>>>(a, b); std::cout << "done"; }',
  });
  expect(run.notes.join()).toMatch(/host code is not run/);
  expect(offered.passes).toMatchObject([{ grid: [3], block: [32] }]);
});

test.each([
  ['int i = blockIdx.x * blockDim.x + threadIdx.x;', /global_invocation_id/],
  ['float sum = 0;', /var sum/],
  ['__syncthreads();', /workgroupBarrier/],
  ['let a = 1 > 2 ? 1 : 2;', /select\(/],
])('in WGSL, “%s” gets its WGSL form, and the offer to switch', (line, form) => {
  const kernel = `@compute @workgroup_size(1) fn main() {\n${line}\n}`;
  const [{ message, looksLikeCuda }] = analyse({ kernel, launch: '' }, { width: 32 }).faults;
  expect(message).toMatch(form);
  expect(looksLikeCuda).toBe(true);
});

test('in WGSL, a power written with ^ gets its form, since CUDA would not take it either', () => {
  const kernel = '@compute @workgroup_size(1) fn main() { let a = 1.5 ^ 2; }';
  const [{ message, looksLikeCuda }] = analyse({ kernel, launch: '' }, { width: 32 }).faults;
  expect(message).toMatch(/pow\(/);
  expect(looksLikeCuda).toBeFalsy();
});
