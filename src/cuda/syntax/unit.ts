// A whole file, and its namespaces. What is not device code may fail to parse, and is then passed over.
import { KernelFault } from '../../simulator/fault.ts';
import type { Cursor } from './cursor.ts';
import { parseDeclarations } from './declarations.ts';
import { NameTable } from './name-table.ts';
import { skipBroken } from './recovery.ts';

/** A namespace of the library is opened as a new table, since all files share the library's. */
function namespaceIn(cursor: Cursor, outer: NameTable, name: string): NameTable {
  const own = outer.entries.get(name);
  if (own?.sort === 'namespace' && own.members?.parent === outer) return own.members;
  const table = new NameTable(outer, `${outer.prefix}${name}::`);
  const shared = outer.member(name, cursor.spend)?.members;
  if (shared?.prefix === table.prefix && shared) table.inherited.add(shared);
  table.isLibrary = cursor.next.line === 0 || table.inherited.size > 0;
  outer.add(name, { sort: 'namespace', members: table });
  cursor.spend(table.prefix?.length ?? 0);
  return table;
}

/**
 * Moves past `namespace a::b {` or `extern "C" {`, if one comes next, and gives the table of what is in it.
 * The names of an unnamed or inline namespace are those of the one around it.
 */
function openNamespace(cursor: Cursor): NameTable | undefined {
  const start = cursor.at;
  let { table } = cursor;
  if (cursor.accept('extern') && cursor.take().kind === 'string' && cursor.accept('{'))
    return table;
  cursor.at = start;
  const isInline = cursor.accept('inline');
  if (cursor.accept('namespace') && cursor.peek(1).text !== '=') {
    for (; cursor.next.kind === 'word'; cursor.accept('::')) {
      const name = cursor.word();
      if (isInline) table.add(name, { sort: 'namespace', members: table });
      else table = namespaceIn(cursor, table, name);
      cursor.deepen(1);
    }
    cursor.expect('{');
    return table;
  }
  cursor.at = start;
  return undefined;
}

function parseGlobal(cursor: Cursor): void {
  const { globals, linker } = cursor.unit;
  const start = cursor.at;
  const declared = cursor.attempt(() => parseDeclarations(cursor, { isOuter: true }) ?? []);
  if (declared instanceof Error) {
    skipBroken(cursor, declared);
    return;
  }
  const spelling = (): string =>
    cursor.tokens
      .slice(start, cursor.at)
      .map(({ text }) => text)
      .join(' ');
  for (const each of linker?.unseen(`${cursor.table.prefix} ${spelling()}`, declared) ?? declared) {
    const key = each.key ?? each.name;
    const others = globals.get(key);
    if (others) others.push(each);
    else globals.set(key, [each]);
  }
}

function parseGlobals(cursor: Cursor): void {
  while (!cursor.isAtEnd && !cursor.sees('}')) {
    if (cursor.accept(';')) continue;
    cursor.nested(() => {
      const { isInternal } = cursor;
      const isUnnamed = cursor.sees('namespace') && cursor.peek(1).text === '{';
      const table = openNamespace(cursor);
      if (!table) return parseGlobal(cursor);
      cursor.isInternal ||= isUnnamed;
      cursor.within(table, () => parseGlobals(cursor));
      cursor.isInternal = isInternal;
      cursor.accept('}');
    });
  }
}

/** Fills the cursor's unit. */
export function parseUnit(cursor: Cursor): void {
  parseGlobals(cursor);
  if (!cursor.isAtEnd) throw new KernelFault('syntax', cursor.next, 'This “}” has no “{”.');
}
