// The text of the host's printf and its kin. Where a real one would print garbage, the program gets a fault.
import {
  conversionsOf,
  converted,
  WIDEST,
  type Conversion,
} from '../../cuda/check/printf-format.ts';
import { quote } from '../../runtime/faults.ts';
import { KernelFault } from '../../simulator/fault.ts';
import type { Value } from '../../simulator/ir/scalars.ts';
import type { ProgramContext } from '../context.ts';
import { charactersOf } from './strings.ts';
import { KIND_WORDS, varargsAt, type Vararg } from './varargs.ts';

/** Of a call, and of each of its conversions. */
const PRINT_WORK = 1500;

const STAR = { category: 'integer', bits: 32 } as const;

const FITTING: Record<Vararg['kind'], string> = {
  int: '%d',
  long: '%lld',
  double: '%f',
  pointer: '%p',
};

/** As on x86-64, where each integer has a register: “%d” may print a size_t, and “%ld” an int that is not negative. */
function fits(
  { category, bits }: Pick<Conversion, 'category' | 'bits'>,
  { kind, value }: Vararg,
): boolean {
  if (category === 'float' || kind === 'double') return category === 'float' && kind === 'double';
  if (category === 'string') return kind === 'pointer' || value === 0n;
  return kind !== 'int' || bits < 64 || value >= 0n;
}

/** `values` are those that it took: for its stars, and then its own. */
function isUnsupported(conversion: Conversion, values: readonly Value[]): boolean {
  const { letter, category, bits, width, precision } = conversion;
  const isWide = bits === 64 && (category === 'string' || letter === 'c');
  const columns = Math.abs(Number(width === '*' ? values[0] : width));
  const places = category === 'string' ? 0 : Number(precision === '*' ? values.at(-2) : precision);
  return isWide || /[n$mCS]/.test(letter) || columns > WIDEST || places > WIDEST;
}

/** With one character for each byte. */
export function printed(
  context: ProgramContext,
  who: string,
  pointer: bigint,
  list: bigint,
): string {
  const { process } = context;
  const { memory } = process;
  const format = charactersOf(memory.hostString(pointer, who));
  const given = varargsAt(memory, list, who).values();
  const stringAt = (at: bigint, most?: number): string =>
    charactersOf(memory.hostString(at, who, most));

  function take(wanted: Pick<Conversion, 'category' | 'bits'>, text: string): Value {
    const arg = given.next().value;
    if (arg && fits(wanted, arg)) return arg.value;
    const message = arg
      ? `${who}’s ${quote(text)} is given ${KIND_WORDS[arg.kind]}, and would print garbage. Write “${FITTING[arg.kind]}”, or convert the value.`
      : `${who} has no value left for its ${quote(text)}, and would print garbage. A percent sign is written “%%”.`;
    const fault = new KernelFault('type', process.span, message);
    if (wanted.category === 'string') throw fault;
    context.fault(fault);
    return arg?.value ?? 0;
  }

  let result = '';
  let end = 0;
  const conversions = conversionsOf(format);
  for (const conversion of conversions) {
    const { text, index, width, precision } = conversion;
    const stars = [width, precision].filter((each) => each === '*');
    const wanted = conversion.category ? [...stars.map(() => STAR), conversion] : [];
    const values = wanted.map((each) => take(each, text));
    if (isUnsupported(conversion, values)) {
      const message = `The simulator does not support ${who}’s ${quote(text)}.`;
      throw new KernelFault('unsupported', process.span, message);
    }
    result += format.slice(end, index) + converted(conversion, () => values.shift() ?? 0, stringAt);
    end = index + text.length;
  }
  result += format.slice(end);
  process.charge(PRINT_WORK * (1 + conversions.length) + 4 * result.length);
  return result;
}
