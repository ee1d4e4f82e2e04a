// Picks the overload of an operator or a built-in function that its arguments fit.
import { counted } from '../../runtime/faults.ts';
import { Misuse, type Span } from '../../simulator/fault.ts';
import type { Instance, Overload } from '../functions/overload.ts';
import { isAbstract, type Scalar } from '../scalars.ts';
import { concrete, scalarOf, vectorType, withScalar, type Type } from '../types.ts';
import type { Expr, Objection } from './tree.ts';
import {
  applied,
  becomes,
  canConvert,
  commonScalar,
  constantOf,
  convert,
  isKnown,
} from './values.ts';

/** The kinds of type that each letter of a signature stands for. */
const KINDS: Record<string, Type['kind'][] | undefined> = {
  T: ['scalar', 'vector'],
  V: ['vector'],
  M: ['matrix'],
  S: ['scalar'],
};
const SHAPED: Record<string, Scalar | undefined> = { B: 'bool', I: 'i32', U: 'u32' };

const lettersOf = ({ signature }: Overload): string[] => signature.split(' ').slice(0, -2);

function typeFor(letter: string, shape: Type, scalar: Scalar): Type {
  if (letter === 'S') return vectorType(scalar, 1);
  if (KINDS[letter] || SHAPED[letter]) return withScalar(shape, SHAPED[letter] ?? scalar);
  const [, count = 1, name = letter] = /^vec(\d)<(.*)>$/.exec(letter) ?? [];
  return vectorType(name as Scalar, Number(count));
}

function instanceOf(name: string, overload: Overload, args: readonly Expr[]): Instance | undefined {
  const letters = lettersOf(overload);
  if (args.some(({ type }, i) => KINDS[letters[i]]?.includes(type.kind) === false))
    return undefined;
  // A literal keeps its freedom only among constants.
  const isConstant = args.every(constantOf);
  const scalar = overload.scalars.find(
    (each) =>
      (isConstant || !isAbstract(each)) &&
      args.every(({ type }, i) => !KINDS[letters[i]] || becomes(scalarOf(type), each)),
  );
  if (!scalar) return undefined;
  const shape =
    args.find((_, i) => KINDS[letters[i]] && letters[i] !== 'S')?.type ?? vectorType(scalar, 1);
  const params = letters.map((letter, i) =>
    typeFor(letter, overload.result ? args[i].type : shape, scalar),
  );
  if (!params.every((type, i) => canConvert(args[i].type, type))) return undefined;
  const result = overload.result
    ? overload.result(params, scalar)
    : typeFor(overload.signature.replace(/.* /, ''), shape, scalar);
  return result && { name, scalar, params, result };
}

function objectionTo({ validate }: Overload, args: Expr[], scalar: Scalar): Objection | undefined {
  const message = validate?.(args.map(constantOf), scalar);
  if (message) return { message };
  const values = args.map((arg) => (isKnown(arg) ? arg.values.map(Number) : undefined));
  const later = validate?.(values, scalar);
  return later ? { message: later, overridden: true } : undefined;
}

export function applyOverload(
  name: string,
  overloads: readonly Overload[],
  given: readonly Expr[],
  span: Span,
): Expr {
  const letters = lettersOf(overloads[0]);
  if (letters.length !== given.length)
    throw new Misuse(`${name} takes ${counted(letters.length, 'argument')}, not ${given.length}.`);
  for (const overload of overloads) {
    const instance = instanceOf(name, overload, given);
    if (!instance) continue;
    const args = given.map((arg, i) => convert(arg, instance.params[i]));
    const type = instance.result;
    const operation = overload.make(instance);
    const expr: Expr = overload.isCollective
      ? { kind: 'apply', type, span, args, operation, collective: name }
      : applied(type, span, args, operation);
    return { ...expr, objection: objectionTo(overload, args, instance.scalar) ?? expr.objection };
  }
  const types = given.map(({ type }) => type);
  const generic = types.filter((_, i) => KINDS[letters[i]]);
  if (generic.length > 1) commonScalar(generic); // The commonest cause has words of its own.
  const names = types.map((type) => concrete(type).name).join(' and ');
  throw new Misuse(`“${name}” does not take ${names}.`);
}
