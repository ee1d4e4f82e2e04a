import { KernelFault, spanOf, type Span } from '../../simulator/fault.ts';
import { lacking, type Cursor } from './cursor.ts';
import { parseDeclarations } from './declarations.ts';
import { parseExpression, parseList } from './expressions.ts';
import type { Case, Expression, Statement } from './tree.ts';
import { startsType } from './types.ts';

function inBrackets(cursor: Cursor): Expression {
  cursor.expect('(');
  if (startsType(cursor) && cursor.peek(2).text === '=')
    throw lacking(cursor.next, 'a declaration as a condition');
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
    const span = cursor.next;
    if (!cursor.accept('default')) cursor.expect('case');
    const label = upTo(cursor, ':');
    all.push({ ...spanOf(span), label, body: statementsUntil(cursor, /^(\}|case|default)$/) });
  }
  return all;
}

/** A statement that begins with a keyword, if one comes next. */
function keyworded(cursor: Cursor, span: Span): Statement | undefined {
  const inner = (): Statement => cursor.scoped(() => parseStatement(cursor));
  const { text } = cursor.take();
  switch (text) {
    case 'if': {
      const [isConstexpr, test, then] = [cursor.accept('constexpr'), inBrackets(cursor), inner()];
      return {
        kind: 'if',
        ...spanOf(span),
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
        ...spanOf(span),
        start: parseStatement(cursor),
        test: upTo(cursor, ';'),
        step: upTo(cursor, ')'),
        body: inner(),
      }));
    case 'while':
      return { kind: 'loop', ...spanOf(span), test: inBrackets(cursor), body: inner() };
    case 'do': {
      const body = inner();
      cursor.expect('while');
      const test = inBrackets(cursor);
      cursor.expect(';');
      return { kind: 'loop', ...spanOf(span), test, body, testsLast: true };
    }
    case 'switch':
      return {
        kind: 'switch',
        ...spanOf(span),
        selector: inBrackets(cursor),
        cases: cursor.scoped(() => cases(cursor)),
      };
    case 'return':
      return { kind: 'return', ...spanOf(span), value: upTo(cursor, ';') };
    case 'break':
    case 'continue':
      cursor.expect(';');
      return { kind: text, ...spanOf(span) };
    case 'static_assert': {
      const [value] = parseList(cursor).items as (Expression | undefined)[];
      if (!value) throw cursor.unexpected('a condition');
      return { kind: 'assert', ...spanOf(span), value };
    }
    case 'else':
      throw new KernelFault(
        'syntax',
        span,
        'This “else” has no “if”. Are braces missing, or is there a “;” after the condition?',
      );
    default:
      cursor.at--;
      return undefined;
  }
}

export function parseStatement(cursor: Cursor): Statement {
  const span = cursor.next;
  const { text, kind } = span;
  if (cursor.accept(';')) return { kind: 'block', ...spanOf(span), body: [] };
  if (/^(__)?asm(__)?$/.test(text)) throw lacking(span, 'inline assembly');
  if (text === '{') return { kind: 'block', ...spanOf(span), body: parseBlock(cursor) };
  const statement = kind === 'word' && keyworded(cursor, span);
  if (statement) return statement;
  if (/^(using|namespace)$/.test(text) || startsType(cursor)) {
    const start = cursor.at;
    const declarations = cursor.attempt(() => parseDeclarations(cursor));
    if (!(declarations instanceof Error)) return { kind: 'declare', ...spanOf(span), declarations };
    // "Pair(a, b).run();" only begins like a declaration.
    if (cursor.tokens[start + 1].text !== '(') throw declarations;
    cursor.at = start;
  }
  if (kind === 'word' && cursor.peek(1).text === ':')
    throw lacking(span, 'labels, goto, or a case within a nested block');
  const value = parseExpression(cursor);
  cursor.expect(';');
  return { kind: 'evaluate', ...spanOf(span), value };
}
