// The loads and stores that are counted, against those that nvcc leaves.
import { expect, test } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { execute } from '../../../src/simulator/execute.ts';
import { inWords, KERNELS, SOURCE, TURNS } from '../../cuda/compiled.ts';

const SPACES = { storage: 'global', workgroup: 'shared' };
const parsed = cudaKernel(SOURCE);

function launchOf({ name, params }) {
  const names = params.map((param) => /\w+$/.exec(param)[0]);
  const buffers = names
    .filter((each) => each !== 'n')
    .map((each) => [each, { type: 'u32', length: 4096 }]);
  const args = names.includes('n') ? { n: TURNS } : {};
  const passes = [{ entry: name, grid: [1], block: [32], args }];
  return { format: 1, buffers: Object.fromEntries(buffers), passes };
}

test.each(KERNELS)('$name: $expected', (kernel) => {
  const requests = [];
  function onRequest({ variable, space, write, bytes }) {
    // The one buffer that takes atomics, which are no loads or stores.
    if (variable !== 'count')
      requests.push({ kind: `${write ? 'st' : 'ld'}.${SPACES[space]}`, bytes });
  }
  const { launch } = parsed.bindTo(launchOf(kernel));
  const { totals, fault } = execute(launch, { width: 32, onRequest });
  expect(fault).toBeUndefined();
  const constants = Array(totals.constantRequests).fill({ kind: 'ld.const', bytes: 4 });
  expect(inWords([...requests, ...constants], totals.localRequests > 0)).toBe(kernel.expected);
});
