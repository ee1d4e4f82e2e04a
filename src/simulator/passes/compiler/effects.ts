// What a run of blocks may change, whichever way it is taken.
import type { Block, Instruction, Register } from '../../ir/ir.ts';
import { writesOf } from '../../ir/operands.ts';
import type { PointsTo, Target } from '../targets.ts';

export interface Effects {
  registers: Set<Register>;
  memory: Set<Target>;
  synchronises: boolean;
  calls: boolean;
}

/** A compiler moves no access across these, since the stores of other threads may show after them. */
const SYNCHRONISING: ReadonlySet<Instruction['op']> = new Set([
  'barrier',
  'fence',
  'warp',
  'waitCopies',
  'call',
  'print',
] as const);

export const synchronises = ({ op }: Instruction): boolean => SYNCHRONISING.has(op);

export function effectsOf(blocks: readonly Block[], pointsTo: PointsTo): Effects {
  const effects: Effects = {
    registers: new Set(),
    memory: new Set(),
    synchronises: false,
    calls: false,
  };
  for (const { instructions } of blocks)
    for (const instruction of instructions) {
      const { op } = instruction;
      for (const register of writesOf(instruction)) effects.registers.add(register);
      if (op === 'store' || op === 'atomic' || op === 'copyAsync')
        for (const target of pointsTo.targetsOf(instruction.address)) effects.memory.add(target);
      if (op === 'declare') effects.memory.add(instruction.variable);
      effects.synchronises ||= synchronises(instruction);
      effects.calls ||= op === 'call';
    }
  return effects;
}
