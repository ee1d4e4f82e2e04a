// Works out a launch for a CUDA kernel, from its parameters and from what its code mentions.
import type { Amount, WrittenBuffer, WrittenLaunch, WrittenPass } from '../launch/format.ts';
import { sizesOf, type Sizes } from '../launch/formula.ts';
import { ROUND_SIZES, type Candidates } from '../launch/guess.ts';
import { integerFor, withIndices } from '../launch/suggest.ts';
import { NO_SPAN } from '../simulator/fault.ts';
import { instanceFor } from './bind.ts';
import { entriesIn, typesFor } from './entries.ts';
import { constant } from './check/constants.ts';
import type { Bound } from './check/templates.ts';
import type { Fn } from './check/tree.ts';
import { FLOAT, INT, isInteger, type Type } from './check/types.ts';
import type { CudaFile } from './file.ts';
import { ifSound, LaunchSite } from './host.ts';
import { instantiate, type Instance } from './kernels.ts';
import { lower } from './lower/kernel.ts';
import { leavesOf } from './parameters.ts';
import { blockFor, extentsOf, gridFor, otherBlocks } from './shapes.ts';
import { holdsPointer, surveyOf, type Survey } from './survey.ts';
import type { FunctionDeclaration, TemplateParameter } from './syntax/tree.ts';

/** Past these, the host's own launch is offered and not taken. */
const MOST_THREADS = { plain: 2 ** 20, withLoops: 2 ** 14 };

/** The side of the problem, for one, two and three axes. */
const PROBLEM_SIDES = [256, 32, 8];
/** Sides at which a kernel's loops, and buffers of more dimensions than it has axes, stay small. */
const SMALL_SIDES = [128, 32, 8];
/** With more integers than this among its parameters, giving each the same value may make no sense. */
const MOST_PLAIN_SIZES = 3;

/** The names of a template's numbers that are seldom as large as a warp. */
const SMALL = /^T[MNK]$|radius|unroll|coarse/i;

/** The names of integers that count bytes, and not entries. */
const IN_BYTES = /pitch|bytes/i;

function guessed({ name, type, fallback }: TemplateParameter): Bound | undefined {
  if (fallback) return undefined;
  if (!type) return FLOAT;
  if (type.kind === 'named' && type.name === 'bool') return constant(0n, INT, NO_SPAN);
  return constant(SMALL.test(name) ? 4n : 32n, INT, NO_SPAN);
}

/** Whether a parameter is wide enough to be a length. */
const isCount = (type: Type): boolean => isInteger(type) && type.size > 1;

/** The names of its parameters that are taken for lengths. */
const lengthsOf = (fn: Fn): string[] =>
  leavesOf(fn).flatMap(({ name, type }) =>
    isCount(type) && integerFor(name, 'n') === 'n' ? name : [],
  );

/** Those of its buffers. With several lengths among its parameters, they are squares. */
const dimensionsOf = (fn: Fn, { axes }: Survey): number =>
  Math.max(axes, Math.min(2, lengthsOf(fn).length));

function sideFor(fn: Fn, survey: Survey, block: readonly number[]): number {
  const least = PROBLEM_SIDES[survey.axes - 1];
  if (survey.usesThreads && !survey.usesBlocks) return Math.max(...block);
  if (survey.axes > 1) return Math.max(least, ...extentsOf(survey, block));
  const hasPointers = leavesOf(fn).some(({ type }) => type.kind === 'pointer');
  if (hasPointers && dimensionsOf(fn, survey) > 1) return 64;
  return block[0] * Math.max(1, Math.floor(1024 / Math.max(block[0], 4)));
}

/** Room for two floats a thread, or two of the array's own elements. */
function sharedBytesFor(element: Type, block: readonly Amount[]): Amount {
  const sides = block.map((side) => (typeof side === 'number' ? side : `(${side})`));
  return [2 * Math.max(4, element.size), ...sides].join(' * ');
}

function isSmall({ passes, buffers }: WrittenLaunch, { hasLoops }: Survey): boolean {
  const most = hasLoops ? MOST_THREADS.withLoops : MOST_THREADS.plain;
  const [{ grid, block = [] }] = passes;
  const threads = [...grid, ...block].reduce<number>((all, side) => all * Number(side), 1);
  const entries = Object.values(buffers).reduce((sum, each) => sum + (Number(each.length) || 0), 0);
  return threads <= most && entries <= 4 * most;
}

/** Adds to `buffers` those that the pass needs. */
function completePass(
  fn: Fn,
  pass: WrittenPass,
  sizes: Sizes,
  buffers: Map<string, WrittenBuffer>,
): WrittenPass {
  const [size = 256] = sizes.keys() as Iterable<Amount>;
  const survey = surveyOf(fn);
  const sides = new Array<Amount>(dimensionsOf(fn, survey)).fill(size);
  const args = new Map(Object.entries(pass.args ?? {}));
  for (const { name, type } of leavesOf(fn)) {
    if (args.has(name)) continue;
    if (type.kind === 'scalar') {
      if (!sizes.has(name)) args.set(name, isCount(type) ? integerFor(name, size) : 1);
    } else if (!buffers.has(name)) {
      const entries = entriesIn(type.target);
      buffers.set(name, {
        ...typesFor(type.target),
        length: (entries > 1 ? [entries, ...sides] : sides).join(' * '),
        fill: survey.inputs.has(name) || type.target.isConst ? 'random' : undefined,
        columns: survey.axes > 1 && entries === 1 ? size : undefined,
      });
    }
  }
  for (const { name, type } of survey.constants)
    if (!buffers.has(name) && !args.has(name))
      buffers.set(name, { ...typesFor(type), length: entriesIn(type), fill: 'random' });
  const block = pass.block ?? [256];
  return {
    ...pass,
    block,
    sharedBytes: pass.sharedBytes ?? (survey.dynamic && sharedBytesFor(survey.dynamic, block)),
    args: args.size > 0 ? Object.fromEntries(args) : undefined,
  };
}

export class Adviser {
  readonly #file: CudaFile;

  constructor(file: CudaFile) {
    this.#file = file;
  }

  #hosts({ name }: FunctionDeclaration): LaunchSite[] {
    return this.#file.unit.launches
      .filter(({ kernel }) => kernel.name === name)
      .slice(0, 8)
      .map((launch) => new LaunchSite(this.#file, launch));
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

  /** Gives each parameter of each pass a value or a buffer, where it has none. */
  complete(launch: WrittenLaunch): WrittenLaunch {
    const sizes = sizesOf(launch);
    const buffers = new Map(Object.entries(launch.buffers));
    const passes = launch.passes.map((pass) =>
      completePass(instanceFor(this.#file, pass, launch, sizes).fn, pass, sizes, buffers),
    );
    return { ...launch, buffers: Object.fromEntries(buffers), passes };
  }

  #shaped(instance: Instance, entry: string | undefined, block: number[]): WrittenLaunch {
    const survey = surveyOf(instance.fn);
    return this.complete({
      format: 1,
      sizes: { n: sideFor(instance.fn, survey, block) },
      buffers: {},
      passes: [{ entry, grid: gridFor(survey, block), block }],
    });
  }

  /** A small launch, and the host's own if it has a constant one. One of them is suggested. */
  launches(
    declaration: FunctionDeclaration,
    needsEntry: boolean,
  ): { small: WrittenLaunch; suggested: WrittenLaunch; offered?: WrittenLaunch } {
    const instance = this.instance(declaration);
    const hosts = this.#hosts(declaration);
    const survey = surveyOf(instance.fn);
    const block =
      hosts.map((host) => host.block).find(Boolean) ?? blockFor(survey, instance.maxThreads);
    const entry = needsEntry || declaration.template ? instance.entry : undefined;
    const small = this.#shaped(instance, entry, block);
    const offered = hosts.map((host) => host.launchOf(instance, small)).find(Boolean);
    return { small, suggested: offered && isSmall(offered, survey) ? offered : small, offered };
  }

  /** The suggested launch, and others with one thing changed: the contents, the size, the block or the grid. */
  candidates(declaration: FunctionDeclaration, needsEntry: boolean, source: string): Candidates {
    const { small, suggested } = this.launches(declaration, needsEntry);
    const instance = this.instance(declaration);
    const { fn, maxThreads, isGuess } = instance;
    const survey = surveyOf(fn);
    const [{ entry }] = small.passes;
    // Other contents would hide the race of a histogram that lacks its atomics.
    const refilled = survey.hasUpdates ? [] : withIndices(small);
    const smaller = SMALL_SIDES.map((n) => ({ ...small, sizes: { n } }));
    const reshaped = otherBlocks(survey, maxThreads).map((block) =>
      this.#shaped(instance, entry, block),
    );
    const leaves = leavesOf(fn);
    const isPlain =
      !isGuess &&
      refilled.length === 0 &&
      !lengthsOf(fn).some((name) => IN_BYTES.test(name)) &&
      leaves.filter(({ type }) => isCount(type)).length === lengthsOf(fn).length &&
      lengthsOf(fn).length <= MOST_PLAIN_SIZES &&
      leaves.every(({ type }) => type.kind === 'scalar' || !holdsPointer(type.target));
    // In a plain kernel, a race between blocks is its own, and must show.
    const inOneBlock = (isPlain ? [] : [small, ...smaller, ...reshaped]).map((launch) => ({
      ...launch,
      passes: [{ ...launch.passes[0], grid: [1] }],
    }));
    const isSerial = !survey.usesThreads && !ifSound(() => lower(fn).usesWarps);
    const serial = isSerial ? [this.#shaped(instance, entry, [1])] : [];
    const isLikelySerial = !survey.hasAtomics && Object.keys(small.buffers).length > 0;
    const launches = [
      ...(isLikelySerial && suggested === small ? serial : []),
      suggested,
      small,
      ...serial,
      ...refilled,
      ...reshaped,
      ...(survey.hasLoops || !isPlain ? smaller : []),
      ...inOneBlock,
    ];
    return {
      launches: [...new Map(launches.map((each) => [JSON.stringify(each), each])).values()],
      hasSize: lengthsOf(fn).length > 0,
      isForRoundSizes:
        !isPlain ||
        !survey.usesBlocks ||
        survey.tile.length > 0 ||
        survey.dynamic !== undefined ||
        this.#hosts(declaration).length > 0 ||
        ROUND_SIZES.test(source),
      isPlain,
      isInstanceGuessed: isGuess && declaration.template?.some(({ type }) => type),
    };
  }
}
