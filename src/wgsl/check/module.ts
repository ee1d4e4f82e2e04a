// Checks a whole module, each declaration when it is first needed, and finds its entry points.
import { atLine, KernelFault, Misuse, unsupported } from '../../simulator/fault.ts';
import { LIMITS } from '../../simulator/limits.ts';
import type { Origin } from '../origin.ts';
import type { FunctionDeclaration, Global, Program } from '../syntax/tree.ts';
import type { Type } from '../types.ts';
import { builtinOf, meaningOf } from './declarations.ts';
import { integerOf } from './expressions.ts';
import { Scope, type Meaning, type Surroundings } from './scope.ts';
import { assertConstant } from './statements.ts';
import type { Entry, Fn } from './tree.ts';

/** Values for `override`s, by name. */
export type Overrides = ReadonlyMap<string, number>;

const VECTORS = /^((local|global)_invocation_id|workgroup_id|num_workgroups)$/;
const SCALARS =
  /^((local|global)_invocation_index|workgroup_index|subgroup_(size|id|invocation_id)|num_subgroups)$/;
/** The scalars of all a module's expressions together. Only large arrays come near it. */
const MOST_PARTS = 2e6;

class Module implements Surroundings {
  readonly #program: Program;
  readonly #overrides: Overrides;
  /** A declaration that is being checked has no meaning yet. */
  readonly #checked = new Map<string, { meaning?: Meaning; uses: Set<Meaning> }>();
  /** The variables and overrides that the declaration in hand reaches. */
  #uses = new Set<Meaning>();
  #parts = 0;

  constructor(program: Program, overrides: Overrides) {
    this.#program = program;
    this.#overrides = overrides;
  }

  get origin(): Origin | undefined {
    return this.#program.origin;
  }

  find(name: string): Meaning | undefined {
    const written = this.#program.globals.get(name);
    if (!written) return undefined;
    const { meaning, uses } = this.#checked.get(name) ?? this.#check(written);
    if (!meaning) {
      const isCall = written.kind === 'function';
      throw new Misuse(
        isCall ? 'A WGSL function may not call itself.' : `“${name}” is defined by itself.`,
      );
    }
    this.spend(uses.size);
    for (const used of uses) this.#uses.add(used);
    return meaning;
  }

  #check(written: Global): { meaning?: Meaning; uses: Set<Meaning> } {
    const [outer, uses] = [this.#uses, new Set<Meaning>()];
    this.#uses = uses;
    this.#checked.set(written.name, { uses });
    const given = this.#overrides.get(written.name);
    const meaning = atLine(written.line, () => meaningOf(written, new Scope(this), given));
    const key = meaning.override?.key;
    if (key && [...this.#checked.values()].some((other) => other.meaning?.override?.key === key))
      throw new KernelFault('type', written.line, `Two overrides have @id(${key}).`);
    if (meaning.override || meaning.value?.kind === 'variable') uses.add(meaning);
    this.#checked.set(written.name, { meaning, uses });
    this.#uses = outer;
    return { meaning, uses };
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

  #builtin(name: string | undefined, type: Type): string {
    if (!name) throw new Misuse('Each parameter here needs a @builtin.');
    if (name.includes('subgroup')) this.require('subgroups');
    const wanted = VECTORS.test(name) ? 'vec3<u32>' : SCALARS.test(name) && 'u32';
    if (!wanted) throw new Misuse(`A compute shader has no @builtin(${name}).`);
    if (type.name !== wanted) throw new Misuse(`@builtin(${name}) is a ${wanted}.`);
    return name;
  }

  entry(written: FunctionDeclaration): Entry {
    this.#uses = new Set();
    const fn = this.find(written.name)?.fn as Fn;
    if (fn.result)
      throw new Misuse('A compute shader returns nothing. Write its results to a buffer.');
    if (written.attributes.has('subgroup_size')) throw unsupported('@subgroup_size');
    const builtins = fn.params.map(({ type }, i) =>
      atLine(written.params[i].line, () =>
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
      .sort((a, b) => a.line - b.line);
    const slots = new Set<string>();
    for (const { name, line, slot } of variables) {
      if (slot && slots.has(JSON.stringify(slot)))
        throw new KernelFault(
          'type',
          line,
          `“${name}” has another variable’s @group and @binding.`,
        );
      if (slot) slots.add(JSON.stringify(slot));
    }
    const overrides = used.flatMap(({ override }) => override ?? []);
    const { enabled, origin } = this.#program;
    return { ...fn, size: [x, y, z], builtins, variables, overrides, enabled, origin };
  }
}

const hasStage = (written: Global, ...stages: string[]): written is FunctionDeclaration =>
  written.kind === 'function' && stages.some((stage) => written.attributes.has(stage));

/** Throws a KernelFault at the first mistake, also on a line that no thread would reach. */
export function entriesOf(program: Program, overrides: Overrides = new Map()): Entry[] {
  const module = new Module(program, overrides);
  const globals = [...program.globals.values()];
  for (const { name, line } of globals.filter((each) => !hasStage(each, 'vertex', 'fragment')))
    atLine(line, () => module.find(name));
  for (const each of program.assertions)
    if (each.kind === 'assert') atLine(each.line, () => assertConstant(each, new Scope(module)));
  const entries = globals.filter((each) => hasStage(each, 'compute'));
  if (entries.length > 0) return entries.map((each) => atLine(each.line, () => module.entry(each)));
  const drawing = globals.find((each) => hasStage(each, 'vertex', 'fragment'));
  if (drawing)
    throw new KernelFault(
      'unsupported',
      drawing.line,
      'The stepper supports only compute shaders.',
    );
  const line = globals.findLast(({ kind }) => kind === 'function')?.line ?? 1;
  throw new KernelFault('type', line, 'A kernel needs a function marked @compute.');
}
