// A launch for a kernel that comes with none. Each guess is tried in the simulator, so that no fault
// that is a guess's doing is blamed on the kernel.
import { BadInput, quote } from '../runtime/faults.ts';
import { KernelFault, type Fault } from '../simulator/fault.ts';
import type { WrittenLaunch } from './format.ts';
import { sizesOf } from './formula.ts';
import type { ParsedKernel } from './kernel.ts';
import type { Stepped } from './step.ts';
import { Trials, type Trial } from './trials.ts';

/** What a language makes of a kernel without running it. */
export interface Candidates {
  /** The likeliest first. In each, the first size is a multiple of the block. */
  launches: WrittenLaunch[];
  /** Whether the kernel is told how many entries there are. */
  hasSize: boolean;
  /** Whether it says or shows that it is meant for some sizes only. */
  isForRoundSizes: boolean;
  /** Whether so little had to be guessed that a fault in every candidate is the kernel's own. */
  isPlain: boolean;
  /** Whether a template's arguments were guessed, which may cause a fault of any kind. */
  isInstanceGuessed?: boolean;
}

export interface Guess {
  launch: WrittenLaunch;
  /** What the reader should know of it. */
  notes: string[];
  /** No candidate ran without a fault, and the kernel may yet be right. */
  isUnsound?: boolean;
}

/** How a comment or an assertion says that a kernel needs a round size. */
export const ROUND_SIZES = /multiple of|divisible|divides|power.of.(2|two)|assert\b.*%/i;

/** No argument and no buffer's contents would mend these. */
const OWN_KINDS: readonly Fault['kind'][] = ['unset', 'barrier', 'deadlock', 'unsupported'];

/** A little less, and no multiple of a block: 1,000 for 1,024, and 30 for 32. */
const awkwardSizeNear = (round: number): number =>
  round < 32 ? round - 1 : 10 * Math.floor((round * 100) / 1024);

function lengthNotes({ launch, grown }: Trial): string[] {
  if (grown.length === 0) return [];
  const lengths = grown.map((name) => `${quote(name)} has ${launch.buffers[name].length} entries`);
  return [
    `The launch is a guess. In it ${lengths.join(', and ')}, since the kernel overruns fewer. If it should not, set the length that you mean.`,
  ];
}

/** A sound guess at an awkward size, unless the kernel is not meant for one. */
function atAwkwardSize(round: Trial, trials: Trials, candidates: Candidates): Guess {
  const notes = lengthNotes(round);
  const first = [...sizesOf(round.launch)].at(0);
  if (!first || !candidates.hasSize) return { launch: round.launch, notes };
  const [name, size] = first;
  const awkwardSize = awkwardSizeNear(size);
  const launch = { ...round.launch, sizes: { ...round.launch.sizes, [name]: awkwardSize } };
  const { faults, overrun } = trials.run(launch);
  if (faults.length === 0) return { launch, notes };
  const fine = `${name} = ${size.toLocaleString('en')}`;
  const odd = `${name} = ${awkwardSize.toLocaleString('en')}`;
  if (overrun && !candidates.isForRoundSizes) {
    notes.push(
      `The launch is a guess, and ${odd} leaves threads to spare in its last block. At ${fine} there is no fault.`,
    );
    return { launch, notes };
  }
  notes.push(
    `The launch is a guess, with ${fine}. If the kernel is meant for any size, try ${odd}, where it fails.`,
  );
  return { launch: round.launch, notes };
}

function isKernelsOwn({ launch, faults, overrun }: Trial, candidates: Candidates): boolean {
  if (candidates.isInstanceGuessed) return false;
  const readsIntegers = Object.values(launch.buffers).some(
    ({ type, fill }) => fill === 'random' && /^[iu]/.test(type),
  );
  // An integer may be an index. A kernel that is told no size may be given a pointer into the middle of an array.
  const ownsBounds = candidates.hasSize && !readsIntegers && !overrun;
  return faults.every(({ kind, variable = '' }) => {
    const isInSharedMemory = kind === 'race' && !Object.hasOwn(launch.buffers, variable);
    if (OWN_KINDS.includes(kind) || isInSharedMemory) return true;
    if (kind === 'bounds') return candidates.isPlain && ownsBounds;
    return candidates.isPlain && kind !== 'assertion' && kind !== 'launch';
  });
}

function search(kernel: ParsedKernel, entry: string | undefined): Guess {
  const candidates = kernel.candidates(entry);
  const trials = new Trials(kernel);
  const failed: Trial[] = [];
  for (const launch of candidates.launches) {
    if (trials.isSpent) break;
    try {
      const trial = trials.fit(launch);
      if (trial.faults.length === 0) return atAwkwardSize(trial, trials, candidates);
      failed.push(trial);
    } catch (error) {
      if (!(error instanceof KernelFault || error instanceof BadInput)) throw error;
      // The kernel does not compile, which binding it again will tell the reader.
      if (failed.length === 0) return { launch, notes: [] };
    }
  }
  const best =
    failed.find(({ faults }) => faults.every(({ kind }) => kind !== 'bounds')) ?? failed[0];
  return {
    launch: best.launch,
    notes: lengthNotes(best),
    isUnsound: !isKernelsOwn(best, candidates),
  };
}

/** By kernel and entry point. A trace of another warp needs the same guess again. */
const guesses = new WeakMap<ParsedKernel, Map<string | undefined, Guess>>();

export function guessLaunch(kernel: ParsedKernel, entry?: string): Guess {
  const known = guesses.get(kernel) ?? new Map<string | undefined, Guess>();
  guesses.set(kernel, known);
  const guess = known.get(entry) ?? search(kernel, entry);
  known.set(entry, guess);
  return guess;
}

/** What is said in place of the faults of a run, if they may be its guessed launch's doing. */
export function doubtOf(guess: Guess | undefined, { faults }: Stepped): string | undefined {
  if (!guess?.isUnsound || faults.length === 0) return undefined;
  // What follows its first sentence is advice on the code.
  const [first] = faults[faults.length - 1].message.split(/(?<=\.) (?=[A-Z])/);
  return `The launch is a guess and needs setting: no guess suited this kernel. With this one: ${first}`;
}
