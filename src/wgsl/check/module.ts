// Checks a whole module, each declaration when it is first needed, and finds its entry points.
import type { Triple } from '../../runtime/launch.ts';
import { atLine, KernelFault, Misuse, unsupported } from '../../simulator/fault.ts';
import { LIMITS } from '../../simulator/limits.ts';
import type { Field, FunctionDeclaration, Global, Program } from '../syntax/tree.ts';
import type { Type } from '../types.ts';
import { builtinOf, symbolOf } from './declarations.ts';
import { integerOf, valueOf } from './expressions.ts';
import { pastLimits } from './pipeline.ts';
import { Scope, type ScopeSymbol, type ModuleScope } from './scope.ts';
import { assertConstant } from './statements.ts';
import { isBuiltin, type Builtin, type Entry, type Expr, type Fn } from './tree.ts';
import { commonScalar } from './values.ts';

/** Values for `override`s, by name. */
export type Overrides = ReadonlyMap<string, number>;

/** The scalars of all a module's expressions together. Only large arrays come near it. */
const MOST_PARTS = 2e6;

/** What a declaration reaches that its entry points must know of. */
type Use = Pick<ScopeSymbol, 'value' | 'override'> & { refusal?: KernelFault };

class Module implements ModuleScope {
  readonly #program: Program;
  readonly #overrides: Overrides;
  /** A declaration that is being checked has no symbol yet. */
  readonly #checked = new Map<string, { symbol?: ScopeSymbol; uses: Set<Use> }>();
  /** Of the declaration in hand. */
  #uses = new Set<Use>();
  #isSkipping = false;
  #parts = 0;

  constructor(program: Program, overrides: Overrides) {
    this.#program = program;
    this.#overrides = overrides;
  }

  find(name: string): ScopeSymbol | undefined {
    const written = this.#program.globals.get(name);
    if (!written) return undefined;
    const { symbol, uses } = this.#checked.get(name) ?? this.#check(written);
    if (!symbol) {
      const isCall = written.kind === 'function';
      throw new Misuse(
        isCall ? 'A WGSL function may not call itself.' : `“${name}” is defined by itself.`,
      );
    }
    this.spend(uses.size);
    for (const used of uses) this.#uses.add(used);
    return symbol;
  }

  #check(written: Global): { symbol?: ScopeSymbol; uses: Set<Use> } {
    const outer = this.#uses;
    const uses = new Set<Use>();
    const wasSkipping = this.#isSkipping;
    this.#uses = uses;
    this.#isSkipping = false;
    this.#checked.set(written.name, { uses });
    const given = this.#overrides.get(written.name);
    const symbol = atLine(written.span, () => symbolOf(written, new Scope(this), given));
    const key = symbol.override?.key;
    if (key && [...this.#checked.values()].some((other) => other.symbol?.override?.key === key))
      throw new KernelFault('type', written.span, `Two overrides have @id(${key}).`);
    if (symbol.override || symbol.value?.kind === 'variable') uses.add(symbol);
    this.#checked.set(written.name, { symbol, uses });
    this.#uses = outer;
    this.#isSkipping = wasSkipping;
    return { symbol, uses };
  }

  require(extension: string): void {
    if (!this.#program.enabled.has(extension))
      throw new Misuse(`This needs “enable ${extension};” at the top of the kernel.`);
  }

  usesUnsetOverride(): boolean {
    return [...this.#uses].some(
      ({ override }) => override && !override.hasDefault && !this.#overrides.has(override.name),
    );
  }

  raise(expr: Expr): Expr {
    if (!expr.objection) return expr;
    const { message, kind = 'type', overridden } = expr.objection;
    const refusal = new KernelFault(kind, expr.span, message);
    if (!this.#isSkipping && !overridden) throw refusal;
    if (!this.#isSkipping) this.#uses.add({ refusal });
    return { ...expr, objection: undefined };
  }

  skipping<T>(check: () => T): T {
    const wasSkipping = this.#isSkipping;
    this.#isSkipping = true;
    const result = check();
    this.#isSkipping = wasSkipping;
    return result;
  }

  spend(parts: number): void {
    if ((this.#parts += parts) > MOST_PARTS)
      throw new Misuse('This kernel’s values are too large for the simulator.', 'budget');
  }

  #builtin(name: string | undefined): Builtin {
    if (!name) throw new Misuse('Each parameter here needs a @builtin.');
    if (!isBuiltin(name)) throw new Misuse(`A compute shader has no @builtin(${name}).`);
    if (name.includes('subgroup')) this.require('subgroups');
    return name;
  }

  #builtinsOf(param: Field, type: Type): Builtin[] {
    const own = builtinOf(param, type);
    const names = type.kind === 'struct' && !own ? type.members.map((each) => each.builtin) : [own];
    return names.map((name) => this.#builtin(name));
  }

  #sizeOf({ attributes }: FunctionDeclaration): Triple {
    const sides = attributes.get('workgroup_size') ?? [];
    if (sides.length < 1 || sides.length > 3)
      throw new Misuse('A compute shader needs a @workgroup_size, of one to three numbers.');
    const scope = new Scope(this);
    const [x, y = 1, z = 1] = sides.map((side) =>
      integerOf(side, scope, 'A side of a workgroup', 1, true),
    );
    // It throws if they are of two types.
    commonScalar(sides.map((side) => valueOf(side, scope).type));
    return [x, y, z];
  }

  entry(written: FunctionDeclaration): Entry {
    this.#uses = new Set();
    const fn = this.find(written.name)?.fn as Fn;
    if (fn.result)
      throw new Misuse('A compute shader returns nothing. Write its results to a buffer.');
    if (written.attributes.has('subgroup_size')) throw unsupported('@subgroup_size');
    const builtins = fn.params.map(({ type }, i) =>
      atLine(written.params[i].span, () => this.#builtinsOf(written.params[i], type)),
    );
    if (new Set(builtins.flat()).size < builtins.flat().length)
      throw new Misuse('A built-in value is asked for twice.');

    const size = this.#sizeOf(written);
    const used = [...this.#uses];
    const variables = used
      .flatMap(({ value }) => (value?.kind === 'variable' ? value.variable : []))
      .sort((a, b) => a.span.line - b.span.line);
    const slots = new Set<string>();
    for (const { name, span, slot } of variables) {
      if (slot && slots.has(JSON.stringify(slot)))
        throw new KernelFault(
          'type',
          span,
          `“${name}” has another variable’s @group and @binding.`,
        );
      if (slot) slots.add(JSON.stringify(slot));
    }
    const overrides = used.flatMap(({ override }) => override ?? []);
    const entry = { ...fn, size, builtins, variables, overrides };
    const refusal = used.find((use) => use.refusal)?.refusal ?? pastLimits(entry);
    // A launch may yet give its overrides other values.
    if (refusal && overrides.length === 0) throw refusal;
    return { ...entry, refusal };
  }
}

const hasStage = (written: Global, ...stages: string[]): written is FunctionDeclaration =>
  written.kind === 'function' && stages.some((stage) => written.attributes.has(stage));

function check(program: Program, overrides: Overrides): Entry[] {
  const module = new Module(program, overrides);
  const globals = [...program.globals.values()];
  for (const { name, span } of globals.filter((each) => !hasStage(each, 'vertex', 'fragment')))
    atLine(span, () => module.find(name));
  for (const each of program.assertions)
    if (each.kind === 'assert') atLine(each.span, () => assertConstant(each, new Scope(module)));
  const entries = globals.filter((each) => hasStage(each, 'compute'));
  if (entries.length > 0) return entries.map((each) => atLine(each.span, () => module.entry(each)));
  const drawing = globals.find((each) => hasStage(each, 'vertex', 'fragment'));
  if (drawing)
    throw new KernelFault(
      'unsupported',
      drawing.span,
      'The simulator supports only compute shaders.',
    );
  const span = globals.findLast(({ kind }) => kind === 'function')?.span ?? 1;
  throw new KernelFault('type', span, 'A kernel needs a function marked @compute.');
}

/** For each program, by the overrides' values, the latest last. */
const checked = new WeakMap<Program, Map<string, Entry[]>>();

/**
 * Throws a KernelFault at the first mistake, also on a line that no thread would reach. The same
 * overrides give the same entries again, which are then lowered and compiled only once.
 */
export function entriesOf(program: Program, overrides: Overrides = new Map()): Entry[] {
  const recent = checked.get(program) ?? new Map<string, Entry[]>();
  checked.set(program, recent);
  const key = JSON.stringify([...overrides]);
  const entries = recent.get(key) ?? check(program, overrides);
  recent.delete(key);
  recent.set(key, entries);
  const [oldest] = recent.keys();
  if (recent.size > LIMITS.variants + 1) recent.delete(oldest);
  return entries;
}
