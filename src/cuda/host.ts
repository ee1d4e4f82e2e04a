// The launch that a file's host code makes, as far as it is constant.
import type { Amount, WrittenBuffer, WrittenLaunch } from '../launch/format.ts';
import { BadInput } from '../runtime/faults.ts';
import { KernelFault } from '../simulator/fault.ts';
import { convert } from './check/convert.ts';
import { variableOf } from './check/declarations.ts';
import { isKnown } from './check/evaluate.ts';
import { expressionOf } from './check/expressions.ts';
import { boundOf, type Bound } from './check/templates.ts';
import { at, Scope } from './check/scope.ts';
import type { Expr } from './check/tree.ts';
import { BUILT_IN_TYPES, type Type } from './check/types.ts';
import { entriesIn, typesFor } from './entries.ts';
import type { CudaFile } from './file.ts';
import type { Instance } from './kernels.ts';
import type { Expression, HostLaunch } from './syntax/tree.ts';

/** Nothing, if the work meets a fault. */
export function ifSound<T>(work: () => T): T | undefined {
  try {
    return at(1, work);
  } catch (error) {
    if (error instanceof KernelFault || error instanceof BadInput) return undefined;
    throw error;
  }
}

export class Host {
  readonly #launch: HostLaunch;
  #scope: Scope;

  constructor(file: CudaFile, launch: HostLaunch) {
    this.#launch = launch;
    this.#scope = file.scope;
    for (const written of launch.constants) {
      const known = ifSound(() =>
        variableOf({ ...written, words: new Set(['constexpr']) }, this.#scope, 'local'),
      );
      this.#scope = new Scope(this.#scope);
      this.#scope.declare(written.name, {
        value: written.value && !known?.variable ? known?.value : undefined,
      });
    }
  }

  #numbers(written: Expression | undefined, type?: Type): number[] | undefined {
    const value =
      written &&
      ifSound(() =>
        type
          ? convert(expressionOf(written, this.#scope), type)
          : expressionOf(written, this.#scope),
      );
    const parts = (expr: Expr): number[] =>
      expr.kind === 'make'
        ? expr.parts.flatMap(parts)
        : [Number(expr.kind === 'constant' && expr.value)];
    return value && isKnown(value) ? parts(value) : undefined;
  }

  #sides(written: Expression | undefined): number[] | undefined {
    const sides = this.#numbers(written, BUILT_IN_TYPES.get('dim3'));
    return sides?.every((side) => side >= 1)
      ? sides.slice(0, Math.max(1, sides.findLastIndex((side) => side > 1) + 1))
      : undefined;
  }

  get block(): number[] | undefined {
    return this.#sides(this.#launch.configuration.at(1));
  }

  get bounds(): Bound[] | undefined {
    return ifSound(() => this.#launch.kernel.args?.map((each) => boundOf(each, this.#scope)));
  }

  /** If its grid and block are constant. What else is not comes from `guess`. */
  launchOf({ fn }: Instance, guess: WrittenLaunch): WrittenLaunch | undefined {
    const { configuration, args: given, allocations } = this.#launch;
    const [grid, { block }, [pass]] = [this.#sides(configuration.at(0)), this, guess.passes];
    if (!grid || !block) return undefined;
    const threads = [...grid, ...block].reduce((a, b) => a * b);
    const [args, buffers] = [
      new Map<string, Amount>(Object.entries(pass.args ?? {})),
      new Map<string, WrittenBuffer>(Object.entries(guess.buffers)),
    ];
    fn.params.forEach(({ name, type }, i) => {
      const arg = given.at(i);
      const [value] = (type.kind === 'scalar' && this.#numbers(arg, type)) || [];
      if (Number.isFinite(value)) args.set(name, value);
      if (type.kind !== 'pointer' || !buffers.has(name)) return;
      const [bytes] =
        this.#numbers(arg?.kind === 'name' ? allocations.get(arg.name) : undefined) ?? [];
      const length = Math.floor(bytes / type.target.size) || threads;
      buffers.set(name, {
        ...typesFor(type.target),
        fill: buffers.get(name)?.fill,
        length: length * entriesIn(type.target),
      });
    });
    const [sharedBytes = pass.sharedBytes] = this.#numbers(configuration.at(2)) ?? [];
    const passes = [{ ...pass, grid, block, sharedBytes, args: Object.fromEntries(args) }];
    const usesSize =
      JSON.stringify([...args.values()]).includes('"n"') ||
      (fn.params.some(({ name }) => name === 'n') && !args.has('n')) ||
      [...buffers.values()].some(({ length }) => typeof length === 'string');
    return {
      format: 1,
      sizes: usesSize ? guess.sizes : undefined,
      buffers: Object.fromEntries(buffers),
      passes,
    };
  }
}
