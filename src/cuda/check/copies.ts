// Copying a struct that has a copy constructor or an `operator=`, or that holds one which has.
import { NO_SPAN, spanOf, type Span } from '../../simulator/fault.ts';
import { callOverload } from './calls.ts';
import { constant } from './constants.ts';
import { addressOf, convert, deref, materialised } from './convert.ts';
import { stored } from './members.ts';
import { fits } from './overloads.ts';
import { requireAssignable } from './operators.ts';
import type { Overload } from './scope.ts';
import { constructorsOf, definitionOf } from './structs.ts';
import { isPlace, type Expr, type Stmt, type Variable } from './tree.ts';
import { elementOf, INT, plain, pointerTo, type Type } from './types.ts';

const isOwn = ({ declaration }: Overload): boolean =>
  !declaration.isHost && !declaration.template && !declaration.words.has('default');

/** Those of some overloads that take just one of their own struct. */
function copiers(overloads: readonly Overload[]): Overload[] {
  return overloads.filter(isOwn).filter(({ declaration: { params }, scope }) => {
    const written = params.length === 1 ? params[0].type : undefined;
    const target = written?.kind === 'reference' && !written.isRvalue ? written.target : written;
    return target?.kind === 'named' && target.name === scope.definition?.declaration.name;
  });
}

const copyConstructors = (type: Type): Overload[] => copiers(constructorsOf(type));
const assignments = (type: Type): Overload[] =>
  definitionOf(type)?.scope.own('operator=')?.overloads ?? [];

function holds(type: Type, find: (type: Type) => Overload[]): boolean {
  const element = elementOf(type);
  const definition = definitionOf(element);
  if (!definition || definition.type.isUnion) return false;
  definition.scope.file.spend(definition.type.members.length / 16);
  return (
    find(element).length > 0 || definition.type.members.some((member) => holds(member.type, find))
  );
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
  resultOf: (places: Expr[]) => { body: Stmt[]; value: Expr },
): Expr {
  const params = places.map(({ type }, i): Variable => ({
    name: `place${i}`,
    ...NO_SPAN,
    type: pointerTo(type),
    space: 'local',
    isReference: true,
  }));
  const { body, value } = resultOf(
    params.map((variable) =>
      deref({ kind: 'variable', type: variable.type, ...NO_SPAN, variable }),
    ),
  );
  const callee = {
    name: 'copy',
    ...NO_SPAN,
    params,
    result: value.type,
    body: body.concat({ kind: 'return', ...NO_SPAN, value }),
  };
  return {
    kind: 'call',
    type: value.type,
    ...spanOf(span),
    callee,
    args: places.map((place) => addressOf(place)),
  };
}

/** The value of a new object that is made from this one. What lies nowhere needs no copy. */
export function copied(source: Expr): Expr {
  if (!isPlace(source) || !holds(source.type, copyConstructors)) return source;
  const own = copyConstructors(source.type);
  if (own.length > 0)
    return callOverload(own, { name: source.type.name, ...spanOf(source) }, [source]);
  return withPlaces([source], source, ([place]) => ({
    body: [],
    value: {
      kind: 'make',
      type: plain(source.type),
      ...NO_SPAN,
      parts: partsOf(place).map(copied),
    },
  }));
}

/** `target = value`, by its `operator=`, by those of its members, or plainly. */
export function assignment(target: Expr, given: Expr, span: Span): Expr {
  const callee = { name: 'operator=', ...spanOf(span) };
  const own = assignments(target.type).filter(
    ({ declaration }) => !declaration.words.has('default'),
  );
  if (own.length > 0 && fits(own, callee, [given], target))
    return callOverload(own, callee, [given], target);
  requireAssignable(target);
  return assignParts(target, convert(given, target.type), span);
}

function assignParts(target: Expr, value: Expr, span: Span): Expr {
  if (!holds(target.type, (type) => copiers(assignments(type))))
    return { kind: 'assign', type: plain(target.type), ...spanOf(span), target, value };
  const own = copiers(assignments(target.type));
  if (own.length > 0)
    return callOverload(own, { name: 'operator=', ...spanOf(span) }, [value], target);
  return deref(
    withPlaces([target, materialised(value)], span, ([to, from]) => {
      const sources = partsOf(from);
      const body = partsOf(to).map((part, i): Stmt => ({
        kind: 'evaluate',
        ...NO_SPAN,
        value: assignParts(part, sources[i], NO_SPAN),
      }));
      return { body, value: addressOf(to) };
    }),
  );
}
