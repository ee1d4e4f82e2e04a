// No launch that the reader did not write is the cause of a fault that is blamed on their code.
import { describe, expect, test } from 'vitest';
import { cudaKernel } from '../../src/cuda/kernel.ts';
import { countOf, numberOf, sizesOf } from '../../src/launch/formula.ts';
import { analyse } from '../../src/playground/analyse.ts';
import { edited } from '../../src/playground/edits.ts';
import { EXAMPLES } from '../../src/playground/examples.ts';
import { withoutOutdated } from '../../src/playground/form.ts';
import { areAlike, workloadOf } from '../../src/playground/workload.ts';

const INDEX = 'int i = blockIdx.x * blockDim.x + threadIdx.x;';
const kernelOf = (params, body) => `__global__ void k(${params}) {\n${INDEX}\n${body}\n}`;
const analysed = (version) => analyse({ launch: '', ...version }, { width: 32 }, cudaKernel);
const guessed = (params, body) => analysed({ kernel: kernelOf(params, body) });
const kindsOf = ({ faults }) => faults.map(({ kind }) => kind);
const VECTORS = 'const float* x, float* y, int n';

describe('a guessed launch', () => {
  test.each([
    ['a guarded copy', 1000, VECTORS, 'if (i < n) y[i] = x[i];'],
    ['no size', 1024, 'const float* x, float* y', 'y[i] = x[i];'],
    ['a stated multiple', 1024, VECTORS, 'y[i] = x[i]; // n is a multiple of the block.'],
    ['triples', 1000, VECTORS, 'if (i < n) y[i] = x[3 * i] + x[3 * i + 2];'],
    ['a scatter', 1000, 'const int* to, float* y, int n', 'if (i < n) y[to[i]] = i;'],
    ['row sums', 120, VECTORS, 'if (i < n) for (int j = 0; j < n; j++) y[i] += x[i * n + j];'],
  ])('suits %s, at n = %i', (_, n, params, body) => {
    const { faults, problem, launch } = guessed(params, body);
    expect([faults, problem, launch.sizes]).toEqual([[], undefined, { n }]);
  });

  test.each([
    [[1], [256], 'y[threadIdx.x] += 1;'],
    [[1], [1], 'for (int j = 0; j < n; j++) y[j] += 1;'],
    [['n / 64'], [64], 'int j = blockIdx.x * 64 + threadIdx.x; if (j < n) y[j] += 1;'],
  ])('has a grid of %j and a block of %j for %s', (grid, block, body) => {
    const { faults, launch } = analysed({ kernel: `__global__ void k(${VECTORS}) { ${body} }` });
    expect([faults, launch.passes]).toMatchObject([[], [{ grid, block }]]);
  });

  test('says which buffer it had to lengthen', () => {
    const { launch, run } = guessed(VECTORS, 'if (i < n) y[i] = x[i + 1] - x[i];');
    expect(launch.buffers.x.length).toBe('n + 1');
    expect(run.notes.join()).toContain('“x” has n + 1 entries');
  });

  test.each([
    ['no guard', 'bounds', VECTORS, 'y[i] = x[i];'],
    ['a guard that is one out', 'bounds', VECTORS, 'if (i <= n) y[i] = x[i];'],
    ['an index of −1', 'bounds', VECTORS, 'if (i < n) y[i] = x[i - 1];'],
    ['a sum with no atomic', 'race', VECTORS, 'if (i < n) *y += x[i];'],
    ['a histogram with none', 'race', 'const int* x, int* y, int n', 'if (i < n) y[x[i]]++;'],
    [
      'no barrier',
      'race',
      'float* y',
      '__shared__ float s[64]; s[threadIdx.x] = i; y[i] = s[threadIdx.x ^ 1];',
    ],
  ])('still shows %s', (_, kind, params, body) => {
    expect(guessed(params, body).faults).toContainEqual(expect.objectContaining({ kind, line: 3 }));
  });

  test.each([
    ['float** rows, int n', 'if (i < n) rows[i][0] = 1;'],
    ['const float* middle, float* y', 'y[i] = middle[i - 4];'],
    [VECTORS, 'assert(n == 77);'],
  ])('blames no line where none suits (%s) %s', (params, body) => {
    const { faults, problem } = guessed(params, body);
    expect([faults, problem]).toEqual([[], expect.stringMatching(/guess and needs setting/)]);
  });

  test('shows a missing guard in WGSL too', () => {
    const { kernel } = EXAMPLES.wgsl.get('add');
    const kindsIn = (source) => kindsOf(analyse({ kernel: source, launch: '' }, { width: 32 }));
    expect([kindsIn(kernel), kindsIn(kernel.replace('i < ', 'i <= '))]).toEqual([[], ['bounds']]);
  });
});

describe('a launch that was written for another kernel', () => {
  const stencil = EXAMPLES.cuda.get('stencil-tiled');
  const add = EXAMPLES.cuda.get('add');

  test.each([
    ['const float* a, const float* b, float* c, int n', 'if (i < n) c[i] = a[i] + b[i];'],
    ['const float* a, float* b, int n', 'if (i < n) b[i] += a[i];'],
  ])('makes way for (%s)', (params, body) => {
    const analysis = analysed(edited(stencil, { kernel: kernelOf(params, body) }));
    expect(analysis).toMatchObject({ faults: [], isGuess: true });
  });

  test('stays when a parameter is added, or a bug is made', () => {
    const longer = add.kernel.replace('int n', 'int n, float* more');
    const unguarded = longer.replace('i < n', 'true');
    const both = [longer, unguarded].map((kernel) => analysed(edited(add, { kernel })));
    expect(both.map(({ launch }) => launch.sizes.n)).toEqual([200, 200]);
    expect(both.map(kindsOf)).toEqual([[], ['bounds']]);
  });

  test('is the reader’s own once they have edited it', () => {
    const kernel = kernelOf('const float* a, float* b, int n', 'if (i < n) b[i] += a[i];');
    const own = edited(edited(stencil, { kernel }), { launch: stencil.launch });
    expect(kindsOf(analysed(own))).toContain('race');
  });
});

describe('an output that is not written', () => {
  const add = EXAMPLES.cuda.get('add');
  const notesOf = (change) => analysed({ ...add, ...change }).run.notes;

  test('is mentioned, whole or at its end', () => {
    expect(guessed(VECTORS, '').run.notes).toEqual(['No thread wrote to “y”.']);
    expect(notesOf({ launch: add.launch.replace('"n / 64"', '2') })).toEqual([
      expect.stringContaining('No thread wrote sum[128] to sum[199]'),
    ]);
  });

  test.each([...EXAMPLES.cuda])('is not found in the example %s', (_, example) => {
    expect(analysed(example).run.notes.join()).not.toContain('No thread wrote');
  });

  test('is not one that zeros were written to', () => {
    expect(notesOf({ kernel: add.kernel.replace('a[i] + b[i]', '0') })).toEqual([]);
  });
});

describe('a formula', () => {
  const sizes = (n) => new Map(Object.entries({ n, B: 256 }));

  test.each([
    '(n + 255) / 256',
    '(255 + n) / 256',
    '(n + B - 1) / B',
    '(B + n - 1) / B',
    '(n + (B - 1)) / B',
    '(n + 2 * 128 - 1) / (2 * 128)',
    '(n - 1) / 256 + 1',
    '1 + (n - 1) / B',
    'n / 256',
    'ceil(n / 256.0)',
  ])('%s is the fewest blocks that cover n', (formula) => {
    const counts = [1, 256, 257, 1000, 1024, 1025].map((n) => countOf(formula, sizes(n), ''));
    expect(counts).toEqual([1, 1, 2, 4, 4, 5]);
  });

  test.each([
    ['(n - 1) / 256', 4],
    ['(n - 2) / 16', 64],
    ['(n + 2) / 16', 65],
    ['(n + 1) / 256', 5],
  ])('%s is no idiom of C’s, and still rounds up to %i', (formula, count) => {
    expect(countOf(formula, sizes(1024), '')).toBe(count);
  });

  test('keeps its fraction for a float, and rounds a size as C does', () => {
    expect(numberOf('(n + 1) / 2', sizes(4), '', 'real')).toBe(2.5);
    const written = { n: 1024, blocks: '(n + 255) / 256', middle: '(n + 1) / 2' };
    expect([...sizesOf({ sizes: written }).values()]).toEqual([1024, 4, 512.5]);
  });
});

describe('the form', () => {
  test('is given no argument that nobody typed', () => {
    const kernel = kernelOf('float* y, int count, float scale', 'if (i < count) y[i] = scale;');
    const { launch, editable } = analysed({ kernel });
    expect(launch.passes[0].args).toEqual({ count: 'n', scale: 1 });
    expect(editable.passes[0].args).toBeUndefined();
    const typed = { ...editable, passes: [{ ...editable.passes[0], args: { scale: 3 } }] };
    const again = analysed({ kernel, launch: JSON.stringify(typed) });
    expect(again.editable.passes[0].args).toEqual({ scale: 3 });
  });

  test('drops the hidden fields that an edit outdates, and keeps the rest', () => {
    const x = { type: 'f32', length: 'm', columns: 'n', expected: [1, 2] };
    const after = (sizes) => withoutOutdated({ sizes, buffers: { x } }).buffers.x;
    expect(after({ m: 3 })).toEqual({ type: 'f32', length: 'm' });
    expect(after({ m: 2, n: 1 })).toEqual(x);
  });
});

test('two times are compared only at one workload', () => {
  const kernel = cudaKernel(kernelOf('float* y, int turns', 'y[i] = turns;'));
  function workload(length, turns, block = 32) {
    const passes = [{ grid: [length / block], block: [block], args: { turns } }];
    return workloadOf(kernel.bindTo({ buffers: { y: { type: 'f32', length } }, passes }).launch);
  }
  const others = [workload(64, 1, 64), workload(3584, 1), workload(64, 56)];
  expect(others.map((other) => areAlike(workload(64, 1), other, true))).toEqual([
    true,
    false,
    false,
  ]);
});
