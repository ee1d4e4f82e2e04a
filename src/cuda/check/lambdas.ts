// A lambda becomes a struct with its captures as members, and its body as `operator()`:
//   [n, &sum](int i) { sum += i * n; }
//   struct { int n; float& sum; auto operator()(int i) const { sum += i * n; } }{n, sum}
import { quote } from '../../runtime/faults.ts';
import { Misuse, spanOf } from '../../simulator/fault.ts';
import type { Lambda, StructDeclaration } from '../syntax/tree.ts';
import { addressOf, decayed, materialised } from './convert.ts';
import { copied } from './copies.ts';
import { expressionOf } from './expressions.ts';
import { instanceOf } from './functions.ts';
import { fromParts } from './initialise.ts';
import { member } from './members.ts';
import { bindOverload } from './overloads.ts';
import { at, Scope, type ScopeSymbol } from './scope.ts';
import { Definition } from './structs.ts';
import { rootOf, type Expr } from './tree.ts';
import { plain, qualified } from './types.ts';
import { refuseVariableArray } from './variable-arrays.ts';

interface Captured {
  value: Expr;
  isReference: boolean;
}

/** Whether it belongs to one call of a function. Constants, and static and shared variables, need no capture. */
function isAutomatic({ value }: ScopeSymbol): boolean {
  if (value && 'base' in value) return isAutomatic({ value: value.base });
  if (value?.kind === 'deref' && rootOf(value.value)?.space === 'host') return false;
  return value !== undefined && (value.kind === 'deref' || rootOf(value)?.space === 'local');
}

const needsObject = ({ fieldOf, overloads }: ScopeSymbol): boolean =>
  Boolean(fieldOf ?? overloads?.some(({ scope }) => scope.definition));

function explicitCaptures({ captures }: Lambda, scope: Scope): Map<string, Captured> {
  const captured = new Map<string, Captured>();
  for (const { name, isReference, value: written, ...span } of captures)
    at(span, () => {
      const named =
        name === 'this'
          ? scope.object
          : expressionOf(written ?? { kind: 'name', name, ...span }, scope);
      if (!named) throw new Misuse('“this” is only in a method.');
      if (written) captured.set(name, { value: isReference ? named : decayed(named), isReference });
      else if (name === 'this' || isAutomatic({ value: named }))
        captured.set(name, { value: named, isReference });
    });
  return captured;
}

export function closureOf(lambda: Lambda, scope: Scope): Expr {
  const { captureDefault, mentions, call } = lambda;
  const span = spanOf(lambda);
  const captured = explicitCaptures(lambda, scope);
  // The body sees the names around it as they are now, though it may be checked later.
  const around = new Scope(scope.outermost);
  around.instance = scope.instance;
  scope.file.spend(mentions.length);
  for (const name of mentions) {
    const symbol = scope.local(name);
    const usesObject = name === 'this' || (symbol && needsObject(symbol));
    if (usesObject && captureDefault && scope.object && !captured.has('this'))
      captured.set('this', { value: scope.object, isReference: true });
    if (!symbol) continue;
    for (const [i, item] of (captureDefault ? (symbol.pack ?? []) : []).entries())
      if (item.value && isAutomatic(item))
        captured.set(name + PACK_ITEM + i, {
          value: item.value,
          isReference: captureDefault === '&',
        });
    const { value } = symbol;
    const refusal = `The lambda does not capture ${quote(name)}. Start it with [=] or [&].`;
    around.declare(name, isAutomatic(symbol) ? { value, refusal } : symbol);
    if (captureDefault && value && isAutomatic(symbol) && !symbol.refusal && !captured.has(name))
      captured.set(name, { value, isReference: captureDefault === '&' });
  }

  const declaration: StructDeclaration = {
    kind: 'struct',
    ...span,
    name: `lambda of line ${span.line}`,
    bases: [],
    members: [call],
  };
  const definition = new Definition(declaration, around);
  definition.isClosure = true;
  const parts = [...captured].map(([name, { value, isReference }]) => {
    const place = { ...value, ...span };
    refuseVariableArray(value.type);
    definition.add(
      name,
      isReference ? { type: value.type, reference: 'lvalue' } : { type: plain(value.type) },
    );
    return isReference ? addressOf(materialised(place)) : copied(place);
  });
  definition.finish();
  // Its mistakes count even if nothing calls it.
  const [overload] = definition.scope.own(call.name)?.overloads ?? [];
  const bindable = call.template ? undefined : bindOverload(overload, []);
  if (bindable && typeof bindable !== 'string') {
    const isConst = call.words.has('const');
    instanceOf(bindable, bindable.params, {
      type: qualified(definition.type, { isConst }),
      reference: isConst ? undefined : 'lvalue',
    });
  }
  return fromParts(definition.type, parts, span);
}

/** Between a pack's name and an item's number, in the name of the member that captures the item. */
const PACK_ITEM = '...';

/** Within the body, the captures are names, and `this` is that of the function around it. */
export function enterClosure(closure: Expr, { type }: Definition, scope: Scope): void {
  scope.object = undefined;
  for (const { name } of type.members) {
    const value = member(closure, name, closure);
    const [own, item] = name.split(PACK_ITEM) as [string, string?];
    if (name === 'this') scope.object = value;
    else if (item === undefined) scope.declare(name, { value });
    else if (item === '0') scope.declare(own, { pack: [{ value }] });
    else scope.own(own)?.pack?.push({ value });
  }
}
