// The stepper against real WebGPU, bit for bit.
import { expect, test } from 'vitest';
import { candidatesFor } from '../../src/numerics/dense/gpu-tuner.ts';
import { specialise } from '../../src/runtime/gpu/pipelines.ts';
import { parse } from '../../src/wgsl/parse.ts';
import { runKernel } from '../../src/wgsl/run.ts';
import { sampleOf } from '../matrix.ts';
import { expectAgreement, testRun } from './helpers.ts';
import { randomKernel } from './random-kernel.ts';

test.each(sampleOf([0, 1, 2, 3, 4], 5))('on fifty random programs, batch %i', async (batch) => {
  const gpu = await testRun().gpu();
  for (let seed = 50 * batch; seed < 50 * (batch + 1); seed++) {
    await expectAgreement(gpu, randomKernel(seed), 4 << (seed % 5));
  }
});

test('on the chapters’ own kernels, but for those that race on purpose', async () => {
  const gpu = await testRun().gpu();
  const reviews = import.meta.glob('/src/**/tests/review.ts', { eager: true, import: 'default' });
  const launches = Object.values(reviews)
    .flatMap(({ launches = [] }) => launches)
    // Their results depend on the adapter's width.
    .filter(({ source }) => !source.includes('subgroup_size'))
    .filter(
      ({ source, launch }) => runKernel(parse(source), launch, { width: 32 }).races.length === 0,
    );
  expect(launches.length).toBeGreaterThan(5);
  for (const each of launches) await expectAgreement(gpu, each);
});

test('on the tuned matrix products, in which it finds no race', async () => {
  const gpu = await testRun().gpu();
  const matrix = Float32Array.from({ length: 64 }, (_, i) => (i * 7) % 11);
  const launch = {
    buffers: [Uint32Array.of(8, 8, 8, 0), matrix, matrix, new Float32Array(64)],
    workgroups: [1, 1, 1],
  };
  for (const { source, constants } of candidatesFor(
    { m: 16, n: 64, k: 64 },
    { mostThreads: 128, software: false },
  )) {
    await expectAgreement(gpu, { source: specialise(source, constants), launch });
  }
});

test('on layouts, pointers, conversions and the edges of division', async () => {
  const source = `
    struct Inner { a: f32, b: vec3f, c: i32 }
    struct Outer { first: u32, items: array<Inner, 2>, rest: array<vec2i> }
    alias Index = u32;
    const SIZE = 2 * 2;
    @group(0) @binding(0) var<storage, read_write> data: Outer;
    var<private> calls: i32 = 5;
    fn bump(place: ptr<function, vec2i>) { (*place).y += calls; calls++; }
    @compute @workgroup_size(SIZE / 2, 1)
    fn main(@builtin(local_invocation_index) i: Index) {
      /* A /* nested */ comment. */
      let lowest = i32(0x80000000u + data.first);
      let zero = i32(data.first);
      var pair = vec2i(lowest / (zero - 1), lowest % (zero - 1) + 7 / zero + 7 % zero);
      bump(&pair);
      bump(&pair);
      data.rest[i] = pair + vec2(i32(arrayLength(&data.rest)));
      let item = &data.items[i];
      (*item).b = round(vec3(0.5, 1.5, -2.5) + f32(i)) * mat3x3f(1, 2, 3, 4, 5, 6, 7, 8, 9);
      item.a = ldexp(bitcast<f32>(0x40490fdbu + i), zero - 3);
      item.c = i32(f32(zero) - 7.9) + i32(u32(f32(zero) - 3.0));
      item.c += i32(round(distance(vec2f(f32(zero), 1), vec2f(3, 5))));
    }`;
  await expectAgreement(await testRun().gpu(), {
    source,
    launch: { buffers: [new Uint32Array(28)], workgroups: [1, 1, 1] },
  });
});
