// Calls whose name is a type: conversions, and values made from their parts.
import { counted } from '../../runtime/faults.ts';
import { Misuse, type Span } from '../../simulator/fault.ts';
import { conversion, reinterpretation } from '../functions/conversions.ts';
import { asScalar, isAbstract, type Scalar } from '../scalars.ts';
import {
  arrayType,
  isScalarOrVector,
  scalarOf,
  scalarType,
  withScalar,
  type Type,
} from '../types.ts';
import { requirePart, SHAPE, shaped } from './resolve-type.ts';
import type { Expr } from './tree.ts';
import {
  applied,
  canConvert,
  commonScalar,
  concretised,
  constantOf,
  convert,
  picked,
  range,
  requireValueType,
} from './values.ts';

function cast(expr: Expr, type: Type, to: Scalar): Expr {
  if (canConvert(expr.type, type)) return convert(expr, type);
  return applied(type, expr.span, [expr], conversion(expr.type, to));
}

/** What each argument must be. */
function partsFor(type: Type, args: readonly Expr[], scalar: Scalar | undefined): Type[] {
  if (type.kind === 'struct') return type.members.map((member) => member.type);
  if (type.kind === 'vector' && scalar)
    return args.map((arg) =>
      withScalar(arg.type.kind === 'vector' ? arg.type : type.element, scalar),
    );
  if (!('element' in type)) return [type];
  const isByScalars = type.kind === 'matrix' && args[0].type.kind === 'scalar';
  return isByScalars
    ? range(0, type.parts).map(() => scalarType(scalar ?? 'f32'))
    : range(0, type.count).map(() => type.element);
}

export function construct(type: Type, args: readonly Expr[], span: Span): Expr {
  requireValueType(type);
  const zeros = (): number[] => range(0, type.parts).fill(0);
  const scalar = scalarOf(type);
  if (args.length === 0) {
    const zero = scalar && isAbstract(scalar) ? asScalar(0, scalar) : 0;
    return { kind: 'constant', type, span, values: zeros().map(() => zero) };
  }
  const [first] = args;
  if (args.length === 1 && scalar && type.kind !== 'array' && scalarOf(first.type)) {
    if (withScalar(first.type, scalar).name === type.name) return cast(first, type, scalar);
    if (type.kind === 'vector' && first.type.kind === 'scalar')
      return picked(type, span, [convert(first, type.element)], zeros());
  }
  const wanted = partsFor(type, args, scalar);
  if (wanted.length !== args.length)
    throw new Misuse(`${type.name} takes ${counted(wanted.length, 'value')}, not ${args.length}.`);
  const parts = wanted.reduce((sum, each) => sum + each.parts, 0);
  if (parts !== type.parts)
    throw new Misuse(`${type.name} takes ${counted(type.parts, 'component')}, not ${parts}.`);
  const converted = args.map((arg, i) => convert(arg, wanted[i]));
  return picked(type, span, converted, range(0, parts));
}

/** The type of `vec3(…)`, `mat2x2(…)` or `array(…)`, which its arguments decide. */
export function inferredType(name: string, args: readonly Expr[]): Type | undefined {
  const shape = SHAPE.exec(name);
  if (name !== 'array' && (!shape || shape[4])) return undefined;
  if (args.length === 0) return shape?.[1] ? shaped(shape, 'abstract-int') : undefined;
  const scalar = commonScalar(args.map(({ type }) => type));
  const [{ type: first }] = args;
  if (!shape)
    return arrayType(requirePart(scalar ? withScalar(first, scalar) : first), args.length);
  if (!scalar) throw new Misuse(`${name} is made of numbers.`);
  return shaped(shape, scalar === 'abstract-int' && !shape[1] ? 'abstract-float' : scalar);
}

export function bitcast(type: Type, args: readonly Expr[], span: Span): Expr {
  if (args.length !== 1) throw new Misuse(`bitcast takes 1 argument, not ${args.length}.`);
  // A literal such as 0xff800000 is too large for i32, and is taken as u32.
  const isUnsigned =
    scalarOf(args[0].type) === 'abstract-int' && constantOf(args[0])?.every((value) => value >= 0);
  const given = isUnsigned
    ? convert(args[0], withScalar(args[0].type, 'u32'))
    : concretised(args[0]);
  const isNumeric = (each: Type): boolean => isScalarOrVector(each) && scalarOf(each) !== 'bool';
  const scalar = scalarOf(type);
  if (!scalar || !isNumeric(type) || !isNumeric(given.type) || type.size !== given.type.size)
    throw new Misuse(`bitcast cannot turn ${given.type.name} into ${type.name}.`);
  return applied(type, span, [given], reinterpretation(type, scalar));
}
