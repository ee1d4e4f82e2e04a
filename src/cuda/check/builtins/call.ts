// A call of a built-in function, and the checks that many of them share.
import { counted } from '../../../runtime/faults.ts';
import { Misuse, spanOf, type Span } from '../../../simulator/fault.ts';
import { convert } from '../convert.ts';
import type { Primitive } from '../primitives.ts';
import type { Scope } from '../scope.ts';
import type { Expr } from '../tree.ts';
import type { ScalarType, Type } from '../types.ts';

export interface Call {
  name: string;
  args: Expr[];
  scope: Scope;
  span: Span;
}

/** It gives nothing where a header's function is meant. */
export type Builtin = (call: Call) => Expr | undefined;

export function primitiveNode(call: Call, primitive: Primitive, type: Type, args: Expr[]): Expr {
  return { kind: 'primitive', type, args, ...spanOf(call.span), ...primitive };
}

export function requireCount({ name, args }: Call, count: number): void {
  if (args.length !== count)
    throw new Misuse(`${name} takes ${counted(count, 'argument')}, not ${args.length}.`);
}

export function numberType({ name }: Call, { type }: Expr): ScalarType {
  if (type.kind === 'scalar') return type;
  throw new Misuse(`${name} needs a number, and is given ${type.name}.`);
}

/** A function that has just one signature. */
export function fixed(primitive: Primitive, params: readonly Type[], result: Type): Builtin {
  return (call) => {
    requireCount(call, params.length);
    const args = call.args.map((arg, i) => convert(arg, params[i]));
    return primitiveNode(call, primitive, result, args);
  };
}

/** Of a string literal, also once it has become a pointer. */
export function literalText(arg: Expr): string | undefined {
  if (arg.kind === 'address' || arg.kind === 'convert') return literalText(arg.value);
  return arg.kind === 'string' ? arg.text : undefined;
}

export function textAt({ name, args }: Call, index: number): string {
  const text = index < args.length ? literalText(args[index]) : undefined;
  if (text === undefined) throw new Misuse(`Argument ${index + 1} of ${name} must be a string.`);
  return text;
}

export function constantAt({ name, args }: Call, index: number): number {
  const arg = args.at(index);
  if (arg?.kind === 'constant') return Number(arg.value);
  throw new Misuse(`Argument ${index + 1} of ${name} must be a constant.`);
}

/** HIP takes some calls that nvcc refuses. Its header declares this name. */
export const isHip = ({ scope }: Call): boolean => scope.find('__is_hip') !== undefined;
