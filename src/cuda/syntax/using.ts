// Aliases of namespaces and types, and names that are brought in from elsewhere.
import { spanOf } from '../../simulator/fault.ts';
import type { Cursor } from './cursor.ts';
import type { Context } from './declarations.ts';
import { isType, nameAhead, parseEntry } from './names.ts';
import type { AliasDeclaration, Declaration } from './tree.ts';
import { parseType } from './types.ts';

/** `namespace cg = cooperative_groups;`, after the first word. */
export function parseNamespaceAlias(cursor: Cursor): void {
  const name = cursor.word();
  cursor.expect('=');
  const { entry } = parseEntry(cursor);
  if (entry) cursor.table.home.add(name, entry);
  cursor.expect(';');
}

/** After the word `using`. */
export function parseUsing(cursor: Cursor, { template, struct }: Context): Declaration[] {
  const span = spanOf(cursor.next);
  if (cursor.peek(1).text === '=') {
    const name = cursor.word();
    cursor.take();
    const members = cursor.next.kind === 'word' ? nameAhead(cursor).entry?.members : undefined;
    const type = parseType(cursor, true);
    cursor.expect(';');
    const alias: AliasDeclaration = { kind: 'alias', ...span, name, template, type };
    alias.key = cursor.declare(name, {
      sort: template ? 'generic' : 'type',
      members,
      alias,
      isInternal: true,
    });
    return [alias];
  }
  if (cursor.accept('namespace')) {
    const parsed = cursor.attempt(() => nameAhead(cursor));
    const members = parsed instanceof Error ? undefined : parsed.entry?.members;
    if (members) cursor.table.home.used.add(members);
    if (members?.prefix === 'std::') cursor.unit.usesStandard = true;
    cursor.skipDeclaration();
    return [];
  }
  const isTypename = cursor.accept('typename');
  const start = cursor.at;
  cursor.skipDeclaration();
  // As for a call, a name that the parser does not know may be a built-in function's.
  const parsed = cursor.from(start, () => cursor.attempt(() => nameAhead(cursor)));
  if (parsed instanceof Error || !parsed.entry) return [];
  const { name, entry } = parsed;
  if (struct && name.owner?.kind === 'named' && name.owner.name === name.name) {
    struct.declaration.inheritsConstructors = true;
    return [];
  }
  cursor.table.home.add(name.name, isTypename ? { sort: 'type' } : entry);
  if (struct) (struct.declaration.unhidden ??= new Set()).add(name.name);
  if (!struct || !(isTypename || isType(entry))) return [];
  return [{ kind: 'alias', ...span, name: name.name, type: { kind: 'named', ...name } }];
}
