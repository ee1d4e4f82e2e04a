// The reader's host loops that may never end. A loop such as `for (i = 0; i < n; i++)` counts its way to a bound, and
// so is only slow. Any other is open. The answer only chooses a budget, so a mistake here changes no result.
import type { Span } from '../simulator/fault.ts';
import type { Block, Comparison, Computation, Fn, Instruction, Operand, Register } from '../simulator/ir/ir.ts';
import { readsOf, successorsOf, writesOf } from '../simulator/ir/operands.ts';
import { layoutOf } from '../simulator/passes/loops.ts';

export interface OpenLoop {
  span: Span;
  /** Its own, and those of all that it calls, by `lineOf`. */
  lines: Set<string>;
}

export const lineOf = ({ file = '', line }: Span): string => `${file}:${line}`;

const NEGATED = { eq: 'ne', ne: 'eq', lt: 'ge', ge: 'lt', gt: 'le', le: 'gt' } as const;
const SWAPPED = { eq: 'eq', ne: 'ne', lt: 'gt', gt: 'lt', le: 'ge', ge: 'le' } as const;
const COUNTERS = ['i32', 'u32', 'i64', 'u64'];

class LoopBody {
  /** The header is the first. */
  readonly #blocks: readonly Block[];
  readonly #writes = new Map<Register, { instruction: Instruction; block: Block }[]>();

  constructor(blocks: readonly Block[]) {
    this.#blocks = blocks;
    for (const block of blocks)
      for (const instruction of block.instructions)
        for (const register of writesOf(instruction))
          this.#writes.set(register, [...(this.#writes.get(register) ?? []), { instruction, block }]);
  }

  #onlyWriteOf(operand: Operand): { instruction: Instruction; block: Block } | undefined {
    const writes = operand.kind === 'register' ? this.#writes.get(operand) : undefined;
    return writes?.length === 1 ? writes[0] : undefined;
  }

  /** The variable that a temporary is a copy of. */
  #originOf(operand: Operand): Operand {
    const instruction = this.#onlyWriteOf(operand)?.instruction;
    const isTemporary = operand.kind === 'register' && operand.name === undefined;
    const isCopy = instruction?.op === 'move' || instruction?.op === 'convert';
    return isCopy && isTemporary && this.#stepOf(operand) === undefined
      ? this.#originOf(instruction.args[0])
      : operand;
  }

  #runsEveryTurn(block: Block): boolean {
    const [header] = this.#blocks;
    const reached = new Set([header]);
    for (const each of reached) {
      const next = each === block ? [] : successorsOf(each);
      if (next.includes(header)) return false;
      for (const target of next) if (this.#blocks.includes(target)) reached.add(target);
    }
    return true;
  }

  /** What every turn adds to it. An amount that is no constant is taken to be 2. */
  #stepOf(counter: Operand): number | undefined {
    const write = this.#onlyWriteOf(counter);
    if (!write || !COUNTERS.includes(counter.type)) return undefined;
    const { instruction } = write;
    const sum = instruction.op === 'move' ? this.#onlyWriteOf(instruction.args[0])?.instruction : instruction;
    const isSum = sum?.op === 'element' || (sum?.op === 'binary' && ['add', 'sub'].includes(sum.operator));
    if (!isSum) return undefined;
    const [old, amount] = sum.args;
    const copy = this.#onlyWriteOf(old)?.instruction;
    if (old !== counter && !(copy?.op === 'move' && copy.args[0] === counter)) return undefined;
    if (!this.#runsEveryTurn(write.block)) return undefined;
    const size = amount.kind === 'constant' ? Number(amount.value) : 2;
    return sum.op === 'binary' && sum.operator === 'sub' ? -size : size;
  }

  /** What is in memory, or comes from a call, is taken not to change. */
  #isFixed(operand: Operand, seen = new Set<Operand>()): boolean {
    if (operand.kind !== 'register' || !this.#writes.has(operand)) return true;
    const instruction = this.#onlyWriteOf(operand)?.instruction;
    if (!instruction || seen.has(operand)) return false;
    return readsOf(instruction).every((each) => this.#isFixed(each, new Set(seen).add(operand)));
  }

  /** Whether `counter operator bound` must come to fail. */
  #runsOut(counter: Operand, operator: Comparison, bound: Operand): boolean {
    const step = this.#stepOf(this.#originOf(counter));
    if (!step || !this.#isFixed(bound)) return false;
    if (operator === 'ne') return Math.abs(step) === 1;
    if (operator === 'lt' || operator === 'le') return step > 0;
    const isAlwaysTrue = operator === 'ge' && counter.type[0] === 'u' && bound.kind === 'constant' && !bound.value;
    return step < 0 && !isAlwaysTrue;
  }

  #isBounded({ operator, args: [a, b] }: Computation & { op: 'compare' }, leavesIfTrue: boolean): boolean {
    const goesOn = leavesIfTrue ? NEGATED[operator] : operator;
    return this.#runsOut(a, goesOn, b) || this.#runsOut(b, SWAPPED[goesOn], a);
  }

  /** One part of a condition is enough, as in `error > tolerance && turn < most`. */
  get isCounted(): boolean {
    const blocks = this.#blocks;
    return blocks.some((block) => {
      const { end } = block;
      if (end.op !== 'branch' || successorsOf(block).every((each) => blocks.includes(each))) return false;
      const tests = blocks
        .flatMap(({ instructions }) => instructions.filter((each) => each.op === 'compare'))
        .filter(({ span }) => span.line === end.span.line);
      const leavesIfTrue = !blocks.includes(end.yes);
      return this.#runsEveryTurn(block) && tests.some((test) => this.#isBounded(test, leavesIfTrue));
    });
  }
}

/** These blocks, and those of all the functions that they call. */
function withCallees(blocks: readonly Block[]): { blocks: Set<Block>; functions: Set<Fn> } {
  const all = { blocks: new Set(blocks), functions: new Set<Fn>() };
  for (const { instructions } of all.blocks)
    for (const each of instructions) {
      if (each.op !== 'call' || all.functions.has(each.callee)) continue;
      all.functions.add(each.callee);
      for (const block of each.callee.blocks) all.blocks.add(block);
    }
  return all;
}

function linesIn(blocks: readonly Block[]): Set<string> {
  const spans = [...withCallees(blocks).blocks].flatMap(({ instructions, end }) =>
    [...instructions, end].map(({ span }) => span),
  );
  return new Set(spans.filter(({ line }) => line > 0).map(lineOf));
}

/** A loop comes before those around it. The library's own loops end. */
export function openLoopsOf(main: Fn): OpenLoop[] {
  const open: OpenLoop[] = [];
  for (const fn of withCallees(main.blocks).functions.add(main))
    for (const loop of new Set(layoutOf(fn).loops)) {
      if (!loop) continue;
      const blocks = fn.blocks.slice(loop.first, loop.last + 1);
      const { span } = fn.blocks[loop.last].end;
      if (span.line > 0 && !new LoopBody(blocks).isCounted) open.push({ span, lines: linesIn(blocks) });
    }
  return open.sort((a, b) => a.lines.size - b.lines.size);
}
