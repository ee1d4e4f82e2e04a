// Which of a kernel's pointers it may write through. Few kernels mark their inputs const, and the
// buffers that a kernel writes are those that are shown and marked as its results.
import type { Fn, Instruction, Operand, Variable } from '../../simulator/ir/ir.ts';
import { isComputation, writesOf } from '../../simulator/ir/operands.ts';

/** An argument, by its index, or a variable outside any function. */
export type Root = number | Variable;

export interface Written {
  /** Those that the address of a store or an atomic may come from. */
  directly: ReadonlySet<Root>;
  /** Those that are put into memory, from where they may come back as any address. */
  escaping: ReadonlySet<Root>;
}

/** A pointer may pass through an integer of its size, and through nothing else. */
const mayPoint = ({ type }: Operand): boolean => type === 'u64' || type === 'i64';

/** What the result of some number may be made from. */
function sourcesOf(instruction: Instruction, index: number): Operand[] {
  if (instruction.op === 'element') return instruction.args.slice(0, 1);
  if (isComputation(instruction) || instruction.op === 'warp') return instruction.args;
  if (instruction.op !== 'call') return [];
  return instruction.callee.blocks.flatMap(({ end }) =>
    end.op === 'return' ? end.args.slice(index, index + 1) : [],
  );
}

export function writtenBy(functions: readonly Fn[], variables: readonly Variable[]): Written {
  const sources = new Map<Operand, Operand[]>();
  function flow(from: readonly Operand[], to: Operand): void {
    if (!mayPoint(to)) return;
    const known = sources.get(to) ?? [];
    sources.set(to, known);
    for (const each of from) if (mayPoint(each)) known.push(each);
  }
  const addresses: Operand[] = [];
  const stored = variables
    .flatMap(({ pointers = [] }) => pointers)
    .map(({ variable }): Operand => ({ kind: 'address', type: 'u64', variable }));
  for (const each of functions.flatMap(({ blocks }) => blocks).flatMap((b) => b.instructions)) {
    writesOf(each).forEach((result, i) => flow(sourcesOf(each, i), result));
    if (each.op === 'call') each.callee.params.forEach((param, i) => flow([each.args[i]], param));
    if (each.op === 'store' || (each.op === 'atomic' && each.operator !== 'load')) {
      addresses.push(each.address);
      stored.push(...each.args);
    }
  }
  function rootsOf(operands: readonly Operand[]): Set<Root> {
    const roots = new Set<Root>();
    const reached = new Set(operands);
    for (const operand of reached) {
      if (operand.kind === 'argument') roots.add(operand.index);
      if (operand.kind === 'address') roots.add(operand.variable);
      for (const source of sources.get(operand) ?? []) reached.add(source);
    }
    return roots;
  }
  return { directly: rootsOf(addresses), escaping: rootsOf(stored) };
}
