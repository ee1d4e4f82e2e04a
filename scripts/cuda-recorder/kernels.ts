// Every CUDA kernel of the book, with the small launch at which the simulator runs it.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { cudaKernel } from '../../src/cuda/kernel.ts';
import { exercises } from '../../src/exercises/catalogue.ts';
import { sourceOf } from '../../src/exercises/sources.ts';
import { bookTask } from '../../src/exercises/task.ts';
import { readLaunch, type WrittenLaunch } from '../../src/launch/format.ts';

export interface BookKernel {
  /** A listing's path from the project's root, or an exercise's id. */
  id: string;
  source: string;
  launch: WrittenLaunch;
}

function listing(path: string): BookKernel[] {
  const launch = ['.cu.launch.json', '.launch.json']
    .map((ending) => path.replace(/\.cu$/, ending))
    .find(existsSync);
  if (!launch) return [];
  return [
    {
      id: path.replaceAll('\\', '/'),
      source: readFileSync(path, 'utf8'),
      launch: readLaunch(readFileSync(launch, 'utf8')),
    },
  ];
}

/** A task for marking has none. */
function solution(id: string): BookKernel[] {
  const source = sourceOf(id, 'cuda', 'solution');
  const trial = bookTask(id).trials(0).at(-1);
  return source && trial ? [{ id, source, launch: trial.launchFor(cudaKernel(source)) }] : [];
}

export function bookKernels(): BookKernel[] {
  return [
    ...globSync('src/**/*.cu').sort().flatMap(listing),
    ...[...exercises.keys()].flatMap(solution),
  ];
}
