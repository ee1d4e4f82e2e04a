// `new` and `delete`, through the class's own operators or the library's:
//   new T(x)   becomes   (p = (T*)operator new(sizeof(T)), *p is made from x, p)
//   delete p   becomes   p ? (p->~T(), operator delete(p)) : nothing
import { Misuse, spanOf, type Span } from '../../simulator/fault.ts';
import type { Expression } from '../syntax/tree.ts';
import { callOverload } from './calls.ts';
import { constant } from './constants.ts';
import { firstAssignment } from './constructors.ts';
import { asBuiltIn, convert, decayed, deref } from './convert.ts';
import { declaredType } from './declarations.ts';
import { dynamicDestruction, elementsDestruction } from './destructors.ts';
import { expressionOf } from './expressions.ts';
import { inTurn, nothing, withValue } from './generated.ts';
import {
  construct,
  defaultElements,
  initialise,
  initialiserOf,
  initialisersOf,
  typed,
  type Initialiser,
} from './initialise.ts';
import { binary, choice } from './operators.ts';
import { fits } from './overloads.ts';
import { Scope, unsupported, type Overload } from './scope.ts';
import { completed, definitionOf, isDestructible, isTrivial } from './structs.ts';
import type { Expr } from './tree.ts';
import { elementOf, isInteger, pointerTo, SIZE, VOID, type Type } from './types.ts';
import { requireConcrete } from './virtuals.ts';

type Of<Kind extends Expression['kind']> = Expression & { kind: Kind };

/** A call of a function that a program's library has, and a lone kernel's lacks. */
export function libraryCall(name: string, args: Expr[], scope: Scope, span: Span): Expr {
  const overloads = (scope.file.scope ?? scope).overloads(name);
  if (overloads.length === 0)
    throw unsupported('“new” and “delete” in a kernel that has no “main”');
  return callOverload(overloads, { name, ...spanOf(span) }, args);
}

function classOperators(type: Type, name: string, isGlobal: boolean): Overload[] | undefined {
  return isGlobal ? undefined : definitionOf(elementOf(type))?.scope.member(name)?.overloads;
}

function allocated(written: Of<'new'>, type: Type, bytes: Expr, scope: Scope): Expr {
  const name = written.isArray ? 'operator new[]' : 'operator new';
  const placement = initialisersOf(written.placement, scope).map(typed);
  const own = classOperators(type, name, written.isGlobal);
  const isPlaced = !own && placement.length === 1 && 'target' in placement[0].type;
  const args = [bytes, ...placement];
  let memory: Expr;
  if (isPlaced) memory = convert(placement[0], pointerTo(VOID), true);
  else if (own) memory = callOverload(own, { name, ...spanOf(written) }, args);
  else memory = libraryCall(name, args, scope, written);
  return { kind: 'convert', type: pointerTo(type), ...spanOf(written), value: memory };
}

/** Makes the first elements from a list, and the rest from nothing. */
function elementsOf(
  first: Expr,
  type: Type,
  count: Expr,
  items: readonly Initialiser[],
  span: Span,
): Expr[] {
  const indexOf = (i: number): Expr => constant(BigInt(i), SIZE, span);
  const steps = items.map((item, i) =>
    firstAssignment(deref(binary('+', first, indexOf(i), item)), initialise(item, type)),
  );
  const isFull = count.kind === 'constant' && count.value <= items.length;
  if (count.kind === 'constant' && count.value < items.length)
    throw new Misuse(`There are too many values for an array of ${count.value}.`);
  return isFull
    ? steps
    : [...steps, defaultElements(first, type, indexOf(items.length), count, span)];
}

export function newOf(written: Of<'new'>, scope: Scope): Expr {
  const given = written.value && initialiserOf(written.value, scope);
  const items = given?.kind === 'list' ? given.items : [];
  const { type } = declaredType(written.type, given, scope);
  const size = constant(BigInt(completed(type).size), SIZE, written);
  if (type.kind === 'void' || completed(type).size === 0)
    throw new Misuse(`The size of ${type.name} is not known here.`);
  requireConcrete(type);
  const made = (bytes: Expr, steps: (pointer: Expr) => Expr[]): Expr => {
    const memory = allocated(written, completed(type), bytes, scope);
    if (!given && isTrivial(type)) return memory;
    return withValue(memory, (pointer) =>
      inTurn([...steps(pointer), { ...memory, value: pointer } as Expr], written),
    );
  };
  if (!written.isArray)
    return made(size, (pointer) => [
      firstAssignment(
        deref(pointer),
        given ? initialise(given, completed(type)) : construct(completed(type), [], written),
      ),
    ]);

  const length = written.length
    ? asBuiltIn(expressionOf(written.length, scope))
    : constant(BigInt(items.length), SIZE, written);
  if (!isInteger(length.type))
    throw new Misuse(`An array’s length must be an integer, not ${length.type.name}.`);
  const array = (count: Expr): Expr =>
    made(binary('*', count, size, written), (first) =>
      elementsOf(first, completed(type), count, items, written),
    );
  const count = convert(length, SIZE, true);
  return count.kind === 'constant' ? array(count) : withValue(count, array);
}

function released(written: Of<'delete'>, pointer: Expr, type: Type, scope: Scope): Expr {
  const name = written.isArray ? 'operator delete[]' : 'operator delete';
  const callee = { name, ...spanOf(written) };
  const memory = convert(pointer, pointerTo(VOID), true);
  const own = classOperators(type, name, written.isGlobal);
  if (!own) return libraryCall(name, [memory], scope, written);
  const size = constant(BigInt(type.size), SIZE, written);
  return callOverload(own, callee, fits(own, callee, [memory]) ? [memory] : [memory, size]);
}

export function deleteOf(written: Of<'delete'>, scope: Scope): Expr {
  const given = decayed(asBuiltIn(expressionOf(written.operand, scope)));
  if (given.type.kind !== 'pointer')
    throw new Misuse(`“delete” needs a pointer that “new” gave, and is given ${given.type.name}.`);
  const type = completed(given.type.target);
  return withValue(given, (pointer) => {
    const steps = [released(written, pointer, type, scope)];
    if (isDestructible(type) && written.isArray) {
      const bytes = libraryCall('__allocated_bytes', [pointer], scope, written);
      const count = binary('/', bytes, constant(BigInt(type.size), SIZE, written), written);
      steps.unshift(elementsDestruction(pointer, type, count, written));
    } else if (isDestructible(type)) steps.unshift(dynamicDestruction(deref(pointer), written));
    return choice(pointer, inTurn(steps, written), nothing(written), written);
  });
}
