// The whole programs that the playground offers to start from.
import type { Work } from '../work.ts';
import checkHeader from './examples/check.h?raw';
import sumKernel from './examples/sum.cuh?raw';
import sum from './examples/sum.cu?raw';
import vectorAdd from './examples/vector-add.cu?raw';

const PROGRAM = { launch: '', language: 'cuda', isProgram: true } as const;

/** By id, which links may name. */
export const PROGRAM_EXAMPLES: ReadonlyMap<string, { title: string; work: Work }> = new Map([
  [
    'add-program',
    {
      title: 'Add two vectors, with main',
      work: { ...PROGRAM, name: 'vector-add.cu', kernel: vectorAdd },
    },
  ],
  [
    'sum-program',
    {
      title: 'Sum in passes, with headers and an argument',
      work: {
        ...PROGRAM,
        name: 'sum.cu',
        kernel: sum,
        files: [
          { name: 'sum.cuh', text: sumKernel },
          { name: 'check.h', text: checkHeader },
        ],
        args: '100000',
      },
    },
  ],
]);
