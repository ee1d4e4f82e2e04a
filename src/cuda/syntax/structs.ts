// Structs, classes, unions and enums, where they are declared.
import { KernelFault, spanOf, type Span } from '../../simulator/fault.ts';
import { lacking, type Cursor } from './cursor.ts';
import { parseDeclarations, type Context } from './declarations.ts';
import { parseExpression } from './expressions.ts';
import { NameTable } from './name-table.ts';
import { isType, ownerAhead, parseEntry } from './names.ts';
import { addMember } from './outside-members.ts';
import { skipBroken } from './recovery.ts';
import { parseTemplateArguments } from './templates.ts';
import type { Declaration, EnumDeclaration, StructDeclaration, WrittenType } from './tree.ts';
import { parseAttributes, parseType } from './types.ts';

const ACCESS = ['public', 'private', 'protected'];
const DECLARATION_STARTS =
  '__global__ __device__ __host__ template struct class typedef void int float double'.split(' ');

/** No name in the source has a space. */
export const isUnnamed = (name: string): boolean => name.includes(' ');

function typeNamed({ name, key, ...span }: Declaration): WrittenType {
  return { kind: 'named', name, ...spanOf(span), keys: key === undefined ? undefined : [key] };
}

/** `typedef struct { … } Point;` gives the struct the name Point. */
function nameFor(cursor: Cursor, tag: string, span: Span, isTypedef: boolean): string {
  if (cursor.next.kind === 'word') return cursor.word();
  const unnamed = `unnamed ${tag} ${span.line}:${cursor.at}`;
  if (!isTypedef || !cursor.sees('{')) return unnamed;
  return cursor.from(cursor.at, () => {
    cursor.skip();
    return cursor.next.kind === 'word' && cursor.peek(1).text === ';' ? cursor.word() : unnamed;
  });
}

/** Beside an `enum Colour { red }` that is no `enum class` stands `constexpr auto red = Colour::red;`. */
function parseEnumerators(
  cursor: Cursor,
  declared: EnumDeclaration,
  members: NameTable,
): Declaration[] {
  declared.enumerators = cursor.within(members, () =>
    cursor.list('}', () => {
      const span = spanOf(cursor.next);
      const name = cursor.word();
      const value = cursor.accept('=') ? parseExpression(cursor, 'list') : undefined;
      cursor.declare(name, { sort: 'value' });
      return { ...span, name, value };
    }),
  );
  if (declared.isScoped) return [];
  const owner = typeNamed(declared);
  return declared.enumerators.map(({ name, ...span }) => ({
    kind: 'variable',
    ...spanOf(span),
    name,
    key: cursor.declare(name, { sort: 'value', isInternal: true }),
    type: owner,
    value: { kind: 'name', ...spanOf(span), name, owner },
    words: new Set(['constexpr', 'static']),
  }));
}

function parseEnum(cursor: Cursor, span: Span, isTypedef: boolean): Declaration[] | undefined {
  const isScoped = cursor.accept('class') || cursor.accept('struct');
  parseAttributes(cursor);
  const name = nameFor(cursor, 'enum', span, isTypedef);
  const underlying = cursor.accept(':') ? parseType(cursor) : undefined;
  if (!cursor.sees('{', ';')) return undefined;
  const members = new NameTable(cursor.table);
  const key = cursor.declare(name, { sort: 'type', members });
  const declared: EnumDeclaration = {
    kind: 'enum',
    ...span,
    name,
    key,
    isScoped,
    underlying,
    enumerators: [],
  };
  return cursor.accept('{')
    ? [declared, ...parseEnumerators(cursor, declared, members)]
    : [declared];
}

function parseBases(cursor: Cursor, members: NameTable): WrittenType[] {
  const bases: WrittenType[] = [];
  while (cursor.accept(bases.length > 0 ? ',' : ':')) {
    if (cursor.sees(...ACCESS)) cursor.take();
    if (cursor.sees('virtual')) throw lacking(cursor.next, 'virtual inheritance');
    const { name, entry } = parseEntry(cursor);
    if (cursor.sees('...')) throw lacking(name, 'a pack of base classes');
    // The members of a base that depends on a template's arguments are found only through "this".
    if (entry?.members) members.inherited.add(entry.members);
    bases.push({ kind: 'named', ...name });
  }
  return bases;
}

/** A method that cannot be parsed matters only if it is called. Anything else spoils the struct. */
function parseMembers(
  cursor: Cursor,
  declared: StructDeclaration,
  isClass: boolean,
  deferred: (() => void)[],
): Declaration[] {
  const members: Declaration[] = [];
  const struct = { declaration: declared, deferred };
  let isPublic = !isClass;
  while (!cursor.accept('}')) {
    if (cursor.isAtEnd) throw cursor.unexpected('“}”');
    if (cursor.accept(';')) continue;
    if (cursor.sees(...ACCESS)) {
      isPublic = cursor.take().text === 'public';
      cursor.expect(':');
      continue;
    }
    const parsed = cursor.attempt(() => parseDeclarations(cursor, { isOuter: true, struct }) ?? []);
    if (!(parsed instanceof Error)) {
      for (const each of parsed) members.push(Object.assign(each, { isPublic }));
      continue;
    }
    const { words, functionName, isFunction } = skipBroken(cursor, parsed);
    const isSpecial = functionName === declared.name || functionName?.startsWith('operator');
    const isHarmless =
      isFunction || words.has('typedef') || words.has('using') || words.has('static');
    if (!isHarmless || isSpecial || words.has('virtual')) declared.fault ??= parsed;
  }
  return members;
}

function parseStruct(
  cursor: Cursor,
  tag: string,
  span: Span,
  context: Context,
  isTypedef: boolean,
): Declaration[] | undefined {
  const { template } = context;
  const attributes = parseAttributes(cursor);
  const name = nameFor(cursor, tag, span, isTypedef);
  const special = template && parseTemplateArguments(cursor);
  cursor.accept('final');
  const isDefined = cursor.sees('{', ':');
  // "struct Node* next;" declares Node, if nothing has.
  if (!isDefined && !cursor.sees(';') && (cursor.sees('::') || isType(cursor.find(name))))
    return undefined;
  const declared: StructDeclaration = {
    kind: 'struct',
    ...span,
    name,
    template,
    special,
    isUnion: tag === 'union',
    bases: [],
  };
  const table = new NameTable(cursor.table);
  const known = cursor.table.home.entries.get(name);
  const isPrimary = !special && (isDefined || !known);
  const home = isDefined || cursor.sees(';') ? cursor.table.home : cursor.table.root;
  const entry = { sort: template ? 'generic' : 'type', members: table, struct: declared } as const;
  declared.key = cursor.declare(name, isPrimary || !known ? entry : known, home);
  if (home !== cursor.table.home && !cursor.unit.globals.has(name))
    cursor.unit.globals.set(name, [declared]);
  if (!isDefined) return [declared];

  declared.bases = parseBases(cursor, table);
  cursor.expect('{');
  const deferred = context.struct?.deferred ?? [];
  declared.members = cursor.within(table, () =>
    parseMembers(cursor, declared, tag === 'class', deferred),
  );
  for (const [member, { sort }] of table.entries)
    if (sort !== 'value' && sort !== 'function') cursor.memberSorts.set(member, sort);
  if (!context.struct) for (const parseBody of deferred) parseBody();
  parseAttributes(cursor, attributes);
  declared.align = attributes.align;
  declared.packing = attributes.packing;
  if (attributes.packing && !cursor.unit.isProgram)
    declared.fault ??= lacking(span, 'packed structs');
  return [declared];
}

/** `struct List::Node { … }`, if that comes next. It joins the members of List. */
function parseInnerStruct(
  cursor: Cursor,
  tag: string,
  span: Span,
  context: Context,
): WrittenType | undefined {
  const owner = ownerAhead(cursor);
  const { struct, members } = owner?.entry ?? {};
  if (!owner || !struct || !members || !['{', ':'].includes(cursor.tokens[owner.end + 1]?.text))
    return undefined;
  if (owner.isGeneric) throw lacking(span, 'defining a struct outside the template that it is in');
  cursor.at = owner.end;
  const [declared] =
    cursor.within(members, () => parseStruct(cursor, tag, span, context, false)) ?? [];
  addMember(cursor, struct, declared);
  return { kind: 'named', ...span, name: declared.name, owner: typeNamed(struct) };
}

/** Adds to `made` a struct or an enum that is declared here. With one that is only named, it moves nowhere. */
export function parseTagged(
  cursor: Cursor,
  context: Context,
  made: Declaration[],
): WrittenType | undefined {
  const start = cursor.at;
  const isTypedef = cursor.peek(-1).text === 'typedef';
  const tag = cursor.take();
  const span = spanOf(tag);
  const inner =
    tag.text !== 'enum' && context.isOuter && parseInnerStruct(cursor, tag.text, span, context);
  if (inner) return inner;
  const declared =
    tag.text === 'enum'
      ? parseEnum(cursor, span, isTypedef)
      : parseStruct(cursor, tag.text, span, context, isTypedef);
  if (!declared) {
    cursor.at = start;
    return undefined;
  }
  if (cursor.peek(-1).text === '}' && (cursor.isAtEnd || cursor.sees(...DECLARATION_STARTS)))
    throw new KernelFault(
      'syntax',
      cursor.missing('“;”'),
      `This ${tag.text} needs a “;” after its “}”.`,
    );
  const [first] = declared;
  const isElsewhere = first.key !== undefined && cursor.table.home.prefix === undefined;
  if (!isElsewhere) for (const each of declared) made.push(each);
  return typeNamed(first);
}
