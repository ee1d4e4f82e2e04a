// Copies each function into its callers, as a GPU's compiler does. Only recursion, and what would grow
// too large, stay calls. The result is a fresh copy of the kernel, which later passes change in place.
//
//   r = call twice(x)      →      t = add x, x
//                                 r = move t
import { KernelFault, type Span } from '../fault.ts';
import type { Block, Fn, Instruction, Operand, Register, Scope, Variable } from '../ir/ir.ts';
import { register, successorsOf, writesOf } from '../ir/operands.ts';
import { LIMITS } from '../limits.ts';

/** Past this many instructions in all, only the library's functions are still copied. */
const INLINED_INSTRUCTIONS = 20_000;

type Call = Extract<Instruction, { op: 'call' }>;

/** What stands for a function's registers, locals and scopes in one copy of it. */
class Renaming {
  readonly operands = new Map<Register, Operand>();
  readonly #locals = new Map<Variable, Variable>();
  readonly #scopes = new Map<Scope, Scope>();
  readonly #caller: Span;

  constructor({ locals }: Fn, into: Fn, caller: Span) {
    this.#caller = caller;
    for (const local of locals) this.#locals.set(local, { ...local, span: this.span(local.span) });
    into.locals.push(...this.#locals.values());
  }

  span(span: Span): Span {
    return span.line > 0 ? span : this.#caller;
  }

  variable(variable: Variable): Variable {
    return this.#locals.get(variable) ?? variable;
  }

  readonly operand = (operand: Operand): Operand => {
    if ('variable' in operand) return { ...operand, variable: this.variable(operand.variable) };
    if (operand.kind !== 'register') return operand;
    const renamed = this.operands.get(operand) ?? { ...operand };
    this.operands.set(operand, renamed);
    return renamed;
  };

  /** One that is written is never replaced by an argument. */
  readonly register = (written: Register): Register => this.operand(written) as Register;

  scope(innermost: Scope | undefined): Scope | undefined {
    const fresh: Scope[] = [];
    let link = innermost;
    for (; link && !this.#scopes.has(link); link = link.outer) fresh.push(link);
    let outer = link && this.#scopes.get(link);
    for (const each of fresh.reverse()) {
      const { shown } = each;
      outer = {
        shown:
          'values' in shown
            ? { ...shown, values: shown.values.map(this.operand) }
            : { ...shown, variable: this.variable(shown.variable) },
        outer,
      };
      this.#scopes.set(each, outer);
    }
    return outer;
  }

  instruction(original: Instruction): Instruction {
    const copy = { ...original, span: this.span(original.span) };
    if ('args' in copy) copy.args = copy.args.map(this.operand);
    if ('result' in copy) copy.result = this.register(copy.result);
    if ('results' in copy) copy.results = copy.results.map(this.register);
    if ('address' in copy) copy.address = this.operand(copy.address);
    if (copy.op === 'copyAsync') copy.source = this.operand(copy.source);
    if (copy.op === 'store' && copy.vector)
      copy.vector = { ...copy.vector, address: this.operand(copy.vector.address) };
    if (copy.op === 'warp' && copy.mask) copy.mask = this.operand(copy.mask);
    if (copy.op === 'declare') copy.variable = this.variable(copy.variable);
    if (copy.op === 'step') copy.scope = this.scope(copy.scope);
    return copy;
  }
}

const emptyBlock = (span: Span): Block => ({
  instructions: [],
  end: { op: 'return', span, args: [] },
});

/** All are read before any is written. */
function moves(results: readonly Register[], values: Operand[], span: Span): Instruction[] {
  const move = (result: Register, value: Operand): Instruction => ({
    op: 'move',
    span,
    result,
    args: [value],
  });
  const copies = values.slice(0, results.length).map(({ type }) => register(type));
  return [
    ...copies.map((copy, i) => move(copy, values[i])),
    ...copies.map((copy, i) => move(results[i], copy)),
  ];
}

/** Drops the blocks that nothing reaches, and joins a block to the next where only it leads there. */
function tidy(fn: Fn): void {
  const ways = new Map<Block, number>([[fn.blocks[0], 1]]);
  for (const block of ways.keys())
    for (const next of successorsOf(block)) ways.set(next, (ways.get(next) ?? 0) + 1);
  const kept: Block[] = [];
  for (const block of fn.blocks.filter((each) => ways.has(each))) {
    const last = kept.at(-1);
    if (last?.end.op === 'jump' && last.end.target === block && ways.get(block) === 1) {
      for (const instruction of block.instructions) last.instructions.push(instruction);
      last.end = block.end;
    } else {
      kept.push(block);
    }
  }
  fn.blocks = kept;
}

/** The host's calls are cheap, so only functions of up to this many instructions are copied there. */
const SMALL_INSTRUCTIONS = 40;

function isSmall({ blocks }: Fn): boolean {
  const sizeOf = ({ op }: Instruction): number => (op === 'step' ? 0 : op === 'call' ? 8 : 1);
  const size = blocks
    .flatMap(({ instructions }) => instructions)
    .reduce((sum, each) => sum + sizeOf(each), 0);
  return size + blocks.length <= SMALL_INSTRUCTIONS;
}

class Inliner {
  /** Those that stay functions, by their originals. */
  readonly copies = new Map<Fn, Fn>();
  readonly #open = new Set<Fn>();
  readonly #worthCopying = new Map<Fn, boolean>();
  readonly #isHost: boolean;
  #instructions = 0;

  constructor(isHost: boolean) {
    this.#isHost = isHost;
  }

  /** Its body is filled in later. */
  standalone(fn: Fn, caller: Span): Fn {
    // The host finds its caller's line as it runs.
    const span = fn.span.line > 0 || this.#isHost ? fn.span : caller;
    const copy = this.copies.get(fn) ?? { ...fn, span, params: [], locals: [], blocks: [] };
    this.copies.set(fn, copy);
    return copy;
  }

  fill(original: Fn, copy: Fn): void {
    const names = new Renaming(original, copy, copy.span);
    copy.params = original.params.map(names.register);
    this.#copyBody(original, copy, names, emptyBlock(copy.span));
    tidy(copy);
  }

  /** Returns the block in which the caller goes on. */
  #expand(call: Call, from: Block, into: Fn): Block {
    const { callee, args, span } = call;
    const names = new Renaming(callee, into, span);
    const written = new Set(
      callee.blocks.flatMap(({ instructions }) => instructions.flatMap(writesOf)),
    );
    callee.params.forEach((param, i) => {
      if (!written.has(param)) names.operands.set(param, args[i]);
      else from.instructions.push(...moves([names.register(param)], [args[i]], span));
    });
    const first = emptyBlock(span);
    const after = emptyBlock(span);
    from.end = { op: 'jump', span, target: first };
    this.#copyBody(callee, into, names, first, { results: call.results, after });
    into.blocks.push(after);
    return after;
  }

  #copyBody(
    fn: Fn,
    into: Fn,
    names: Renaming,
    first: Block,
    caller?: { results: Register[]; after: Block },
  ): void {
    this.#open.add(fn);
    const copies = new Map(fn.blocks.map((each, i) => [each, i ? emptyBlock(into.span) : first]));
    const copyOf = (block: Block): Block => copies.get(block) as Block;
    for (const original of fn.blocks) {
      const { instructions, end } = original;
      const span = names.span(end.span);
      let block = copyOf(original);
      into.blocks.push(block);
      this.#count(instructions.length + 1, span);
      for (const instruction of instructions) {
        const copy = names.instruction(instruction);
        if (copy.op !== 'call') block.instructions.push(copy);
        else if (this.#mayInline(copy.callee)) block = this.#expand(copy, block, into);
        else block.instructions.push({ ...copy, callee: this.standalone(copy.callee, copy.span) });
      }
      if (end.op === 'jump') {
        block.end = { ...end, span, target: copyOf(end.target) };
      } else if (end.op === 'branch') {
        const test = names.operand(end.args[0]);
        block.end =
          test.kind === 'constant'
            ? { op: 'jump', span, target: copyOf(test.value ? end.yes : end.no) }
            : { ...end, span, args: [test], yes: copyOf(end.yes), no: copyOf(end.no) };
      } else if (caller) {
        block.instructions.push(...moves(caller.results, end.args.map(names.operand), span));
        block.end = { op: 'jump', span, target: caller.after };
      } else {
        block.end = { ...end, span, args: end.args.map(names.operand) };
      }
    }
    this.#open.delete(fn);
  }

  /** On the host. One of the library's that would still make a call, as each `<<` does, only adds code. */
  #isWorthCopying(fn: Fn): boolean {
    const known = this.#worthCopying.get(fn);
    if (known !== undefined) return known;
    this.#worthCopying.set(fn, false);
    const staysCall = (each: Instruction): boolean =>
      each.op === 'call' && !this.#isWorthCopying(each.callee);
    const isWorth =
      isSmall(fn) &&
      (fn.span.line > 0 || !fn.blocks.some(({ instructions }) => instructions.some(staysCall)));
    this.#worthCopying.set(fn, isWorth);
    return isWorth;
  }

  #mayInline(callee: Fn): boolean {
    if (this.#open.has(callee)) return false;
    if (this.#isHost)
      return this.#instructions < LIMITS.hostInstructions / 4 && this.#isWorthCopying(callee);
    return callee.span.line === 0 || this.#instructions < INLINED_INSTRUCTIONS;
  }

  #count(instructions: number, span: Span): void {
    this.#instructions += instructions;
    const limit = this.#isHost ? LIMITS.hostInstructions : LIMITS.instructions;
    if (this.#instructions <= limit) return;
    const message = `This ${this.#isHost ? 'program' : 'kernel'} comes to more than the simulator’s ${limit.toLocaleString('en')} instructions.`;
    throw new KernelFault('budget', span, message);
  }
}

/** The entry point, and then the functions that are still called. */
export function inline(entry: Fn, side: 'host' | 'device' = 'device'): Fn[] {
  const inliner = new Inliner(side === 'host');
  inliner.standalone(entry, entry.span);
  for (const [original, copy] of inliner.copies) inliner.fill(original, copy);
  return [...inliner.copies.values()];
}
