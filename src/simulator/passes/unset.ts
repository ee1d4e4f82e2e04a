// Follows values that nothing has set, as MemorySanitizer does. Each register that may hold one gets a
// shadow register: 0 where the value is set, and else the number of its origin, the read that brought it in.
// Reading garbage is no fault. Only where it reaches a result is it one, and then the origin gets the blame.
//
//   t = mul a, b            t' = max a', b'
//   branch t        →       t = mul a, b
//                           requireSet t'
//                           branch t
//
// Memory has shadows too. The runtime moves those with each load, store and shuffle.
import type { Span } from '../fault.ts';
import type { Block, Computation, Fn, Instruction, Operand, Register, Use } from '../ir/ir.ts';
import { constant, isComputation, readsOf, register } from '../ir/operands.ts';
import { successorsOf, writesOf } from '../ir/operands.ts';
import { Flow, instructionsOf } from './flow.ts';

/** The shadow of what has been declared, and neither set nor read. */
export const NEVER_SET = 1;

/** A read of a variable in a register. The runtime adds the origins that lie in memory and in other lanes. */
export interface UnsetRead extends Pick<Register, 'name' | 'isMissingResult'> {
  span: Span;
}

export interface Shadows {
  registers: Map<Operand, Register>;
  /** By number. */
  origins: UnsetRead[];
}

const SET = constant('u32', 0);
/** Of instructions, in all the searches for an early read. After that, every declaration is followed. */
const MOST_SEARCHED = 1e6;

/** The declarations after which some way leads to a read before any assignment. */
function readEarly(functions: readonly Fn[]): Set<Operand> {
  const found = new Set<Operand>();
  let searched = 0;
  function isReadFrom(start: Block, first: number, declared: Register): boolean {
    const uses = (each: Instruction): boolean =>
      readsOf(each).includes(declared) || writesOf(each).includes(declared);
    const seen = new Set<Block>();
    const waiting: [Block, number][] = [[start, first]];
    for (const [block, from] of waiting) {
      if ((searched += block.instructions.length + 1) > MOST_SEARCHED) return true;
      const use = block.instructions.find((each, i) => i >= from && uses(each));
      if (readsOf(use ?? block.end).includes(declared)) return true;
      for (const next of use ? [] : successorsOf(block))
        if (!seen.has(next)) {
          seen.add(next);
          waiting.push([next, 0]);
        }
    }
    return false;
  }
  for (const block of functions.flatMap(({ blocks }) => blocks))
    block.instructions.forEach((each, i) => {
      if (each.op === 'unset' && isReadFrom(block, i + 1, each.result)) found.add(each.result);
    });
  return found;
}

/** The registers into which the runtime may put an unset value. */
function sourcesIn(
  functions: readonly Fn[],
  all: readonly Instruction[],
  hasUnsetBuffers: boolean,
): Operand[] {
  const passed = [
    ...functions.flatMap(({ params }) => params),
    ...all.flatMap((each) => (each.op === 'call' ? each.results : [])),
  ];
  const isOwnMemory = (operand: Operand): boolean =>
    operand.kind === 'address' && ['workgroup', 'local'].includes(operand.variable.space);
  const isPointerWide = ({ type }: Operand): boolean => type === 'u64' || type === 'i64';
  const loaded = all.filter((each) => !isComputation(each)).flatMap(writesOf);
  const pointers = new Flow(all.filter(isComputation)).from([
    ...all.flatMap(readsOf).filter(isOwnMemory),
    ...[...passed, ...loaded].filter(isPointerWide),
  ]);
  const bringsIn = (each: Instruction): boolean =>
    each.op === 'warp'
      ? each.operator === 'shuffle' && !each.keepsOwn
      : 'address' in each && (hasUnsetBuffers || pointers.has(each.address));
  return [...passed, ...all.filter(bringsIn).flatMap(writesOf)];
}

class Instrumenter implements Shadows {
  readonly registers = new Map<Operand, Register>();
  readonly origins: UnsetRead[];
  readonly #declared: ReadonlySet<Operand>;
  #written: Instruction[] = [];
  #span: Span;

  constructor(followed: Iterable<Operand>, declared: ReadonlySet<Operand>, span: Span) {
    for (const operand of followed) this.registers.set(operand, register('u32'));
    this.#declared = declared;
    this.#span = span;
    this.origins = new Array<UnsetRead>(NEVER_SET + 1).fill({ span });
  }

  #compute(
    how: { op: 'move' | 'select' } | { op: 'binary'; operator: 'max' },
    args: Operand[],
    result = register(args[args.length - 1].type),
  ): Register {
    this.#written.push({ ...how, span: this.#span, result, args });
    return result;
  }

  #equals(shadow: Operand, value: number): Register {
    const result = register('bool');
    const args = [shadow, constant('u32', value)];
    this.#written.push({ op: 'compare', operator: 'eq', span: this.#span, result, args });
    return result;
  }

  /** The first read of a variable that was never set becomes the origin. */
  #shadowOf(operand: Operand): Operand {
    const shadow = this.registers.get(operand);
    if (!shadow || !this.#declared.has(operand)) return shadow ?? SET;
    const { name, isMissingResult } = operand as Register;
    const origin = this.origins.push({ span: this.#span, name, isMissingResult }) - 1;
    const args = [this.#equals(shadow, NEVER_SET), constant('u32', origin), shadow];
    return this.#compute({ op: 'select' }, args);
  }

  #either(shadows: Operand[]): Operand {
    const [first = SET, ...rest] = shadows.filter((shadow) => shadow !== SET);
    return rest.reduce((a, b) => this.#compute({ op: 'binary', operator: 'max' }, [a, b]), first);
  }

  #require(operands: readonly Operand[], use: Use): void {
    const shadow = this.#either(operands.map((each) => this.#shadowOf(each)));
    if (shadow !== SET)
      this.#written.push({ op: 'requireSet', span: this.#span, args: [shadow], use });
  }

  /** A copy of an operand for the runtime, whose shadow has an origin. */
  #withOrigin(operand: Operand): Operand {
    if (!this.#declared.has(operand)) return operand;
    const copy = this.#compute({ op: 'move' }, [operand]);
    this.registers.set(copy, this.#compute({ op: 'move' }, [this.#shadowOf(operand)]));
    return copy;
  }

  #mark(written: Register, value: number): void {
    const shadow = this.registers.get(written);
    if (shadow) this.#compute({ op: 'move' }, [constant('u32', value)], shadow);
  }

  #computation(instruction: Computation): void {
    const result = this.registers.get(instruction.result);
    if (!result) return;
    const { args } = instruction;
    // What a harmless branch decides is only passed on, and not read.
    const isPassedOn = (i: number): boolean =>
      instruction.op === 'select' && i > 0 && args[1] === args[2];
    const shadows = args.map((arg, i) =>
      isPassedOn(i) ? (this.registers.get(arg) ?? SET) : this.#shadowOf(arg),
    );
    const counted =
      instruction.op === 'select'
        ? [shadows[0], this.#compute({ op: 'select' }, [args[0], shadows[1], shadows[2]])]
        : shadows;
    // Garbage that is dropped must not divide by zero on the way.
    const divides = instruction.op === 'binary' && ['div', 'rem'].includes(instruction.operator);
    if (divides && instruction.isChecked && shadows[1] !== SET) {
      const safe = [this.#equals(shadows[1], 0), args[1], constant(args[1].type, 1)];
      args[1] = this.#compute({ op: 'select' }, safe);
    }
    this.#compute({ op: 'move' }, [this.#either(counted)], result);
  }

  #other(instruction: Exclude<Instruction, Computation>): void {
    if ('address' in instruction && instruction.op !== 'request')
      this.#require([instruction.address], 'address');
    if (instruction.op === 'warp' && instruction.mask) this.#require([instruction.mask], 'lane');
    switch (instruction.op) {
      case 'bound':
        return this.#require(instruction.args, 'address');
      case 'copyAsync':
        return this.#require([instruction.source], 'address');
      case 'atomic':
      case 'print':
        return this.#require(instruction.args, instruction.op);
      case 'barrier':
        this.#require(instruction.args, 'branch');
        return instruction.results.forEach((result) => this.#mark(result, 0));
      case 'unset':
        return this.#mark(instruction.result, NEVER_SET);
      case 'warp':
      case 'store':
      case 'call':
        instruction.args = instruction.args.map((arg) => this.#withOrigin(arg));
        return;
      default:
    }
  }

  block(block: Block): void {
    this.#written = [];
    for (const instruction of block.instructions) {
      this.#span = instruction.span;
      if (isComputation(instruction)) this.#computation(instruction);
      else this.#other(instruction);
      this.#written.push(instruction);
    }
    const { end } = block;
    this.#span = end.span;
    if (end.op === 'branch' && !end.isHarmless) this.#require(end.args, 'branch');
    if (end.op === 'return') end.args = end.args.map((arg) => this.#withOrigin(arg));
    block.instructions = this.#written;
  }
}

export function followUnsetValues(functions: readonly Fn[], hasUnsetBuffers = false): Shadows {
  const all = instructionsOf(functions);
  const declared = readEarly(functions);
  const flow = new Flow(all.filter((each) => isComputation(each) || each.op === 'warp'));
  const followed = flow.from([...declared, ...sourcesIn(functions, all, hasUnsetBuffers)]);
  const instrumenter = new Instrumenter(followed, declared, functions[0].span);
  for (const { blocks } of functions) for (const block of blocks) instrumenter.block(block);
  return instrumenter;
}
