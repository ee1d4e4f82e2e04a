// Whole programs print in the simulator what they printed under g++. The drill `programs` holds those stored results
// to g++. After adding or changing a program, store its result: UPDATE_PROGRAMS=NAME npm test -- unit programs
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runProgram } from '../../../src/program/run.ts';
import { PROGRAMS, transcriptOf, underGcc } from '../../cuda/programs.ts';

const UPDATED = process.env.UPDATE_PROGRAMS?.split(',') ?? [];

test.each(PROGRAMS.map((program) => [program.name, program]))(
  '%s prints what it does under g++',
  async (name, program) => {
    if (UPDATED.includes(name) || UPDATED.includes('all'))
      writeFileSync(program.stored, await underGcc(program));
    const { output, faults, exitStatus } = runProgram(program.input);
    const textOf = (wanted) =>
      output.flatMap(({ stream, text }) => (stream === wanted ? text : [])).join('');
    expect(faults).toEqual([]);
    expect(
      transcriptOf({ stdout: textOf('stdout'), stderr: textOf('stderr'), status: exitStatus }),
    ).toBe(readFileSync(program.stored, 'utf8'));
  },
);
