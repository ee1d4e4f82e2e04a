// Writes the programs that a GPU server compiles and runs, and their plan: `plan.ts FOLDER`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cudaKernel } from '../../src/cuda/kernel.ts';
import { digestOf } from '../../src/lab/digest.ts';
import type { WrittenLaunch } from '../../src/launch/format.ts';
import { countOf, sizesOf } from '../../src/launch/formula.ts';
import type { Outcome } from '../../src/launch/kernel.ts';
import { step } from '../../src/launch/step.ts';
import type { PlannedKernel } from './format.ts';
import { bookKernels, type BookKernel } from './kernels.ts';
import { largeLaunches } from './large-launches.ts';

const folder = process.argv[2];
let programs = 0;

function plan(own: BookKernel): PlannedKernel {
  const { id, source, launch } = own;
  const kernel = cudaKernel(source);
  function write(each: WrittenLaunch, outcome: Outcome): string {
    const name = `program-${++programs}.cu`;
    writeFileSync(join(folder, name), kernel.program?.(each, outcome) ?? '');
    return name;
  }
  const stepped = step(kernel, kernel.bindTo(launch), { width: 32 });
  return {
    id,
    digest: digestOf(source),
    check: {
      program: write(launch, stepped),
      launches: launch.passes.length * countOf(launch.repeat ?? 1, sizesOf(launch), '"repeat"'),
    },
    timings: largeLaunches(own).map((large) => ({
      // It is too large to simulate, so there are no results to compare.
      program: write(large, { results: [] }),
      launch: large,
    })),
  };
}

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'plan.json'), JSON.stringify(bookKernels().map(plan)));
