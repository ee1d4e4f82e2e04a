// Names and types as they are written: the words before a declarator, and the declarator.
import { lacking, type Cursor } from './cursor.ts';
import { parseExpression } from './expressions.ts';
import type { Name, TemplateArgument, WrittenType } from './tree.ts';
import { undeclared } from './undeclared.ts';

const FUNDAMENTAL = /^(void|bool|char|short|int|long|float|double|signed|unsigned|auto)$/;
const SPECIFIER =
  /^(const|volatile|constexpr|static|extern|inline|typedef|typename|explicit|mutable|__(global|device|host|shared|constant|managed)__)$/;
const TAG = /^(struct|class|enum)$/;
/** Namespaces whose names would otherwise pass for the library's. */
const FOREIGN = /^(wmma|nvcuda|cub|thrust|cuda|cutlass|cute|at|c10|torch)$/;

/** How many tokens of namespaces come next. */
function namespacesAhead(cursor: Cursor): number {
  let ahead = Number(cursor.next.text === '::');
  while (
    cursor.peek(ahead + 1).text === '::' &&
    cursor.sortOf(cursor.peek(ahead).text) !== 'type'
  ) {
    const { text, line } = cursor.peek(ahead);
    if (FOREIGN.test(text)) throw undeclared(cursor.unit, text, { line }, []);
    ahead += 2;
  }
  return ahead;
}

/** `T::x` and `S<T>::x` are taken for values. */
export function startsType(cursor: Cursor): boolean {
  const { text } = cursor.next;
  if (FUNDAMENTAL.test(text) || SPECIFIER.test(text) || TAG.test(text) || text === '__align__')
    return true;
  let ahead = namespacesAhead(cursor);
  const sort = cursor.sortOf(cursor.peek(ahead++).text);
  for (
    let depth = 0;
    sort === 'generic' &&
    cursor.peek(ahead).kind !== 'end' &&
    (depth > 0 || cursor.peek(ahead).text === '<');
    ahead++
  )
    depth += Number(cursor.peek(ahead).text === '<') - Number(cursor.peek(ahead).text === '>');
  return (sort === 'type' || sort === 'generic') && cursor.peek(ahead).text !== '::';
}

export function parseTemplateArgument(cursor: Cursor): TemplateArgument {
  return startsType(cursor)
    ? { type: parseType(cursor) }
    : { value: parseExpression(cursor, 'template') };
}

export function parseTemplateArguments(cursor: Cursor): TemplateArgument[] | undefined {
  return cursor.accept('<')
    ? cursor.nested(() => cursor.list('>', () => parseTemplateArgument(cursor)))
    : undefined;
}

export function parseName(cursor: Cursor, owner?: WrittenType): Name {
  if (!owner) cursor.at += namespacesAhead(cursor);
  const { line, column } = cursor.next;
  const name = cursor.word();
  const sort = owner ? 'value' : cursor.sortOf(name);
  // A call may be of a built-in function, which the checker knows.
  if (!sort && cursor.next.text !== '(')
    throw undeclared(cursor.unit, name, { line, column }, cursor.allNames());
  const own = {
    name,
    line,
    column,
    owner,
    args: sort === 'template' || sort === 'generic' ? parseTemplateArguments(cursor) : undefined,
  };
  return sort !== 'value' && cursor.accept('::')
    ? cursor.nested(() => parseName(cursor, { kind: 'named', ...own }))
    : own;
}

/** Such as "unsigned long" for "long unsigned int". */
function fundamentalOf(words: readonly string[]): string {
  const base =
    ['double', 'long', 'short', 'char'].find((word) => words.includes(word)) ??
    words.find((word) => !word.endsWith('signed')) ??
    'int';
  if (base === 'char' && words.includes('signed')) return 'signed char';
  const whole = words.indexOf('long') < words.lastIndexOf('long') ? 'long long' : base;
  return words.includes('unsigned') ? `unsigned ${whole}`.replace(' int', '') : whole;
}

export interface Specifiers {
  words: Set<string>;
  /** A constructor has none. */
  type?: WrittenType;
}

/** `parseTagged` reads a struct or an enum that is defined on the spot. `own` is the struct in hand. */
export function parseSpecifiers(
  cursor: Cursor,
  parseTagged?: () => WrittenType | undefined,
  own?: string,
): Specifiers {
  const [words, fundamental, { line }] = [new Set<string>(), [] as string[], cursor.next];
  let type: WrittenType | undefined;
  for (;;) {
    const { text, kind } = cursor.next;
    const isOpen = !type && fundamental.length === 0;
    if (SPECIFIER.test(text)) words.add(cursor.take().text);
    else if (cursor.accept('__align__')) cursor.skip();
    else if (kind === 'string' && words.delete('extern')) cursor.take();
    else if (FUNDAMENTAL.test(text) && !type) fundamental.push(cursor.take().text);
    else if (!isOpen || text === 'operator' || (text === own && cursor.peek(1).text === '(')) break;
    else if (TAG.test(text)) type = parseTagged?.() ?? void cursor.take();
    else if (kind === 'word' || text === '::') type = { kind: 'named', ...parseName(cursor) };
    else break;
  }
  if (fundamental.length > 0) type = { kind: 'named', name: fundamentalOf(fundamental), line };
  const isConst = words.has('const');
  return { words, type: type && { ...type, isConst, isVolatile: words.has('volatile') } };
}

export function parsePointers(cursor: Cursor, base: WrittenType): WrittenType {
  let type = base;
  for (; /^(\*|&&?|const|volatile)$/.test(cursor.next.text); cursor.deepen(1)) {
    const { text } = cursor.take();
    if (text === 'const') type = { ...type, isConst: true };
    else if (text !== 'volatile')
      type = { kind: text === '*' ? 'pointer' : 'reference', target: type };
  }
  return type;
}

function parseLengths(cursor: Cursor, target: WrittenType): WrittenType {
  if (!cursor.accept('[')) return target;
  const length = cursor.next.text === ']' ? undefined : parseExpression(cursor);
  cursor.expect(']');
  return { kind: 'array', length, target: cursor.nested(() => parseLengths(cursor, target)) };
}

/** The stars, the name if there is one, and the brackets. */
export function parseDeclarator(
  cursor: Cursor,
  base: WrittenType,
): { name: string; line: number; type: WrittenType } {
  return cursor.nested(() => {
    const outer = parsePointers(cursor, base);
    const { line } = cursor.next;
    const name = (): string =>
      cursor.next.kind === 'word' && cursor.next.text !== 'operator' ? cursor.take().text : '';
    if (cursor.next.text === '...') throw lacking({ line }, 'a varying number of arguments');
    if (cursor.next.text !== '(' || !/^[*&]$/.test(cursor.peek(1).text))
      return { line, name: name(), type: parseLengths(cursor, outer) };
    // As in "float (*rows)[32]".
    const kind = cursor.take() && cursor.take().text === '*' ? 'pointer' : 'reference';
    cursor.accept('const');
    const inner = name();
    cursor.expect(')');
    if (cursor.peek(0).text === '(') throw lacking({ line }, 'pointers to functions');
    return { line, name: inner, type: { kind, target: parseLengths(cursor, outer) } };
  });
}

export function parseType(cursor: Cursor): WrittenType {
  const { type } = parseSpecifiers(cursor);
  if (!type) throw cursor.unexpected('a type');
  return parseDeclarator(cursor, type).type;
}
