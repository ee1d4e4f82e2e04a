// The simulator against the machine's C++ compiler, bit for bit. Where there is no g++, its stored
// results stand in. After changing a kernel, store them again: UPDATE_ORACLE=1 npm test -- unit oracle
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { ofEveryType, wrapping, WRITTEN } from '../../cuda/oracle-kernels.ts';
import { boundOf, compiled, differenceOf, HAS_COMPILER, simulated } from '../../cuda/oracle.ts';

const STORED = 'tests/cuda/oracle/digests.json';
const KERNELS = [...WRITTEN, ...ofEveryType(0, 16), ...wrapping(0, 12)];

function digestOf(parts) {
  const hash = parts.reduce((all, part) => all.update(part), createHash('sha256'));
  return hash.digest('hex').slice(0, 12);
}
/** Of all that goes in, whatever its line ends, and then of the buffers that come out. */
const digestsOf = ({ prelude = '', source, launch }, buffers) =>
  [
    digestOf([(prelude + source).replaceAll('\r', ''), JSON.stringify(launch)]),
    digestOf(Object.values(buffers)),
  ].join(' ');

let launches;
let results;
let stored;

beforeAll(() => {
  launches = KERNELS.map(boundOf);
  results = HAS_COMPILER ? compiled(KERNELS, { launches }) : undefined;
  if (process.env.UPDATE_ORACLE) {
    const digests = KERNELS.map((kernel, i) => [kernel.name, digestsOf(kernel, results[i])]);
    writeFileSync(STORED, `${JSON.stringify(Object.fromEntries(digests), null, 2)}\n`);
  }
  stored = JSON.parse(readFileSync(STORED, 'utf8'));
}, 120_000);

test.each(KERNELS.map((kernel, i) => [kernel.name, kernel, i]))(
  '%s gives what C++ does',
  (name, kernel, i) => {
    const { faults, buffers } = simulated(kernel, launches[i]);
    expect(faults).toEqual([]);
    if (results) expect(differenceOf(buffers, results[i])).toBeUndefined();
    const [input, output] = digestsOf(kernel, buffers).split(' ');
    expect(stored[name], 'The stored result is stale. See the top of this file.').toMatch(input);
    expect(stored[name]).toBe(`${input} ${output}`);
  },
);

test('a result is stored for each kernel, and for no other', () => {
  expect(Object.keys(stored)).toEqual(KERNELS.map(({ name }) => name));
});
