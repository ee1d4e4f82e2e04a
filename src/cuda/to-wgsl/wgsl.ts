// The WGSL that is made: statements as a tree, and expressions as text that knows when it needs brackets.
import type { Rep } from '../check/types.ts';
import type { Region } from './facts.ts';

export type Simple = {
  line: number;
  isStep?: boolean;
  /** All threads of a block must do it together. */ syncs?: boolean;
} & (
  { kind: 'let' | 'var'; name: string; type: string; value?: string } | { kind: 'do'; text: string }
);

export type Code =
  | Simple
  | ({ line: number; isStep?: boolean } & (
      | { kind: 'block'; body: Code[] }
      | { kind: 'if'; test: string; then: Code[]; otherwise: Code[] }
      /** `until` is WGSL's `break if`. */
      | {
          kind: 'loop';
          start?: Simple;
          test?: string;
          body: Code[];
          continuing: Code[];
          until?: string;
        }
      | { kind: 'switch'; selector: string; cases: { labels: string[]; body: Code[] }[] }
      | { kind: 'break' | 'continue' }
      | { kind: 'return'; value?: string }
    ));

export interface WgslFunction {
  /** Attributes, name and parameters. */
  head: string;
  line: number;
  result?: string;
  body: Code[];
}

export function bodiesOf(code: Code): Code[][] {
  if (code.kind === 'if') return [code.then, code.otherwise];
  if (code.kind === 'switch') return code.cases.map(({ body }) => body);
  return code.kind === 'loop'
    ? [code.start ? [code.start] : [], code.body, code.continuing]
    : code.kind === 'block'
      ? [code.body]
      : [];
}

const [ATOM, UNARY, PRODUCT, SUM, COMPARISON, OTHER] = [0, 1, 2, 3, 4, 5];

export interface Value {
  text: string;
  /** How loosely it binds. */
  level?: number;
  /** Its outermost operator, if that may be chained. */
  chain?: string;
  /** Of a literal. */
  number?: number;
  /** No statement can change it. */
  isStable?: boolean;
  /** Of a pointer. With one, the text is an i32 offset. With more, it is a vec2i of that and the region's id. */
  regions?: readonly Region[];
}

export const within = ({ text, level = ATOM }: Value, most = ATOM): string =>
  level > most ? `(${text})` : text;

/** A comparison is bracketed, or "f(a < b, c > d)" would hold a template. */
export const called = (name: string, ...args: Value[]): Value => ({
  text: `${name}(${args.map((arg) => (args.length > 1 && /[<>]/.test(arg.text) ? within(arg, SUM) : arg.text)).join(', ')})`,
});

export const prefixed = (operator: string, value: Value): Value => ({
  text: operator + within(value),
  level: UNARY,
});

/** WGSL ranks fewer operators than C does. */
export function infixed(left: Value, operator: string, right: Value): Value {
  const [level, leftMost, rightMost] = /^[*/%]$/.test(operator)
    ? [PRODUCT, PRODUCT, UNARY]
    : /^[-+]$/.test(operator)
      ? [SUM, SUM, PRODUCT]
      : /^([<>]=?|[=!]=)$/.test(operator)
        ? [COMPARISON, SUM, SUM]
        : /&&|\|\|/.test(operator)
          ? [OTHER, COMPARISON, COMPARISON]
          : [OTHER, UNARY, UNARY];
  const chain = /^[&|^]/.test(operator) ? operator : undefined;
  return {
    text: `${chain && left.chain === chain ? left.text : within(left, leftMost)} ${operator} ${within(right, rightMost)}`,
    level,
    chain,
  };
}

/** The shortest that reads back as the same f32. */
function floatText(value: number): string {
  const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9].find(
    (count) => Math.fround(Number(value.toPrecision(count))) === value,
  );
  // Near the largest, a rounded literal could be out of range.
  const text = String(Math.abs(value) > 3e38 ? value : Number(value.toPrecision(digits)));
  return (Object.is(value, -0) ? '-' : '') + (/[.e]/.test(text) ? text : `${text}.0`);
}

export function literal(number: number, rep: Rep = 'i32'): Value {
  const text = {
    bool: String(number !== 0),
    i32: String(number),
    u32: `${number}u`,
    f32: '',
    f16: 'h',
  }[rep];
  const full = rep[0] === 'f' ? floatText(number) + text : text;
  return { text: full, number, isStable: true, level: full.startsWith('-') ? UNARY : ATOM };
}

/** Arithmetic on i32 offsets, which leaves out what is known. */
export function plus(a: Value, b: Value, sign: '+' | '-' = '+'): Value {
  if (a.number !== undefined && b.number !== undefined)
    return literal((sign === '+' ? a.number + b.number : a.number - b.number) | 0);
  return b.number === 0 ? a : a.number === 0 && sign === '+' ? b : infixed(a, sign, b);
}

export function times(factor: number, value: Value): Value {
  if (value.number !== undefined) return literal(Math.imul(factor, value.number));
  return factor === 1 ? value : infixed(literal(factor), '*', value);
}

export function over(value: Value, divisor: number): Value {
  if (value.number !== undefined) return literal(Math.trunc(value.number / divisor));
  return divisor === 1 ? value : infixed(value, '/', literal(divisor));
}
