// Checks a whole module, each declaration when it is first needed, and finds its entry points.
import { atLine, KernelFault, Misuse, unsupported } from '../../simulator/fault.ts';
import { LIMITS } from '../../simulator/limits.ts';
import type { FunctionDeclaration, Global, Program } from '../syntax/tree.ts';
import type { Type } from '../types.ts';
import { builtinOf, symbolOf } from './declarations.ts';
import { integerOf } from './expressions.ts';
import { Scope, type ScopeSymbol, type ModuleScope } from './scope.ts';
import { assertConstant } from './statements.ts';
import { BUILTINS, type Builtin, type Entry, type Fn } from './tree.ts';

/** Values for `override`s, by name. */
export type Overrides = ReadonlyMap<string, number>;

/** The scalars of all a module's expressions together. Only large arrays come near it. */
const MOST_PARTS = 2e6;

class Module implements ModuleScope {
  readonly #program: Program;
  readonly #overrides: Overrides;
  /** A declaration that is being checked has no symbol yet. */
  readonly #checked = new Map<string, { symbol?: ScopeSymbol; uses: Set<ScopeSymbol> }>();
  /** The variables and overrides that the declaration in hand reaches. */
  #uses = new Set<ScopeSymbol>();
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

  #check(written: Global): { symbol?: ScopeSymbol; uses: Set<ScopeSymbol> } {
    const outer = this.#uses;
    const uses = new Set<ScopeSymbol>();
    this.#uses = uses;
    this.#checked.set(written.name, { uses });
    const given = this.#overrides.get(written.name);
    const symbol = atLine(written.span, () => symbolOf(written, new Scope(this), given));
    const key = symbol.override?.key;
    if (key && [...this.#checked.values()].some((other) => other.symbol?.override?.key === key))
      throw new KernelFault('type', written.span, `Two overrides have @id(${key}).`);
    if (symbol.override || symbol.value?.kind === 'variable') uses.add(symbol);
    this.#checked.set(written.name, { symbol, uses });
    this.#uses = outer;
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

  spend(parts: number): void {
    if ((this.#parts += parts) > MOST_PARTS)
      throw new Misuse('This kernel’s values are too large for the stepper.', 'budget');
  }

  #builtin(name: string | undefined, type: Type): Builtin {
    if (!name) throw new Misuse('Each parameter here needs a @builtin.');
    if (name.includes('subgroup')) this.require('subgroups');
    if (!Object.hasOwn(BUILTINS, name))
      throw new Misuse(`A compute shader has no @builtin(${name}).`);
    const builtin = name as Builtin;
    if (type.name !== BUILTINS[builtin])
      throw new Misuse(`@builtin(${name}) is a ${BUILTINS[builtin]}.`);
    return builtin;
  }

  entry(written: FunctionDeclaration): Entry {
    this.#uses = new Set();
    const fn = this.find(written.name)?.fn as Fn;
    if (fn.result)
      throw new Misuse('A compute shader returns nothing. Write its results to a buffer.');
    if (written.attributes.has('subgroup_size')) throw unsupported('@subgroup_size');
    const builtins = fn.params.map(({ type }, i) =>
      atLine(written.params[i].span, () =>
        type.kind === 'struct'
          ? type.members.map((member) => this.#builtin(member.builtin, member.type))
          : [this.#builtin(builtinOf(written.params[i]), type)],
      ),
    );
    if (new Set(builtins.flat()).size < builtins.flat().length)
      throw new Misuse('A built-in value is asked for twice.');

    const sides = written.attributes.get('workgroup_size') ?? [];
    if (sides.length < 1 || sides.length > 3)
      throw new Misuse('A compute shader needs a @workgroup_size, of one to three numbers.');
    const [x, y = 1, z = 1] = sides.map((side) =>
      integerOf(side, new Scope(this), 'A side of a workgroup', 1, true),
    );
    if (x * y * z > LIMITS.threads)
      throw new Misuse(
        `A workgroup may have ${LIMITS.threads} threads, not ${x * y * z}.`,
        'budget',
      );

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
    return { ...fn, size: [x, y, z], builtins, variables, overrides };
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
      'The stepper supports only compute shaders.',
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
