// `throw` and `try`, over library/include/bits/throw.h.cu. Each type that is thrown or caught is a bit.
//   throw e                becomes   __throw(new E(e), …), unwind
//   try A catch (E& e) B   becomes   try { __Try t(E); A } handler if (__is_in_flight(E)) { __Catch c; E& e = …; B } else unwind
import { Misuse, NO_SPAN, spanOf, type Span } from '../../simulator/fault.ts';
import type { Expression, Statement, VariableDeclaration, WrittenType } from '../syntax/tree.ts';
import { libraryCall } from './allocation.ts';
import { callOverload } from './calls.ts';
import { constant, stringLiteral } from './constants.ts';
import { firstAssignment } from './constructors.ts';
import { convert, decayed, deref } from './convert.ts';
import { destruction } from './destructors.ts';
import { expressionOf } from './expressions.ts';
import { pointerToFn } from './function-pointers.ts';
import {
  callOf,
  evaluation,
  generated,
  heldBy,
  hiddenLocal,
  inTurn,
  trap,
  withValue,
} from './generated.ts';
import { initialise } from './initialise.ts';
import { declareVariable } from './locals.ts';
import { resolveType } from './resolve-type.ts';
import { Scope, unsupported } from './scope.ts';
import { basesOf, definitionOf, pathTo } from './structs.ts';
import type { Expr, Stmt } from './tree.ts';
import { INT, plain, pointerTo, SIZE, spelling, VOID, type Type } from './types.ts';

type Try = Statement & { kind: 'try' };

/** That of `catch (...)`, which every exception has. */
const ANY_TYPE = 1n;
const MOST_TYPES = 63;

const UNWIND: Stmt = { kind: 'unwind', ...NO_SPAN };

function bitOf({ name }: Type, { file }: Scope): bigint {
  const { exceptionTypes } = file;
  const place = exceptionTypes.indexOf(name) + 1 || exceptionTypes.push(name);
  if (place > MOST_TYPES) throw unsupported(`more than ${MOST_TYPES} types of exception`);
  return 1n << BigInt(place);
}

/** The types that catch one. */
function catchersOf(type: Type): Type[] {
  const object = type.kind === 'pointer' ? type.target : type;
  const bases = basesOf(object);
  if (bases.some((base) => pathTo(object, base)?.some(({ offset }) => offset > 0)))
    throw unsupported('throwing an object that has several bases');
  return type.kind === 'pointer' ? bases.map(pointerTo) : bases;
}

/** The message of a `std::exception`, or null. */
function whatOf(object: Expr, span: Span): Expr {
  const isStandard = basesOf(object.type).some(({ name }) => name === 'std::exception');
  const methods = isStandard && definitionOf(object.type)?.scope.member('what')?.overloads;
  return methods
    ? callOverload(methods, { name: 'what', ...spanOf(span) }, [], object)
    : constant(0n, INT, span);
}

/** A pointer to a function that deletes the object. */
function releaserOf(type: Type, scope: Scope): Expr {
  const pointer = hiddenLocal('object', pointerTo(VOID));
  const object = deref(convert(heldBy(pointer), pointerTo(type), true));
  const steps = [
    destruction(object, NO_SPAN),
    libraryCall('operator delete', [heldBy(pointer)], scope, NO_SPAN),
  ];
  const fn = generated('release', [pointer], steps.map(evaluation));
  fn.side = 'host';
  return pointerToFn(fn, [{ type: pointer.type }], scope.file, NO_SPAN);
}

function thrown(value: Expr, scope: Scope, span: Span): Expr {
  const type = plain(value.type);
  const types = catchersOf(type).reduce((all, each) => all | bitOf(each, scope), ANY_TYPE);
  const memory = libraryCall(
    'operator new',
    [constant(BigInt(type.size), SIZE, span)],
    scope,
    span,
  );
  return withValue(convert(memory, pointerTo(type), true), (pointer) => {
    const object = deref(pointer);
    const name = stringLiteral(spelling(type), span);
    const args = [
      pointer,
      releaserOf(type, scope),
      constant(types, SIZE, span),
      name,
      whatOf(object, span),
    ];
    return inTurn(
      [firstAssignment(object, initialise(value, type)), libraryCall('__throw', args, scope, span)],
      span,
    );
  });
}

function requireHost({ file }: Scope): void {
  if (file.side === 'device') throw new Misuse('Device code has no exceptions.');
}

export function throwOf(written: Expression & { kind: 'throw' }, scope: Scope): Expr {
  const { side, unit } = scope.file;
  if (side === 'device' && written.line === 0)
    return callOf(
      generated(
        'throw',
        [],
        [trap('makes the library throw, and device code has no exceptions.', NO_SPAN)],
      ),
      [],
    );
  requireHost(scope);
  const start = written.operand
    ? thrown(decayed(expressionOf(written.operand, scope)), scope, written)
    : libraryCall('__rethrow', [], scope, written);
  // With no handler anywhere, the program has ended by then.
  return unit.hasHandlers
    ? inTurn([start, callOf(generated('throw', [], [UNWIND]), [], written)], written)
    : start;
}

/** Declares a local of one of the library's structs, for the sake of its constructor and destructor. */
function guard(name: string, items: Expr[], scope: Scope): Stmt[] {
  const type: WrittenType = { kind: 'named', name, ...NO_SPAN };
  const written: VariableDeclaration = {
    kind: 'variable',
    ...NO_SPAN,
    name: 'the guard',
    type,
    words: new Set(),
  };
  return declareVariable(written, scope, { kind: 'list', ...NO_SPAN, items });
}

export function tryOf(
  written: Try,
  outer: Scope,
  blockOf: (body: Statement, scope: Scope) => Stmt[],
): Stmt {
  requireHost(outer);
  const types = written.handlers.map(
    ({ variable }) => variable && resolveType(variable.type, outer),
  );
  const bits = types.map((type) => (type ? bitOf(type, outer) : ANY_TYPE));
  const all = constant(
    bits.reduce((a, b) => a | b),
    SIZE,
    NO_SPAN,
  );
  const body = [...guard('__Try', [all], new Scope(outer)), ...blockOf(written.body, outer)];
  const branches = written.handlers.map(({ variable, body }, i) => {
    const scope = new Scope(outer);
    const type = types[i];
    const then = guard('__Catch', [], scope);
    if (variable?.name && type) {
      const object = convert(
        libraryCall('__handled_object', [], scope, variable),
        pointerTo(type),
        true,
      );
      then.push(...declareVariable(variable, scope, deref(object)));
    }
    const test = libraryCall('__is_in_flight', [constant(bits[i], SIZE, NO_SPAN)], scope, NO_SPAN);
    return { test, then: then.concat(blockOf(body, scope)) };
  });
  const handler = branches.reduceRight(
    (otherwise, { test, then }): Stmt[] => [{ kind: 'if', ...NO_SPAN, test, then, otherwise }],
    [UNWIND],
  );
  return { kind: 'try', ...spanOf(written), body, handler };
}
