// Members that are declared within a struct or a namespace, and defined outside it.
import { spanOf, type Span } from '../../simulator/fault.ts';
import { Cursor, lacking } from './cursor.ts';
import { opensParameters, parseSpecialName, type Context } from './declarations.ts';
import { parseExpression, parseList } from './expressions.ts';
import { parseFunction } from './functions.ts';
import { NameTable } from './name-table.ts';
import { nameAhead, type Owner } from './names.ts';
import type {
  Declaration,
  Expression,
  FunctionDeclaration,
  StructDeclaration,
  TemplateArgument,
  VariableDeclaration,
  WrittenType,
} from './tree.ts';
import { parseDeclarator, type Specifiers } from './types.ts';

/** A header may define it for each of several source files. */
export function addMember(
  { unit }: Cursor,
  { members }: StructDeclaration,
  member: Declaration,
): void {
  const isSame = ({ name, line, column, file }: Declaration): boolean =>
    name === member.name &&
    line === member.line &&
    column === member.column &&
    file === member.file;
  if (!unit.linker || !members?.some(isSame)) members?.push(member);
}

type Templates = Pick<FunctionDeclaration, 'template' | 'ownerTemplate' | 'ownerArgs'>;

const isBareName = (argument: TemplateArgument): boolean =>
  'type' in argument
    ? argument.type.kind === 'named' && !argument.type.keys && !argument.type.args
    : argument.value.kind === 'name';

/** Which of the templates before it is the struct's, and which its own. */
function templatesOf(
  { isGeneric, args }: Owner,
  { template, outerTemplate }: Context,
  span: Span,
): Templates {
  if (!isGeneric) return { template };
  const ownerTemplate = outerTemplate ?? template ?? [];
  const own = outerTemplate && template;
  if (ownerTemplate.length === 0 && args) return { template: own, ownerArgs: args };
  if (args && (args.length !== ownerTemplate.length || !args.every(isBareName)))
    throw lacking(span, 'defining a member of a partial specialisation outside it');
  return { template: own, ownerTemplate };
}

/** `int Counter::count = 0;`. With no value it adds nothing to its declaration. */
function parseStaticMember(
  cursor: Cursor,
  type: WrittenType,
  words: Set<string>,
): VariableDeclaration | undefined {
  const declarator = parseDeclarator(cursor, type);
  const isDirect = cursor.sees('(', '{');
  let value: Expression | undefined;
  if (isDirect) value = parseList(cursor);
  else if (cursor.accept('=')) value = parseExpression(cursor, 'list');
  return value && { kind: 'variable', ...declarator, words: words.add('static'), value, isDirect };
}

function parseDefinition(
  cursor: Cursor,
  owner: Owner,
  specifiers: Specifiers,
  context: Context,
): Declaration | undefined {
  const { entry, end } = owner;
  const { words, launchBounds, type } = specifiers;
  cursor.at = end;
  const span = spanOf(cursor.next);
  const named = parseSpecialName(cursor, type);
  const templates = templatesOf(owner, context, span);
  const key = entry.struct ? undefined : `${entry.members?.prefix}${named.name}`;
  if (type && !cursor.sees('<') && !(cursor.sees('(') && opensParameters(cursor))) {
    cursor.at = end;
    const variable = parseStaticMember(cursor, type, words);
    return variable && { ...variable, ...templates, key };
  }
  // The declaration within the struct may be the only one that says "__device__".
  const first = entry.struct?.members?.filter(({ name }) => name === named.name);
  for (const word of ['__device__', '__host__'])
    if (first?.every((each) => each.kind === 'function' && each.words.has(word))) words.add(word);
  return parseFunction(cursor, { ...span, ...named, ...templates, words, key, launchBounds });
}

/** `auto hidden = sizeof(Counter::count);`, so that a static member is made in its turn among the globals, used or not. */
function placeholderFor(cursor: Cursor, start: number): Declaration {
  const { name } = cursor.from(start, () => nameAhead(cursor));
  const span = spanOf(name);
  const value: Expression = { kind: 'sizeof', ...span, of: { value: { ...name, kind: 'name' } } };
  const type: WrittenType = { kind: 'named', ...span, name: 'auto', isConst: true };
  return {
    kind: 'variable',
    ...span,
    name: `the member at ${start}`,
    type,
    value,
    words: new Set(),
  };
}

/** `float Vec::length() const { … }` joins the members of Vec. It stops before the “,” or “;” after a variable. */
export function parseOutsideMember(
  cursor: Cursor,
  owner: Owner,
  specifiers: Specifiers,
  context: Context,
): { globals: Declaration[]; isFunction: boolean } {
  const { struct, members } = owner.entry;
  // The library's declarations are shared by all files.
  if (struct?.line === 0 && cursor.next.line > 0)
    throw lacking(cursor.next, 'adding to the library’s structs');
  const table = new NameTable(cursor.table);
  // What follows the name is read as within the struct, or the namespace, and so sees what is around that.
  for (let scope = members; scope?.parent; scope = scope.parent)
    if (!scope.isTemplate) table.inherited.add(scope);
  const start = cursor.at;
  const declared = cursor.within(table, () => parseDefinition(cursor, owner, specifiers, context));
  const isFunction = declared?.kind === 'function';
  if (!struct) return { globals: declared ? [declared] : [], isFunction };
  if (declared) addMember(cursor, struct, declared);
  const isMadeFirst = !isFunction && !owner.isGeneric && cursor.unit.isProgram && struct.line > 0;
  return { globals: isMadeFirst ? [placeholderFor(cursor, start)] : [], isFunction };
}
