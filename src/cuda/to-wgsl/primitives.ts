// The operations that CUDA's library is built from, in WGSL.
import type { MathsName } from '../../simulator/maths/index.ts';
import type { Expr, Fn } from '../check/tree.ts';
import type { ScalarType } from '../check/types.ts';
import { atomicValue } from './atomics.ts';
import type { Body } from './body.ts';
import { evaluate, valuesOf } from './expressions.ts';
import mathsSource from './maths.wgsl?raw';
import { lacks } from './module.ts';
import { barrier, together, warpValue } from './warps.ts';
import { called, infixed, literal, NOTHING, type Value } from './wgsl.ts';

type Node = Expr & { kind: 'primitive' };

// prettier-ignore
const IN_WGSL = [
  'sqrt', 'exp', 'exp2', 'log', 'log2', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'sinh', 'cosh',
  'asinh', 'acosh', 'atanh', 'floor', 'ceil', 'trunc', 'fma',
];
const RENAMED: Partial<Record<MathsName, string>> = { rsqrt: 'inverseSqrt', rint: 'round' };

/** The library's functions that need 64 bits there, or that WGSL has whole. */
const HELPERS = new Map([
  ['__umulhi', 'c_umulhi'],
  ['__brev', 'reverseBits'],
]);

function calledWith({ module }: Body, name: string, args: readonly Value[]): Value {
  if (name.startsWith('c_')) module.needs.add('maths');
  return called(name, ...args);
}

export function helperValue(body: Body, callee: Fn, args: readonly Value[]): Value | undefined {
  const helper = callee.line === 0 && HELPERS.get(callee.name);
  return helper ? calledWith(body, helper, args) : undefined;
}

function maths(body: Body, name: MathsName, args: readonly Value[], type: ScalarType): Value {
  const helper = mathsSource.includes(`fn c_${name}(`) ? `c_${name}` : RENAMED[name];
  const own = IN_WGSL.includes(name) ? name : helper;
  if (!own) throw lacks(`function ${name}`);
  if (body.module.repOf(type) === 'f32') return calledWith(body, own, args);
  const widened = args.map((arg) => called('f32', arg));
  return called('f16', calledWith(body, own, widened));
}

/** Its number in its block. */
function thread(body: Body): Value {
  const [x, y, z] = body.module.shape.block;
  const { text } = body.builtin('threadIdx');
  if (y * z === 1) return { text: `${text}.x`, isStable: true };
  return called('dot', { text }, { text: `vec3u(1, ${x}, ${x * y})` });
}

function synchronised(body: Body, node: Node & { name: 'barrier' }, holds?: Value): Value {
  if (node.reach === 'grid') throw lacks('barrier for the whole grid');
  const kept = holds && body.keep(called('u32', holds), 'u32');
  barrier(body, 'block');
  return kept ? called('i32', together(body, 'liveCount', kept)) : NOTHING;
}

export function primitiveValue(body: Body, node: Node): Value {
  if (node.name === 'require') return NOTHING;
  if (node.name === 'printf' || node.name === 'trap') {
    body.module.note('printf');
    for (const arg of node.args) evaluate(body, arg);
    return NOTHING;
  }
  if (node.name === 'loadMatrix' || node.name === 'storeMatrix') throw lacks('tensor cores');
  const type = node.type as ScalarType;
  const values = valuesOf(body, node.args);
  if ('isMasked' in node) return warpValue(body, node, values);
  if (node.name === 'atomic') return atomicValue(body, node, values);
  if (node.name === 'barrier') return synchronised(body, node, values.at(0));
  const isKnown = values.every(({ number }) => number !== undefined);
  const args = values.map((each, i) => (isKnown ? body.atRunTime(each, node.args[i].type) : each));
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
      if (type.size !== 4) throw lacks(`operations on the bits of ${node.args[0].type.name}`);
      const bitcast = `bitcast<${type.scalar}>`;
      const names = { popcount: 'countOneBits', leadingZeros: 'countLeadingZeros', bitcast };
      return called(names[node.name], ...args);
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
