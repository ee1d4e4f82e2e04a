// Virtual functions. An object of a class that has any begins with the number of its class, where a
// compiler puts the address of a table. A call goes to a function that switches over the classes that are made:
//   float area(Shape* self) { switch (*(size_t*)self) { case 1: return Circle::area(self); … } trap; }
import { quote } from '../../runtime/faults.ts';
import { KernelFault, Misuse, NO_SPAN, type Span } from '../../simulator/fault.ts';
import { DESTRUCTOR } from '../syntax/tree.ts';
import { constant } from './constants.ts';
import { firstAssignment } from './constructors.ts';
import { addressOf, convert, deref } from './convert.ts';
import { dispatcherOf } from './function-pointers.ts';
import { instanceOf } from './functions.ts';
import { callOf, generated, heldBy, hiddenLocal, trap, withValue } from './generated.ts';
import { construct } from './initialise.ts';
import { choice } from './operators.ts';
import { bindOverload, signatureOf, type Bindable } from './overloads.ts';
import { resolveDeclared } from './resolve-type.ts';
import { unsupported } from './scope.ts';
import { runsOn } from './sides.ts';
import { basesOf, Definition, definitionOf, pathTo } from './structs.ts';
import type { Expr, Fn, Side } from './tree.ts';
import {
  elementOf,
  pointerTo,
  qualified,
  SIZE,
  type Declared,
  type PointerType,
  type Type,
} from './types.ts';

interface VirtualCall {
  base: Definition;
  dispatcher: Fn;
  /** A class in which it is pure has none. */
  targetIn: (definition: Definition) => Fn | undefined;
}

/** Of one side. Each class that derives from a call's base is a case of it, whichever was met first. */
export interface Virtuals {
  classes: Map<Definition, Expr>;
  calls: Map<string, VirtualCall>;
}

/** So that bytes which were never an object are unlikely to pass for one. */
const FIRST_CLASS_NUMBER = { host: 0x7ab10000, device: 0x7ab20000 };

/** Its own first, and then those of its bases that have virtual functions. */
function lineageOf(definition: Definition): Definition[] {
  return basesOf(definition.type).flatMap((type) => {
    const each = definitionOf(type);
    return each?.isPolymorphic ? each : [];
  });
}

function classNumberIn(object: Expr): Expr {
  return deref(convert(addressOf(object), pointerTo(SIZE), true));
}

function addCase(
  { base, dispatcher, targetIn }: VirtualCall,
  definition: Definition,
  label: Expr,
): void {
  const target = pathTo(definition.type, base.type) && targetIn(definition);
  const [choice] = dispatcher.body;
  if (!target || choice.kind !== 'switch') return;
  const value = callOf(target, dispatcher.params.map(heldBy));
  choice.cases.push({ label, body: [{ kind: 'return', ...NO_SPAN, value }] });
}

/** Marks an object as being of its own class, once its bases are made and before they are destroyed. */
export function classNumbering(object: Expr): Expr {
  const definition = definitionOf(object.type) as Definition;
  const { virtuals, side } = definition.scope.file;
  const { classes, calls } = virtuals[side];
  let number = classes.get(definition);
  if (!number) {
    number = constant(BigInt(FIRST_CLASS_NUMBER[side] + classes.size), SIZE, NO_SPAN);
    classes.set(definition, number);
    for (const call of [...calls.values()]) addCase(call, definition, number);
  }
  return firstAssignment(classNumberIn(object), number);
}

/** Why a call finds no function for an object with this class number. */
function noCaseFor(number: number, { type }: Definition, side: Side): string {
  const isOf = (maker: Side): boolean =>
    number >= FIRST_CLASS_NUMBER[maker] && number < FIRST_CLASS_NUMBER[maker] + 2 ** 16;
  const call = `calls a virtual function of ${type.name}`;
  if (isOf(side)) return `${call} that is pure here, or that is not marked for the ${side}.`;
  if (isOf('host'))
    return `${call} on an object that the host made. Make it in a kernel, with “new”.`;
  if (isOf('device')) return `${call} on an object that a kernel made, which only kernels can do.`;
  return `${call} on bytes that no constructor made into an object${side === 'device' ? ' on the device' : ''}.`;
}

/** The function that takes an object's address and some arguments, and goes on by the object's class. */
export function virtualCall(
  base: Definition,
  name: string,
  params: readonly Declared[],
  result: Declared,
  targetIn: VirtualCall['targetIn'],
): Fn {
  const { virtuals, side } = base.scope.file;
  const { classes, calls } = virtuals[side];
  const key = `${base.type.name}::${name}`;
  const known = calls.get(key);
  if (known) return known.dispatcher;
  const self = hiddenLocal('self', pointerTo(base.type));
  const selector = classNumberIn(deref(heldBy(self)));
  const otherwise = trap(([number]) => noCaseFor(Number(number), base, side), NO_SPAN, [selector]);
  const dispatcher = dispatcherOf(key, self, selector, { result, params: [...params] }, otherwise);
  const call = { base, dispatcher, targetIn };
  calls.set(key, call);
  for (const [definition, number] of [...classes]) addCase(call, definition, number);
  return dispatcher;
}

/** What a method must agree in with the one that it overrides. */
function overridingKey({ overload, params }: Bindable): string {
  const { name, words } = overload.declaration;
  return `${name}(${signatureOf(params)})${words.has('const') ? ' const' : ''}`;
}

/** A class's own prototype and definition of a method. */
function declarationsIn({ scope }: Definition, method: Bindable): Bindable[] {
  const overloads = scope.own(method.overload.declaration.name)?.overloads ?? [];
  return overloads.flatMap((overload) => {
    const { template, isHost } = overload.declaration;
    const own = template || isHost ? undefined : bindOverload(overload, []);
    return typeof own === 'object' && overridingKey(own) === overridingKey(method) ? own : [];
  });
}

const says =
  (word: string) =>
  ({ overload }: Bindable): boolean =>
    overload.declaration.words.has(word);

/** The declarations in the nearest class that has any. */
function finalOverrider(definition: Definition, method: Bindable): Bindable[] {
  const all = lineageOf(definition).map((each) => declarationsIn(each, method));
  return all.find((own) => own.length > 0) ?? [];
}

/** For a call of a method, if that is virtual. */
export function virtualMethod(method: Bindable): Fn | undefined {
  const { scope, declaration } = method.overload;
  const base = scope.definition;
  if (!base?.isPolymorphic || !declaration.result || declaration.template) return undefined;
  if (!lineageOf(base).some((each) => declarationsIn(each, method).some(says('virtual'))))
    return undefined;
  const result = resolveDeclared(declaration.result, method.scope);
  return virtualCall(base, overridingKey(method), method.params, result, (definition) => {
    const all = finalOverrider(definition, method);
    const own = all.find(({ overload }) => overload.declaration.body) ?? all.at(0);
    const owner = own?.overload.scope.definition;
    if (!owner || all.some(says('pure'))) return undefined;
    if (!runsOn(own.overload.declaration, owner.scope.file.side)) return undefined;
    const type = qualified(owner.type, { isConst: says('const')(own) });
    return instanceOf(own, own.params, { type, reference: 'lvalue' });
  });
}

/** A method that says `override` must have a virtual one to override. */
function checkOverrides(definition: Definition): void {
  const { declaration, scope, type } = definition;
  const bases = lineageOf(definition).slice(1);
  for (const member of declaration.members ?? []) {
    if (member.kind !== 'function' || !member.words.has('override') || member.name === DESTRUCTOR)
      continue;
    const method = bindOverload({ declaration: member, scope, instances: new Map() }, []);
    if (
      typeof method === 'string' ||
      bases.some((base) => declarationsIn(base, method).some(says('virtual')))
    )
      continue;
    if (
      bases.some((base) =>
        base.scope.own(member.name)?.overloads?.some((each) => each.declaration.isHost),
      )
    )
      continue;
    const message = `${quote(member.name)} overrides nothing: no base of ${type.name} has a virtual one with just these parameters and this “const”.`;
    throw new KernelFault('type', member, message);
  }
}

export function hasVirtualDestructor(definition: Definition): boolean {
  return lineageOf(definition).some(({ scope }) =>
    scope.own(DESTRUCTOR)?.overloads?.some(({ declaration }) => declaration.words.has('virtual')),
  );
}

/** An abstract class is only ever a base. */
export function requireConcrete(type: Type): void {
  const definition = definitionOf(elementOf(type));
  if (definition) checkOverrides(definition);
  if (!definition?.isPolymorphic) return;
  for (const { declaration, scope } of lineageOf(definition))
    for (const member of declaration.members ?? []) {
      if (member.kind !== 'function' || !member.words.has('pure') || member.isHost) continue;
      if (member.name === DESTRUCTOR) continue;
      const method = bindOverload({ declaration: member, scope, instances: new Map() }, []);
      if (typeof method === 'object' && finalOverrider(definition, method).some(says('pure')))
        throw new Misuse(
          `${definition.type.name} is abstract, since its ${quote(member.name)} is “= 0”. Make an object of a class that overrides that.`,
        );
    }
}

/** `dynamic_cast<Target*>(pointer)`, down from a base. It is null unless the object is a Target. */
export function dynamicCast(pointer: Expr, type: PointerType, span: Span): Expr {
  const from = pointer.type.kind === 'pointer' ? pointer.type.target : pointer.type;
  if (pathTo(from, type.target)) return convert(pointer, type);
  const base = definitionOf(from);
  if (!base?.isPolymorphic)
    throw new Misuse(
      `A dynamic_cast needs a class with a virtual function, and ${from.name} has none.`,
    );
  if (!pathTo(type.target, from)) throw unsupported('a dynamic_cast across bases');
  const none = construct(type, [], span);
  const dispatcher = virtualCall(base, `as ${type.name}`, [], { type }, (definition) => {
    const self = hiddenLocal('self', type);
    const value = pathTo(definition.type, type.target) ? heldBy(self) : none;
    return generated('dynamic_cast', [self], [{ kind: 'return', ...NO_SPAN, value }], type);
  });
  return withValue(pointer, (held) =>
    choice(held, { ...callOf(dispatcher, [held], span), type }, none, span),
  );
}
