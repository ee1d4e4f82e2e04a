// A kernel becomes an entry point: its pointers are buffers, and its scalars come in one uniform.
import { volumeOf } from '../../runtime/launch.ts';
import type { Fn } from '../check/tree.ts';
import type { ScalarType, Type } from '../check/types.ts';
import { partsOf } from '../lower/layout.ts';
import { Body } from './body.ts';
import { NOWHERE } from './facts.ts';
import { builtinsOf } from './functions.ts';
import { lacks, type Module } from './module.ts';
import { legal } from './names.ts';
import { heldIn, startOf } from './pointers.ts';
import { define, sequence } from './statements.ts';
import { called, doing, type Code, type Value } from './wgsl.ts';

/** Adds a member to the uniform. */
function fieldFor(module: Module, name: string, type: ScalarType): string {
  const rep = module.repOf(type);
  const field = legal(name) === name ? name : `${legal(name)}_${module.args.length}`;
  module.args.push({
    name,
    type,
    field,
    rep: rep === 'bool' ? 'u32' : rep === 'f16' ? 'f32' : rep,
  });
  return field;
}

function parameterValue(body: Body, name: string, type: Type, holder: string): Value {
  const { module } = body;
  if (type.kind === 'pointer') {
    const first = module.shape.aliases.get(name);
    return heldIn(body, holder, startOf(first ? module.facts.region(first, 'storage') : NOWHERE));
  }
  if (type.kind === 'scalar') {
    const rep = module.repOf(type);
    const value = { text: `arguments.${fieldFor(module, name, type)}` };
    return rep === 'bool' || rep === 'f16' ? called(rep, value) : value;
  }
  if (type.kind === 'struct' && type.isUnion) throw lacks('unions');
  const parts = [...partsOf(type)].map((part, i) => {
    const inner = type.kind === 'struct' ? module.holderOf(type.members[i]) : holder;
    return parameterValue(body, name + part.path, part.type, inner);
  });
  return called(module.typeOf(type, holder), ...parts);
}

/**
 * WGSL does not say which invocations make up a subgroup. So a kernel that uses subgroups runs as a row
 * of threads, each of which takes its number from its subgroup and its lane.
 */
function headOf({ module, summary }: Body): { head: string; first: Code[] } {
  const { block } = module.shape;
  const [x, y] = block;
  const isRow = module.needs.has('subgroups');
  const used = builtinsOf(summary);
  const params: string[] = [];
  const first: Code[] = [];
  const take = (builtin: string, name: string, type: string): number =>
    params.push(`\n  @builtin(${builtin}) ${name}: ${type},`);
  const set = (name: string, type: string, value: string): number =>
    first.push({ kind: 'let', name, type, value });
  if (isRow) {
    take('subgroup_id', 'warpNumber', 'u32');
    take('subgroup_invocation_id', 'warpLane', 'u32');
    set('liveIndex', 'u32', '32u * warpNumber + warpLane');
    const sides = `liveIndex % ${x}u, liveIndex / ${x}u % ${y}u, liveIndex / ${x * y}u`;
    set('threadIdx', 'vec3u', `vec3u(${sides})`);
  } else {
    if (used.includes('threadIdx')) take('local_invocation_id', 'threadIdx', 'vec3u');
    if (module.needs.has('together')) take('local_invocation_index', 'liveIndex', 'u32');
  }
  if (used.includes('blockIdx')) take('workgroup_id', 'blockIdx', 'vec3u');
  if (used.includes('gridDim')) take('num_workgroups', 'gridDim', 'vec3u');
  if (used.includes('blockDim')) set('blockDim', 'vec3u', `vec3u(${block.join(', ')})`);
  if (module.needs.has('together')) first.push(doing('liveThread = liveIndex'));
  const size = isRow ? volumeOf(block) : block.join(', ');
  const head = `@compute @workgroup_size(${size})\nfn ${summary.name}(${params.join('')}\n)`;
  return { head, first };
}

export function translateEntry(module: Module, fn: Fn): void {
  const body = new Body(module, 'entry', module.names.outer(fn.name));
  const code = body.block(() => {
    for (const param of fn.params.filter(({ name }) => name))
      module.at(param, () => {
        const value = parameterValue(body, param.name, param.type, body.holderOf(param));
        const isFixed = param.type.kind === 'pointer' && !param.isChanged;
        if (isFixed) body.variables.set(param, value);
        else define(body, param, value);
      });
    sequence(body, fn.body);
  });
  const { head, first } = headOf(body);
  module.functions.push({ head, body: [...first, ...code] });
}
