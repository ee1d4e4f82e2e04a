// The operations that CUDA's library is built from, in WGSL.
import type { Expr, Fn } from '../check/tree.ts';
import { VOID, type ScalarType } from '../check/types.ts';
import { atomicValue } from './atomics.ts';
import type { Body } from './body.ts';
import { evaluate, valuesOf } from './expressions.ts';
import { lacks } from './module.ts';
import { inEachRegion } from './pointers.ts';
import { barrier, together, warpValue } from './warps.ts';
import { called, infixed, literal, NOTHING, type Value } from './wgsl.ts';

type Node = Expr & { kind: 'primitive' };

/** WGSL's name for each function that it has, or that maths.wgsl has. */
const MATHS = new Map([
  ['rsqrt', 'inverseSqrt'],
  ['rint', 'round'],
]);
for (const name of 'sqrt exp exp2 log log2 sin cos tan asin acos atan sinh cosh asinh acosh atanh floor ceil trunc fma'.split(
  ' ',
))
  MATHS.set(name, name);
for (const name of 'copysign round fdim ldexp fmod pow cbrt rcbrt norm3d rnorm3d hypot rhypot log10 exp10 log1p expm1 tanh sinpi cospi atan2 erfc erf normcdf'.split(
  ' ',
))
  MATHS.set(name, `c_${name}`);

/** The library's functions that need 64 bits there, or that WGSL has whole. */
const HELPERS = new Map([
  ['__umulhi', 'c_umulhi'],
  ['__brev', 'reverseBits'],
]);

function calledWith({ module }: Body, name: string, args: readonly Value[]): Value {
  if (name.startsWith('c_')) module.needs.add('maths');
  return called(name, ...args);
}

export function helperValue(
  body: Body,
  { name, line }: Fn,
  args: readonly Value[],
): Value | undefined {
  const helper = line === 0 ? HELPERS.get(name) : undefined;
  return helper ? calledWith(body, helper, args) : undefined;
}

function maths(body: Body, name: string, args: readonly Value[], type: ScalarType): Value {
  const own = MATHS.get(name);
  if (!own) throw lacks(`function ${name}`);
  if (body.module.repOf(type) === 'f32') return calledWith(body, own, args);
  return called(
    'f16',
    calledWith(
      body,
      own,
      args.map((arg) => called('f32', arg)),
    ),
  );
}

/** Its number in its block. */
function thread(body: Body): Value {
  const [x, y, z] = body.module.shape.block;
  const { text } = body.builtin('threadIdx');
  if (y * z === 1) return { text: `${text}.x`, isStable: true };
  return called('dot', { text }, { text: `vec3u(1, ${x}, ${x * y})` });
}

function synchronised(
  body: Body,
  node: Node & { name: 'barrier' },
  holds: Value | undefined,
): Value {
  if (node.reach === 'grid') throw lacks('barrier for the whole grid');
  const kept = holds && body.keep(holds, 'bool');
  barrier(body, 'block');
  return kept ? called('i32', together(body, 'liveCount', [[kept, 'bool']])) : NOTHING;
}

function atomic(
  body: Body,
  { operator, caller, args }: Node & { name: 'atomic' },
  values: Value[],
): Value {
  const type = args[0].type.kind === 'pointer' ? args[0].type.target : args[0].type;
  if (type.kind !== 'scalar' || type.size !== 4) throw lacks(`${caller} on ${type.name}`);
  const operands = values.slice(1).map((value) => body.keep(value, type));
  return inEachRegion(body, values[0], operator === 'store' ? VOID : type, (region, offset) =>
    atomicValue(body, operator, type, region, offset, operands),
  );
}

export function primitiveValue(body: Body, node: Node): Value {
  if (node.name === 'require') return NOTHING;
  if (node.name === 'printf' || node.name === 'trap') {
    body.module.note('WebGPU has no printf and no assert, so they are left out.');
    for (const arg of node.args) evaluate(body, arg);
    return NOTHING;
  }
  if (node.name === 'loadMatrix' || node.name === 'storeMatrix') throw lacks('tensor cores');
  const type = node.type as ScalarType;
  const values = valuesOf(body, node.args);
  if ('isMasked' in node) return warpValue(body, node, values);
  if (node.name === 'atomic') return atomic(body, node, values);
  if (node.name === 'barrier') return synchronised(body, node, values.at(0));
  const isConstant = values.every(({ number }) => number !== undefined);
  const args = isConstant
    ? values.map((value, i) => body.atRunTime(value, node.args[i].type))
    : values;
  switch (node.name) {
    case 'maths':
      return maths(body, node.function, args, type);
    case 'min':
    case 'max':
    case 'abs':
      return called(node.name, ...args);
    case 'popcount':
    case 'leadingZeros':
    case 'bitcast': {
      if (type.size !== 4) throw lacks(`way to get at the bits of a ${node.args[0].type.name}`);
      const names = { popcount: 'countOneBits', leadingZeros: 'countLeadingZeros' };
      return called(
        node.name === 'bitcast' ? `bitcast<${type.scalar}>` : names[node.name],
        ...args,
      );
    }
    case 'thread':
      return thread(body);
    case 'lane':
      return infixed(thread(body), '%', literal(32, 'u32'));
    case 'fence':
      throw lacks('fence: only a barrier orders memory there, and only within a block');
    default:
      throw lacks('asynchronous copies');
  }
}
