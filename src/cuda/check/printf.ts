// A call of printf. Where a GPU would print garbage, the call is refused.
import { counted, quote } from '../../runtime/faults.ts';
import { Misuse } from '../../simulator/fault.ts';
import type { Wording } from '../../simulator/ir/ir.ts';
import { isHalf } from '../../simulator/ir/scalars.ts';
import { literalText, primitiveNode, type Call } from './builtins/call.ts';
import { constant } from './constants.ts';
import { convert, decayed } from './convert.ts';
import { binary } from './operators.ts';
import { conversionsOf, formatted, type Category } from './printf-format.ts';
import { unsupported } from './scope.ts';
import type { Expr } from './tree.ts';
import { DOUBLE, INT, isFloat, isInteger, promoted, roundUp, VOID, type Type } from './types.ts';

/** One value that a format takes. */
interface Wanted {
  text: string;
  category: Category;
  size: number;
}

function wantedBy(format: string): Wanted[] {
  return conversionsOf(format).flatMap(({ text, width, precision, bits, letter, category }) => {
    if (letter === '%') return [];
    if (!category) throw unsupported(`printf’s ${quote(text)}`);
    const stars = [width, precision].filter((each) => each === '*');
    return [
      ...stars.map((): Wanted => ({ text, category: 'integer', size: 4 })),
      { text, category, size: category === 'integer' && bits < 64 ? 4 : 8 },
    ];
  });
}

/** C's promotions of a function's further arguments. */
function passed(given: Expr): Expr {
  const arg = decayed(given);
  const { type } = arg;
  if (type.kind === 'pointer') return arg;
  if (type.kind !== 'scalar') throw new Misuse(`printf needs a number, and is given ${type.name}.`);
  if (isHalf(type.scalar))
    throw new Misuse(`printf would print garbage for ${type.name}. Convert it to float first.`);
  return convert(arg, isFloat(type) ? DOUBLE : promoted(type));
}

const isString = (type: Type): boolean =>
  type.kind === 'pointer' && isInteger(type.target) && type.target.size === 1;

function suits({ category }: Wanted, type: Type): boolean {
  if (category === 'string') return isString(type);
  return isFloat(type) === (category === 'float');
}

/**
 * A GPU packs the values, each aligned to its size, and the format says how to unpack them. So “%d” may
 * print a size_t, but moves what comes after it.
 */
function requireFit(
  wanted: readonly Wanted[],
  given: readonly Expr[],
  args: readonly Expr[],
): void {
  if (wanted.length > args.length)
    throw new Misuse(
      `This format needs ${counted(wanted.length, 'value')}, and has ${args.length}.`,
    );
  let packed = 0;
  let unpacked = 0;
  wanted.forEach((each, i) => {
    const { type } = args[i];
    packed = roundUp(packed, type.size);
    unpacked = roundUp(unpacked, each.size);
    const isSuited = suits(each, type);
    if (!isSuited || each.size > type.size || packed !== unpacked) {
      const blamed = isSuited ? wanted.findIndex(({ size }, at) => size !== args[at].type.size) : i;
      const name = literalText(given[blamed]) === undefined ? given[blamed].type.name : 'a string';
      const advice = args[blamed].type.size === 8 ? '“%lld” or “%llu”' : '“%d” or “%u”';
      throw new Misuse(
        `printf’s ${quote(wanted[blamed].text)} would print garbage for ${name}.${isSuited ? ` Write ${advice}.` : ''}`,
      );
    }
    packed += type.size;
    unpacked += each.size;
  });
}

export function printf(call: Call): Expr {
  if (call.args.length === 0 || !isString(decayed(call.args[0]).type))
    throw new Misuse('printf needs a format first, as in printf("%d\\n", x).');
  const [pointer, ...args] = call.args.map(passed);
  const format = literalText(pointer);
  if (format !== undefined) requireFit(wantedBy(format), call.args.slice(1), args);
  const wording: Wording = (values, stringAt) =>
    format === undefined
      ? formatted(stringAt(BigInt(values[0])), values.slice(1), stringAt)
      : formatted(format, values, stringAt);
  const operands = format === undefined ? [pointer, ...args] : args;
  const printing = primitiveNode(call, { name: 'printf', wording }, VOID, operands);
  // On a GPU it gives the number of its values, and not of the characters.
  return binary(',', printing, constant(BigInt(args.length), INT, call.span), call.span);
}
