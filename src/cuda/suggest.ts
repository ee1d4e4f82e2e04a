// Works out a launch for a CUDA kernel, from its parameters and from what its code mentions.
import type { Amount, WrittenBuffer, WrittenLaunch, WrittenPass } from '../launch/format.ts';
import { sizesOf } from '../launch/formula.ts';
import { integerFor } from '../launch/suggest.ts';
import { instanceFor, typesFor, type Binder } from './bind.ts';
import { NO_SPAN } from '../simulator/fault.ts';
import { constant } from './check/constants.ts';
import type { Bound } from './check/resolve-type.ts';
import type { Fn } from './check/tree.ts';
import { FLOAT, INT, isFloat } from './check/types.ts';
import type { CudaFile } from './file.ts';
import { Host } from './host.ts';
import { instantiate, type Instance } from './kernels.ts';
import { leavesOf } from './to-wgsl/entry.ts';
import type { Region } from './to-wgsl/facts.ts';
import { cellsOf } from './to-wgsl/layout.ts';
import type { FunctionDeclaration, TemplateParameter } from './syntax/tree.ts';

/** Past these, the host's own launch is offered and not taken. */
const MOST_THREADS = { plain: 2 ** 20, withLoops: 2 ** 14 };

interface Survey {
  /** The axes along which it uses threadIdx, and along which either that or blockIdx. */
  blockAxes: number;
  axes: number;
  hasLoops: boolean;
  regions: readonly Region[];
  /** The lengths of its first shared array. */
  tile: number[];
  isDynamic: boolean;
}

const guessed = ({ name, type, fallback }: TemplateParameter): Bound | undefined =>
  fallback
    ? undefined
    : !type
      ? FLOAT
      : constant(
          type.kind === 'named' && type.name === 'bool'
            ? 0n
            : /^T[MNK]$|radius|unroll|coarse/i.test(name)
              ? 4n
              : 32n,
          INT,
          NO_SPAN,
        );

export class Adviser {
  readonly #file: CudaFile;
  readonly #binder: Binder;

  constructor(file: CudaFile, binder: Binder) {
    this.#file = file;
    this.#binder = binder;
  }

  #hosts({ name }: FunctionDeclaration): Host[] {
    return this.#file.unit.launches
      .filter(({ kernel }) => kernel.name === name)
      .slice(0, 8)
      .map((launch) => new Host(this.#file, launch));
  }

  /** With the arguments that the host gives its template, or else with likely ones. */
  instance(declaration: FunctionDeclaration): Instance & { isGuess: boolean } {
    const given =
      this.#hosts(declaration)
        .map(({ bounds }) => bounds)
        .find(Boolean) ?? [];
    const isGuess = (declaration.template ?? []).slice(given.length).some(guessed);
    return { ...instantiate(this.#file, declaration, given, guessed), isGuess };
  }

  /** Translates it once, to see what it uses. */
  survey(fn: Fn): Survey {
    const aliases = new Map(leavesOf(fn).map(({ name }) => [name, name]));
    const { wgsl, kernel, buffers } = this.#binder.translation(fn, {
      block: [32, 1, 1],
      sharedBytes: 1024,
      aliases,
    });
    const reader = wgsl
      .split('\n')
      .filter((_, i) => kernel.origin?.lines[i]?.line)
      .join('\n');
    const axesOf = (names: string): number =>
      Math.max(
        1,
        ...[...reader.matchAll(new RegExp(`(?:${names})\\.([xyz])`, 'g'))].map(
          ([, axis]) => 'xyz'.indexOf(axis) + 1,
        ),
      );
    const shared = kernel.variables.filter(
      ({ access, line }) => access.space === 'workgroup' && line > 0,
    );
    const tile: number[] = [];
    for (let type = shared.at(0)?.type; type?.kind === 'array'; type = type.element)
      tile.push(type.count);
    const isDynamic =
      this.#binder.translation(fn, { block: [32, 1, 1], sharedBytes: 2048, aliases }).wgsl !== wgsl;
    return {
      blockAxes: axesOf('threadIdx'),
      axes: axesOf('threadIdx|blockIdx'),
      hasLoops: /\b(for|while|loop)\b/.test(reader),
      regions: buffers,
      tile: isDynamic ? [] : tile,
      isDynamic,
    };
  }

  /** Gives each parameter of each pass a value or a buffer, where it has none. */
  complete(launch: WrittenLaunch): WrittenLaunch {
    const sizes = sizesOf(launch);
    const [size = 256] = sizes.keys() as Iterable<Amount>;
    const buffers = new Map<string, WrittenBuffer>(Object.entries(launch.buffers));
    const passes = launch.passes.map((pass): WrittenPass => {
      const { fn } = instanceFor(this.#file, pass, launch, sizes);
      const [{ axes, regions, isDynamic }, leaves, args] = [
        this.survey(fn),
        leavesOf(fn),
        new Map(Object.entries(pass.args ?? {})),
      ];
      const lengths = leaves.filter(
        ({ name, type }) =>
          type.kind === 'scalar' &&
          !isFloat(type) &&
          type.size > 1 &&
          integerFor(name, size) === size,
      ).length;
      const dimensions = Math.max(axes, Math.min(2, lengths));
      const fillOf = (name: string): WrittenBuffer['fill'] => {
        const uses = regions.find((region) => region.name === name)?.uses;
        return uses?.has('read') && !uses.has('atomic') ? 'random' : undefined;
      };
      for (const { name, type } of leaves.filter(({ name }) => !args.has(name))) {
        if (type.kind === 'scalar' && !sizes.has(name))
          args.set(name, isFloat(type) || type.size === 1 ? 1 : integerFor(name, size));
        if (type.kind === 'scalar' || buffers.has(name)) continue;
        const cells = cellsOf(type.target);
        const length = [
          ...(cells > 1 ? [cells] : []),
          ...new Array<Amount>(dimensions).fill(size),
        ].join(' * ');
        buffers.set(name, {
          ...typesFor(type.target),
          length,
          fill: fillOf(name),
          columns: axes > 1 && cells === 1 ? size : undefined,
        });
      }
      for (const { name, type, variable } of regions)
        if (variable?.space === 'constant' && !variable.initial && !buffers.has(name))
          buffers.set(name, { ...typesFor(type), length: cellsOf(type), fill: 'random' });
      const block = pass.block ?? [256];
      return {
        ...pass,
        block,
        sharedBytes:
          pass.sharedBytes ??
          (isDynamic
            ? `8 * ${block.map((side) => `(${side})`.replace(/^\((\d+)\)$/, '$1')).join(' * ')}`
            : undefined),
        args: args.size > 0 ? Object.fromEntries(args) : undefined,
      };
    });
    return { ...launch, buffers: Object.fromEntries(buffers), passes };
  }

  /** A small launch, and the host's own if it has a constant one. */
  launches(
    declaration: FunctionDeclaration,
    needsEntry: boolean,
  ): { suggested: WrittenLaunch; offered?: WrittenLaunch } {
    const instance = this.instance(declaration);
    const [hosts, { blockAxes, axes, tile, hasLoops }] = [
      this.#hosts(declaration),
      this.survey(instance.fn),
    ];
    const side = Math.min(
      [256, 16, 8][blockAxes - 1] * (tile.length > 0 ? 2 : 1),
      ...tile.map((length) => 2 ** Math.floor(Math.log2(length))),
    );
    const block =
      hosts.map((host) => host.block).find(Boolean) ??
      new Array<number>(blockAxes).fill(Math.max(4, Math.min(side, [512, 32, 8][blockAxes - 1])));
    const n =
      axes === 1
        ? Math.max(256, Math.min(1024, 4 * block[0]))
        : Math.max([32, 8][axes - 2], ...block);
    const grid = Array.from({ length: axes }, (_, axis) =>
      block[axis] > 1 ? `n / ${block[axis]}` : 'n',
    );
    const entry = needsEntry || declaration.template ? instance.entry : undefined;
    const at = (n: number): WrittenLaunch =>
      this.complete({ format: 1, sizes: { n }, buffers: {}, passes: [{ entry, grid, block }] });
    // With several lengths among its parameters, its buffers are squares.
    const small = axes === 1 && JSON.stringify(at(n).buffers).includes('n * n') ? at(64) : at(n);
    const offered = hosts.map((host) => host.launchOf(instance, small)).find(Boolean);
    const threads = offered
      ? [...offered.passes[0].grid, ...block].reduce<number>((a, b) => a * Number(b), 1)
      : Infinity;
    const cells = Object.values(offered?.buffers ?? {}).reduce(
      (sum, { length }) => sum + (Number(length) || 0),
      0,
    );
    const isSmall =
      threads <= MOST_THREADS[hasLoops ? 'withLoops' : 'plain'] &&
      cells <= 4 * MOST_THREADS[hasLoops ? 'withLoops' : 'plain'];
    return { suggested: offered && isSmall ? offered : small, offered };
  }
}
