// The book's CUDA listings, each on its own launch, against plain loops.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { readLaunch } from '../../../src/launch/format.ts';
import { resultsOf } from '../../../src/launch/results.ts';
import { step } from '../../../src/launch/step.ts';
import { analyse } from '../../../src/playground/analyse.ts';
import { EXAMPLES } from '../../../src/playground/examples.ts';
import { checkOnGpu } from '../../../src/playground/on-gpu.ts';
import { sumOver } from '../../../src/exercises/definition.ts';
import { find } from '../../places.ts';
import { expectClose, testRun } from '../helpers.ts';

const times = (count, change, start) => Array.from({ length: count }).reduce(change, start);
const transposed = ({ a }) => ({ result: a.map((_, i) => a[(i % 64) * 64 + (i >> 6)]) });
const product = ({ a, b }) => ({
  c: a.map((_, i) => sumOver(32, (p) => a[(i & ~31) + p] * b[32 * p + (i % 32)])),
});

function hit(i) {
  let bits = Math.imul(i ^ (i >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  bits = (bits ^ (bits >>> 16)) | 0x10001;
  return Number(((bits << 16) >> 16) ** 2 + (bits >> 16) ** 2 < 2 ** 30);
}

const relaxed = ({ cells }) => ({
  result: cells.map(
    (own, i) =>
      0.2 *
      (own +
        (i % 64 > 0 ? cells[i - 1] : 0) +
        (i % 64 < 63 ? cells[i + 1] : 0) +
        (cells[i - 64] ?? 0) +
        (cells[i + 64] ?? 0)),
  ),
});

const REFERENCES = {
  'stencil/naive': relaxed,
  'stencil/tiled': relaxed,
  'models/warp': ({ values }) => ({
    result: values.map((_, i) => sumOver(1 + (i % 32), (k) => values[i - k])),
  }),
  'histogram/private': ({ keys, result }) => ({
    result: result.map((_, bin) => keys.filter((key) => key >>> 24 === bin).length),
  }),
  'attention/fused': ({ queries, keys, values }) => ({
    result: values.map((_, i) => {
      const weight = (key) =>
        Math.exp(sumOver(64, (k) => queries[(i & ~63) + k] * keys[64 * key + k]));
      return sumOver(32, (key) => weight(key) * values[64 * key + (i % 64)]) / sumOver(32, weight);
    }),
  }),
  'taylor/naive': ({ x, c }) => ({ y: x.map((at) => sumOver(8, (k) => c[k] * at ** (7 - k))) }),
  'transpose/naive': transposed,
  'transpose/tiled': transposed,
  'dense/naive': product,
  'dense/shared-tile': product,
  'gather/from-array': ({ values, indices }) => ({ result: indices.map((i) => values[i]) }),
  'latency/chase': ({ next, places }) => ({
    places: places.map((start) => times(5, (at) => next[at], start)),
  }),
  'models/add': ({ a, b }) => ({ c: a.map((value, i) => value + b[i]) }),
  'models/multiply-adds': ({ values }) => ({ values: values.map((v) => 2 + (v - 2) / 2 ** 20) }),
  'models/count-hits': () => ({ hits: [sumOver(1024, hit)] }),
  'models/spmv': ({ rowStart, column, values, x, y }) => ({
    y: y.map((_, row) =>
      sumOver(
        rowStart[row + 1] - rowStart[row],
        (k) => values[rowStart[row] + k] * x[column[rowStart[row] + k]],
      ),
    ),
  }),
  'models/direct': ({ bodies, potential }) => ({
    potential: potential.map((_, i) =>
      sumOver(256, (j) =>
        i === j
          ? 0
          : bodies[4 * j + 3] /
            Math.hypot(...[0, 1, 2].map((k) => bodies[4 * i + k] - bodies[4 * j + k])),
      ),
    ),
  }),
  'models/subtract'({ tiles, store }) {
    for (const [corner, cornerStride, left, right, stride, rows, cols, depth] of [
      tiles.slice(0, 8),
      tiles.slice(8),
    ])
      for (let x = 0; x < rows; x++)
        for (let y = 0; y < cols; y++)
          store[corner + y * cornerStride + x] -= sumOver(
            depth,
            (p) => store[left + p * stride + x] * store[right + p * stride + y],
          );
    return { store };
  },
};

const wordsOf = ({ bytes, contents }) => new Uint32Array(contents?.().buffer ?? bytes / 4);
const numbersIn = (results) =>
  Object.fromEntries(results.map(({ name, numbers }) => [name, [...numbers]]));

test.each(find('src/**/*.cu.launch.json'))(
  '%s is right in the simulator and on WebGPU',
  async (path) => {
    const kernel = cudaKernel(readFileSync(path.replace('.launch.json', ''), 'utf8'));
    const launch = readLaunch(readFileSync(path, 'utf8'));
    const bound = kernel.bindTo(launch);
    const before = resultsOf(
      bound,
      new Map([...bound.launch.buffers].map(([name, buffer]) => [name, wordsOf(buffer)])),
    );
    const after = step(kernel, bound, { width: 32 });
    expect(after.faults).toEqual([]);
    // A new chapter checks its own listings' results.
    const reference = REFERENCES[/([^/]+\/[^/]+)\.cu/.exec(path)[1]];
    for (const [name, wanted] of Object.entries(reference?.(numbersIn(before)) ?? {}))
      expectClose(numbersIn(after.results)[name], wanted, 1e-5 * Math.max(...wanted.map(Math.abs)));
    const onGpu = checkOnGpu(await testRun().gpu(), kernel, launch, { width: 32 });
    if (path.includes('models/spmv.cu')) await expect(onGpu).rejects.toThrow(/no double/);
    else expect((await onGpu).disagreement).toBeUndefined();
  },
);

test('each reference has its listing', () => {
  for (const name of Object.keys(REFERENCES))
    expect(find(`src/**/${name}.cu.launch.json`), name).toHaveLength(1);
});

test.each([...EXAMPLES.cuda])('the example %s gives what its WGSL does', (id, version) => {
  const cuda = analyse(version, { width: 32 }, cudaKernel);
  const wgsl = analyse(EXAMPLES.wgsl.get(id), { width: 32 });
  expect([cuda.faults, cuda.problem]).toEqual([[], undefined]);
  const outputs = ({ run }) => numbersIn(run.results.filter(({ isOutput }) => isOutput));
  expect(outputs(cuda)).toEqual(outputs(wgsl));
});
