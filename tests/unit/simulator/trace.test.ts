// Watching a run must not change it, and the docs must show what the simulator does.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { afterPasses } from '../../../src/simulator/compile.ts';
import { execute } from '../../../src/simulator/execute.ts';
import { print } from '../../../src/simulator/ir/print.ts';
import { run } from './run.ts';

test('the quick way through an access counts as the runtime’s does', () => {
  const body = `__shared__ int s[256]; for (int i = t; i < 256; i += 64) s[i] = i; __syncthreads(); int sum = 0;
    for (int stride = 0; stride < x[5]; stride++) sum += s[t * stride];
    y[t] = sum;`;
  const quick = run(body, { block: 64 });
  const watched = run(body, { block: 64, watch: { onRequest: () => undefined } });
  expect(quick.lines).toEqual(watched.lines);
  expect(quick.y).toEqual(watched.y);
  // Strides 0, 1 and 3 are free of conflicts. 2 takes two turns and 4 takes four, in each of two warps.
  expect(quick.lines.find(({ line }) => line === 3)).toMatchObject({
    workgroupRequests: 10,
    bankConflicts: 8,
  });
});

test('the depth is the longest chain of steps through a block’s barriers', () => {
  const slow = (warp) => `if (t / 32 == ${warp}) for (int i = 0; i < 10; i++) y[t]++;`;
  const depth = (body) => run(body, { block: 64 }).depth;
  // The first line has two steps. A slow warp takes the test, the start, 11 tests, 10 bodies and 10 increments.
  expect(depth(slow(0))).toBe(2 + 33);
  expect(depth(slow(0) + slow(1))).toBe(2 + 33 + 1);
  expect(depth(`${slow(0)} __syncthreads(); ${slow(1)}`)).toBe(2 + 33 + 1 + 33);
});

test('a step shows an unset variable as such, and none for a lane that never came to it', () => {
  const { steps } = run('if (t < 2) { int v;\nif (t) v = 5;\nif (t) y[t] = v; }', {
    watch: { follow: { group: 0, warp: 0 } },
  });
  const { lanes } = steps.at(-1).variables.find(({ name }) => name === 'v');
  expect(lanes.slice(0, 3)).toEqual(['?', '5', null]);
});

test('docs/simulator.md shows its kernel’s IR and counts', () => {
  const page = readFileSync('docs/simulator.md', 'utf8');
  const [source, lowered, marked] = [...page.matchAll(/```\w+\n(.*?)\n```/gs)].map(
    ([, text]) => text,
  );
  const buffers = { x: { type: 'f64', length: 32 } };
  const { launch } = cudaKernel(source).bindTo({
    format: 1,
    buffers,
    passes: [{ grid: [1], block: [32] }],
  });
  const [{ kernel }] = launch.passes;
  expect(lowered).toBe(print(kernel.entry));
  expect(print(afterPasses(kernel).functions[0])).toContain(marked);
  const rows = [
    ...page.matchAll(/^\| (\d+) +\| (\d+) +\| (\d+) +\| (\d+) +\| (\d+) +\| (\d+) +\|$/gm),
  ];
  expect(rows.map((row) => row.slice(1).map(Number))).toEqual(
    execute(launch, { width: 32 }).lines.map((each) => [
      each.line,
      each.steps,
      each.loadSectors,
      each.storeSectors,
      each.workgroupRequests,
      each.bankConflicts,
    ]),
  );
});
