// A branch on an unset value is a bug only if what it decides reaches a result. In a warp's reduction
// the upper lanes often hold garbage, which is compared and then dropped. So where a branch only
// chooses among values in registers, they inherit the test's unsetness, and the branch is let be:
//
//   if (other > best) best = other;    becomes    test = other > best;
//                                                 if (test) best = other;
//                                                 best = test ? best : best;
import type { Block, Fn, Instruction, Operand, Register } from '../ir/ir.ts';
import { isComputation, readsOf, register, successorsOf, writesOf } from '../ir/operands.ts';
import { layoutOf, lifetimesOf, type Layout } from './loops.ts';
import { PointsTo } from './targets.ts';

/** The most blocks and instructions that a harmless branch may decide. */
const LARGEST = 400;

/** A branch at block `start`, whose ways all meet again at block `join`. */
interface Choice {
  start: number;
  join: number;
  test: Operand;
  /** The registers that it assigns, and that matter afterwards. */
  decided: Register[];
}

function hasNoEffect(instruction: Instruction): boolean {
  if (instruction.op === 'load') return !instruction.isVolatile;
  const { op } = instruction;
  return isComputation(instruction) || ['step', 'unset', 'bound', 'request'].includes(op);
}

/** Where the ways from a branch meet, if they only run forward and have no effect on the way. */
function joinOf(start: number, layout: Layout, earliestSource: number[]): number | undefined {
  const { blocks, numberOf } = layout;
  let join = start + 1;
  let size = 0;
  for (let i = start; i < join; i++) {
    const { instructions, end } = blocks[i];
    if (i > start) {
      size += 1 + instructions.length;
      const isEnteredElsewhere = earliestSource[i] < start || layout.loops[i]?.first === i;
      if (size > LARGEST || isEnteredElsewhere || !instructions.every(hasNoEffect)) return;
    }
    const targets = successorsOf(blocks[i]).map(numberOf);
    if (end.op === 'return' || Math.min(...targets) <= i) return;
    join = Math.max(join, ...targets);
  }
  return join;
}

function choicesOf(layout: Layout): Choice[] {
  const { blocks, numberOf } = layout;
  const lifetimes = lifetimesOf(layout);
  const earliestSource = blocks.map((_, i) => i);
  blocks.forEach((block, i) => {
    for (const target of successorsOf(block).map(numberOf))
      earliestSource[target] = Math.min(earliestSource[target], i);
  });
  return blocks.flatMap(({ end }, start) => {
    if (end.op !== 'branch') return [];
    const join = joinOf(start, layout, earliestSource);
    if (join === undefined) return [];
    const within = blocks.slice(start + 1, join).flatMap(({ instructions }) => instructions);
    const decided = [...new Set(within.flatMap(writesOf))].filter((each) => {
      const { first = 0, last = 0 } = lifetimes.get(each) ?? {};
      return first <= start || last >= join;
    });
    return [{ start, join, test: end.args[0], decided }];
  });
}

/** The registers that may ever be unset. */
function suspectsOf(fn: Fn, choices: readonly Choice[]): ReadonlySet<Operand> {
  const pointsTo = new PointsTo(fn);
  const mayStartUnset = (address: Operand): boolean =>
    [...pointsTo.targetsOf(address)].some(
      (target) =>
        target.space === 'anywhere' ||
        target.space === 'local' ||
        (target.space === 'workgroup' && !target.isZeroed),
    );
  const suspects = new Set<Operand>(fn.params);
  const dependents = new Map<Operand, (readonly Register[])[]>();
  function depend(results: readonly Register[], source: Operand): void {
    if (source.kind !== 'register') return;
    if (!dependents.has(source)) dependents.set(source, []);
    dependents.get(source)?.push(results);
  }
  for (const { test, decided } of choices) depend(decided, test);
  for (const instruction of fn.blocks.flatMap(({ instructions }) => instructions)) {
    const results = writesOf(instruction);
    const isSource =
      'address' in instruction ? mayStartUnset(instruction.address) : !isComputation(instruction);
    if (isSource) for (const result of results) suspects.add(result);
    else for (const read of readsOf(instruction)) depend(results, read);
  }
  // A set's iterator also visits what is added on the way.
  for (const suspect of suspects)
    for (const results of dependents.get(suspect) ?? [])
      for (const result of results) suspects.add(result);
  return suspects;
}

function redirect({ end }: Block, from: Block, to: Block): void {
  if (end.op === 'jump' && end.target === from) end.target = to;
  if (end.op === 'branch' && end.yes === from) end.yes = to;
  if (end.op === 'branch' && end.no === from) end.no = to;
}

export function markHarmlessBranches(fn: Fn): void {
  const layout = layoutOf(fn);
  const choices = choicesOf(layout);
  if (choices.length === 0) return;
  const suspects = suspectsOf(fn, choices);

  // Other ways may lead to a join too, so the selects get a block of their own before it. The later
  // of two branches with one join is the inner, and its selects come first.
  const added = layout.blocks.map((): Block[] => []);
  for (const { start, join, test, decided } of choices.reverse()) {
    const { instructions, end } = layout.blocks[start];
    if (end.op !== 'branch' || !suspects.has(test)) continue;
    const { span } = end;
    const kept = register('bool');
    instructions.push({ op: 'move', span, result: kept, args: [test] });
    end.isHarmless = true;
    const target = layout.blocks[join];
    const selects: Block = {
      instructions: decided.map((result) => ({
        op: 'select',
        span,
        result,
        args: [kept, result, result],
      })),
      end: { op: 'jump', span, target },
    };
    for (let i = start; i < join; i++)
      for (const block of [layout.blocks[i], ...added[i + 1]]) redirect(block, target, selects);
    added[join].push(selects);
  }
  fn.blocks = layout.blocks.flatMap((block, i) => [...added[i], block]);
}
