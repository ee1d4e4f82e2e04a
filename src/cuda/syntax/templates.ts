// A template's parameters and arguments.
import type { Cursor } from './cursor.ts';
import { parseExpression } from './expressions.ts';
import { parseParameters } from './functions.ts';
import type { TemplateArgument, TemplateParameter } from './tree.ts';
import { parsePointers, parseDeclarator, parseSpecifiers, parseType, startsType } from './types.ts';

/** `T(3)` and `T::value + 1` only begin like types. */
function typeOrValue(cursor: Cursor): TemplateArgument {
  const start = cursor.at;
  if (startsType(cursor)) {
    const type = parseType(cursor);
    if (!cursor.sees('(', '{')) return { type };
    // As in `std::function<int(float)>`.
    const opensParameters =
      cursor.sees('(') && cursor.from(cursor.at + 1, () => cursor.sees(')') || startsType(cursor));
    const params =
      opensParameters && cursor.attempt(() => cursor.scoped(() => parseParameters(cursor)));
    if (Array.isArray(params) && cursor.sees('>', ','))
      return { type: { kind: 'function', target: type, params } };
    cursor.at = start;
  }
  return { value: parseExpression(cursor, 'template') };
}

function parseTemplateArgument(cursor: Cursor): TemplateArgument {
  const start = cursor.at;
  const argument = typeOrValue(cursor);
  return cursor.accept('...') ? { ...argument, packs: cursor.wordsSince(start) } : argument;
}

export function parseTemplateArguments(cursor: Cursor): TemplateArgument[] | undefined {
  if (!cursor.accept('<')) return undefined;
  return cursor.nested(() => cursor.list('>', () => parseTemplateArgument(cursor)), 2);
}

/** Whether `typename` or `class` starts a type's parameter, and not the type of a constant's. */
function startsTypeParameter(cursor: Cursor): boolean {
  const after = cursor.peek(cursor.peek(1).kind === 'word' ? 2 : 1).text;
  return cursor.sees('typename', 'class') && [',', '>', '=', '...'].includes(after);
}

function parseTemplateParameter(cursor: Cursor): TemplateParameter {
  // The parameters of a parameter that is a template itself name nothing.
  const isGeneric = cursor.accept('template');
  if (isGeneric) {
    cursor.expect('<');
    cursor.scoped(() => parseTemplateParameters(cursor));
  }
  let parameter: TemplateParameter;
  if (startsTypeParameter(cursor)) {
    cursor.take();
    const isPack = cursor.accept('...');
    parameter = { isPack, name: cursor.next.kind === 'word' ? cursor.word() : '' };
  } else {
    const { type: base } = parseSpecifiers(cursor);
    if (!base) throw cursor.unexpected('a template’s parameter');
    const pointer = parsePointers(cursor, base);
    const isPack = cursor.accept('...');
    const { name, type } = parseDeclarator(cursor, pointer, true);
    parameter = { isPack, name, type };
  }
  cursor.table.add(parameter.name, {
    sort: parameter.type ? 'value' : isGeneric ? 'generic' : 'type',
  });
  if (cursor.accept('=')) parameter.fallback = typeOrValue(cursor);
  return parameter;
}

/** After the “<”. They are declared in the table in hand. */
export function parseTemplateParameters(cursor: Cursor): TemplateParameter[] {
  return cursor.list('>', () => parseTemplateParameter(cursor));
}
