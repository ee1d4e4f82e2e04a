// The kernels that the simulator must run as g++ does.
import { readdirSync, readFileSync } from 'node:fs';
import { everyType } from './every-type.ts';
import { FILES } from './kernels.ts';
import { PRELUDE, randomCuda } from './random.ts';

const INPUT = Array.from({ length: 32 }, (_, i) => (i * i * 37 + 101 * i + 200) % 256);

/** Those of the folder `oracle`, which all have one launch. */
function kernelsOfTheLanguage() {
  const buffers = { in: { type: 'i32', data: INPUT }, out: { type: 'u32', length: 1024 } };
  const args = { in: 'in', out: 'out' };
  return readdirSync('tests/cuda/oracle')
    .filter((file) => file.endsWith('.cu'))
    .map((file) => readFileSync(`tests/cuda/oracle/${file}`, 'utf8'))
    .flatMap((source) =>
      [...source.matchAll(/__global__ void (\w+)/g)].map(([, name]) => {
        const passes = [{ entry: name, grid: [1], block: [16], args }];
        return { name, source, launch: { format: 1, buffers, passes } };
      }),
    );
}

export const WRITTEN = [...kernelsOfTheLanguage(), ...FILES.flatMap(({ kernels }) => kernels)];

const seeds = (first, count) => Array.from({ length: count }, (_, i) => first + i);

export const ofEveryType = (first, count) => seeds(first, count).map(everyType);

/** Their signed integers overflow, which the simulator reports, and both sides wrap. */
export const wrapping = (first, count) =>
  seeds(first, count).map((seed) => {
    const kernel = randomCuda(seed);
    kernel.launch.passes[0].args.in = 'in';
    return { ...kernel, prelude: PRELUDE, mayOverflow: true };
  });
