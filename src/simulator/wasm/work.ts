// What the simulator's own work costs. Budgets count this and never time, so every machine gives the same
// verdict. A unit is about a nanosecond of a laptop's; `npm run bench -- stepper` holds the weights to that.
import { isHalf } from '../ir/scalars.ts';
import type { Effect, LaidBlock, LaneInstruction } from './layout.ts';
import { isQuick } from './quick.ts';

/** For a warp, and for each of its active lanes. */
export interface Work {
  warp: number;
  lane: number;
}

/** What a warp may do before the next has a turn. */
export const TURN_WORK = 1_000_000;

/** Of each return to the scheduler. */
export const SCHEDULING_WORK = 120;

/** Of a quick access that the runtime has to make again. */
export const RETRY_WORK = 400;

function laneWork(instruction: LaneInstruction): number {
  if (instruction.op === 'maths') return instruction.name === 'fma' ? 10 : 80;
  if (instruction.args.some(({ type }) => isHalf(type))) return 12;
  const divides = instruction.op === 'binary' && ['div', 'rem'].includes(instruction.operator);
  return divides ? 4 : 0.5;
}

function effectWork(effect: Effect | LaidBlock['end']): Work {
  switch (effect?.op) {
    case undefined:
    case 'step':
    case 'jump':
    case 'branch':
      return { warp: 1, lane: 0 };
    case 'load':
    case 'store':
    case 'request':
      if (isQuick(effect)) return { warp: 10, lane: 2 + effect.bytes / 4 };
      return { warp: 90, lane: 9 + 1.5 * effect.bytes };
    case 'atomic':
    case 'copyAsync':
      return { warp: 250, lane: 70 };
    case 'declare':
      return { warp: 40, lane: 40 + (effect.variable.bytes ?? 0) / 8 };
    case 'print':
      return { warp: 40, lane: 20 };
    case 'warp':
      if (effect.operator === 'matrixProduct') return { warp: 60_000, lane: 0 };
      return { warp: 250, lane: effect.operator === 'match' ? 150 : 40 };
    case 'call':
    case 'return':
      return { warp: 150, lane: 2 + 8 * effect.args.length };
    default:
      return { warp: 150, lane: 2 };
  }
}

export function workOf({ parts, end }: LaidBlock): Work {
  const total = { warp: 12, lane: 0 };
  for (const part of [...parts, end]) {
    const { warp, lane } = Array.isArray(part)
      ? { warp: 2 + part.length / 2, lane: part.reduce((sum, each) => sum + laneWork(each), 1) }
      : effectWork(part);
    total.warp += warp;
    total.lane += lane;
  }
  return { warp: Math.ceil(total.warp), lane: Math.ceil(total.lane) };
}
