// Copies and moves of a struct that has its own constructor or `operator=` for them, or that holds one which has.
import { Misuse, NO_SPAN, spanOf, type Span } from '../../simulator/fault.ts';
import { CONSTRUCTOR, DESTRUCTOR } from '../syntax/tree.ts';
import { callOverload } from './calls.ts';
import { constant } from './constants.ts';
import {
  addressOf,
  canBePlace,
  convert,
  deref,
  expiring,
  isRvalue,
  materialised,
} from './convert.ts';
import { localOf, valueOf } from './functions.ts';
import { callOf, evaluation, generated } from './generated.ts';
import { fromParts } from './initialise.ts';
import { stored } from './members.ts';
import { fits, outerScope } from './overloads.ts';
import { requireAssignable } from './operators.ts';
import { declaredOf } from './resolve-type.ts';
import type { Overload } from './scope.ts';
import { definitionOf, isAddressOnly } from './structs.ts';
import { type Expr, type Stmt } from './tree.ts';
import { elementOf, INT, plain, type Type } from './types.ts';

type Transfer = 'copy' | 'move';

/** Of a constructor or an `operator=` that takes just one of its own struct. */
function transferOf(overload: Overload): Transfer | undefined {
  const { declaration, scope } = overload;
  const { params, template } = declaration;
  if (template || params.length === 0 || params.slice(1).some(({ value }) => !value))
    return undefined;
  const written = params[0].type;
  const target = written.kind === 'reference' ? written.target : written;
  if (target.kind !== 'named' || target.name !== scope.definition?.declaration.name)
    return undefined;
  if (
    target.args &&
    declaredOf(target, outerScope(overload)).type.name !== scope.definition.type.name
  )
    return undefined;
  return written.kind === 'reference' && written.isRvalue ? 'move' : 'copy';
}

const ASSIGNMENT = 'operator=';

const declared = (type: Type, name: string): Overload[] =>
  definitionOf(type)?.scope.own(name)?.overloads ?? [];

const isDefaulted = ({ declaration }: Overload): boolean => declaration.words.has('default');

/** Whether a constructor of the reader's or the library's copies or moves it. */
export function hasOwnCopying(type: Type): boolean {
  return declared(type, CONSTRUCTOR).some((each) => each.declaration.body && transferOf(each));
}

/** Whether constructing or assigning one does more than copy its bytes, or may be forbidden. */
function isSpecial(type: Type, name: string): boolean {
  const definition = definitionOf(elementOf(type));
  if (!definition) return false;
  const { members, isUnion } = definition.type;
  definition.scope.file.spend(members.length / 16);
  return (
    declared(definition.type, name).some((each) => !isDefaulted(each) && transferOf(each)) ||
    (name === CONSTRUCTOR && definition.isPolymorphic) ||
    (!isUnion && members.some((member) => isSpecial(member.type, name)))
  );
}

/** The struct's own functions for this source, or what the compiler's own do with each member. */
function transferFrom(source: Expr, name: string): Overload[] | Transfer {
  const { type } = source;
  const isMovable = isRvalue(source) && !elementOf(type).isConst;
  for (const transfer of isMovable ? (['move', 'copy'] as const) : (['copy'] as const)) {
    const own = declared(type, name).filter((each) => transferOf(each) === transfer);
    if (own.length > 0) return own.some(isDefaulted) ? transfer : own;
  }
  const others = [CONSTRUCTOR, ASSIGNMENT].flatMap((each) =>
    declared(type, each).flatMap((overload) => transferOf(overload) ?? []),
  );
  if (others.includes('move')) throw uncopyable(type);
  return isMovable && others.length + declared(type, DESTRUCTOR).length === 0 ? 'move' : 'copy';
}

const uncopyable = ({ name }: Type): Misuse =>
  new Misuse(
    `${name} cannot be copied. Pass it by reference, or move it with std::move if it can be moved.`,
  );

function callOwn(own: Overload[], name: string, source: Expr, span: Span, target?: Expr): Expr {
  if (own.every(({ declaration }) => declaration.words.has('delete')))
    throw uncopyable(source.type);
  return callOverload(own, { name, ...spanOf(span) }, [source], target);
}

function partsOf(place: Expr): Expr[] {
  const { type } = place;
  definitionOf(elementOf(type))?.scope.file.spend(type.kind === 'array' ? type.count : 1);
  if (type.kind === 'struct') return type.members.map((member) => stored(place, member, NO_SPAN));
  return Array.from({ length: type.kind === 'array' ? type.count : 0 }, (_, i) => {
    const index = constant(BigInt(i), INT, NO_SPAN);
    return {
      kind: 'element',
      type: type.kind === 'array' ? type.target : type,
      ...NO_SPAN,
      base: place,
      index,
    };
  });
}

/** A call of a new function that is given some places by reference, so that each is worked out once. */
function withPlaces(
  places: Expr[],
  span: Span,
  write: (places: Expr[]) => { body: Stmt[]; value: Expr },
): Expr {
  const params = places.map(({ type }, i) =>
    localOf(`place${i}`, { type, reference: 'lvalue' }, NO_SPAN),
  );
  const { body, value } = write(params.map(valueOf));
  const callee = generated(
    'copy',
    params,
    body.concat({ kind: 'return', ...NO_SPAN, value }),
    value.type,
  );
  return callOf(
    callee,
    places.map((place) => addressOf(materialised(place))),
    span,
  );
}

const sourcesIn = (place: Expr, transfer: Transfer): Expr[] =>
  partsOf(transfer === 'move' ? expiring(place) : place);

/** The value of a new object that is made from this one. What lies nowhere yet needs no copy. */
export function copied(source: Expr): Expr {
  if (source.type.kind !== 'struct' && source.type.kind !== 'array') return source;
  if (!canBePlace(source) && !('base' in source)) return source;
  const type = plain(source.type);
  if (!isSpecial(type, CONSTRUCTOR))
    return isAddressOnly(type)
      ? { kind: 'convert', type, ...spanOf(source), value: source }
      : source;
  const transfer = transferFrom(source, CONSTRUCTOR);
  if (typeof transfer !== 'string') return callOwn(transfer, type.name, source, source);
  return withPlaces([source], source, ([place]) => ({
    body: [],
    value: fromParts(type, sourcesIn(place, transfer).map(copied), NO_SPAN),
  }));
}

/** `target = value`, by its `operator=`, by those of its members, or plainly. */
export function assignment(target: Expr, given: Expr, span: Span): Expr {
  const callee = { name: ASSIGNMENT, ...spanOf(span) };
  const own = declared(target.type, ASSIGNMENT).filter((each) => !isDefaulted(each));
  if (own.length > 0 && given.type.name !== target.type.name && fits(own, callee, [given], target))
    return callOverload(own, callee, [given], target);
  // A struct's own operator may be const, or be called on a value that is in no variable.
  if (!own.some(transferOf)) requireAssignable(target);
  return assignParts(target, convert(given, target.type), span);
}

function assignParts(target: Expr, value: Expr, span: Span): Expr {
  const type = plain(target.type);
  if (!isSpecial(type, ASSIGNMENT)) {
    const plainly = (to: Expr, from: Expr): Expr => ({
      kind: 'assign',
      type,
      ...spanOf(span),
      target: to,
      value: from,
    });
    if (!isAddressOnly(type)) return plainly(target, value);
    return deref(
      withPlaces([target, value], span, ([to, from]) => ({
        body: [evaluation(plainly(to, from))],
        value: addressOf(to),
      })),
    );
  }
  const transfer = transferFrom(value, ASSIGNMENT);
  if (typeof transfer !== 'string') return callOwn(transfer, ASSIGNMENT, value, span, target);
  return deref(
    withPlaces([target, value], span, ([to, from]) => {
      const sources = sourcesIn(from, transfer);
      const body = partsOf(to).map((part, i) => evaluation(assignParts(part, sources[i], NO_SPAN)));
      return { body, value: addressOf(to) };
    }),
  );
}
