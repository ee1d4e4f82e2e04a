// C++'s expressions, by precedence climbing.
import { spanOf } from '../../simulator/fault.ts';
import { lacking, type Cursor } from './cursor.ts';
import type { Expression } from './tree.ts';
import {
  parseName,
  parseSpecifiers,
  parseTemplateArguments,
  parseType,
  startsType,
} from './types.ts';

const LEVELS = ['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'];
const PRECEDENCE = new Map(
  LEVELS.flatMap((operators, i) => operators.split(' ').map((each) => [each, i])),
);
const ASSIGNMENT = /^([-+*/%&|^]|<<|>>)?=$/;
const STATEMENT_WORD = /^(if|else|for|while|do|switch|case|default|break|continue|return)$/;

/** What ends an expression beside a bracket: a comma, and also “>” in a template's arguments. */
type Within = 'statement' | 'list' | 'template';

/** The operator that comes next, with each “>” joined to what it touches. “>>>” ends a launch. */
export function operatorAhead(cursor: Cursor): { text: string; tokens: number } {
  let { text } = cursor.next;
  let tokens = 1;
  while (
    /^>>?$/.test(text) &&
    cursor.peek(tokens).gap === 'none' &&
    /^[>=]$/.test(cursor.peek(tokens).text)
  )
    text += cursor.peek(tokens++).text;
  return { text, tokens };
}

export function parseList(cursor: Cursor): Expression & { kind: 'list' } {
  const span = cursor.take();
  const { text } = span;
  return {
    kind: 'list',
    ...spanOf(span),
    items: cursor.list(text === '{' ? '}' : ')', () => parseExpression(cursor, 'list')),
  };
}

function primary(cursor: Cursor): Expression {
  const span = cursor.next;
  const { kind, text } = span;
  if (kind === 'number' || kind === 'char')
    return { kind, ...spanOf(span), text: cursor.take().text };
  if (kind === 'string') {
    let joined = '';
    while (cursor.peek(0).kind === 'string') joined += cursor.take().text.slice(1, -1);
    return { kind, ...spanOf(span), text: joined };
  }
  if (text === '[') throw lacking(span, 'lambdas');
  if (text === '{' && cursor.peek(1).text === '.') throw lacking(span, 'designated initialisers');
  if (text === '{') return parseList(cursor);
  if (cursor.accept('(')) {
    const inner = parseExpression(cursor);
    cursor.expect(')');
    return inner;
  }
  if (/^(static|reinterpret|const)_cast$/.test(text)) {
    cursor.take();
    cursor.expect('<');
    const type = parseType(cursor);
    cursor.expect('>');
    return { kind: 'cast', ...spanOf(span), type, value: primary(cursor) };
  }
  if ((kind !== 'word' && text !== '::') || STATEMENT_WORD.test(text))
    throw cursor.unexpected('a value');
  if (!startsType(cursor)) return { kind: 'name', ...parseName(cursor) };
  const { type } = parseSpecifiers(cursor);
  if (!type || !/^[({]$/.test(cursor.next.text)) throw cursor.unexpected('a value, and not a type');
  return { kind: 'cast', ...spanOf(span), type, value: parseList(cursor) };
}

function postfix(cursor: Cursor): Expression {
  for (let base = primary(cursor); ; cursor.deepen(1)) {
    const span = cursor.next;
    const { text } = span;
    if (text === '<<<') throw lacking(span, 'launching a kernel from a kernel');
    if (text === '(') {
      base = { kind: 'call', ...spanOf(base), callee: base, args: parseList(cursor).items };
    } else if (cursor.accept('[')) {
      base = { kind: 'index', ...spanOf(base), base, index: parseExpression(cursor) };
      cursor.expect(']');
    } else if (cursor.accept('.') || cursor.accept('->')) {
      const object: Expression =
        text === '.' ? base : { kind: 'unary', ...spanOf(span), operator: '*', operand: base };
      const isTemplate = cursor.accept('template');
      base = {
        kind: 'member',
        ...spanOf(span),
        base: object,
        name: cursor.word(),
        args: isTemplate ? parseTemplateArguments(cursor) : undefined,
      };
    } else if (cursor.accept('++') || cursor.accept('--')) {
      base = { kind: 'postfix', ...spanOf(span), operator: text, operand: base };
    } else {
      return base;
    }
  }
}

/** The type in brackets that comes next, if one does. "(float(x) + 1)" only begins like one. */
function bracketedType(cursor: Cursor): ReturnType<typeof parseType> | undefined {
  const start = cursor.at;
  const type = cursor.accept('(') && startsType(cursor) && cursor.attempt(() => parseType(cursor));
  if (type && !(type instanceof Error) && cursor.accept(')')) return type;
  cursor.at = start;
  return undefined;
}

function unary(cursor: Cursor): Expression {
  return cursor.nested(() => {
    const span = cursor.next;
    const { text } = span;
    if (/^([-+!~*&]|\+\+|--)$/.test(text))
      return {
        kind: 'unary',
        ...spanOf(span),
        operator: cursor.take().text,
        operand: unary(cursor),
      };
    const isSizeof = cursor.accept('sizeof');
    const type = bracketedType(cursor);
    if (isSizeof)
      return { kind: 'sizeof', ...spanOf(span), of: type ? { type } : { value: unary(cursor) } };
    return type ? { kind: 'cast', ...spanOf(span), type, value: unary(cursor) } : postfix(cursor);
  });
}

function binary(cursor: Cursor, least: number, within: Within): Expression {
  for (let left = unary(cursor); ; cursor.deepen(0.25)) {
    const { text: operator, tokens } = operatorAhead(cursor);
    const level = PRECEDENCE.get(operator) ?? -1;
    if (level < least || (within === 'template' && operator.startsWith('>'))) return left;
    const span = cursor.next;
    cursor.at += tokens;
    left = {
      kind: 'binary',
      ...spanOf(span),
      operator,
      left,
      right: binary(cursor, level + 1, within),
    };
  }
}

export function parseExpression(cursor: Cursor, within: Within = 'statement'): Expression {
  return cursor.nested(() => {
    let left = binary(cursor, 0, within);
    const span = cursor.next;
    const inner = within === 'template' ? within : 'list';
    const { text: operator, tokens } = operatorAhead(cursor);
    if (cursor.accept('?')) {
      const yes = parseExpression(cursor);
      cursor.expect(':');
      left = {
        kind: 'choice',
        ...spanOf(span),
        test: left,
        yes,
        no: parseExpression(cursor, inner),
      };
    } else if (ASSIGNMENT.test(operator) && within !== 'template') {
      cursor.at += tokens;
      left = {
        kind: 'binary',
        ...spanOf(span),
        operator,
        left,
        right: parseExpression(cursor, inner),
      };
    }
    if (within !== 'statement' || !cursor.accept(',')) return left;
    return { kind: 'binary', ...spanOf(span), operator: ',', left, right: parseExpression(cursor) };
  });
}
