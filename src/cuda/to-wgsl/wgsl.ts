// The WGSL that is made: statements as a tree, and expressions as text that knows when it needs brackets.
import type { Region } from './facts.ts';

/** The WGSL type that holds a scalar. */
export type Rep = 'bool' | 'i32' | 'u32' | 'f32' | 'f16';

/** With `syncs`, all threads of a block must do it together. */
export type Simple = { syncs?: boolean } & (
  { kind: 'let' | 'var'; name: string; type: string; value?: string } | { kind: 'do'; text: string }
);

export interface Loop {
  kind: 'loop';
  start?: Simple;
  test?: string;
  body: Code[];
  continuing: Code[];
  /** WGSL's `break if`. */
  until?: string;
}

export type Code =
  | Simple
  | Loop
  | { kind: 'block'; body: Code[] }
  | { kind: 'if'; test: string; then: Code[]; otherwise: Code[] }
  | { kind: 'switch'; selector: string; cases: { labels: string[]; body: Code[] }[] }
  | { kind: 'break' | 'continue' }
  | { kind: 'return'; value?: string };

export interface WgslFunction {
  /** Attributes, name and parameters. */
  head: string;
  result?: string;
  body: Code[];
}

export const doing = (text: string): Simple => ({ kind: 'do', text });
export const when = (test: string, then: Code[]): Code => ({
  kind: 'if',
  test,
  then,
  otherwise: [],
});
export const breakIf = (test: string): Code => when(test, [{ kind: 'break' }]);

export const isSimple = (code: Code): code is Simple =>
  code.kind === 'let' || code.kind === 'var' || code.kind === 'do';

/** The statements just within one. */
export function codeIn(code: Code): Code[] {
  if (code.kind === 'if') return [...code.then, ...code.otherwise];
  if (code.kind === 'switch') return code.cases.flatMap(({ body }) => body);
  if (code.kind === 'block') return code.body;
  if (code.kind !== 'loop') return [];
  return [...(code.start ? [code.start] : []), ...code.body, ...code.continuing];
}

/** How loosely an expression binds. WGSL ranks fewer operators than C does. */
const LEVEL = { atom: 0, unary: 1, product: 2, sum: 3, comparison: 4, other: 5 };

/** Some operators, their level, and the loosest operands that need no brackets on each side. */
const RANKS: [operators: string[], level: number, left: number, right: number][] = [
  [['*', '/', '%'], LEVEL.product, LEVEL.product, LEVEL.unary],
  [['+', '-'], LEVEL.sum, LEVEL.sum, LEVEL.product],
  [['<', '<=', '>', '>=', '==', '!='], LEVEL.comparison, LEVEL.sum, LEVEL.sum],
  [['&&', '||'], LEVEL.other, LEVEL.comparison, LEVEL.comparison],
  [['&', '|', '^', '<<', '>>'], LEVEL.other, LEVEL.unary, LEVEL.unary],
];
const CHAINS = ['&', '|', '^', '&&', '||'];

/** An expression. It has no side effect. */
export interface Value {
  text: string;
  level?: number;
  /** Its outermost operator and that one's operands. */
  parts?: { left: Value; operator: string; right: Value };
  /** Of a literal. */
  number?: number;
  /** A name or a literal, which costs nothing to repeat. */
  isCheap?: boolean;
  /** No statement can change it. */
  isStable?: boolean;
  /** Of a pointer: where it may point. */
  regions?: readonly Region[];
}

/** What a function without a result gives. */
export const NOTHING: Value = { text: '', isStable: true };

export const named = (text: string, isStable = true): Value => ({ text, isStable, isCheap: true });

export const bracketed = ({ text, level = LEVEL.atom }: Value, loosest = LEVEL.atom): string =>
  level > loosest ? `(${text})` : text;

/** A comparison is bracketed, or "f(a < b, c > d)" would hold a template. */
export function called(name: string, ...args: Value[]): Value {
  const loosest = args.length > 1 ? LEVEL.sum : LEVEL.other;
  return { text: `${name}(${args.map((arg) => bracketed(arg, loosest)).join(', ')})` };
}

export const recoded = (value: Value, from: Rep, to: Rep): Value =>
  from === to ? value : called(`bitcast<${to}>`, value);

export function prefixed(operator: string, value: Value): Value {
  return { text: operator + bracketed(value), level: LEVEL.unary };
}

export function infixed(left: Value, operator: string, right: Value): Value {
  const [, level, leftMost, rightMost] = RANKS.find(([all]) => all.includes(operator)) ?? RANKS[4];
  const isChained = CHAINS.includes(operator) && left.parts?.operator === operator;
  const text = `${isChained ? left.text : bracketed(left, leftMost)} ${operator} ${bracketed(right, rightMost)}`;
  return { text, level, parts: { left, operator, right } };
}

/** The shortest that reads back as the same f32. Near the largest, a rounded one could be out of range. */
function floatText(value: number): string {
  const candidates = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  const shortest = candidates.find((each) => Math.fround(each) === value && Math.abs(each) < 3e38);
  if (Object.is(value, -0)) return '-0.0';
  const number = shortest ?? value;
  return Number.isInteger(number) && Math.abs(number) < 1e21 ? number.toFixed(1) : String(number);
}

export function literal(number: number, rep: Rep = 'i32'): Value {
  const suffix = { bool: '', i32: '', u32: 'u', f32: '', f16: 'h' }[rep];
  const digits = rep === 'f32' || rep === 'f16' ? floatText(number) : String(number);
  const level = number < 0 || Object.is(number, -0) ? LEVEL.unary : LEVEL.atom;
  return { ...named(rep === 'bool' ? String(number !== 0) : digits + suffix), number, level };
}

// Arithmetic on i32 offsets, which leaves out what is known.

export function plus(a: Value, b: Value, sign = '+'): Value {
  if (a.number !== undefined && b.number !== undefined)
    return literal((sign === '+' ? a.number + b.number : a.number - b.number) | 0);
  if (b.number === 0) return a;
  return a.number === 0 && sign === '+' ? b : infixed(a, sign, b);
}

export function times(factor: number, value: Value): Value {
  if (value.number !== undefined) return literal(Math.imul(factor, value.number));
  return factor === 1 ? value : infixed(literal(factor), '*', value);
}

export function over(value: Value, divisor: number): Value {
  if (value.number !== undefined) return literal(Math.trunc(value.number / divisor));
  return divisor === 1 ? value : infixed(value, '/', literal(divisor));
}
