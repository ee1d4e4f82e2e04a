// `std::initializer_list`, which points into an array that is a temporary:
//   vector<int> v{1, 2};   becomes   vector<int> v(initializer_list<int>{(const int[]){1, 2}, 2});
import { NO_SPAN, spanOf } from '../../simulator/fault.ts';
import type { WrittenType } from '../syntax/tree.ts';
import { callOverload } from './calls.ts';
import { constant } from './constants.ts';
import { addressOf, decayed, temporaryOf } from './convert.ts';
import { fromParts, initialise, made, typed, type List } from './initialise.ts';
import { fits } from './overloads.ts';
import { resolveType } from './resolve-type.ts';
import { Scope, type Overload } from './scope.ts';
import { completed, constructorsOf, definitionOf } from './structs.ts';
import { isType } from './templates.ts';
import type { Expr } from './tree.ts';
import { arrayOf, plain, qualified, SIZE, type Type } from './types.ts';

export const INITIALIZER_LIST = 'initializer_list';

/** The T of `std::initializer_list<T>`. */
export function listedIn(type: Type): Type | undefined {
  const definition = definitionOf(type);
  if (definition?.declaration.key !== `std::${INITIALIZER_LIST}`) return undefined;
  return definition.type.args?.find((each) => isType(each));
}

export function namesList(written: WrittenType): boolean {
  if (written.kind === 'reference') return namesList(written.target);
  return written.kind === 'named' && written.name === INITIALIZER_LIST;
}

/** Its own, or else those of the base whose constructors it inherits. */
function listConstructors(type: Type): Overload[] {
  const own = constructorsOf(type).filter(
    ({ declaration: { params } }) => params.length > 0 && namesList(params[0].type),
  );
  const definition = definitionOf(type);
  const isInherited = own.length === 0 && definition?.declaration.inheritsConstructors;
  return isInherited ? listConstructors(definition.bases[0]) : own;
}

/** Whether the items in braces are its elements, and not the arguments of some other constructor. */
export function takesList(type: Type, list: List): boolean {
  if (!list.isBraced || list.designators || list.items.length === 0) return false;
  const [first] = list.items;
  if (listedIn(type)) return first.kind === 'list' || first.type.name !== type.name;
  const constructors = listConstructors(type);
  return (
    constructors.length > 0 && fits(constructors, { name: type.name, ...spanOf(list) }, [list])
  );
}

/** An `initializer_list`, or a struct that is made from one. Undefined leaves it to the other ways. */
export function fromList(list: List, type: Type): Expr | undefined {
  if (!takesList(type, list)) return undefined;
  const element = listedIn(type);
  if (!element) {
    const constructors = listConstructors(type);
    const definition = definitionOf(type);
    if (definition && constructors[0].scope.definition !== definition)
      return made(type, [initialise(list, definition.bases[0])], list);
    return callOverload(constructors, { name: type.name, ...spanOf(list) }, [list]);
  }
  const parts = list.items.map((item) => initialise(item, element));
  const array = fromParts(arrayOf(completed(element), parts.length), parts, list);
  const first = addressOf(temporaryOf(array), qualified(element, { isConst: true }));
  return fromParts(
    completed(plain(type)),
    [first, constant(BigInt(parts.length), SIZE, list)],
    list,
  );
}

/** Of `auto list = {1, 2}`, if the program has `initializer_list`. */
export function listTypeFor({ items: [first] }: List, outer: Scope): Type | undefined {
  const key = `std::${INITIALIZER_LIST}`;
  if (!outer.outermost.find(key)) return undefined;
  const scope = new Scope(outer);
  scope.declare('auto', { type: plain(decayed(typed(first)).type) });
  const item: WrittenType = { kind: 'named', ...NO_SPAN, name: 'auto' };
  return resolveType(
    { kind: 'named', ...NO_SPAN, name: INITIALIZER_LIST, keys: [key], args: [{ type: item }] },
    scope,
  );
}
