// A call: of the module's own function, of a built-in one, or of a type.
import { counted } from '../../runtime/faults.ts';
import { Misuse, unsupported, type Span } from '../../simulator/fault.ts';
import { ATOMICS } from '../functions/atomics.ts';
import { BITS } from '../functions/bits.ts';
import { NUMERIC } from '../functions/numeric.ts';
import { SUBGROUPS } from '../functions/subgroups.ts';
import type { Name } from '../syntax/tree.ts';
import { BOOL, scalarType, structType, U32, type Type } from '../types.ts';
import { bitcast, construct, inferredType } from './construct.ts';
import { applyOverload } from './overloads.ts';
import { findType, resolveType } from './resolve-type.ts';
import type { Scope } from './scope.ts';
import type { Expr } from './tree.ts';
import { constantOf, convert, requireValueType } from './values.ts';

/** The type of a call that gives no value. */
export const NOTHING = structType('no value', []);

const FUNCTIONS = new Map(Object.entries({ ...NUMERIC, ...BITS, ...SUBGROUPS }));
const FOR_DRAWING = /^(texture[A-Z]|(dpd[xy]|fwidth)(Coarse|Fine)?$)/;

function matched(name: string, args: readonly Expr[], params: readonly Type[]): Expr[] {
  if (args.length === params.length) return args.map((arg, i) => convert(arg, params[i]));
  throw new Misuse(`${name} takes ${counted(params.length, 'argument')}, not ${args.length}.`);
}

/** The parameters and the result of a function that works on memory. */
function intrinsicSignature(name: string, [first]: readonly Expr[]): [Type[], Type] | undefined {
  if (name === 'workgroupBarrier' || name === 'storageBarrier') return [[], NOTHING];
  const pointer = first?.type.kind === 'pointer' ? first.type : undefined;
  const needs = (what: string): Misuse => new Misuse(`${name} needs a pointer to ${what}.`);
  if (name === 'arrayLength') {
    if (pointer?.target.kind === 'array' && pointer.target.count === 0) return [[pointer], U32];
    throw needs('an array of unknown length, such as &x');
  }
  const atomic = pointer?.target.kind === 'atomic' && scalarType(pointer.target.scalar);
  if (name === 'workgroupUniformLoad') {
    if (pointer?.access.space !== 'workgroup') throw needs('workgroup memory, such as &total');
    requireValueType(atomic || pointer.target);
    return [[pointer], atomic || pointer.target];
  }
  if (!ATOMICS.has(name)) return undefined;
  if (!pointer || !atomic) throw needs('an atomic, such as &counter');
  if (name === 'atomicLoad') return [[pointer], atomic];
  if (name !== 'atomicCompareExchangeWeak')
    return [[pointer, atomic], name === 'atomicStore' ? NOTHING : atomic];
  const result = structType(`${name}’s result for ${atomic.name}`, [
    { name: 'old_value', type: atomic },
    { name: 'exchanged', type: BOOL },
  ]);
  return [[pointer, atomic, atomic], result];
}

function builtinCall(callee: Name, args: Expr[], scope: Scope, span: Span): Expr | undefined {
  const { name, template } = callee;
  if (name === 'bitcast' && template.length === 1)
    return bitcast(resolveType(template[0], scope), args, span);
  if (FOR_DRAWING.test(name)) throw unsupported(`textures or derivatives, such as ${name}`);
  if (/^buffer(View|ArrayView|Length)$/.test(name)) throw unsupported('buffer views');
  if (template.length > 0) return undefined;
  const overloads = FUNCTIONS.get(name);
  if (overloads?.[0].isCollective) scope.module.require('subgroups');
  if (name.endsWith('Broadcast') && args.length === 2 && !constantOf(args[1]))
    throw new Misuse(`${name} needs a constant lane. subgroupShuffle takes any.`);
  if (overloads) return applyOverload(name, overloads, args, span);
  const signature = intrinsicSignature(name, args);
  if (signature)
    return {
      kind: 'intrinsic',
      type: signature[1],
      span,
      name,
      args: matched(name, args, signature[0]),
    };
  const inferred = inferredType(name, args);
  return inferred && construct(inferred, args, span);
}

export function call(callee: Name, args: Expr[], scope: Scope, span: Span): Expr {
  const { name } = callee;
  const symbol = scope.find(name);
  const builtin = symbol ? undefined : builtinCall(callee, args, scope, span);
  if (builtin) return builtin;
  const type = findType(callee, scope);
  if (type) return construct(type, args, span);
  const fn = symbol?.fn;
  if (!fn) throw new Misuse(`“${name}” is not ${symbol ? 'a function here' : 'declared'}.`);
  if (fn.isEntry) throw new Misuse(`“${name}” is an entry point, which only a launch can call.`);
  const params = fn.params.map((param) => param.type);
  return {
    kind: 'call',
    type: fn.result ?? NOTHING,
    span,
    callee: fn,
    args: matched(name, args, params),
  };
}
