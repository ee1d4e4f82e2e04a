import { quote } from '../../runtime/faults.ts';
import { KernelFault } from '../../simulator/fault.ts';
import { asScalar, fits, isFloat, type Scalar } from '../scalars.ts';
import { KEYWORDS } from './reserved.ts';
import type { Token, Tokens } from './tokens.ts';
import type { Expression } from './tree.ts';

const SUFFIXES: Record<string, Scalar | undefined> = { i: 'i32', u: 'u32', f: 'f32', h: 'f16' };
const OPERATOR = /^([-+*/%&|^<>]|[<>=!]=|<<|>>|&&|\|\||--)$/;

/** Such as 0x1.8p3, without its suffix. */
function hexadecimal(text: string): number {
  const [digits, exponent = 0] = text.slice(2).split(/p/i);
  const [whole, fraction = ''] = digits.split('.');
  return parseInt(whole + fraction, 16) * 2 ** (Number(exponent) - 4 * fraction.length);
}

function literal({ text, span }: Token): Expression {
  const isHex = /^0x/i.test(text);
  const suffix = (isHex && !/p/i.test(text) ? /[iu]$/ : /[fhiu]$/).exec(text)?.[0] ?? '';
  const digits = text.slice(0, text.length - suffix.length);
  const isWhole = !(isHex ? /[.p]/i : /[.e]/i).test(digits);
  const scalar = SUFFIXES[suffix] ?? (isWhole ? 'abstract-int' : 'abstract-float');
  if (isWhole ? /^0\d/.test(digits) : !isFloat(scalar))
    throw new KernelFault('syntax', span, `${quote(text)} is not a number in WGSL.`);
  const value = isWhole ? BigInt(digits) : isHex ? hexadecimal(digits) : Number(digits);
  if (!fits(value, scalar))
    throw new KernelFault('type', span, `${quote(text)} is too large a number.`);
  if (isHex && !isWhole && asScalar(value, scalar) !== value)
    throw new KernelFault('type', span, `${quote(text)} is not exactly an ${scalar}.`);
  return { kind: 'literal', span, scalar, value: asScalar(value, scalar) };
}

function primary(tokens: Tokens): Expression {
  const { kind, text, span } = tokens.next;
  if (kind === 'number') return literal(tokens.take());
  if (tokens.accept('(')) {
    const inner = parseExpression(tokens);
    tokens.expect(')');
    return inner;
  }
  if (tokens.accept('true') || tokens.accept('false'))
    return { kind: 'literal', span, scalar: 'bool', value: Number(text === 'true') };
  if (kind !== 'word' || KEYWORDS.has(text)) throw tokens.unexpected('a value');
  const callee = parseName(tokens);
  if (!tokens.accept('(')) return callee;
  return { kind: 'call', span, callee, args: tokens.list(')', () => parseExpression(tokens)) };
}

/** A name, or a type. */
export function parseName(tokens: Tokens): Extract<Expression, { kind: 'name' }> {
  const { span } = tokens.next;
  const name = tokens.word();
  const hasTemplate = tokens.next.kind === 'template' && tokens.accept('<');
  const template = hasTemplate ? tokens.someOf('>', () => parseExpression(tokens)) : [];
  return { kind: 'name', span, name, template };
}

export function parseUnary(tokens: Tokens): Expression {
  return tokens.nested(() => {
    const { text, span } = tokens.next;
    if (/^([-!~&*]|&&)$/.test(text))
      return { kind: 'unary', span, operator: tokens.takeFirst(), operand: parseUnary(tokens) };
    for (let base = primary(tokens); ; tokens.deepen()) {
      if (tokens.accept('.')) {
        base = { kind: 'member', span, base, name: tokens.word() };
      } else if (tokens.accept('[')) {
        base = { kind: 'index', span, base, index: parseExpression(tokens) };
        tokens.expect(']');
      } else {
        return base;
      }
    }
  });
}

/** WGSL ranks only some of its operators. Others may stand side by side only in brackets. */
export function parseExpression(tokens: Tokens): Expression {
  let last = '';
  /** An operand, or its remainder where its first unary expression has been read. */
  type Operand = (first?: Expression) => Expression;
  const unary: Operand = (first) => first ?? parseUnary(tokens);
  const next = (): string => (tokens.next.kind === 'symbol' ? tokens.next.text : '');
  const chain =
    (operators: string, operand: Operand, most = Infinity, head = operand): Operand =>
    (first) => {
      let left = head(first);
      return tokens.nested(() => {
        for (let i = 0; i < most && operators.split(' ').includes(next()); i++, tokens.deepen()) {
          // "a--b" is a subtraction.
          const operator = next() === '--' ? tokens.takeFirst() : tokens.take().text;
          last = operator;
          left = { kind: 'binary', span: left.span, operator, left, right: operand() };
        }
        return left;
      });
    };
  const sum = chain('+ - --', chain('* / %', unary));
  const shift: Operand = (first = unary()) =>
    (/^(<<|>>)$/.test(next()) ? chain('<< >>', unary, 1) : sum)(first);
  const comparison = chain('< > <= >= == !=', shift, 1);

  const first = unary();
  const isBitwise = /^[&|^]$/.test(next());
  let whole = (isBitwise ? chain(next(), unary) : comparison)(first);
  if (!isBitwise && /^(&&|\|\|)$/.test(next()))
    whole = chain(next(), comparison, Infinity, unary)(whole);
  if (!OPERATOR.test(next())) return whole;
  const message = `WGSL needs brackets to say which comes first, “${last}” or “${next()}”.`;
  throw new KernelFault('syntax', tokens.next.span, message);
}
