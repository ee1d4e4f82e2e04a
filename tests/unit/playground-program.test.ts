import { describe, expect, test } from 'vitest';
import { readLaunch } from '../../src/launch/format.ts';
import { readFragment, writeFragment } from '../../src/playground/link.ts';
import { PROGRAM_EXAMPLES } from '../../src/playground/program/examples.ts';
import { filesOf, isProgram, isProgramAfter } from '../../src/playground/program/files.ts';
import { foldsOf } from '../../src/playground/program/folds.ts';
import { bytesOf, heldFiles, inputOf, splitArguments } from '../../src/playground/program/input.ts';
import { analyseLaunch, traceLaunch } from '../../src/playground/program/launches.ts';
import { liveRun } from '../../src/playground/program/live-run.ts';
import { loneKernelOf } from '../../src/playground/program/lone-kernel.ts';
import { workWith } from '../../src/playground/program/opened-files.ts';
import { Transcript } from '../../src/playground/program/transcript.ts';
import { START } from '../../src/playground/work.ts';
import { randomStream } from '../../src/runtime/random.ts';

const KERNEL = '__global__ void k(int* x) { x[0] = 1; }\n';
const MAIN = 'int main() {\n  return 0; // é\n}\n';
const cuda = (kernel, more = {}) => ({ kernel, launch: '', language: 'cuda', ...more });
const opened = (files) =>
  Object.entries(files).map(([path, part]) => ({ path, contents: new Blob([part]) }));
const exampleInput = (id, more = {}) => {
  const { work } = PROGRAM_EXAMPLES.get(id);
  return inputOf({ ...work, ...more }, work.name);
};

describe('what counts as a program', () => {
  const launched = cuda(KERNEL + MAIN, { launch: '{}' });

  test('is CUDA with a main, unless it was stored with a launch', () => {
    expect(isProgram(cuda(MAIN))).toBe(true);
    expect(isProgram(cuda(`${KERNEL}// int main() {}`))).toBe(false);
    expect(isProgram({ kernel: '@compute fn main() {}', launch: '' })).toBe(false);
    expect(isProgram(launched)).toBe(false);
    expect(isProgram({ ...launched, isProgram: true })).toBe(true);
  });

  test.each([
    ['a main that is pasted over a launch', cuda(KERNEL, { launch: '{}' }), MAIN, true],
    ['a main that is half typed', cuda(MAIN), 'int main(int argc', true],
    ['a kernel that is pasted over a program', cuda(MAIN, { isProgram: true }), KERNEL, false],
    ['an edit of a main that has a launch', launched, `${launched.kernel} `, false],
  ])('after %s', (_, work, kernel, expected) => {
    expect(isProgram({ ...work, kernel, isProgram: isProgramAfter(work, kernel) })).toBe(expected);
  });
});

test('arguments are split as by a shell', () => {
  expect(splitArguments(` -n 5  "a b" c\\ d 'e"f' --x="1 \\"2\\"" ""`)).toEqual([
    '-n',
    '5',
    'a b',
    'c d',
    'e"f',
    '--x=1 "2"',
    '',
  ]);
  expect(() => splitArguments('"open')).toThrow(/quote is not closed/);
});

describe('opened files', () => {
  test.each([
    ['a byte order mark and CRLF', 'lab.cu', `\ufeff${MAIN.replaceAll('\n', '\r\n')}`],
    ['UTF-16', 'lab.cu', Buffer.from(`\ufeff${MAIN}`, 'utf16le')],
    ['Latin-1', 'lab.cu', Buffer.from(MAIN, 'latin1')],
    ['an added .txt', 'lab.cu.txt', MAIN],
  ])('give the clean source despite %s', async (_, name, saved) => {
    const work = await workWith(cuda(KERNEL), opened({ [name]: saved }));
    expect(filesOf(work)).toEqual([{ name: 'lab.cu', text: MAIN }]);
  });

  test('keep the very bytes of data, also through a link', async () => {
    const data = { 'a.csv': Buffer.from('\ufeff1;2\r\n'), 'b.bin': Buffer.from([0, 255, 128]) };
    const work = await workWith(cuda(MAIN, { args: '7' }), opened(data));
    const linked = (await readFragment(await writeFragment(work, START))).work;
    const { files, args } = inputOf(linked, 'main.cu');
    expect(args).toEqual(['7']);
    for (const [name, bytes] of Object.entries(data))
      expect([...files.get(name)]).toEqual([...bytes]);
  });

  test('that are too large for a draft are held, and then asked for again', async () => {
    const work = await workWith(cuda(MAIN), opened({ 'big.bin': new Uint8Array(2 ** 21) }));
    expect(JSON.stringify(work).length).toBeLessThan(1000);
    expect(bytesOf(work.files[0]).length).toBe(2 ** 21);
    heldFiles.clear();
    expect(() => inputOf(work, 'main.cu')).toThrow(/“big.bin” was too large to keep/);
  });

  test('start a new program only with a main of another name', async () => {
    const work = cuda(MAIN, { files: [{ name: 'a.h', text: '' }] });
    const namesAfter = async (files) =>
      filesOf(await workWith(work, opened(files))).map(({ name }) => name);
    expect(await namesAfter({ 'main.cu': MAIN, 'k.cu': KERNEL })).toEqual([
      'main.cu',
      'a.h',
      'k.cu',
    ]);
    expect(await namesAfter({ 'b.h': '', 'lab.cu': MAIN })).toEqual(['lab.cu', 'b.h']);
  });

  test('are a lone kernel, or refused with the cause, where there is no program', async () => {
    const kernel = cuda('');
    expect(await workWith(kernel, opened({ 'k.cu': KERNEL }))).toEqual(cuda(KERNEL));
    await expect(workWith(kernel, opened({ 'k.cu': '' }))).rejects.toThrow(/“k.cu” is empty/);
    await expect(workWith(kernel, opened({ 'x.txt': '1' }))).rejects.toThrow(/has a main/);
    await expect(workWith(kernel, opened({ 'k.cu': 'PK\x03\x04' }))).rejects.toThrow(/“k.cu”.*zip/);
    await expect(workWith(kernel, opened({ 'lab.zip': 'PK\x03\x04' }))).rejects.toThrow(/Unpack/);
  });
});

test('no link is made that could not be opened', async () => {
  const next = randomStream(1);
  const noise = Buffer.from(Int32Array.from({ length: 200_000 }, next).buffer).toString('base64');
  for (const stdin of [noise, ' '.repeat(2 ** 21)])
    expect(await writeFragment(cuda(MAIN, { stdin }), START)).toBeUndefined();
});

test('an excerpt has the start and the end of the output, and counts the rest', () => {
  const transcript = new Transcript();
  const lines = Array.from({ length: 20_000 }, (_, i) => `line ${i}\n`);
  lines.forEach((line, i) => {
    transcript.write(i % 7 ? 'stdout' : 'stderr', line);
    if (i % 3000 === 0) transcript.excerpt();
  });
  const { start, omitted, end } = transcript.excerpt();
  const [first, last] = [start, end].map((parts) => parts.map(({ text }) => text).join(''));
  const all = lines.join('');
  expect(first + all.slice(first.length, first.length + omitted) + last).toBe(all);
  expect(Math.min(first.length, last.length)).toBeGreaterThan(10_000);
  expect(start.length + end.length).toBeLessThanOrEqual(1000);
});

test('a loop folds, and its failed launch stands apart', () => {
  const copy = { kind: 'copy', line: 1, from: 'host', to: 'device' };
  const launch = { kind: 'launch', line: 2, kernel: 'k' };
  const loop = new Array(1000).fill([launch, { ...copy, line: 3 }]).flat();
  expect(foldsOf([copy, ...loop, { ...launch, error: 'cudaErrorAssert' }])).toEqual([
    { start: 0, length: 1, turns: 1 },
    { start: 1, length: 2, turns: 1000 },
    { start: 2001, length: 1, turns: 1 },
  ]);
});

test.each([...PROGRAM_EXAMPLES.keys()])('the example %s passes its own test', (id) => {
  const run = liveRun(exampleInput(id, { args: '300' }), () => undefined);
  expect(run).toMatchObject({ exitStatus: 0, faults: [], notes: [] });
  expect(run.excerpt.start[0].text).toMatch(/Test PASSED\n$/);
});

describe('a program’s launch', () => {
  // 300 numbers i % 10, in blocks of 128.
  const SUMS = [568, 572, 210];
  const input = exampleInput('sum-program', { args: '300' });

  test('has its own results, and steps in its header', () => {
    const { run } = analyseLaunch({ input, number: 0 }, { follow: { group: 9, warp: 0 } });
    expect([...run.results[1].numbers.slice(0, 3)]).toEqual(SUMS);
    expect(run.follow).toEqual({ pass: 0, group: 2, warp: 0 });
    expect(run.steps.at(-1)).toMatchObject({ file: 'sum.cuh', line: 19 });
  });

  test('leads from an entry to its writer', () => {
    const trace = traceLaunch({ input, number: 0 }, { probe: { buffer: 'sums', address: 4 } });
    expect(trace.follow.group).toBe(1);
    expect(trace.steps[trace.writer.step - 1].line).toBe(19);
  });

  test('becomes a lone kernel with the data that it found', () => {
    const { buffers, passes } = readLaunch(loneKernelOf({ input, number: 1 }, {}).launch);
    expect(buffers.input.data.slice(0, 3)).toEqual(SUMS);
    expect(passes).toMatchObject([{ grid: [1, 1, 1], block: [128, 1, 1], args: { n: 3 } }]);
  });

  test('is not timed where it would do something else alone', () => {
    const source = `__global__ void k(int* a, int* b) { a[0] = 1; b[1] = b[0]; }
      int main() { int* x; cudaMalloc(&x, 8); cudaMemset(x, 0, 8); k<<<1, 1>>>(x, x); }`;
    const aliased = { input: inputOf(cuda(source), 'main.cu'), number: 0 };
    expect(() => loneKernelOf(aliased, {})).toThrow(/other results/);
  });
});
