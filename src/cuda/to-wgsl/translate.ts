// One kernel, at one shape of launch, as a WGSL module.
import { specialise } from '../../runtime/gpu/pipelines.ts';
import { volumeOf } from '../../runtime/launch.ts';
import { KernelFault } from '../../simulator/fault.ts';
import { entriesOf } from '../../wgsl/check/module.ts';
import { uniformityFault } from '../../wgsl/check/uniformity.ts';
import { parse } from '../../wgsl/parse.ts';
import type { Fn } from '../check/tree.ts';
import { roundUp } from '../check/types.ts';
import { translateEntry } from './entry.ts';
import { Facts, isWritten, type Region } from './facts.ts';
import { masked, syncs } from './masks.ts';
import mathsSource from './maths.wgsl?raw';
import { cellRep, vectorWidth } from './memory.ts';
import { Module, type Argument, type Shape } from './module.ts';
import { NOTES } from './notes.ts';
import { isShaped } from './places.ts';
import { print } from './print.ts';
import togetherSource from './together.wgsl?raw';

export interface Translation {
  wgsl: string;
  /** The uniform's members, at binding 0 if there are any. */
  args: Argument[];
  /** From binding 1 on. */
  buffers: Region[];
  notes: string[];
  isNarrowed: boolean;
}

const MOST_ATTEMPTS = 30;

function settled(fn: Fn, shape: Shape, facts: Facts, isMasked: boolean): Module {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const module = new Module(shape, facts);
    const known = facts.count;
    if (isMasked) module.needs.add('together');
    module.at(fn, () => translateEntry(module, fn));
    if (facts.count === known) return module;
  }
  throw new KernelFault('unsupported', fn, 'This kernel’s pointers are too tangled for WebGPU.');
}

function typeOfRegion(module: Module, region: Region): string {
  const { variable, uses } = region;
  if (variable && isShaped(module.facts, variable)) return module.typeOf(variable.type);
  const rep = cellRep(region);
  const width = vectorWidth(region);
  const plain = width > 1 ? `vec${width}<${rep}>` : rep;
  const cell = uses.has('atomic') ? `atomic<${rep}>` : plain;
  if (region.space === 'storage') return `array<${cell}>`;
  const bytes = variable?.space === 'dynamic' ? module.shape.sharedBytes : variable?.type.size;
  return `array<${cell}, ${Math.ceil((bytes || 1) / (rep === 'f16' ? 2 : 4) / width)}>`;
}

function written(module: Module, isMasked: boolean): Translation {
  const { needs, args } = module;
  const buffers = [...module.regions.keys()].filter(({ space }) => space === 'storage');
  const variables = [...module.regions].map(([region, name]) => {
    const declared = `${name}: ${typeOfRegion(module, region)};`;
    if (region.space !== 'storage') return `var<${region.space}> ${declared}`;
    const access = isWritten(region) ? 'read_write' : 'read';
    return `@group(0) @binding(${buffers.indexOf(region) + 1}) var<storage, ${access}> ${declared}`;
  });
  const fields = args.map(({ field, rep }) => `${field}: ${rep}`).join(', ');
  const threads = roundUp(volumeOf(module.shape.block), 32);
  const parts = [
    needs.has('f16') && 'enable f16;',
    needs.has('subgroups') &&
      'enable subgroups;\nrequires subgroup_id;\ndiagnostic(off, subgroup_uniformity);',
    ...[...module.structs.values()].map(({ text }) => text),
    fields &&
      `struct Arguments { ${fields} }\n@group(0) @binding(0) var<uniform> arguments: Arguments;`,
    variables.join('\n'),
    ...module.functions.map((each) => print(isMasked ? masked(each) : each)),
    needs.has('together') && specialise(togetherSource, { THREADS: threads }).trimEnd(),
    needs.has('maths') && mathsSource.trimEnd(),
  ];
  const notes = [...module.notes].map(([note, line]) => `Line ${line}: ${NOTES[note]}`);
  if (isMasked) notes.push(NOTES.masked);
  const wgsl = `${parts.filter(Boolean).join('\n\n')}\n`;
  return { wgsl, args, buffers, notes, isNarrowed: module.notes.has('narrowed') };
}

/** The rules are long, and only the answer of WGSL's own analysis counts, so it is asked. */
function isUniform(wgsl: string, fn: Fn): boolean {
  try {
    const program = parse(wgsl, Infinity);
    return !uniformityFault(program, entriesOf(program)[0]);
  } catch (error) {
    if (!(error instanceof KernelFault)) throw error;
    const message = `This could not be translated to WGSL. ${error.message}`;
    throw new KernelFault('unsupported', fn, message);
  }
}

/** Throws a KernelFault of kind `unsupported`. */
export function translate(fn: Fn, shape: Shape): Translation {
  const facts = new Facts();
  const module = settled(fn, shape, facts, false);
  const plain = written(module, false);
  const hasBarriers = module.functions.some(({ body }) => body.some(syncs));
  if (!hasBarriers || isUniform(plain.wgsl, fn)) return plain;
  return written(settled(fn, shape, facts, true), true);
}
