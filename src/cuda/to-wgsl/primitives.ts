// The functions of check/builtins.ts, in WGSL.
import { Misuse } from '../../simulator/fault.ts';
import type { Expr } from '../check/tree.ts';
import type { ScalarType } from '../check/types.ts';
import type { Body } from './body.ts';
import { cellAt, recoded } from './cells.ts';
import { NOTHING, valuesOf } from './expressions.ts';
import type { Region } from './facts.ts';
import { cellRep } from './layout.ts';
import { inEachRegion } from './pointers.ts';
import { atRunTime } from './scalars.ts';
import { ballot, barrier, exchange, warpBarrier } from './warps.ts';
import { called, infixed, literal, type Value } from './wgsl.ts';

const ONE = literal(1, 'u32');

/** What an atomic function leaves, where WGSL has none for it. */
const UPDATES: Record<string, (old: Value, a: Value, b: Value) => Value> = {
  atomicAdd: (old, a) => infixed(old, '+', a),
  atomicMin: (old, a) => called('min', old, a),
  atomicMax: (old, a) => called('max', old, a),
  atomicCAS: (old, a, b) => called('select', old, b, infixed(old, '==', a)),
  atomicInc: (old, a) =>
    called('select', infixed(old, '+', ONE), literal(0, 'u32'), infixed(old, '>=', a)),
  atomicDec: (old, a) =>
    called(
      'select',
      infixed(old, '-', ONE),
      a,
      infixed(infixed(old, '==', literal(0, 'u32')), '||', infixed(old, '>', a)),
    ),
};

function atomic(
  body: Body,
  name: string,
  type: ScalarType,
  region: Region,
  offset: Value,
  given: Value[],
): Value {
  if (region.space === 'private')
    throw new Misuse(
      `${name} needs global or shared memory, and “${region.name}” is one thread’s own.`,
    );
  if (/Inc|Dec/.test(name) && type.rep !== 'u32')
    throw new Misuse(`${name} needs a pointer to unsigned.`);
  const isStepped = body.module.target === 'stepper';
  const own =
    { atomicExch: 'atomicExchange', atomicCAS: 'atomicCompareExchangeWeak' }[name] ?? name;
  const [cell, rep] = [cellRep(region, !isStepped), type.rep];
  const needsLoop =
    !isStepped &&
    (/CAS|Inc|Dec/.test(name) ||
      (rep === 'f32' && name === 'atomicAdd') ||
      (rep !== cell && /Min|Max/.test(name)));
  const address = {
    text: `&${cellAt(body, region, needsLoop ? body.keep(offset, 'i32') : offset, type, 'atomic')}`,
  };
  if (isStepped) {
    const { text } = called(own, cell === rep ? address : called(`pun<${rep}>`, address), ...given);
    return { text: name === 'atomicCAS' ? `${text}.old_value` : text };
  }
  if (!needsLoop) return recoded(called(own, address, recoded(given[0], rep, cell)), cell, rep);
  const [a, b] = given.map((each) => body.keep(each, type));
  const old = body.temporary('var', cell, called('atomicLoad', address));
  const turn = body.block(() => {
    const next = recoded(UPDATES[name](recoded(old, cell, rep), a, b), rep, cell);
    const { text } = body.temporary(
      'let',
      '',
      called('atomicCompareExchangeWeak', address, old, next),
    );
    body.emit({
      kind: 'if',
      test: `${text}.exchanged`,
      then: [{ kind: 'break', line: body.line }],
      otherwise: [],
    });
    body.do(`${old.text} = ${text}.old_value`);
  });
  body.emit({ kind: 'loop', body: turn, continuing: [] });
  return { ...recoded(old, cell, rep), isStable: true };
}

export function primitiveValue(
  body: Body,
  { name, type, args, text }: Expr & { kind: 'primitive' },
  isUsed: boolean,
): Value {
  const { module } = body;
  const [values, scalar] = [valuesOf(body, args), type as ScalarType];
  if (text) {
    body.summary.hasEffects = true;
    if (module.target === 'stepper')
      body.do(
        called(name === 'trap' ? 'trap' : 'trace', literal(module.texts.push(text) - 1), ...values)
          .text,
      );
    module.note('printf and assert work in the stepper only.', body.line);
    return NOTHING;
  }
  if (name === 'barrier' || name === 'warpBarrier')
    return ((name === 'barrier' ? barrier : warpBarrier)(body), NOTHING);
  if (name === 'ballot') return ballot(body, values[0]);
  if (name === 'exchange') return exchange(body, values[0], values[1], scalar);
  if (name.startsWith('atomic')) {
    const old = inEachRegion(body, values[0], type, (region, offset) =>
      atomic(body, name, scalar, region, offset, values.slice(1)),
    ) as Value;
    return isUsed ? body.keep(old, type) : old;
  }
  const isConstant = values.every(({ number }) => number !== undefined);
  const given = values.map((value, i) =>
    isConstant && i === 0 ? atRunTime(body, value, args[0].type as ScalarType) : value,
  );
  return called(name === 'bitcast' ? `bitcast<${scalar.rep}>` : name, ...given);
}
