// Points-to analysis: the memory that each pointer of a function may reach, at any time.
import type { Fn, Instruction, Operand, Register, Variable } from '../ir/ir.ts';
import { isComputation, writesOf } from '../ir/operands.ts';
import { isLong } from '../ir/scalars.ts';

/** A variable, the buffer behind one of the kernel's arguments, or anything that a stored pointer may reach. */
export type Target =
  Variable | { space: 'argument'; isRestricted: boolean } | { space: 'anywhere' };

export type Targets = ReadonlySet<Target>;

const ANYWHERE: Target = { space: 'anywhere' };
const UNKNOWN: Targets = new Set([ANYWHERE]);

/** A pointer with more targets than this may reach anywhere, which keeps the analysis linear. */
const MOST_TARGETS = 32;

/** Something that holds pointers: a register, or all that is stored in one local variable. */
interface Holder {
  targets: Set<Target>;
  /** Each is called once with every target. */
  followers: ((target: Target) => void)[];
}

export const isLocal = (target: Target): target is Variable => target.space === 'local';

export class PointsTo {
  /** Locals whose address leaves the function's sight, for memory or a call. */
  readonly escaped = new Set<Variable>();
  readonly #holders = new Map<Register | Target, Holder>();
  readonly #fixed = new Map<Variable | number, Holder>();
  readonly #news: (() => void)[] = [];
  readonly #locals: ReadonlySet<Target>;

  constructor(fn: Fn) {
    this.#locals = new Set(fn.locals);
    for (const param of fn.params) this.#add(this.#holder(param), ANYWHERE);
    for (const { instructions, end } of fn.blocks) {
      for (const instruction of instructions) this.#constrain(instruction);
      if (end.op === 'return') this.#release(end.args);
    }
    for (let tell = this.#news.pop(); tell; tell = this.#news.pop()) tell();
  }

  targetsOf(pointer: Operand): Targets {
    const targets = this.#source(pointer)?.targets;
    return targets?.size ? targets : UNKNOWN;
  }

  /** Whether only this function, in this thread, can reach it. */
  isPrivate(target: Target): boolean {
    return isLocal(target) && this.#locals.has(target) && !this.escaped.has(target);
  }

  mayOverlap(some: Targets, others: Targets): boolean {
    for (const one of some)
      for (const other of others)
        if (one === other || this.#mayReach(one, other) || this.#mayReach(other, one)) return true;
    return false;
  }

  #mayReach(one: Target, other: Target): boolean {
    const isRestricted = other.space === 'argument' && other.isRestricted;
    if (one.space === 'anywhere') return !isRestricted && !this.isPrivate(other);
    if (one.space === 'argument') {
      const isGlobal = other.space === 'argument' || other.space === 'storage';
      return isGlobal && !one.isRestricted && !isRestricted;
    }
    // All `extern __shared__` arrays start at one address.
    const isDynamic = (each: Target): boolean =>
      each.space === 'workgroup' && each.bytes === undefined;
    return isDynamic(one) && isDynamic(other);
  }

  #constrain(instruction: Instruction): void {
    if (isComputation(instruction)) {
      const { op, args, result } = instruction;
      if (!isLong(result.type)) return;
      for (const pointer of op === 'element' ? args.slice(0, 1) : args)
        this.#flow(this.#source(pointer), this.#holder(result));
    } else if (instruction.op === 'load') {
      for (const result of instruction.results.filter(({ type }) => isLong(type)))
        this.#follow(this.#source(instruction.address), (target) => {
          if (this.#locals.has(target)) this.#flow(this.#holder(target), this.#holder(result));
          else this.#add(this.#holder(result), ANYWHERE);
        });
    } else if (instruction.op === 'store') {
      for (const value of instruction.args.filter(({ type }) => isLong(type)))
        this.#follow(this.#source(instruction.address), (target) => {
          if (this.#locals.has(target)) this.#flow(this.#source(value), this.#holder(target));
          else this.#release([value]);
        });
    } else if (instruction.op !== 'unset') {
      if ('args' in instruction && instruction.op !== 'trap') this.#release(instruction.args);
      for (const result of writesOf(instruction))
        if (isLong(result.type)) this.#add(this.#holder(result), ANYWHERE);
    }
  }

  #release(values: readonly Operand[]): void {
    for (const value of values) this.#follow(this.#source(value), (target) => this.#escape(target));
  }

  #escape(target: Target): void {
    if (!isLocal(target) || this.escaped.has(target)) return;
    this.escaped.add(target);
    this.#add(this.#holder(target), ANYWHERE);
    this.#follow(this.#holder(target), (held) => this.#escape(held));
  }

  #holder(key: Register | Target): Holder {
    const holder = this.#holders.get(key) ?? { targets: new Set(), followers: [] };
    this.#holders.set(key, holder);
    return holder;
  }

  #source(operand: Operand): Holder | undefined {
    if (!isLong(operand.type)) return undefined;
    if (operand.kind === 'register') return this.#holder(operand);
    if (operand.kind !== 'address' && operand.kind !== 'argument') return undefined;
    const key = operand.kind === 'address' ? operand.variable : operand.index;
    if (!this.#fixed.has(key)) {
      const target: Target =
        operand.kind === 'address'
          ? operand.variable
          : { space: 'argument', isRestricted: Boolean(operand.isRestricted) };
      this.#fixed.set(key, { targets: new Set([target]), followers: [] });
    }
    return this.#fixed.get(key);
  }

  #flow(from: Holder | undefined, to: Holder): void {
    this.#follow(from, (target) => this.#add(to, target));
  }

  #follow(holder: Holder | undefined, follower: (target: Target) => void): void {
    if (!holder) return;
    holder.followers.push(follower);
    for (const target of holder.targets) this.#news.push(() => follower(target));
  }

  #add(holder: Holder, target: Target): void {
    if (holder.targets.has(target)) return;
    if (holder.targets.size >= MOST_TARGETS && target !== ANYWHERE) {
      this.#escape(target);
      return this.#add(holder, ANYWHERE);
    }
    holder.targets.add(target);
    for (const follower of holder.followers) this.#news.push(() => follower(target));
  }
}
