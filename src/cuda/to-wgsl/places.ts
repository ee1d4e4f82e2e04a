// What can be read and assigned to: a WGSL variable or a part of one, or some cells behind a pointer.
import { quote } from '../../runtime/faults.ts';
import { unsupported } from '../check/scope.ts';
import type { Expr, Variable } from '../check/tree.ts';
import { elementOf, INT, type StructType, type Type } from '../check/types.ts';
import type { Body } from './body.ts';
import { indexFor, loadCells, storeCells } from './cells.ts';
import { signed, valueOf } from './expressions.ts';
import { NOWHERE, type Region } from './facts.ts';
import { cellOf, cellsOf } from './layout.ts';
import { inEachRegion, moved, regionsOf, startOf, widened } from './pointers.ts';
import { warpBarrier } from './warps.ts';
import { literal, times, within, type Value } from './wgsl.ts';

export type Place = { type: Type } & (
  | { kind: 'named'; value: Value; /** Of the pointers in it. */ holder: string; root?: Variable }
  | { kind: 'cells'; pointer: Value }
);

export function regionOf({ module }: Body, variable: Variable): Region {
  const { name, line, type, space } = variable;
  const own =
    space === 'local'
      ? 'private'
      : space === 'shared' || space === 'dynamic'
        ? 'workgroup'
        : 'storage';
  return module.region(space === 'dynamic' ? space : variable, {
    name,
    line,
    type,
    space: own,
    variable,
  });
}

/** A variable keeps its own shape, such as `tile[y][x]`, unless a pointer to it is needed. */
export function isShaped(
  { escaped }: { escaped: ReadonlySet<Variable> },
  variable: Variable,
): boolean {
  return (
    !escaped.has(variable) &&
    (variable.space === 'local' ||
      (variable.space === 'shared' && elementOf(variable.type).kind !== 'struct'))
  );
}

export function variablePlace(body: Body, variable: Variable): Place {
  const { type, space } = variable;
  if (!isShaped(body.module.facts, variable))
    return { kind: 'cells', type, pointer: startOf(regionOf(body, variable)) };
  const value =
    space === 'local'
      ? body.variables.get(variable)
      : { text: body.module.nameOf(regionOf(body, variable)) };
  if (!value)
    throw unsupported(
      `using ${quote(variable.name)} outside the case or the function that declares it`,
    );
  return { kind: 'named', type, value, holder: body.holderOf(variable), root: variable };
}

function elementPlace(body: Body, { type, base, index }: Expr & { kind: 'element' }): Place {
  const whole = placeOf(body, base);
  const [code, at] = body.capture(() =>
    whole.kind === 'named' ? valueOf(body, index) : signed(body, index),
  );
  const kept = code.length > 0 ? pinned(body, whole) : whole;
  body.append(code);
  if (kept.kind === 'cells')
    return { kind: 'cells', type, pointer: moved(kept.pointer, times(cellsOf(type), at)) };
  return {
    ...kept,
    type,
    value: {
      text: `${within(kept.value)}[${indexFor(body, at, base.type.kind === 'array' ? base.type.count : 0)}]`,
    },
  };
}

/** The same place, whatever later statements do to the variables that lead to it. */
export function pinned(body: Body, place: Place): Place {
  if (place.kind === 'cells') return { ...place, pointer: body.keep(place.pointer, INT) };
  let [text, index, depth] = ['', '', 0];
  for (const char of place.value.text) {
    if (char === ']' && --depth === 0)
      [text, index] = [
        text + (/^\d+u?$/.test(index) ? index : body.keep({ text: `i32(${index})` }, INT).text),
        '',
      ];
    if (depth > 0) index += char;
    else text += char;
    if (char === '[') depth++;
  }
  return { ...place, value: { ...place.value, text } };
}

export function placeOf(body: Body, expr: Expr): Place {
  const { type } = expr;
  if (expr.kind === 'variable') return variablePlace(body, expr.variable);
  if (expr.kind === 'element') return elementPlace(body, expr);
  if (expr.kind === 'deref') return { kind: 'cells', type, pointer: valueOf(body, expr.value) };
  if (expr.kind !== 'member')
    return { kind: 'named', type, value: valueOf(body, expr), holder: '' };
  const [whole, struct] = [placeOf(body, expr.base), expr.base.type as StructType];
  if (whole.kind === 'cells')
    return {
      kind: 'cells',
      type,
      pointer: moved(whole.pointer, literal(cellOf(struct, expr.member))),
    };
  const value = {
    text: `${within(whole.value)}.${body.module.memberName(struct, expr.member)}`,
    isStable: whole.value.isStable,
  };
  return { ...whole, type, value, holder: body.module.holderOf(expr.member) };
}

export function pointerTo(body: Body, place: Place): Value {
  if (place.kind === 'cells') return place.pointer;
  if (!place.root) throw unsupported('a pointer into a value that is no variable');
  // The next attempt will find it in a region.
  body.module.facts.learn(body.module.facts.escaped, place.root);
  return startOf(regionOf(body, place.root));
}

export function load(body: Body, place: Place): Value {
  const { type } = place;
  if (place.kind === 'cells')
    return inEachRegion(body, place.pointer, type, (region, offset) =>
      loadCells(body, region, offset, type),
    ) as Value;
  const { value, root, holder } = place;
  if (root && body.unset.delete(root)) {
    body.module.facts.learn(body.module.facts.readUnset, root);
    body.module.note(
      `${quote(root.name)} may be read before anything sets it, and then holds garbage.`,
      body.line,
    );
  }
  return type.kind === 'pointer'
    ? { ...value, regions: value.regions ?? body.module.facts.targetsOf(holder) }
    : value;
}

/** In the form that a holder keeps its pointers in. */
export function heldIn(body: Body, holder: string, value: Value): Value {
  return value.regions ? widened(value, body.module.facts.targetsOf(holder, value.regions)) : value;
}

const isShared = (place: Place): boolean =>
  place.kind === 'named'
    ? place.root?.space === 'shared'
    : regionsOf(place.pointer).some(({ space }) => space === 'workgroup');

/** Code that makes shared memory volatile counts on a warp's lockstep, so barriers for the warp go round each store. */
export const needsLockstep = (place: Place): boolean =>
  Boolean(place.type.isVolatile) && isShared(place);

export function store(body: Body, given: Place, value: Value): void {
  const inLockstep = needsLockstep(given);
  const [own, place] = inLockstep
    ? [body.keep(value, given.type), pinned(body, given)]
    : [value, given];
  if (inLockstep) {
    body.module.note(
      'Volatile shared memory is taken to mean that a warp runs in lockstep. Since Volta, that needs __syncwarp().',
      body.line,
    );
    warpBarrier(body);
  }
  if (place.kind === 'cells') {
    const once =
      regionsOf(place.pointer).length > 1 || regionsOf(place.pointer)[0] === NOWHERE
        ? body.keep(own, place.type)
        : own;
    inEachRegion(
      body,
      place.pointer,
      undefined,
      (region, offset) => void storeCells(body, region, offset, place.type, once),
    );
  } else {
    if (place.root) body.unset.delete(place.root);
    if (isShared(place)) body.summary.hasEffects = true;
    body.do(`${place.value.text} = ${heldIn(body, place.holder, own).text}`);
  }
  if (inLockstep) warpBarrier(body);
}
