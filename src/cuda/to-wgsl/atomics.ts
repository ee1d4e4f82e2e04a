// CUDA's atomic functions. Those that WGSL lacks become a loop round a compare-exchange.
import type { AtomicOperator } from '../../simulator/ir/ir.ts';
import type { ScalarType } from '../check/types.ts';
import type { Body } from './body.ts';
import type { Region } from './facts.ts';
import { cellAt, cellRep } from './memory.ts';
import { lacks } from './module.ts';
import { breakIf, called, infixed, literal, NOTHING, recoded, type Value } from './wgsl.ts';

const ZERO = literal(0, 'u32');
const ONE = literal(1, 'u32');

/** What an operator leaves in memory. */
const UPDATES: Partial<Record<AtomicOperator, (old: Value, a: Value, b: Value) => Value>> = {
  add: (old, a) => infixed(old, '+', a),
  sub: (old, a) => infixed(old, '-', a),
  min: (old, a) => called('min', old, a),
  max: (old, a) => called('max', old, a),
  compareExchange: (old, a, b) => called('select', old, b, infixed(old, '==', a)),
  inc: (old, a) => called('select', infixed(old, '+', ONE), ZERO, infixed(old, '>=', a)),
  dec(old, a) {
    const wraps = infixed(infixed(old, '==', ZERO), '||', infixed(old, '>', a));
    return called('select', infixed(old, '-', ONE), a, wraps);
  },
};

export function atomicValue(
  body: Body,
  operator: AtomicOperator,
  type: ScalarType,
  region: Region,
  offset: Value,
  args: readonly Value[],
): Value {
  if (region.space === 'private') throw lacks('atomic functions on a thread’s own variables');
  const rep = body.module.repOf(type);
  const address = { text: `&${cellAt(body, region, body.keep(offset, 'i32'), rep, 'atomic')}` };
  const cell = cellRep(region);
  const update = UPDATES[operator];
  const isNative =
    operator === 'add' || operator === 'sub'
      ? rep !== 'f32'
      : (operator === 'min' || operator === 'max') && rep === cell;
  if (!update || isNative) {
    const name = `atomic${operator[0].toUpperCase()}${operator.slice(1)}`;
    const call = called(name, address, ...args.map((arg) => recoded(arg, rep, cell)));
    if (operator !== 'store')
      return { ...recoded(body.temporary('let', cell, call), cell, rep), isStable: true };
    body.do(call.text);
    return NOTHING;
  }
  if (rep === 'f32')
    body.module.note(
      'WebGPU has no atomic functions on floats, so each is a loop that tries until no other thread came between. That costs time which CUDA would not.',
    );
  const old = body.temporary('var', cell, called('atomicLoad', address));
  const turn = body.block(() => {
    const next = recoded(update(recoded(old, cell, rep), args[0], args[1]), rep, cell);
    const { text } = body.temporary(
      'let',
      '',
      called('atomicCompareExchangeWeak', address, old, next),
    );
    body.emit(breakIf(`${text}.exchanged`));
    body.do(`${old.text} = ${text}.old_value`);
  });
  body.emit({ kind: 'loop', body: turn, continuing: [] });
  return { ...recoded(old, cell, rep), isStable: true };
}
