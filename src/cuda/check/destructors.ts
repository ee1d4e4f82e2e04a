// A type's destructor, as one function that takes the object's address:
//   struct S : Base { string name; ~S() { … } };
//   void destroy(S* self) { self->~S(); destroy(&self->name); destroy((Base*)self); }
// lower/cleanups.ts calls it wherever a local or a temporary ends.
import { NO_SPAN, spanOf, type Span } from '../../simulator/fault.ts';
import { DESTRUCTOR } from '../syntax/tree.ts';
import { libraryCall } from './allocation.ts';
import { constant } from './constants.ts';
import { addressOf, convert, decayed, deref, materialised } from './convert.ts';
import { pointerToFn } from './function-pointers.ts';
import { instanceOf, valueOf } from './functions.ts';
import { callOf, evaluation, generated, heldBy, hiddenLocal, overElements } from './generated.ts';
import { stored } from './members.ts';
import { bindOverload } from './overloads.ts';
import { Scope } from './scope.ts';
import { runsOn } from './sides.ts';
import { Definition, definitionOf, isDestructible } from './structs.ts';
import type { Expr, Fn, Side, Stmt, Variable } from './tree.ts';
import { elementOf, pointerTo, SIZE, VOID, type Type } from './types.ts';
import { classNumbering, hasVirtualDestructor, virtualCall } from './virtuals.ts';

function structDestruction(self: Expr, { type, scope, isPolymorphic }: Definition): Expr[] {
  const own = scope.own(DESTRUCTOR)?.overloads?.find(({ declaration }) => declaration.body);
  const bindable = own && runsOn(own.declaration, scope.file.side) && bindOverload(own, []);
  const steps = isPolymorphic ? [classNumbering(self)] : [];
  if (typeof bindable === 'object')
    steps.push(callOf(instanceOf(bindable, [], { type, reference: 'lvalue' }), [addressOf(self)]));
  const members = type.isUnion ? [] : type.members.filter((each) => isDestructible(each.type));
  for (const member of members.reverse())
    steps.push(destruction(stored(self, member, NO_SPAN), NO_SPAN));
  return steps;
}

/** The last first. */
export function elementsDestruction(first: Expr, type: Type, count: Expr, span: Span): Expr {
  const loop = overElements(type, 'down', (element) => destruction(element, NO_SPAN));
  return callOf(loop, [first, constant(0n, SIZE, span), count], span);
}

/** None, if it would do nothing. */
export function destructorOf(type: Type): Fn | undefined {
  const definition = definitionOf(elementOf(type));
  if (!definition?.isDestructible) return undefined;
  const { destructors } = definition;
  const key = `${definition.scope.file.side} ${type.name}`;
  const known = destructors.get(key);
  if (known) return known;
  const pointer = hiddenLocal('self', pointerTo(type.kind === 'array' ? type : definition.type));
  const self = deref(heldBy(pointer));
  const fn = generated(`~${type.name}`, [pointer]);
  // A struct may hold a vector of itself, and so need its own destructor.
  destructors.set(key, fn);
  definition.scope.file.undoably(
    () => destructors.delete(key),
    () => {
      const steps =
        type.kind === 'array'
          ? [
              elementsDestruction(
                decayed(self),
                type.target,
                constant(BigInt(type.count), SIZE, NO_SPAN),
                NO_SPAN,
              ),
            ]
          : structDestruction(self, definition);
      fn.body = steps.map(evaluation);
    },
  );
  return fn;
}

export function destructorOn(side: Side, type: Type): Fn | undefined {
  return definitionOf(elementOf(type))?.scope.file.on(side, () => destructorOf(type));
}

/** For a global or a static of the host's, once it is made: `atexit([] { destroy(&variable); });`. */
export function destructionAtExit(variable: Variable, scope: Scope): Stmt[] {
  if (!isDestructible(variable.type)) return [];
  const { file } = scope;
  return file.on('host', () => {
    const handler = generated(
      `~${variable.name}`,
      [],
      [evaluation(destruction(valueOf(variable), NO_SPAN))],
    );
    handler.side = 'host';
    const value = libraryCall('atexit', [pointerToFn(handler, [], file, NO_SPAN)], scope, NO_SPAN);
    return [{ kind: 'evaluate', ...spanOf(variable), value }];
  });
}

/** Of an object that is of just its own type. */
export function destruction(object: Expr, span: Span): Expr {
  const destructor = destructorOf(object.type);
  if (!destructor) return convert(object, VOID, true);
  return callOf(destructor, [addressOf(materialised(object))], span);
}

/** Of an object that may be the base of another, as in `delete p` and `p->~T()`. */
export function dynamicDestruction(object: Expr, span: Span): Expr {
  const definition = definitionOf(object.type);
  if (!definition || !hasVirtualDestructor(definition)) return destruction(object, span);
  const dispatcher = virtualCall(definition, DESTRUCTOR, [], { type: VOID }, ({ type }) =>
    destructorOf(type),
  );
  return callOf(dispatcher, [addressOf(materialised(object))], span);
}
