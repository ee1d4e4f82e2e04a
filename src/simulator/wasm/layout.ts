// Lays a kernel out for the generator: numbers its blocks, and gives registers their slots.
//
// An instruction is of one of three kinds. Each lane does a *lane instruction* alone, so a run of those
// becomes one loop over the active lanes. For an *effect*, such as a load, the generated code calls the
// runtime. An *exit* may have to wait for other lanes, so it ends its block and goes back to the scheduler.
// A register needs a slot in memory only if its value outlives a loop over the lanes.
import type { Block, Computation, Fn, Instruction, Operand, Register } from '../ir/ir.ts';
import type { Scope, Terminator } from '../ir/ir.ts';
import { constant, isComputation, readsOf, register, writesOf } from '../ir/operands.ts';
import type { Shadows } from '../passes/unset.ts';

export type Of<Op> = Extract<Instruction, { op: Op }>;
export type LaneInstruction = Computation | Of<'bound' | 'requireSet'>;
export type Exit = Of<'barrier' | 'warp' | 'call'>;
export type Effect = Exclude<Instruction, LaneInstruction | Exit | Of<'unset'>>;

/** Engines limit a function's locals, and are slow on a long one. */
const LONGEST_LOOP = 200;
const LONGEST_BLOCK = 1000;

export interface LaidBlock {
  fn: Fn;
  /** Loops over the lanes, and the effects between them. */
  parts: (LaneInstruction[] | Effect)[];
  /** After an exit, or with no end, lanes go on at the next block. */
  end?: Terminator | Exit;
}

export interface Layout {
  /** A block's number is its program counter. */
  blocks: LaidBlock[];
  numbers: Map<Block, number>;
  /** Counted from the start of the function's frame. */
  slots: Map<Operand, number>;
  frameSlots: Map<Fn, number>;
}

const isLaneInstruction = (each: Instruction): each is LaneInstruction =>
  isComputation(each) || each.op === 'bound' || each.op === 'requireSet';

const isExit = (each: Instruction): each is Exit =>
  each.op === 'barrier' || each.op === 'warp' || each.op === 'call';

function split(fn: Fn, { instructions, end }: Block): LaidBlock[] {
  const blocks: LaidBlock[] = [];
  let parts: LaidBlock['parts'] = [];
  function close(end?: LaidBlock['end']): void {
    blocks.push({ fn, parts, end });
    parts = [];
  }
  function addToLoop(instruction: LaneInstruction): void {
    const last = parts.at(-1);
    if (Array.isArray(last) && last.length < LONGEST_LOOP) last.push(instruction);
    else parts.push([instruction]);
  }
  /** The runtime reads nothing but slots. */
  function moveToRegisters(user: Instruction | Terminator): void {
    function held(operand: Operand): Register {
      if (operand.kind === 'register') return operand;
      const result = register(operand.type);
      addToLoop({ op: 'move', span: user.span, result, args: [operand] });
      return result;
    }
    if ('args' in user) user.args = user.args.map(held);
    if ('address' in user) user.address = held(user.address);
    if (user.op === 'copyAsync') user.source = held(user.source);
    if (user.op === 'store' && user.vector) user.vector.address = held(user.vector.address);
    if (user.op === 'warp' && user.mask) user.mask = held(user.mask);
  }
  instructions.forEach((instruction, i) => {
    if (i > 0 && i % LONGEST_BLOCK === 0) close();
    if (isLaneInstruction(instruction)) {
      addToLoop(instruction);
    } else if (instruction.op === 'unset') {
      const { span, result } = instruction;
      addToLoop({ op: 'move', span, result, args: [constant(result.type, 0)] });
    } else {
      moveToRegisters(instruction);
      if (isExit(instruction)) close(instruction);
      else parts.push(instruction);
    }
  });
  moveToRegisters(end);
  close(end);
  return blocks;
}

/** Registers that live within one block share their slots with those of the other blocks. Returns how many it takes. */
function assignSlots(
  fn: Fn,
  blocks: readonly LaidBlock[],
  shadows: Shadows['registers'],
  slots: Layout['slots'],
): number {
  const withShadows = (operands: readonly Operand[]): Operand[] =>
    operands.flatMap((each) => [each, shadows.get(each) ?? []].flat());
  const lasting = new Set<Operand>(withShadows(fn.params));
  const homes = new Map<Operand, LaidBlock>();
  const stored = new Set<Operand>();
  const seenScopes = new Set<Scope>();

  for (const block of blocks) {
    const written = new Set<Operand>();
    function visit(reads: readonly Operand[], writes: readonly Operand[]): void {
      for (const each of reads) if (!written.has(each)) lasting.add(each);
      for (const each of writes) {
        written.add(each);
        if ((homes.get(each) ?? block) !== block) lasting.add(each);
        homes.set(each, block);
      }
    }
    function visitForRuntime(user: Effect | Exit | Terminator): void {
      const reads = withShadows(readsOf(user));
      const isTerminator = user.op === 'jump' || user.op === 'branch' || user.op === 'return';
      const writes = isTerminator ? [] : withShadows(writesOf(user));
      visit(reads, writes);
      for (const each of [...reads, ...writes]) stored.add(each);
      let link = user.op === 'step' ? user.scope : undefined;
      for (; link && !seenScopes.has(link); link = link.outer) {
        seenScopes.add(link);
        if ('values' in link.shown)
          for (const each of withShadows(link.shown.values)) lasting.add(each);
      }
    }
    for (const part of block.parts) {
      if (!Array.isArray(part)) {
        visitForRuntime(part);
        continue;
      }
      const atHand = new Set<Operand>();
      for (const instruction of part) {
        for (const arg of instruction.args) if (!atHand.has(arg)) stored.add(arg);
        visit(instruction.args, writesOf(instruction));
        for (const each of writesOf(instruction)) atHand.add(each);
      }
    }
    if (block.end) visitForRuntime(block.end);
  }

  let shared = 0;
  for (const each of lasting) if (each.kind === 'register') slots.set(each, shared++);
  const used = new Map<LaidBlock | undefined, number>();
  let most = shared;
  for (const each of stored) {
    if (lasting.has(each)) continue;
    const slot = used.get(homes.get(each)) ?? shared;
    slots.set(each, slot);
    used.set(homes.get(each), slot + 1);
    most = Math.max(most, slot + 1);
  }
  return most;
}

export function layOut(functions: readonly Fn[], shadows: Shadows['registers']): Layout {
  const layout: Layout = {
    blocks: [],
    numbers: new Map(),
    slots: new Map(),
    frameSlots: new Map(),
  };
  for (const fn of functions) {
    const first = layout.blocks.length;
    for (const block of fn.blocks) {
      layout.numbers.set(block, layout.blocks.length);
      for (const part of split(fn, block)) layout.blocks.push(part);
    }
    layout.frameSlots.set(fn, assignSlots(fn, layout.blocks.slice(first), shadows, layout.slots));
  }
  return layout;
}
