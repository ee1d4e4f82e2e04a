// Which launch a version runs with: its own, or a guess where it has none or another kernel left it.
import { readLaunch, type WrittenLaunch, type WrittenPass } from '../launch/format.ts';
import { guessLaunch, type Guess } from '../launch/guess.ts';
import type { ParsedKernel } from '../launch/kernel.ts';
import { Trials } from '../launch/trials.ts';
import { BadInput } from '../runtime/faults.ts';
import { KernelFault } from '../simulator/fault.ts';
import { haveSameNames, signatureOf } from './edits.ts';
import type { Version } from './work.ts';

export interface ChosenLaunch {
  /** With all that was worked out for it. */
  launch: WrittenLaunch;
  /** One or the other: as the reader wrote it, or how it was guessed. */
  own?: WrittenLaunch;
  guess?: Guess;
}

/** Adds what a launch lacks. A buffer that is added is made long enough. */
function completed(kernel: ParsedKernel, own: WrittenLaunch): WrittenLaunch {
  const launch = kernel.complete(own);
  const given = Object.keys(own.buffers);
  if (Object.keys(launch.buffers).length === given.length) return launch;
  return new Trials(kernel).fit(launch, given).launch;
}

/** Whether a launch gives the kernel a fault that a guess does not. */
function causesFault(kernel: ParsedKernel, own: WrittenLaunch, entry?: string): boolean {
  const trials = new Trials(kernel);
  try {
    const { faults } = trials.run(completed(kernel, own));
    const found = faults.filter(({ kind }) => kind !== 'budget');
    if (found.length === 0) return false;
    const guess = guessLaunch(kernel, entry);
    const anyway = guess.isUnsound ? [] : trials.run(guess.launch).faults;
    return found.some(({ kind }) => !anyway.some((other) => other.kind === kind));
  } catch (error) {
    if (error instanceof BadInput || error instanceof KernelFault) return true;
    throw error;
  }
}

const axesOf = ({ passes: [{ grid, block = [] }] }: WrittenLaunch): number =>
  1 + Math.max(0, ...[grid, block].map((sides) => sides.findLastIndex((side) => side !== 1)));

/** It is, if the kernel's signature has changed since it was written and it no longer suits. */
function isLeftOver(
  version: Version,
  kernel: ParsedKernel,
  own: WrittenLaunch,
  entry?: string,
): boolean {
  const { writtenFor } = version;
  const signature = signatureOf(version.kernel);
  if (writtenFor === signature) return false;
  const args = own.passes.flatMap((pass) => Object.entries(pass.args ?? {}));
  const served = [...Object.keys(own.buffers), ...args.map(([name]) => name)];
  const fresh = kernel.suggest(entry);
  const needed = Object.keys(fresh.buffers);
  const missing = needed.filter((name) => !served.includes(name));
  const used = [...needed, ...args.map(([, buffer]) => buffer)];
  const hasSpare = Object.keys(own.buffers).some((name) => !used.includes(name));
  const isForeign = hasSpare && missing.length > 0;
  if (isForeign && 2 * missing.length >= needed.length) return true;
  // A link or an old draft does not say what its launch was written for, so only its names can tell.
  if (writtenFor === undefined) return isForeign && causesFault(kernel, own, entry);
  const isAnotherKernel = !haveSameNames(writtenFor, signature);
  if (isAnotherKernel && (missing.length > 0 || axesOf(own) !== axesOf(fresh))) return true;
  return causesFault(kernel, own, entry);
}

export function chooseLaunch(version: Version, kernel: ParsedKernel): ChosenLaunch {
  const own = version.launch.trim() === '' ? undefined : readLaunch(version.launch);
  const named = own ? own.passes[0].entry?.replace(/<.*/, '') : version.entry;
  const entry = kernel.entries.find((name) => name === named);
  if (own && !isLeftOver(version, kernel, own, entry))
    return { launch: completed(kernel, own), own };
  const guess = guessLaunch(kernel, entry);
  return { launch: guess.launch, guess };
}

/** The launch that the form edits: without the arguments and shared bytes that would be worked out again. */
export function editableOf({ launch, own }: ChosenLaunch, kernel: ParsedKernel): WrittenLaunch {
  if (own) return { ...launch, passes: own.passes };
  const bare = launch.passes.map(({ entry, grid, block }) => ({ entry, grid, block }));
  const usual = kernel.complete({ ...launch, passes: bare }).passes;
  const passes = launch.passes.map((pass, i): WrittenPass => {
    const args = Object.entries(pass.args ?? {}).filter(
      ([name, amount]) => amount !== usual[i].args?.[name],
    );
    return {
      ...pass,
      sharedBytes: pass.sharedBytes === usual[i].sharedBytes ? undefined : pass.sharedBytes,
      args: args.length > 0 ? Object.fromEntries(args) : undefined,
    };
  });
  return { ...launch, passes };
}
