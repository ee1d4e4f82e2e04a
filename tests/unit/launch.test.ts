// A launch's buffers at their true widths.
import { expect, test } from 'vitest';
import { cudaKernel } from '../../src/cuda/kernel.ts';
import { differences } from '../../src/launch/compare.ts';
import { bufferOf } from '../../src/launch/contents.ts';
import { ELEMENT_TYPES, readLaunch } from '../../src/launch/format.ts';
import { numbersOf } from '../../src/launch/layout.ts';
import { analyse } from '../../src/playground/analyse.ts';
import { busiestPhase, contentsAfter, lengthOf, touchesOf } from '../../src/playground/memory.ts';

const made = (written) => bufferOf('x', written, new Map());
const entriesOf = (buffer) => [...numbersOf(buffer, buffer.contents())];
const launchOf = (buffers, threads) =>
  `{ "format": 1, "buffers": ${buffers}, "passes": [{ "grid": [1], "block": [${threads}] }] }`;
const runOf = (kernel, buffers, threads = 1) =>
  analyse({ kernel, launch: launchOf(buffers, threads) }, { width: 32 }, cudaKernel).run;

test.each(ELEMENT_TYPES)('three %s take their own bytes, and read back', (type) => {
  const buffer = made({ type, data: [1, 2, 100] });
  expect(buffer.bytes).toBe((3 * Number(type.replace(/\D+/, ''))) / 8);
  expect(entriesOf(buffer).map(Number)).toEqual([1, 2, 100]);
});

test('mixed fields are padded as in C', () => {
  const buffer = made({ type: 'u8', types: ['u8', 'f64', 'i16'], data: [1, 2.5, -3, 4] });
  expect(buffer).toMatchObject({ offsets: [0, 8, 16], stride: 24, bytes: 25 });
  expect(entriesOf(buffer)).toEqual([1, 2.5, -3, 4]);
});

test.each([
  ['i8', 128],
  ['u16', -1],
  ['i64', 0.5],
  ['u64', '18446744073709551616'],
  ['f16', 70000],
])('an %s cannot be %s', (type, value) => {
  expect(() => made({ type, data: [value] })).toThrow(`holds ${value}, which is no ${type}`);
});

test('a random fill is what release 35f3fe9 gave', () => {
  const random = (type) => entriesOf(made({ type, length: 3, fill: 'random' }));
  expect(['f32', 'f16', 'i32'].map(random)).toEqual([
    [0.3010992407798767, 0.16046905517578125, 0.6019821763038635],
    [0.30078125, 0.16015625, 0.6015625],
    [77, 41, 154],
  ]);
});

test('a 64-bit integer keeps every digit, from the launch to the comparison', () => {
  const { results } = runOf(
    '__global__ void k(unsigned long long* x) { x[threadIdx.x] -= 1; }',
    `{ "x": { "type": "u64", "data": [18446744073709551615.0, "9007199254740994"],
       "expected": [18446744073709551614, 9007199254740992] } }`,
    2,
  );
  expect([...results[0].numbers]).toEqual([2n ** 64n - 2n, 2n ** 53n + 1n]);
  expect(results[0].wrong).toEqual([1]);
});

test('a double is held to a double’s digits, unless the launch wrote it as an f32', () => {
  expect(differences(['f64'], [1 + 1e-13, 1 + 1e-7], [1, 1])).toEqual([1]);
  const wrongAs = (type) =>
    runOf(
      '__global__ void k(double* x) { *x = 1.0 / 3; }',
      `{ "x": { "type": "${type}", "length": 1, "expected": [0.33333] } }`,
    ).results[0].wrong;
  expect([wrongAs('f32'), wrongAs('f64')]).toEqual([[], [0]]);
});

test('memory is drawn field by field, and banks phase by phase', () => {
  const { logs, steps } = runOf(
    `struct P { char tag; double x; };
     __global__ void k(P* p) {
       __shared__ double s[64];
       s[2 * threadIdx.x] = 0.1;
       if (threadIdx.x == 1) p[1].x = s[2];
     }`,
    '{ "p": { "type": "i32", "types": ["i32", "f32"], "data": [7, 1, -8, 2] } }',
    32,
  );
  const log = logs.find(({ variable }) => variable === 'p');
  expect(lengthOf(log)).toBe(4);
  expect([0, 1, 2, 3].map(contentsAfter(log, Infinity))).toEqual([7, 1, -8, 0.1]);
  expect(touchesOf(log, steps.at(-1))).toMatchObject({ written: [3], fetched: [0, 1, 2, 3] });
  // Half a warp stores two words in every four of 64, so each of those banks is wanted twice.
  const { lanes, queues } = busiestPhase(steps.flatMap(({ requests }) => requests)[0]);
  expect([lanes, queues.slice(0, 4)]).toEqual([16, [2, 2, 0, 0]]);
});

test.each([
  ['if (threadIdx.x < 5) __syncthreads();', 5],
  ['if (threadIdx.x < 7) x[threadIdx.x] = 1;', 7],
])('the step at which “%s” ends the run has its %i lanes', (body, count) => {
  const source = `__global__ void k(int* x) {\n${body}\n}`;
  const { steps, isHalted } = runOf(source, '{ "x": { "type": "i32", "length": 1 } }', 64);
  expect([isHalted, steps.at(-1).active.filter(Boolean).length]).toEqual([true, count]);
});

test('digits in a name or a fraction are left alone', () => {
  const text = launchOf(
    '{ "12345678901234567890": { "type": "f64", "data": [0.12345678901234567890] } }',
    1,
  );
  expect(readLaunch(text)).toEqual(JSON.parse(text));
});
