// What can be read and assigned to: a WGSL variable or a part of one, or some memory behind a pointer.
import { quote } from '../../runtime/faults.ts';
import type { Expr, Variable } from '../check/tree.ts';
import { elementOf, type StructType, type Type } from '../check/types.ts';
import { isUnion } from '../lower/layout.ts';
import type { Body } from './body.ts';
import { signed, valueOf } from './expressions.ts';
import type { Facts, Region } from './facts.ts';
import { loadFrom, safeIndex, storeTo } from './memory.ts';
import { lacks } from './module.ts';
import { heldIn, inEachRegion, moved, recast, regionsOf, startOf } from './pointers.ts';
import { declare } from './statements.ts';
import { barrier } from './warps.ts';
import { bracketed, literal, NOTHING, times, type Value } from './wgsl.ts';

export interface Named {
  kind: 'named';
  type: Type;
  whole: Value;
  /** The members' names and the indices that lead from the whole. */
  path: (string | Value)[];
  /** Of the pointers in it. */
  holder: string;
  root?: Variable;
}

interface InMemory {
  kind: 'memory';
  type: Type;
  pointer: Value;
  /** Of the pointers in a struct's member. Any others have their region's. */
  holder?: string;
}

export type Place = Named | InMemory;

function regionOf({ module }: Body, variable: Variable): Region {
  const { name, space } = variable;
  const isShared = space === 'shared' || space === 'dynamic';
  const own = space === 'local' ? 'private' : isShared ? 'workgroup' : 'storage';
  return module.facts.region(name, own, variable);
}

/** A variable keeps its own shape, such as `tile[y][x]`, unless a pointer to it is needed. */
export function isShaped({ escaped }: Facts, variable: Variable): boolean {
  const element = elementOf(variable.type);
  if (escaped.has(variable) || isUnion(element)) return false;
  // In WGSL, a store to one component of a shared vector may rewrite the others.
  const isPlain = element.kind === 'scalar' && element.size < 8;
  return variable.space === 'local' || (variable.space === 'shared' && isPlain);
}

export function variablePlace(body: Body, variable: Variable): Place {
  const { type, space, name } = variable;
  if (!isShaped(body.module.facts, variable))
    return { kind: 'memory', type, pointer: startOf(regionOf(body, variable)) };
  const whole =
    space === 'local'
      ? body.variables.get(variable)
      : { text: body.module.nameOf(regionOf(body, variable)) };
  if (!whole) throw lacks(`way to use ${quote(name)} outside the case that declares it`);
  return { kind: 'named', type, whole, path: [], holder: body.holderOf(variable), root: variable };
}

export function referenceTo({ whole, path }: Named): Value {
  if (path.length === 0) return whole;
  const steps = path.map((step) => (typeof step === 'string' ? `.${step}` : `[${step.text}]`));
  const isFixed = path.every((step) => typeof step === 'string');
  const text = bracketed(whole) + steps.join('');
  return { text, isStable: isFixed && whole.isStable, isCheap: isFixed && whole.isCheap };
}

/** The same place, whatever later statements do to the variables that lead to it. */
export function pinned(body: Body, place: Place): Place {
  if (place.kind === 'memory') return { ...place, pointer: body.keep(place.pointer, 'i32') };
  const path = place.path.map((step) => (typeof step === 'string' ? step : body.keep(step, 'i32')));
  return { ...place, path };
}

function elementPlace(body: Body, { type, base, index }: Expr & { kind: 'element' }): Place {
  const found = placeOf(body, base);
  const [code, at] = body.capture(() => signed(body, index));
  const whole = code.length > 0 ? pinned(body, found) : found;
  body.emit(...code);
  if (whole.kind === 'named') {
    const length = base.type.kind === 'array' ? base.type.count : 0;
    return { ...whole, type, path: [...whole.path, safeIndex(body, at, length)] };
  }
  const first = recast(whole.pointer, base.type, type);
  return { ...whole, type, pointer: moved(first, times(type.size / type.align, at)) };
}

function memberPlace(body: Body, { type, base, member }: Expr & { kind: 'member' }): Place {
  const whole = { ...placeOf(body, base), type, holder: body.module.holderOf(member) };
  const name = body.module.memberName(base.type as StructType, member);
  if (whole.kind === 'named') return { ...whole, path: [...whole.path, name] };
  const first = recast(whole.pointer, base.type, type);
  return { ...whole, pointer: moved(first, literal(member.offset / type.align)) };
}

export function placeOf(body: Body, expr: Expr): Place {
  const { type } = expr;
  if (expr.kind === 'element') return elementPlace(body, expr);
  if (expr.kind === 'member') return memberPlace(body, expr);
  if (expr.kind === 'deref') return { kind: 'memory', type, pointer: valueOf(body, expr.value) };
  if (expr.kind === 'temporary') declare(body, expr.variable, expr.value);
  if ('variable' in expr) return { ...variablePlace(body, expr.variable), type };
  return { kind: 'named', type, whole: valueOf(body, expr), path: [], holder: '' };
}

export function pointerTo(body: Body, place: Place): Value {
  const isHeld = elementOf(place.type).kind === 'pointer';
  if (place.kind === 'memory' && isHeld && place.holder) throw lacks('pointers to pointers');
  if (place.kind === 'memory') return place.pointer;
  if (!place.root) throw lacks('pointers into a value that is no variable');
  // The next attempt will find it in a region.
  body.module.facts.learn(body.module.facts.escaped, place.root);
  return startOf(regionOf(body, place.root));
}

function holderOf(place: Place): string {
  if (place.kind === 'named') return place.holder;
  const [{ id }, ...others] = regionsOf(place.pointer);
  const isUnclear = !place.holder && others.length > 0 && elementOf(place.type).kind === 'pointer';
  if (isUnclear) throw lacks('pointers to pointers');
  return place.holder ?? `region ${id}`;
}

export function load(body: Body, place: Place): Value {
  const { type } = place;
  const holder = holderOf(place);
  const value =
    place.kind === 'named'
      ? referenceTo(place)
      : inEachRegion(body, place.pointer, body.module.typeOf(type, holder), (region, offset) =>
          loadFrom(body, { region, offset, type, holder }),
        );
  if (type.kind !== 'pointer') return value;
  return { ...value, regions: value.regions ?? body.module.facts.targetsOf(holder) };
}

function isShared(place: Place): boolean {
  if (place.kind === 'named') return place.root?.space === 'shared';
  return regionsOf(place.pointer).some(({ space }) => space !== 'private');
}

export function store(body: Body, given: Place, value: Value): void {
  // Code that makes shared memory volatile counts on a warp's lockstep, so barriers go round each store.
  const inLockstep = Boolean(given.type.isVolatile) && isShared(given);
  const isRepeated = given.kind === 'memory' && regionsOf(given.pointer).length > 1;
  const holder = holderOf(given);
  const held = heldIn(body, holder, value);
  const own = inLockstep || isRepeated ? body.keep(held, given.type) : held;
  const place = inLockstep ? pinned(body, given) : given;
  if (inLockstep) barrier(body, 'warp');
  if (isShared(place)) body.summary.hasEffects = true;
  if (place.kind === 'named') body.do(`${referenceTo(place).text} = ${own.text}`);
  else
    inEachRegion(body, place.pointer, undefined, (region, offset) => {
      storeTo(body, { region, offset, type: place.type, holder }, own);
      return NOTHING;
    });
  if (inLockstep) barrier(body, 'warp');
}
