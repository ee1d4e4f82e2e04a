// An instruction in a loop may cost a request in some turns only. In
//
//   for (i = 0; i < 4; i++) for (j = 0; j < 4; j++) sum[i][j] += a[i] * b[j];
//
// the load of `a[i]` counts where j is 0, and that of `b[j]` where i is 0. This finds such conditions,
// and writes the instructions that test them, on counters of the loops' turns.
import type { Builder } from '../../ir/builder.ts';
import type { Operand, Register } from '../../ir/ir.ts';
import { constant, register } from '../../ir/operands.ts';
import type { Layout, Loop } from '../loops.ts';
import type { Turn, Visit } from './accesses.ts';

/** What holds in some turns of a loop, and what in all others. */
export type Condition =
  boolean | { loop: Loop; turns: number[]; then: Condition; otherwise: Condition };

interface Case {
  /** From the outermost loop inwards. */
  turns: Turn[];
  isCounted: boolean;
  /** The rolled loop in whose first turn alone it is counted. */
  hoistedFrom?: Turn;
}

/** A condition with more tests than this is taken to hold always. */
const MOST_TESTS = 24;

function keyOf(condition: Condition): string {
  if (typeof condition === 'boolean') return String(condition);
  const { loop, turns, then, otherwise } = condition;
  return `(${loop.first} ${turns.join()} ${keyOf(then)} ${keyOf(otherwise)})`;
}

function testsIn(condition: Condition): number {
  if (typeof condition === 'boolean') return 0;
  return 1 + testsIn(condition.then) + testsIn(condition.otherwise);
}

/** The cases share the turns of the `depth` outermost loops. */
function conditionAt(cases: readonly Case[], depth: number): Condition {
  if (cases.every(({ isCounted }) => !isCounted)) return false;
  if (cases.every(({ isCounted, hoistedFrom }) => isCounted && !hoistedFrom)) return true;
  const turn = cases[0].turns[depth];
  const { loop } = turn;

  if (turn.number === 'any') {
    if (!cases.some(({ hoistedFrom }) => hoistedFrom === turn))
      return conditionAt(cases, depth + 1);
    const given = (isCounted: boolean): Case[] =>
      cases.map((each) => (each.hoistedFrom === turn ? { turns: each.turns, isCounted } : each));
    const then = conditionAt(given(true), depth + 1);
    return { loop, turns: [0], then, otherwise: conditionAt(given(false), depth + 1) };
  }

  const byTurn = new Map<Turn, Case[]>();
  for (const each of cases)
    if (!byTurn.get(each.turns[depth])?.push(each)) byTurn.set(each.turns[depth], [each]);
  const alike = new Map<string, { turns: number[]; then: Condition }>();
  for (const [{ number }, within] of byTurn) {
    const then = conditionAt(within, depth + 1);
    const key = keyOf(then);
    if (!alike.get(key)?.turns.push(Number(number)))
      alike.set(key, { turns: [Number(number)], then });
  }
  const [commonest, ...others] = [...alike.values()].sort(
    (a, b) => b.turns.length - a.turns.length,
  );
  return others.reduce<Condition>(
    (otherwise, { turns, then }) => ({ loop, turns, then, otherwise }),
    commonest.then,
  );
}

/** When an instruction is counted, from all its visits. */
export function conditionOf(
  visits: readonly Visit[],
  isCounted: (visit: Visit) => boolean,
): Condition {
  const cases = visits.map((visit): Case => {
    const turns: Turn[] = [];
    for (let { turn } = visit.context; turn; turn = turn.outer) turns.unshift(turn);
    if (!isCounted(visit)) return { turns, isCounted: false };
    const rolled = turns.findLast(({ number }) => number === 'any');
    return { turns, isCounted: true, hoistedFrom: visit.isHoisted ? rolled : undefined };
  });
  const condition = conditionAt(cases, 0);
  return testsIn(condition) > MOST_TESTS ? true : condition;
}

export class TurnCounters {
  readonly #counters = new Map<Loop, Register>();

  /** Writes the test of a condition. */
  test(builder: Builder, condition: Condition): Operand {
    if (typeof condition === 'boolean') return constant('bool', Number(condition));
    const { loop, turns, then, otherwise } = condition;
    const isAmong = this.#isAmong(builder, loop, turns);
    if (then === true && otherwise === false) return isAmong;
    return builder.select(isAmong, this.test(builder, then), this.test(builder, otherwise));
  }

  #isAmong(builder: Builder, loop: Loop, turns: readonly number[]): Operand {
    const counter = this.#counters.get(loop) ?? register('u32');
    this.#counters.set(loop, counter);
    const u32 = (value: number): Operand => constant('u32', value >>> 0);
    if (turns.length === 1) return builder.compare('eq', counter, u32(turns[0]));

    // A bit for each turn, in words of 32. A shift counts modulo the width.
    const words = new Map<number, number>();
    for (const turn of turns) words.set(turn >> 5, (words.get(turn >> 5) ?? 0) | (1 << turn));
    const index = builder.binary('shr', counter, u32(5));
    let word = u32(0);
    for (const [i, bits] of words)
      word = builder.select(builder.compare('eq', index, u32(i)), u32(bits), word);
    const bit = builder.binary('and', builder.binary('shr', word, counter), u32(1));
    return builder.convert(bit, 'bool');
  }

  /** Makes the loops count their turns, from 0, where a test needs that. */
  install({ blocks }: Layout): void {
    for (const [{ first, entries }, result] of this.#counters) {
      for (const { instructions, end } of entries)
        instructions.push({
          op: 'move',
          span: end.span,
          result,
          args: [constant('u32', 2 ** 32 - 1)],
        });
      const { instructions, end } = blocks[first];
      const args = [result, constant('u32', 1)];
      instructions.unshift({ op: 'binary', operator: 'add', span: end.span, result, args });
    }
  }
}
