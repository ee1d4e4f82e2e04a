// What the playground's editor underlines, and what it offers.
import { expect, test } from 'vitest';
import { extentIn } from '../../src/components/workbench/underlines.ts';
import { completionsOf } from '../../src/playground/cuda-names.ts';

test.each([
  [10, 'total'],
  [8, '='],
  [99, 'l'],
  [undefined, 'x[i] = total'],
])('a fault at column %s underlines “%s”', (column, marked) => {
  const line = '  x[i] = total ';
  const { from, to } = extentIn(line, column);
  expect(line.slice(from, to)).toBe(marked);
});

test.each([
  ['int i = blockI', ['blockIdx']],
  ['  synct', ['__syncthreads']],
  ['cudamemcpyh', ['cudaMemcpyHostToDevice']],
  ['printf("a"); warpS', ['warpSize']],
  ['int th', []],
  ['// each thread', []],
  ['printf("thread', []],
  ['plan.block', []],
])('“%s” is offered %j', (line, names) => {
  expect(completionsOf(line).names).toEqual(names);
});
