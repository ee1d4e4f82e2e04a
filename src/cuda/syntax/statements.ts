import { KernelFault } from '../../simulator/fault.ts';
import { lacking, type Cursor } from './cursor.ts';
import { parseDeclarations } from './declarations.ts';
import { parseExpression, parseList } from './expressions.ts';
import type { Case, Expression, Statement } from './tree.ts';
import { startsType } from './types.ts';

function inBrackets(cursor: Cursor): Expression {
  cursor.expect('(');
  if (startsType(cursor) && cursor.peek(2).text === '=')
    throw lacking(cursor.next.line, 'a declaration as a condition');
  const inner = parseExpression(cursor);
  cursor.expect(')');
  return inner;
}

function upTo(cursor: Cursor, end: string): Expression | undefined {
  const inner = cursor.next.text === end ? undefined : parseExpression(cursor);
  cursor.expect(end);
  return inner;
}

function statementsUntil(cursor: Cursor, ends: RegExp): Statement[] {
  const body: Statement[] = [];
  while (!ends.test(cursor.next.text) && cursor.next.kind !== 'end')
    body.push(parseStatement(cursor));
  return body;
}

export function parseBlock(cursor: Cursor): Statement[] {
  cursor.expect('{');
  const body = cursor.scoped(() => statementsUntil(cursor, /^\}$/));
  cursor.expect('}');
  return body;
}

function cases(cursor: Cursor): Case[] {
  const all: Case[] = [];
  cursor.expect('{');
  while (!cursor.accept('}')) {
    const { line } = cursor.next;
    if (!cursor.accept('default')) cursor.expect('case');
    const label = upTo(cursor, ':');
    all.push({ line, label, body: statementsUntil(cursor, /^(\}|case|default)$/) });
  }
  return all;
}

/** A statement that begins with a keyword, if one comes next. */
function keyworded(cursor: Cursor, line: number): Statement | undefined {
  const inner = (): Statement => cursor.scoped(() => parseStatement(cursor));
  const { text } = cursor.take();
  switch (text) {
    case 'if': {
      const [isConstexpr, test, then] = [cursor.accept('constexpr'), inBrackets(cursor), inner()];
      return {
        kind: 'if',
        line,
        isConstexpr,
        test,
        then,
        otherwise: cursor.accept('else') ? inner() : undefined,
      };
    }
    case 'for':
      cursor.expect('(');
      return cursor.scoped(() => ({
        kind: 'loop',
        line,
        start: parseStatement(cursor),
        test: upTo(cursor, ';'),
        step: upTo(cursor, ')'),
        body: inner(),
      }));
    case 'while':
      return { kind: 'loop', line, test: inBrackets(cursor), body: inner() };
    case 'do': {
      const body = inner();
      cursor.expect('while');
      const test = inBrackets(cursor);
      cursor.expect(';');
      return { kind: 'loop', line, test, body, testsLast: true };
    }
    case 'switch':
      return {
        kind: 'switch',
        line,
        selector: inBrackets(cursor),
        cases: cursor.scoped(() => cases(cursor)),
      };
    case 'return':
      return { kind: 'return', line, value: upTo(cursor, ';') };
    case 'break':
    case 'continue':
      cursor.expect(';');
      return { kind: text, line };
    case 'static_assert': {
      const [value] = parseList(cursor).items as (Expression | undefined)[];
      if (!value) throw cursor.unexpected('a condition');
      return { kind: 'assert', line, value };
    }
    case 'else':
      throw new KernelFault(
        'syntax',
        line,
        'This “else” has no “if”. Are braces missing, or is there a “;” after the condition?',
      );
    default:
      cursor.at--;
      return undefined;
  }
}

export function parseStatement(cursor: Cursor): Statement {
  const { text, line, kind } = cursor.next;
  if (cursor.accept(';')) return { kind: 'block', line, body: [] };
  if (/^(__)?asm(__)?$/.test(text)) throw lacking(line, 'inline assembly');
  if (text === '{') return { kind: 'block', line, body: parseBlock(cursor) };
  const statement = kind === 'word' && keyworded(cursor, line);
  if (statement) return statement;
  if (/^(using|namespace)$/.test(text) || startsType(cursor)) {
    const start = cursor.at;
    const declarations = cursor.attempt(() => parseDeclarations(cursor));
    if (!(declarations instanceof Error)) return { kind: 'declare', line, declarations };
    // "Pair(a, b).run();" only begins like a declaration.
    if (cursor.tokens[start + 1].text !== '(') throw declarations;
    cursor.at = start;
  }
  if (kind === 'word' && cursor.peek(1).text === ':')
    throw lacking(line, 'labels, goto, or a case within a nested block');
  const value = parseExpression(cursor);
  cursor.expect(';');
  return { kind: 'evaluate', line, value };
}
