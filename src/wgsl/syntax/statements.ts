import { KernelFault, type Span } from '../../simulator/fault.ts';
import { requireAllowed, withAttributes } from './attributes.ts';
import { parseExpression, parseName, parseUnary } from './expressions.ts';
import type { Tokens } from './tokens.ts';
import type { Attributes, Clause, Declaration, Expression, Statement } from './tree.ts';

export const DECLARING = ['let', 'var', 'const', 'override'];
const ASSIGNMENT = /^([-+*/%&|^]|<<|>>)?=$/;

export function parseDeclaration(tokens: Tokens, attributes: Attributes = new Map()): Declaration {
  const { text, span } = tokens.take();
  const space = text === 'var' && tokens.accept('<') ? tokens.someOf('>', () => tokens.word()) : [];
  const name = tokens.newName();
  const type = tokens.accept(':') ? parseName(tokens) : undefined;
  const value = tokens.accept('=') ? parseExpression(tokens) : undefined;
  if (!value && (!type || text === 'let' || text === 'const'))
    throw tokens.unexpected('“=” and a value');
  const keyword = text as Declaration['keyword'];
  return { kind: 'declare', span, keyword, name, space, type, value, attributes };
}

/** What may stand in the head of a `for`. */
function simple(tokens: Tokens): Statement {
  const { text, span } = tokens.next;
  if (DECLARING.includes(text)) return parseDeclaration(tokens);
  if (tokens.accept('_')) {
    tokens.expect('=');
    return { kind: 'evaluate', span, value: parseExpression(tokens), phony: true };
  }
  const target = parseUnary(tokens);
  const sign = tokens.next.text;
  if (tokens.accept('++') || tokens.accept('--'))
    return { kind: 'increment', span, target, operator: sign[0] };
  if (ASSIGNMENT.test(sign)) {
    tokens.take();
    return {
      kind: 'assign',
      span,
      target,
      operator: sign.slice(0, -1),
      value: parseExpression(tokens),
    };
  }
  if (target.kind === 'call' && text !== '(') return { kind: 'evaluate', span, value: target };
  throw tokens.unexpected('an assignment or a call', span);
}

function statementsUntil(tokens: Tokens, ...ends: string[]): Statement[] {
  const body: Statement[] = [];
  while (!ends.includes(tokens.next.text) && tokens.next.kind !== 'end') {
    if (!tokens.accept(';')) body.push(parseStatement(tokens));
  }
  return body;
}

/** Reads braces, with any attributes before them. `read` takes what lies between. */
function braced<T>(tokens: Tokens, read: () => T): T {
  return withAttributes(tokens, (attributes) => {
    requireAllowed(attributes, 'a block', tokens.next.span);
    tokens.expect('{');
    const inner = read();
    tokens.expect('}');
    return inner;
  });
}

export function parseBlock(tokens: Tokens): Statement[] {
  return braced(tokens, () => statementsUntil(tokens, '}'));
}

function clause(tokens: Tokens): Clause {
  const selectors: Expression[] = [];
  let isDefault = tokens.accept('default');
  if (!isDefault) {
    tokens.expect('case');
    do {
      if (!isDefault && tokens.accept('default')) isDefault = true;
      else selectors.push(parseExpression(tokens));
    } while (tokens.accept(',') && ![':', '{', '@'].includes(tokens.next.text));
  }
  tokens.accept(':');
  return { selectors, isDefault, body: parseBlock(tokens) };
}

function forLoop(tokens: Tokens, span: Span): Statement {
  const upTo = <T>(end: string, parse: (from: Tokens) => T): T | undefined => {
    const part = tokens.next.text === end ? undefined : parse(tokens);
    tokens.expect(end);
    return part;
  };
  tokens.expect('(');
  const start = upTo(';', simple);
  const condition = upTo(';', parseExpression);
  const step = upTo(')', simple);
  if (step?.kind === 'declare')
    throw new KernelFault('syntax', step.span, 'The last part of a “for” cannot declare a name.');
  // In a block of their own, the body's names are out of the step's sight.
  const body: Statement[] = [{ kind: 'block', span, body: parseBlock(tokens) }];
  return { kind: 'loop', span, start, condition, body, continuing: step ? [step] : [] };
}

function otherwise(tokens: Tokens): Statement[] {
  return tokens.next.text === 'if' ? [parseStatement(tokens)] : parseBlock(tokens);
}

/** A statement that ends with a brace, if one comes next. */
function compound(tokens: Tokens, span: Span): Statement | undefined {
  if (tokens.next.text === '{') return { kind: 'block', span, body: parseBlock(tokens) };
  if (tokens.accept('for')) return forLoop(tokens, span);
  if (tokens.accept('while')) {
    return {
      kind: 'loop',
      span,
      condition: parseExpression(tokens),
      body: parseBlock(tokens),
      continuing: [],
    };
  }
  if (tokens.accept('loop')) {
    return braced(tokens, () => {
      const body = statementsUntil(tokens, '}', 'continuing');
      const continuing = tokens.accept('continuing') ? parseBlock(tokens) : [];
      return { kind: 'loop', span, body, continuing };
    });
  }
  if (tokens.accept('if')) {
    const condition = parseExpression(tokens);
    const then = parseBlock(tokens);
    return {
      kind: 'if',
      span,
      condition,
      then,
      otherwise: tokens.accept('else') ? otherwise(tokens) : [],
    };
  }
  if (!tokens.accept('switch')) return undefined;
  const selector = parseExpression(tokens);
  const clauses: Clause[] = [];
  braced(tokens, () => {
    while (tokens.next.text !== '}') clauses.push(clause(tokens));
  });
  return { kind: 'switch', span, selector, clauses };
}

/** A statement that ends with a semicolon. */
function terminated(tokens: Tokens): Statement {
  const { text, span } = tokens.next;
  let parsed: Statement;
  if (tokens.accept('break')) {
    parsed = {
      kind: 'break',
      span,
      condition: tokens.accept('if') ? parseExpression(tokens) : undefined,
    };
  } else if (text === 'continue' || text === 'discard') {
    tokens.take();
    parsed = { kind: text, span };
  } else if (tokens.accept('const_assert')) {
    parsed = { kind: 'assert', span, condition: parseExpression(tokens) };
  } else if (tokens.accept('return')) {
    parsed = {
      kind: 'return',
      span,
      value: tokens.next.text === ';' ? undefined : parseExpression(tokens),
    };
  } else {
    parsed = simple(tokens);
  }
  tokens.expect(';');
  return parsed;
}

export function parseStatement(tokens: Tokens): Statement {
  return withAttributes(tokens, (attributes) => {
    const { span } = tokens.next;
    const parsed = tokens.nested(() => compound(tokens, span));
    requireAllowed(attributes, parsed ? 'a block' : 'this statement', span);
    return parsed ?? terminated(tokens);
  });
}
