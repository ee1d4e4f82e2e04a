// Barriers, shuffles and votes. Where a warp is no subgroup, the whole block goes through together.wgsl.
import type { WarpPrimitive } from '../check/primitives.ts';
import type { Expr } from '../check/tree.ts';
import type { Type } from '../check/types.ts';
import type { Body } from './body.ts';
import { isWritten } from './facts.ts';
import { lacks } from './module.ts';
import { bracketed, called, infixed, literal, NOTHING, recoded, type Value } from './wgsl.ts';

const ALL_LANES = 0xffffffff;
const FOLDS = { add: 'Add', mul: 'Mul', min: 'Min', max: 'Max', and: 'And', or: 'Or', xor: 'Xor' };

/** CUDA's barrier orders buffers too. */
export function barrier(body: Body, reach: 'block' | 'warp'): void {
  const regions = [...body.module.facts.regions.values()];
  if (reach === 'warp')
    body.module.note(
      'WebGPU has no barrier for one warp, so the whole block waits. That costs time which CUDA would not.',
    );
  if (regions.some((region) => region.space === 'storage' && isWritten(region)))
    body.do('storageBarrier()', true);
  body.do('workgroupBarrier()', true);
  body.summary.hasEffects = true;
}

/** A call that every thread of the block makes. One that is masked off must not work out its arguments. */
export function together(body: Body, name: string, args: [Value, string][]): Value {
  body.module.needs.add('together');
  body.summary.hasEffects = true;
  const kept = args.map(([value, type]) => body.keep(value, type));
  return body.temporary('let', 'u32', called(name, ...kept), true);
}

function collective(body: Body, native: string, portable: string, args: [Value, string][]): Value {
  if (!body.module.shape.hasSubgroups) {
    body.module.note(
      'Where subgroups are not warps of 32, shuffles and votes go through workgroup memory. The answer is the same, and the time is not.',
    );
    return together(body, portable, args);
  }
  body.module.needs.add('subgroups');
  body.summary.hasEffects = true;
  const call = called(native, ...args.map(([value]) => value));
  return body.temporary(
    'let',
    'u32',
    native === 'subgroupBallot' ? { text: `${call.text}.x` } : call,
  );
}

function ballot(body: Body, holds: Value, mask: Value): Value {
  const bits = collective(body, 'subgroupBallot', 'warpBallot', [[holds, 'bool']]);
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
  const bits = collective(body, 'subgroupShuffle', 'warpShuffle', [
    [sent, 'u32'],
    [lane, 'u32'],
  ]);
  const got = recoded(bits, 'u32', carrier);
  return carrier === rep ? got : called(rep, got);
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
    case 'fold': {
      const { module } = body;
      const isSigned = module.typeOf(node.type) === 'i32';
      if (module.shape.hasSubgroups && mask.number === ALL_LANES) {
        module.needs.add('subgroups');
        body.summary.hasEffects = true;
        return body.temporary(
          'let',
          node.type,
          called(`subgroup${FOLDS[node.by]}`, body.atRunTime(value, node.type)),
        );
      }
      const by = literal(Object.keys(FOLDS).indexOf(node.by), 'u32');
      const bits = called('u32', body.atRunTime(value, node.type));
      const sign = literal(isSigned ? 0x80000000 : 0, 'u32');
      module.note(
        'WebGPU has no such reduction for these lanes, so it goes through workgroup memory. That costs time which CUDA would not.',
      );
      const total = together(
        body,
        'warpFold',
        [bits, mask, by, sign].map((each) => [each, 'u32']),
      );
      return isSigned ? called('i32', total) : total;
    }
    default:
      throw lacks(node.name === 'match' ? node.caller : 'tensor cores');
  }
}
