// The loads and stores that the simulator counts, in the words of compiled.cuh's comments.
import { execute } from '../../src/simulator/execute.ts';
import { inWords, TURNS } from './compiled.ts';

const SPACES = { storage: 'global', workgroup: 'shared' };

function launchOf({ name, params }) {
  const names = params.map((param) => /\w+$/.exec(param)[0]);
  const buffers = names
    .filter((each) => each !== 'n')
    .map((each) => [each, { type: 'u32', length: 4096 }]);
  const args = names.includes('n') ? { n: TURNS } : {};
  const passes = [{ entry: name, grid: [1], block: [32], args }];
  return { format: 1, buffers: Object.fromEntries(buffers), passes };
}

export function wordsForSimulator(parsed, kernel) {
  const requests = [];
  function onRequest({ variable, space, write, bytes }) {
    // The one buffer that takes atomics, which are no loads or stores.
    if (variable !== 'count')
      requests.push({ kind: `${write ? 'st' : 'ld'}.${SPACES[space]}`, bytes });
  }
  const { launch } = parsed.bindTo(launchOf(kernel));
  const { totals, fault } = execute(launch, { width: 32, onRequest });
  if (fault) throw fault;
  const constants = Array(totals.constantRequests).fill({ kind: 'ld.const', bytes: 4 });
  return inWords([...requests, ...constants], totals.localRequests > 0);
}
