// One kernel, at one shape of launch, as a WGSL module.
import { entriesOf } from '../../wgsl/check/module.ts';
import type { Entry } from '../../wgsl/check/tree.ts';
import { uniformityFault } from '../../wgsl/check/uniformity.ts';
import { KernelFault } from '../../simulator/fault.ts';
import { parse } from '../../wgsl/parse.ts';
import type { Program } from '../../wgsl/syntax/tree.ts';
import { at } from '../check/scope.ts';
import type { Fn } from '../check/tree.ts';
import { declarationsOf, lowerEntry, type Shape } from './entry.ts';
import { Facts, type Region } from './facts.ts';
import { masked, syncs } from './masks.ts';
import { Module, type Target } from './module.ts';
import { print } from './print.ts';

export interface Translation {
  wgsl: string;
  /** Checked by the stepper, with the reader's lines. */
  kernel: Entry;
  /** From binding 1 on. */
  buffers: Region[];
  notes: { line: number; text: string }[];
  usesWarps: boolean;
}

const MOST_ATTEMPTS = 30;
const MASKED =
  'WGSL cannot prove that all threads reach these barriers together, so on a GPU the translation keeps flags and adds barriers. That costs time which CUDA would not.';

function lower(fn: Fn, shape: Shape, target: Target, facts: Facts, isMasked: boolean): Module {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const module = new Module(target, facts);
    if (isMasked) module.needs.add('together');
    facts.hasGrown = false;
    at(fn.line, () => lowerEntry(module, fn, shape));
    if (!(facts.hasGrown as boolean)) return module;
  }
  throw new KernelFault('budget', fn.line, 'This kernel’s pointers are too tangled to translate.');
}

function finish(
  module: Module,
  fn: Fn,
  shape: Shape,
  isMasked: boolean,
): Translation & { program: Program } {
  const { texts, buffers } = declarationsOf(module, fn, shape);
  const { wgsl, lines } = print(texts, isMasked ? module.functions.map(masked) : module.functions);
  try {
    const program = parse(wgsl, { lines, names: module.names.shown, texts: module.texts });
    const notes = [...module.notes].map(([text, line]) => ({ line, text }));
    return {
      wgsl,
      program,
      kernel: entriesOf(program)[0],
      buffers,
      notes,
      usesWarps: module.needs.has('warps'),
    };
  } catch (error) {
    if (!(error instanceof KernelFault)) throw error;
    // Sound CUDA should give sound WGSL. If it does not, the reader is not to blame.
    const isOurs = error.kind === 'syntax' || error.kind === 'type';
    const message = isOurs
      ? `This could not be translated to WGSL: ${error.message}`
      : error.message;
    throw new KernelFault(isOurs ? 'unsupported' : error.kind, error.line || fn.line, message);
  }
}

/** Returns the translation for the stepper, and the way to those for a GPU. Throws a KernelFault. */
export function translate(
  fn: Fn,
  shape: Shape,
): Translation & { forGpu(target: Target): Translation } {
  // The stepper's form goes first. It has every access as the reader wrote it.
  const facts = new Facts();
  const stepped = finish(lower(fn, shape, 'stepper', facts, false), fn, shape, false);
  const made = new Map<Target, Translation>();
  function forGpu(target: Target): Translation {
    const module = lower(fn, shape, target, facts, false);
    const plain = finish(module, fn, shape, false);
    const waits = module.functions.some(({ body }) => body.some(syncs));
    if (!waits || !uniformityFault(plain.program, plain.kernel)) return plain;
    const own = finish(lower(fn, shape, target, facts, true), fn, shape, true);
    return { ...own, notes: [...own.notes, { line: fn.line, text: MASKED }] };
  }
  return {
    ...stepped,
    forGpu: (target) =>
      made.get(target) ?? (made.set(target, forGpu(target)).get(target) as Translation),
  };
}
