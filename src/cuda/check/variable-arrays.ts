// On the host, a local array's length need not be a constant. It gets memory from the heap until its scope ends:
//   float a[n][m];
//   size_t row = m * sizeof(float); size_t all = n * row; __VariableArray memory(all);   and `a` is *memory.data
import { Misuse, NO_SPAN, spanOf } from '../../simulator/fault.ts';
import type { VariableDeclaration, WrittenType } from '../syntax/tree.ts';
import { constant } from './constants.ts';
import { asBuiltIn, convert, deref } from './convert.ts';
import { knownValue } from './evaluate.ts';
import { expressionOf } from './expressions.ts';
import { localOf, valueOf } from './functions.ts';
import { construct } from './initialise.ts';
import { member } from './members.ts';
import { binary } from './operators.ts';
import { resolveType } from './resolve-type.ts';
import { unsupported, type Scope } from './scope.ts';
import { isTrivial } from './structs.ts';
import type { Expr, Stmt } from './tree.ts';
import { arrayOf, isInteger, pointerTo, SIZE, type Type } from './types.ts';

export function hasVariableLength(written: WrittenType, scope: Scope): boolean {
  if (written.kind !== 'array' || !written.length || scope.file.side !== 'host') return false;
  const length = asBuiltIn(expressionOf(written.length, scope));
  return !knownValue(length, scope) || hasVariableLength(written.target, scope);
}

/** Its rows' size is in a variable of the function that declares it, which no other function can read. */
export function refuseVariableArray({ name }: Type): void {
  if (name.includes('[*]'))
    throw unsupported(
      'handing on an array whose lengths are no constants. Pass the address of its first element',
    );
}

const sizeOf = (type: Type): Expr =>
  (type.kind === 'array' ? type.variableSize : undefined) ??
  constant(BigInt(type.size), SIZE, NO_SPAN);

/** Its memory holds zeros, so `= {0}` needs nothing more. */
function isZeros({ value }: VariableDeclaration): boolean {
  const items = value?.kind === 'list' ? value.items : [value];
  return (
    !value ||
    items.every(
      (item) => item?.kind === 'number' && parseFloat(item.text) === 0 && !item.text.includes('x'),
    )
  );
}

export function declareVariableArray(written: VariableDeclaration, scope: Scope): Stmt[] {
  const span = spanOf(written);
  const statements: Stmt[] = [];
  function hidden(value: Expr): Expr {
    const variable = localOf(written.name, { type: value.type }, NO_SPAN);
    statements.push({ kind: 'declare', ...span, variable, value });
    return valueOf(variable);
  }
  function typeOf(own: WrittenType): Type {
    if (own.kind !== 'array' || !own.length || !hasVariableLength(own, scope))
      return resolveType(own, scope);
    const target = typeOf(own.target);
    const length = asBuiltIn(expressionOf(own.length, scope));
    if (!isInteger(length.type)) throw new Misuse('An array’s length must be an integer.');
    const variableSize = hidden(binary('*', convert(length, SIZE), sizeOf(target), span));
    return { ...arrayOf(target, 0), name: `${target.name}[*]`, variableSize };
  }
  const type = typeOf(written.type);
  if (!isTrivial(type) || !isZeros(written))
    throw unsupported('first values or constructors for an array whose length is no constant');
  const owner = resolveType({ kind: 'named', ...NO_SPAN, name: '__VariableArray' }, scope);
  const data = member(hidden(construct(owner, [sizeOf(type)], span)), 'data', span);
  scope.declare(written.name, { value: deref(hidden(convert(data, pointerTo(type), true))) });
  return statements;
}
