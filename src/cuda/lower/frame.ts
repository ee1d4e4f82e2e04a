// One function while it is lowered: where its variables are, and where its jumps go.
import { Misuse, spanOf, type Span } from '../../simulator/fault.ts';
import { Builder } from '../../simulator/ir/builder.ts';
import type { Block, Fn as IrFn, Operand, Scope } from '../../simulator/ir/ir.ts';
import type { Variable as IrVariable } from '../../simulator/ir/ir.ts';
import { register } from '../../simulator/ir/operands.ts';
import type { Expr, Fn, Side, Variable } from '../check/tree.ts';
import type { Type } from '../check/types.ts';
import type { Cleanup } from './cleanups.ts';
import { Globals, inMemory } from './globals.ts';
import { fitsRegisters, isAggregate, scalarsOf } from './layout.ts';
import { Throwers, type Guarded } from './unwinding.ts';
import { usesIn, type Uses } from './uses.ts';

/** Of the nodes and scalars of one kernel, or of `main`, with all that it calls. */
const MOST_WORK = { device: 200_000, host: 600_000 };

/** What the functions of one kernel share, or those of the host. */
export class Module {
  readonly side: Side;
  readonly globals: Globals;
  readonly isInProgram: boolean;
  /** The kernel's own comes first. One is added at its first call, and its body is lowered later. */
  readonly frames = new Map<Fn, Frame>();
  /** Only in a program that has a `catch`. */
  throwers: Throwers | undefined;
  #work = 0;

  constructor(side: Side, device?: Globals) {
    this.side = side;
    this.isInProgram = device !== undefined;
    this.globals = new Globals(side, device);
  }

  frameOf(fn: Fn): Frame {
    const frame = this.frames.get(fn) ?? new Frame(this, fn);
    this.frames.set(fn, frame);
    return frame;
  }

  spend(work: number): void {
    this.#work += work;
    if (this.#work <= MOST_WORK[this.side]) return;
    const what = this.side === 'host' ? 'program' : 'kernel';
    throw new Misuse(`This ${what} is too large to simulate.`, 'budget');
  }
}

/** A variable is its scalars' operands, or it is in memory: its own, or what another has provided. */
export type Storage =
  { values: readonly Operand[] } | { variable: IrVariable } | { address: Operand };

/** Where a jump goes, and how many objects live there. */
export interface Target {
  block: Block;
  kept: number;
}

export class Frame {
  readonly module: Module;
  readonly fn: Fn;
  readonly builder: Builder;
  readonly uses: Uses;
  /** The values of the `slot` nodes of the assignments in hand. */
  readonly slots = new Map<Expr, readonly Operand[]>();
  /** Where `break` and `continue` go. */
  targets: { break?: Target; continue?: Target } = {};
  /** The objects that live here and have destructors, the oldest first. */
  readonly cleanups: Cleanup[] = [];
  /** The innermost `try`, or the whole function. */
  guarded: Guarded | undefined;
  /** What a step shows. */
  scope: Scope | undefined;
  /** Where the caller wants a result that is too large for registers. */
  resultAddress: Operand | undefined;
  isKernel = false;
  readonly #storage = new Map<Variable, Storage>();
  readonly #labels = new Map<string, Block>();

  constructor(module: Module, fn: Fn) {
    this.module = module;
    this.fn = fn;
    this.builder = new Builder(fn.name, spanOf(fn));
    this.uses = usesIn(fn);
  }

  get lowered(): IrFn {
    return this.builder.fn;
  }

  /** Gives what `write` writes a node's span. The library's nodes within the reader's keep the reader's. */
  at<T>(node: Span, write: () => T): T {
    const outer = this.builder.span;
    if (node.line > 0) this.builder.span = spanOf(node);
    const result = write();
    this.builder.span = outer;
    return result;
  }

  isInRegisters(variable: Variable): boolean {
    return (
      variable.space === 'local' &&
      !this.uses.addressed.has(variable) &&
      fitsRegisters(variable.type)
    );
  }

  #allocate(variable: Variable): Storage {
    const { name, type, line } = variable;
    if (this.isInRegisters(variable)) {
      const values = scalarsOf(type).map(({ type, path }) =>
        register(type, line > 0 ? name + path : undefined),
      );
      return { values };
    }
    const own = inMemory(variable);
    this.lowered.locals.push(own);
    return { variable: own };
  }

  storageOf(variable: Variable): Storage {
    if (variable.space !== 'local') return { variable: this.module.globals.variable(variable) };
    const storage = this.#storage.get(variable) ?? this.#allocate(variable);
    this.#storage.set(variable, storage);
    return storage;
  }

  /** Lets some operands be a variable in registers. */
  alias(variable: Variable, values: readonly Operand[]): void {
    this.#storage.set(variable, { values });
  }

  /** Lets a variable lie in memory that is not its own. */
  locate(variable: Variable, address: Operand): void {
    this.#storage.set(variable, { address });
  }

  /** Memory for a value that has no name, with nothing in it. */
  temporary(type: Type): IrVariable {
    const variable = inMemory({ name: type.name, ...this.builder.span, type, space: 'local' });
    this.lowered.locals.push(variable);
    return variable;
  }

  /** Has the steps from here on show a variable, if it is a number, a pointer or a vector of the reader's. */
  show(variable: Variable): void {
    const { name, line, type, isReference } = variable;
    const isPlain = !isAggregate(type) || (type.kind === 'struct' && type.isVector);
    if (!name || line === 0 || !isPlain || isReference) return;
    const storage = this.storageOf(variable);
    if ('address' in storage) return;
    const shown = { name, isPointer: type.kind === 'pointer', ...storage };
    this.scope = { shown, outer: this.scope };
  }

  /** The variables that `write` declares go out of scope at its end. */
  scoped<T>(write: () => T): T {
    const outer = this.scope;
    const result = write();
    this.scope = outer;
    return result;
  }

  /** Ends one of the reader's statements or conditions. */
  step(node: Span): void {
    if (node.line > 0 && this.module.side === 'device')
      this.at(node, () => this.builder.emit({ op: 'step', scope: this.scope }));
  }

  label(name: string): Block {
    const block = this.#labels.get(name) ?? this.builder.block();
    this.#labels.set(name, block);
    return block;
  }
}
