// Runs random kernels in the simulator and with g++, and prints their disagreements as JSON:
//   node scripts/from-source.ts tests/cuda/against-gcc.ts FIRST_SEED COUNT
import { ofEveryType, wrapping } from './oracle-kernels.ts';
import { boundOf, compiled, differenceOf, simulated } from './oracle.ts';

/** The program ends at the first thing that C++ leaves undefined, which would be the generator's fault. */
const SANITISED = ['-fsanitize=undefined,float-cast-overflow', '-fno-sanitize-recover=all'];

function disagreementsOf(kernels, flags) {
  const launches = kernels.map(boundOf);
  const results = compiled(kernels, { flags, launches });
  return kernels.flatMap((kernel, i) => {
    const { faults, buffers } = simulated(kernel, launches[i]);
    const difference = differenceOf(buffers, results[i]);
    return faults.length > 0 || difference ? { name: kernel.name, faults, difference } : [];
  });
}

const [first, count] = process.argv.slice(2).map(Number);
const disagreements = [
  ...disagreementsOf(ofEveryType(first, count), SANITISED),
  ...disagreementsOf(wrapping(first, count)),
];
console.log(JSON.stringify(disagreements, null, 2));
