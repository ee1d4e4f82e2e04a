// A kernel becomes an entry point: its pointers are buffers, and its scalars come in one uniform.
import { BadInput } from '../../runtime/faults.ts';
import { volumeOf, type Triple } from '../../runtime/launch.ts';
import { specialise } from '../../runtime/gpu/pipelines.ts';
import { at, unsupported } from '../check/scope.ts';
import type { Fn } from '../check/tree.ts';
import { roundUp, type PointerType, type Rep, type ScalarType, type Type } from '../check/types.ts';
import { Body } from './body.ts';
import { isAtomic, vectorWidth } from './cells.ts';
import { NOWHERE, type Region } from './facts.ts';
import { builtinsOf } from './functions.ts';
import { cellRep, cellsOf } from './layout.ts';
import type { Module } from './module.ts';
import { legal } from './names.ts';
import { heldIn, isShaped } from './places.ts';
import { startOf } from './pointers.ts';
import { declare, sequence } from './statements.ts';
import togetherSource from './together.wgsl?raw';
import { called, infixed, literal, type Code, type Value } from './wgsl.ts';

/** What of a pass its translation depends on. */
export interface Shape {
  block: Triple;
  sharedBytes?: number;
  /** For each pointer parameter, the first one that has the same buffer. A null one has none. */
  aliases: ReadonlyMap<string, string | undefined>;
}

/** A parameter, or a member of one that is a struct, such as "size.width". */
export interface Leaf {
  name: string;
  line: number;
  type: ScalarType | PointerType;
}

const MOST_LEAVES = 256;
const BUILTINS: Record<string, string> = {
  threadIdx: 'local_invocation_id',
  blockIdx: 'workgroup_id',
  gridDim: 'num_workgroups',
};

function partsOf(name: string, type: Type): [string, Type][] {
  if (type.size > 8 * MOST_LEAVES)
    throw unsupported(`a parameter of more than ${MOST_LEAVES} scalars`);
  if (type.kind === 'array')
    return Array.from({ length: type.count }, (_, i) => [`${name}[${i}]`, type.target]);
  return type.kind === 'struct'
    ? type.members.map((member) => [`${name}.${member.name}`, member.type])
    : [];
}

export function leavesOf({ params }: Fn): Leaf[] {
  const within = (name: string, type: Type, line: number): Leaf[] =>
    type.kind === 'scalar' || type.kind === 'pointer'
      ? [{ name, type, line }]
      : partsOf(name, type).flatMap(([own, part]) => within(own, part, line));
  return params.flatMap(({ name, type, line }) =>
    name ? at(line, () => within(name, type, line)) : [],
  );
}

/** A uniform holds no bool, and the stepper's words are all 32 bits. */
export const uniformRep = ({ rep }: ScalarType): Rep =>
  rep === 'bool' ? 'u32' : rep === 'f16' ? 'f32' : rep;
const fieldOf = (leaves: readonly Leaf[], name: string): string =>
  legal(name) === name ? name : `${legal(name)}_${leaves.findIndex((leaf) => leaf.name === name)}`;

export function lowerEntry(module: Module, fn: Fn, { block, aliases }: Shape): string {
  const leaves = leavesOf(fn);
  // The reader's buffers get the first choice of names.
  const regions = new Map<string, Region>();
  for (const { name, line, type } of leaves) {
    const first = aliases.get(name);
    if (type.kind === 'pointer' && first)
      regions.set(
        name,
        at(line, () =>
          module.region(`buffer ${first}`, {
            name: first,
            line,
            space: 'storage',
            type: type.target,
          }),
        ),
      );
  }
  for (const region of regions.values()) if (region.uses.size > 0) module.nameOf(region);
  const body = new Body(module, 'entry', module.names.outer(fn.name));

  function given(name: string, type: Type, holder: string): Value {
    if (type.kind === 'pointer') return heldIn(body, holder, startOf(regions.get(name) ?? NOWHERE));
    if (type.kind !== 'scalar') {
      const parts = partsOf(name, type).map(([own, part], i) =>
        given(own, part, type.kind === 'struct' ? module.holderOf(type.members[i]) : holder),
      );
      return called(module.typeOf(type, holder), ...parts);
    }
    const field = { text: `arguments.${fieldOf(leaves, name)}` };
    return type.rep === 'bool'
      ? infixed(field, '!=', literal(0, 'u32'))
      : type.rep === 'f16'
        ? called('f16', field)
        : field;
  }

  const code = body.block(() => {
    for (const param of fn.params.filter(({ name }) => name)) {
      const value = given(param.name, param.type, body.holderOf(param));
      if (param.type.kind === 'pointer' && !param.isChanged) body.variables.set(param, value);
      else at(param.line, () => declare(body, param, value));
    }
    sequence(body, fn.body);
  });
  const used = builtinsOf(body.summary);
  const params = used.flatMap((name) =>
    name === 'blockDim' ? [] : `@builtin(${BUILTINS[name]}) ${name}: vec3u`,
  );
  const first: Code[] = used.includes('blockDim')
    ? [
        {
          kind: 'let',
          line: 0,
          name: 'blockDim',
          type: 'vec3u',
          value: `vec3u(${block.join(', ')})`,
        },
      ]
    : [];
  if (module.needs.has('together')) {
    params.push('@builtin(local_invocation_index) liveIndex: u32');
    first.push({ kind: 'do', line: 0, text: 'liveThread = liveIndex' });
  }
  const head = `@compute @workgroup_size(${block.join(', ')})\nfn ${body.summary.name}(${params.length > 1 ? `\n  ${params.join(',\n  ')},\n` : params.join()})`;
  module.functions.push({ head, line: fn.line, body: [...first, ...code] });
  return body.summary.name;
}

function typeOfRegion(module: Module, region: Region, { sharedBytes }: Shape): string {
  const { variable, type, space, name, grain } = region;
  if (variable && isShaped(module.facts, variable))
    return module.typeOf(type, ` variable ${module.facts.idOf(variable)}`);
  const [atomic, width] = [isAtomic(module, region), vectorWidth(module, region)];
  const rep = cellRep(region, atomic);
  const cell = atomic ? `atomic<${rep}>` : width > 1 ? `vec${width}<${rep}>` : rep;
  if (space === 'storage') return `array<${cell}>`;
  if (variable?.space !== 'dynamic') return `array<${cell}, ${Math.ceil(cellsOf(type) / width)}>`;
  const cells =
    grain === 0 && type.kind === 'array'
      ? Math.floor((sharedBytes ?? 0) / type.target.size) * cellsOf(type.target)
      : Math.floor((sharedBytes ?? 0) / (grain || 1));
  if (cells === 0)
    throw new BadInput(
      `The kernel has “extern __shared__ ${name}[]”, so its pass needs "sharedBytes" for one element at least.`,
    );
  return `array<${cell}, ${Math.ceil(cells / width)}>`;
}

/** All that stands outside the functions, each with the reader's line. Binding 0 is the uniform, and the buffers follow. */
export function declarationsOf(
  module: Module,
  fn: Fn,
  shape: Shape,
): { texts: [string, number][]; buffers: Region[] } {
  const { needs } = module;
  const leaves = leavesOf(fn);
  const fields = leaves.flatMap(({ name, type }) =>
    type.kind === 'scalar' ? `${fieldOf(leaves, name)}: ${uniformRep(type)}` : [],
  );
  const buffers = [...module.regions.keys()].filter(({ space }) => space === 'storage');
  const variables = [...module.regions].map(([region, name]): [string, number] => {
    const { space, uses, line } = region;
    const access =
      space !== 'storage'
        ? space
        : uses.has('written') || uses.has('atomic')
          ? 'storage, read_write'
          : 'storage, read';
    const slot = space === 'storage' ? `@group(0) @binding(${buffers.indexOf(region) + 1}) ` : '';
    return [
      `${slot}var<${access}> ${name}: ${at(line, () => typeOfRegion(module, region, shape))};`,
      line,
    ];
  });
  const texts = [
    needs.has('f16') && 'enable f16;\n',
    needs.has('subgroups') && 'enable subgroups;\ndiagnostic(off, subgroup_uniformity);\n',
    ...[...module.structs.values()].map(({ text }) => `${text}\n`),
    fields.length > 0 &&
      `struct Arguments { ${fields.join(', ')} }\n\n@group(0) @binding(0) var<uniform> arguments: Arguments;`,
  ];
  const helpers = [
    needs.has('fromBits') && '\nfn fromBits(bits: u32) -> f32 { return bitcast<f32>(bits); }',
    needs.has('together') &&
      `\n${specialise(togetherSource, { THREADS: roundUp(volumeOf(shape.block), 32) }).trimEnd()}`,
  ];
  const ours = (list: (string | false)[]): [string, number][] =>
    list.flatMap((text) => (text ? [[text, 0] as [string, number]] : []));
  return { texts: [...ours(texts), ...variables, ...ours(helpers)], buffers };
}
