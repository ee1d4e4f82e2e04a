// Barriers, shuffles and votes. Where a warp is no subgroup, the whole block goes through together.wgsl.
import type { Fold, WarpPrimitive } from '../check/primitives.ts';
import type { Expr } from '../check/tree.ts';
import type { Type } from '../check/types.ts';
import type { Body } from './body.ts';
import { isWritten } from './facts.ts';
import { lacks } from './module.ts';
import { bracketed, called, infixed, literal, NOTHING, recoded, type Value } from './wgsl.ts';

const ALL_LANES = 0xffffffff;
/** In the order that `warpFold` has them. */
const FOLDS = { add: 'Add', mul: 'Mul', min: 'Min', max: 'Max', and: 'And', or: 'Or', xor: 'Xor' };

/** CUDA's barrier orders buffers too. */
export function barrier(body: Body, reach: 'block' | 'warp'): void {
  const regions = [...body.module.facts.regions.values()];
  if (reach === 'warp') body.module.note('warpBarrier');
  if (regions.some((region) => region.space === 'storage' && isWritten(region)))
    body.do('storageBarrier()', true);
  body.do('workgroupBarrier()', true);
  body.summary.hasEffects = true;
}

/** A call on u32s that every thread of the block makes. One that is masked off must not work them out. */
export function together(body: Body, name: string, ...args: Value[]): Value {
  body.module.needs.add('together');
  body.summary.hasEffects = true;
  const kept = args.map((value) => body.keep(value, 'u32'));
  return body.temporary('let', 'u32', called(name, ...kept), true);
}

/** One of WGSL's subgroup functions. */
function native(body: Body, type: Type | string, call: Value): Value {
  body.module.needs.add('subgroups');
  body.summary.hasEffects = true;
  return body.temporary('let', type, call);
}

function portable(body: Body, name: string, ...args: Value[]): Value {
  body.module.note('portable');
  return together(body, name, ...args);
}

function ballot(body: Body, holds: Value, mask: Value): Value {
  const bits = body.module.shape.hasSubgroups
    ? native(body, 'u32', { text: `subgroupBallot(${holds.text}).x` })
    : portable(body, 'warpBallot', called('u32', holds));
  return mask.number === ALL_LANES ? bits : infixed(bits, '&', mask);
}

/** A struct goes a scalar at a time, and each scalar as a u32. */
function shuffle(body: Body, value: Value, lane: Value, type: Type): Value {
  const { module } = body;
  if (type.kind === 'struct') {
    const whole = bracketed(body.keep(value, type));
    const parts = type.members.map((each) =>
      shuffle(body, { text: `${whole}.${module.memberName(type, each)}` }, lane, each.type),
    );
    return called(module.typeOf(type), ...parts);
  }
  if (type.kind !== 'scalar') throw lacks(`way to shuffle a ${type.name}`);
  const rep = module.repOf(type);
  const carrier = rep === 'bool' ? 'u32' : rep === 'f16' ? 'f32' : rep;
  const sent = recoded(carrier === rep ? value : called(carrier, value), carrier, 'u32');
  const bits = module.shape.hasSubgroups
    ? native(body, 'u32', called('subgroupShuffle', sent, lane))
    : portable(body, 'warpShuffle', sent, lane);
  const got = recoded(bits, 'u32', carrier);
  return carrier === rep ? got : called(rep, got);
}

function fold(body: Body, by: Fold, value: Value, mask: Value, type: Type): Value {
  if (body.module.shape.hasSubgroups && mask.number === ALL_LANES)
    return native(body, type, called(`subgroup${FOLDS[by]}`, value));
  const rep = body.module.typeOf(type);
  const operation = literal(Object.keys(FOLDS).indexOf(by), 'u32');
  const sign = literal(rep === 'i32' ? 0x80000000 : 0, 'u32');
  return called(rep, portable(body, 'warpFold', called('u32', value), mask, operation, sign));
}

/** The lanes that take part are those that reach the call together. A mask can only leave some out. */
export function warpValue(body: Body, node: Expr & WarpPrimitive, args: readonly Value[]): Value {
  const [value, lane] = args;
  const mask = node.isMasked ? args[args.length - 1] : literal(ALL_LANES, 'u32');
  if (node.isMasked) body.summary.meetings++;
  switch (node.name) {
    case 'syncWarp':
      barrier(body, 'warp');
      return NOTHING;
    case 'ballot':
      return ballot(body, value, mask);
    case 'shuffle': {
      const source = body.keep(infixed(lane, '&', literal(31, 'u32')), 'u32');
      return shuffle(body, body.atRunTime(value, node.type), source, node.type);
    }
    case 'fold':
      return fold(body, node.by, body.atRunTime(value, node.type), mask, node.type);
    default:
      throw lacks(node.name === 'match' ? node.caller : 'tensor cores');
  }
}
