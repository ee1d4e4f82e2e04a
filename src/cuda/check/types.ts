// C's types, with the sizes and alignments that nvcc gives them on 64-bit Linux.
import { isFloat as isFloatScalar, isSigned, SCALAR_BYTES } from '../../simulator/ir/scalars.ts';
import type { Scalar } from '../../simulator/ir/scalars.ts';
import type { Scope, Template } from './scope.ts';
import type { Bound } from './templates.ts';
import type { Expr } from './tree.ts';

interface Common {
  /** Two types are the same if their names are, whatever their qualifiers. */
  name: string;
  /** In C's bytes. */
  size: number;
  align: number;
  isConst?: boolean;
  isVolatile?: boolean;
  /** Only as a template's argument, which may be a reference to it. */
  boundReference?: Declared['reference'];
}

export interface ScalarType extends Common {
  kind: 'scalar';
  scalar: Scalar;
  /** Of an enum. Its scope has its constants. */
  enumeration?: { underlying: ScalarType; isScoped: boolean; scope: Scope };
  /** Of a pointer to a function, which is held as the function's number. */
  signature?: Signature;
}

/** What a declaration gives a name. The type of a reference is that of what it refers to. */
export interface Declared {
  type: Type;
  reference?: 'lvalue' | 'rvalue';
}

export interface Signature {
  result: Declared;
  params: Declared[];
  /** The function's own type, which differs from a pointer's only in that a “*” may be added. */
  isBare?: boolean;
}

export interface Member {
  name: string;
  type: Type;
  offset: number;
  /** It is held as a pointer. */
  isReference?: boolean;
  isMutable?: boolean;
  /** A base class or an unnamed union, whose members count as the struct's own. */
  isInherited?: boolean;
}

export interface StructType extends Common {
  kind: 'struct';
  members: Member[];
  /** Such as float4. */
  isVector?: boolean;
  /** Its members all lie at offset 0. Its `make` has one part at most, for the first. */
  isUnion?: boolean;
  /** `dim3` is a `uint3` whose missing components are 1. */
  isDim3?: boolean;
  /** Its methods and static members, and the arguments of its template. */
  scope?: Scope;
  args?: Bound[];
}

export interface PointerType extends Common {
  kind: 'pointer';
  target: Type;
  /** By `__restrict__`, which counts only on a kernel's parameters. */
  isRestricted?: boolean;
}

export interface ArrayType extends Common {
  kind: 'array';
  target: Type;
  count: number;
  /** Its bytes, where they are known only at run time. Its count and its size are then 0. */
  variableSize?: Expr;
}

export type Type =
  | ScalarType
  | StructType
  | PointerType
  /** With a `template`, it stands for that where it is another template's argument. With `choose`, for a set of overloads. */
  | (Common & { kind: 'void'; template?: Template; choose?: (signature: Signature) => Expr })
  | ArrayType;

function scalarType(name: string, scalar: Scalar): ScalarType {
  const size = SCALAR_BYTES[scalar];
  return { kind: 'scalar', name, scalar, size, align: size };
}

export const VOID: Type = { kind: 'void', name: 'void', size: 1, align: 1 };
export const BOOL = scalarType('bool', 'bool');
export const CHAR = scalarType('char', 'i8');
export const SIGNED_CHAR = scalarType('signed char', 'i8');
export const UNSIGNED_CHAR = scalarType('unsigned char', 'u8');
export const SHORT = scalarType('short', 'i16');
export const UNSIGNED_SHORT = scalarType('unsigned short', 'u16');
export const INT = scalarType('int', 'i32');
export const UNSIGNED = scalarType('unsigned', 'u32');
/** Also `ptrdiff_t` and `int64_t`. */
export const LONG = scalarType('long', 'i64');
/** `unsigned long`, which is `size_t` and `uint64_t`. */
export const SIZE = scalarType('unsigned long', 'u64');
export const LONG_LONG = scalarType('long long', 'i64');
export const UNSIGNED_LONG_LONG = scalarType('unsigned long long', 'u64');
export const HALF = scalarType('half', 'f16');
export const BFLOAT16 = scalarType('__nv_bfloat16', 'bf16');
export const FLOAT = scalarType('float', 'f32');
export const DOUBLE = scalarType('double', 'f64');

/** The usual C type for each of the IR's. */
// prettier-ignore
export const C_TYPES: Record<Scalar, ScalarType> = {
  bool: BOOL, i8: CHAR, u8: UNSIGNED_CHAR, i16: SHORT, u16: UNSIGNED_SHORT, i32: INT, u32: UNSIGNED,
  i64: LONG_LONG, u64: UNSIGNED_LONG_LONG, f16: HALF, bf16: BFLOAT16, f32: FLOAT, f64: DOUBLE,
};

export const isFloat = (type: Type): boolean =>
  type.kind === 'scalar' && isFloatScalar(type.scalar);
export const isInteger = (type: Type): boolean => type.kind === 'scalar' && !isFloat(type);
export const roundUp = (size: number, align: number): number => align * Math.ceil(size / align);

/** One of three components is aligned as its scalar, and any other to its size, up to 16 bytes. */
function vector(name: string, type: ScalarType, count: number): StructType {
  const members = [...'xyzw'.slice(0, count)].map((name, i) => ({
    name,
    type,
    offset: i * type.size,
  }));
  const size = count * type.size;
  const align = count === 3 ? type.size : Math.min(16, size);
  return { kind: 'struct', name, members, size, align, isVector: true };
}

/** By how their vectors' names begin. */
// prettier-ignore
const COMPONENTS = {
  char: SIGNED_CHAR, uchar: UNSIGNED_CHAR, short: SHORT, ushort: UNSIGNED_SHORT, int: INT, uint: UNSIGNED,
  long: LONG, ulong: SIZE, longlong: LONG_LONG, ulonglong: UNSIGNED_LONG_LONG, float: FLOAT, double: DOUBLE,
};
const VECTORS = [
  ...Object.entries(COMPONENTS).flatMap(([stem, type]) =>
    [1, 2, 3, 4].map((count) => vector(stem + count, type, count)),
  ),
  vector('half2', HALF, 2),
  vector('__nv_bfloat162', BFLOAT16, 2),
];
export const BUILT_IN_TYPES = new Map<string, Type>(
  [VOID, SIGNED_CHAR, LONG, SIZE, ...Object.values(C_TYPES), ...VECTORS].map((type) => [
    type.name,
    type,
  ]),
);
export const UINT3 = BUILT_IN_TYPES.get('uint3') as StructType;
BUILT_IN_TYPES.set('dim3', { ...UINT3, isDim3: true });

export const pointerTo = (target: Type): PointerType => ({
  kind: 'pointer',
  name: `${target.name}*`,
  size: 8,
  align: 8,
  target,
});

export function arrayOf(target: Type, count: number): ArrayType {
  return {
    kind: 'array',
    name: `${target.name}[${count || ''}]`,
    size: count * target.size,
    align: target.align,
    target,
    count,
  };
}

export const plain = <T extends Type>(type: T): T => ({
  ...type,
  isConst: false,
  isVolatile: false,
});

/** A part of something has its qualifiers too, and an array's are its elements'. */
export function qualified<T extends Type>(
  type: T,
  { isConst, isVolatile }: Pick<Common, 'isConst' | 'isVolatile'>,
): T {
  if (!isConst && !isVolatile) return type;
  if (type.kind === 'array')
    return { ...type, target: qualified(type.target, { isConst, isVolatile }) };
  return { ...type, isConst: type.isConst || isConst, isVolatile: type.isVolatile || isVolatile };
}

export const elementOf = (type: Type): Type =>
  type.kind === 'array' ? elementOf(type.target) : type;

/** The integer promotions. */
export const promoted = (type: ScalarType): ScalarType =>
  isInteger(type) && type.size < 4 ? INT : plain(type.enumeration?.underlying ?? type);

/** Its name with its qualifiers, as in "const float*". */
export function spelling(type: Type): string {
  const qualifiers = `${type.isConst ? 'const ' : ''}${type.isVolatile ? 'volatile ' : ''}`;
  if (type.kind === 'pointer') return `${spelling(type.target)}* ${qualifiers}`.trimEnd();
  if (type.kind === 'array') return `${spelling(type.target)}[${type.count || ''}]`;
  return qualifiers + type.name;
}

export const declaredSpelling = ({ type, reference }: Declared): string =>
  spelling(type) + (reference ? { lvalue: '&', rvalue: '&&' }[reference] : '');

/** The usual arithmetic conversions. */
export function commonType(left: ScalarType, right: ScalarType): ScalarType {
  const a = promoted(left);
  const b = promoted(right);
  if (isFloat(a) !== isFloat(b)) return isFloat(a) ? a : b;
  if (a.size !== b.size) return a.size > b.size ? a : b;
  if (a.name === b.name) return a;
  if (isFloat(a)) return FLOAT;
  const areSigned = isSigned(a.scalar) && isSigned(b.scalar);
  if (a.size === 4) return UNSIGNED;
  if ([a, b].every(({ name }) => name === LONG.name || name === SIZE.name)) return SIZE;
  return areSigned ? LONG_LONG : UNSIGNED_LONG_LONG;
}

/** Of `nullptr`, which must still convert to any pointer after a template has passed it on. */
export const NULL_POINTER: Type = { ...pointerTo(VOID), name: 'std::nullptr_t' };
