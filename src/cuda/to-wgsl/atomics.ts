// CUDA's atomic functions. Those that WGSL lacks become a loop round a compare-exchange.
import type { AtomicOperator } from '../../simulator/ir/ir.ts';
import type { Expr } from '../check/tree.ts';
import type { PointerType } from '../check/types.ts';
import type { Body } from './body.ts';
import { cellAt, cellRep } from './memory.ts';
import { lacks } from './module.ts';
import { inEachRegion } from './pointers.ts';
import { breakIf, called, doing, infixed, literal, NOTHING, recoded } from './wgsl.ts';
import type { Rep, Value } from './wgsl.ts';

type Atomic = Expr & { kind: 'primitive'; name: 'atomic' };
type Cell = { address: Value; cell: Rep };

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

/** On a cell whose scalars are of another type than `rep`, the bits are moved as they are. */
function applied(
  body: Body,
  operator: AtomicOperator,
  rep: Rep,
  place: Cell,
  args: Value[],
): Value {
  const { address, cell } = place;
  const update = UPDATES[operator];
  const adds = (operator === 'add' || operator === 'sub') && rep !== 'f32';
  const compares = (operator === 'min' || operator === 'max') && rep === cell;
  if (!update || adds || compares) {
    const name = `atomic${operator[0].toUpperCase()}${operator.slice(1)}`;
    const call = called(name, address, ...args.map((arg) => recoded(arg, rep, cell)));
    if (operator !== 'store') return body.temporary('let', rep, recoded(call, cell, rep));
    body.do(call.text);
    return NOTHING;
  }
  if (rep === 'f32') body.module.note('floatAtomic');
  const old = body.temporary('var', cell, called('atomicLoad', address));
  const turn = body.block(() => {
    const next = recoded(update(recoded(old, cell, rep), args[0], args[1]), rep, cell);
    const exchange = called('atomicCompareExchangeWeak', address, old, next);
    const { text } = body.temporary('let', '', exchange);
    body.emit(breakIf(`${text}.exchanged`), doing(`${old.text} = ${text}.old_value`));
  });
  body.emit({ kind: 'loop', body: turn, continuing: [] });
  return { ...recoded(old, cell, rep), isStable: true };
}

export function atomicValue(body: Body, node: Atomic, values: Value[]): Value {
  const { operator, caller, args } = node;
  const type = (args[0].type as PointerType).target;
  if (type.kind !== 'scalar' || type.size !== 4) throw lacks(`${caller} on ${type.name}`);
  const rep = body.module.repOf(type);
  const operands = values.slice(1).map((value) => body.keep(value, type));
  return inEachRegion(body, values[0], operator === 'store' ? undefined : rep, (region, offset) => {
    if (region.space === 'private') throw lacks('atomic functions on a thread’s own variables');
    const text = `&${cellAt(body, region, body.keep(offset, 'i32'), rep, 'atomic')}`;
    return applied(body, operator, rep, { address: { text }, cell: cellRep(region) }, operands);
  });
}
