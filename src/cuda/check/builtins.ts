// The functions that WGSL has too, or that need the lowering's help. library.cu builds the rest from these.
import { counted, quote } from '../../runtime/faults.ts';
import { Misuse, spanOf, type Span } from '../../simulator/fault.ts';
import type { Expression } from '../syntax/tree.ts';
import { callOverload } from './calls.ts';
import { constant, unescaped } from './constants.ts';
import { convert, decayed } from './convert.ts';
import { construct } from './initialise.ts';
import { expressionOf } from './expressions.ts';
import { formatter } from './printf.ts';
import { unsupported, type Scope } from './scope.ts';
import type { Expr } from './tree.ts';
import {
  BOOL,
  BUILT_IN_TYPES,
  commonType,
  DOUBLE,
  FLOAT,
  HALF,
  INT,
  isFloat,
  plain,
  UNSIGNED,
  VOID,
  type ScalarType,
  type Type,
} from './types.ts';

/** By the name without “f”: WGSL's name where it differs. */
const MATHS = new Map(
  'sqrt rsqrt:inverseSqrt exp exp2 log log2 sin cos tan asin acos atan sinh cosh asinh acosh atanh floor ceil trunc rint:round nearbyint:round fabs:abs fmin:min fmax:max fma saturate rawPow:pow rawTanh:tanh rawAtan2:atan2'
    .split(' ')
    .map((pair) => [pair.split(':')[0], pair.replace(/.*:/, '')]),
);
const ARITY: Record<string, number | undefined> = { min: 2, max: 2, pow: 2, atan2: 2, fma: 3 };

/** Each has a primitive, its parameters, and its result. */
const SIMPLE = new Map<string, [string, ScalarType[], Type]>(
  Object.entries({
    __syncthreads: ['barrier', [], VOID],
    __warp_barrier: ['warpBarrier', [], VOID],
    __warp_ballot: ['ballot', [BOOL], UNSIGNED],
    __popcount: ['countOneBits', [UNSIGNED], UNSIGNED],
    __leading_zeros: ['countLeadingZeros', [UNSIGNED], UNSIGNED],
    __brev: ['reverseBits', [UNSIGNED], UNSIGNED],
    __float_as_int: ['bitcast', [FLOAT], INT],
    __float_as_uint: ['bitcast', [FLOAT], UNSIGNED],
    __int_as_float: ['bitcast', [INT], FLOAT],
    __uint_as_float: ['bitcast', [UNSIGNED], FLOAT],
  } satisfies Record<string, [string, ScalarType[], Type]>),
);
const ATOMIC = /^(atomic(?:Add|Sub|Exch|Min|Max|Inc|Dec|CAS|And|Or|Xor))(?:_block|_system)?$/;

export const BUILTIN_NAMES = [
  ...SIMPLE.keys(),
  'atomicAdd',
  'atomicMax',
  'atomicMin',
  'printf',
  'sqrtf',
  'fmaxf',
  'fminf',
  'fabsf',
];

function requireCount(name: string, args: readonly unknown[], count: number): void {
  if (args.length !== count)
    throw new Misuse(`${name} takes ${counted(count, 'argument')}, not ${args.length}.`);
}

function scalarOf(name: string, { type }: Expr): ScalarType {
  if (type.kind === 'scalar') return type;
  throw new Misuse(`${name} needs a number, and is given ${type.name}.`);
}

function atomic(name: string, args: Expr[], span: Span): Expr {
  requireCount(name, args, name === 'atomicCAS' ? 3 : 2);
  const pointer = decayed(args[0]);
  if (pointer.type.kind !== 'pointer')
    throw new Misuse(`${name} needs an address first, as in ${name}(&total[0], x).`);
  const { target } = pointer.type;
  if (target.isConst) throw new Misuse('This is const, so it cannot be changed.');
  if (target.kind !== 'scalar' || target.size < 4) throw unsupported(`${name} on ${target.name}`);
  if (isFloat(target) && !/Add|Exch/.test(name))
    throw new Misuse(`CUDA has no ${name} for ${target.name}. Build one from atomicCAS.`);
  return {
    kind: 'primitive',
    type: plain(target),
    ...spanOf(span),
    name,
    args: [pointer, ...args.slice(1).map((arg) => convert(arg, target))],
  };
}

/** `sqrt`, `sqrtf`, `__fsqrt_rn`, `hsqrt` and their kin. */
function maths(name: string, args: () => Expr[], scope: Scope, span: Span): Expr | undefined {
  const bare = name.replace(/^__(?:f(\w+)_r[nzud]|(\w+f))$/, '$1$2');
  const isKnown = (base: string): boolean =>
    MATHS.has(base) || scope.overloads(`__maths_${base}`).length > 0;
  const base = [bare, bare.replace(/f$/, ''), bare.replace(/^h/, '')].find(isKnown);
  if (!base) return undefined;
  const given = args();
  const isDouble =
    base === name &&
    given.some((arg) => !['float', 'half'].includes(scalarOf(name, arg).name)) &&
    !(base === 'pow' && given[0].type.name === 'float' && !isFloat(given[1]?.type ?? INT));
  const type = name === `h${base}` ? HALF : isDouble ? DOUBLE : FLOAT;
  const floats = given.map((arg) => convert(convert(arg, type), FLOAT));
  const primitive = MATHS.get(base);
  if (!primitive)
    return convert(
      callOverload(scope.overloads(`__maths_${base}`), { name, ...spanOf(span) }, floats),
      type,
    );
  requireCount(name, given, ARITY[primitive] ?? 1);
  return convert(
    { kind: 'primitive', type: FLOAT, ...spanOf(span), name: primitive, args: floats },
    type,
  );
}

function extreme(name: string, primitive: string, args: Expr[], span: Span): Expr {
  requireCount(name, args, ARITY[primitive] ?? 1);
  const type = name.startsWith('u')
    ? UNSIGNED
    : args.map((arg) => scalarOf(name, arg)).reduce(commonType, INT);
  const given = args.map((arg) => convert(arg, type));
  const values = given.flatMap((arg) => (arg.kind === 'constant' ? arg.value : []));
  if (values.length < given.length)
    return { kind: 'primitive', type, ...spanOf(span), name: primitive, args: given };
  const [a, b = -a] = values;
  return constant(a < b === (primitive === 'min') ? a : b, type, span);
}

function printf(
  [format, ...rest]: readonly (Expression | undefined)[],
  scope: Scope,
  span: Span,
): Expr {
  if (format?.kind !== 'string')
    throw unsupported('a printf whose format is not a string in quotes');
  const given = (rest as Expression[]).map((arg) =>
    arg.kind === 'string' ? unescaped(arg.text) : expressionOf(arg, scope),
  );
  const text = formatter(
    unescaped(format.text),
    given.map((arg) => (typeof arg === 'string' ? arg : arg.type)),
  );
  const args = given
    .filter((arg) => typeof arg !== 'string')
    .map((arg) => convert(arg, commonType(scalarOf('printf', arg), INT)));
  return { kind: 'primitive', type: VOID, ...spanOf(span), name: 'printf', args, text };
}

interface Arguments {
  written: readonly Expression[];
  args: () => Expr[];
  /** Whether the reader has a function of this name for just these. */
  isOwn: () => boolean;
}

export function builtinCall(
  name: string,
  { written, args, isOwn }: Arguments,
  scope: Scope,
  span: Span,
): Expr | undefined {
  if (name === 'printf') return printf(written, scope, span);
  if (name === '__fail') {
    const words = written[0]?.kind === 'string' ? unescaped(written[0].text) : '';
    return {
      kind: 'primitive',
      type: VOID,
      ...spanOf(span),
      name: 'trap',
      args: [],
      text: () => `fails the assertion ${quote(words)}.`,
    };
  }
  if (isOwn()) return undefined;
  const simple = SIMPLE.get(name);
  if (simple) {
    const [primitive, params, type] = simple;
    requireCount(name, written, params.length);
    return {
      kind: 'primitive',
      type,
      ...spanOf(span),
      name: primitive,
      args: args().map((arg, i) => convert(arg, params[i])),
    };
  }
  if (name === '__warp_exchange') {
    requireCount(name, written, 2);
    const [value, lane] = args();
    if (value.type.kind !== 'scalar') throw unsupported(`shuffling a ${value.type.name}`);
    return {
      kind: 'primitive',
      type: plain(value.type),
      ...spanOf(span),
      name: 'exchange',
      args: [value, convert(lane, UNSIGNED)],
    };
  }
  const [, atomicName] = (ATOMIC.exec(name) ?? []) as (string | undefined)[];
  if (atomicName) return atomic(atomicName, args(), span);
  const [, extremeName] = (/^(?:u|ll?|ull)?(min|max|abs)$/.exec(name) ?? []) as (
    string | undefined
  )[];
  if (extremeName) return extreme(name, extremeName, args(), span);
  const vector = name.startsWith('make_') && BUILT_IN_TYPES.get(name.slice(5));
  if (!vector || vector.kind !== 'struct') return maths(name, args, scope, span);
  if (written.length !== vector.members.length && scope.file.unit.headers.length > 0)
    throw unsupported(`this form of ${name}, which is a header’s`);
  requireCount(name, written, vector.members.length);
  return construct(vector, args(), span);
}
