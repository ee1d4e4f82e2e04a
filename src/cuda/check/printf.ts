// printf's formats.
import { counted, quote } from '../../runtime/faults.ts';
import { Misuse } from '../../simulator/fault.ts';
import { unsupported } from './scope.ts';
import { isFloat, type Type } from './types.ts';

const CONVERSION = /%([-+ 0#]*)(\d{0,3})(?:\.(\d?\d?))?(?:hh?|ll?|z|t)?([^])/g;

function digitsOf(value: number, letter: string, precision = 6): string {
  if (letter === 'c') return String.fromCharCode(value & 255);
  if (/[di]/.test(letter)) return String(value | 0);
  if (/[uxo]/.test(letter)) return (value >>> 0).toString({ x: 16, o: 8 }[letter] ?? 10);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value < 0 ? '-inf' : 'inf';
  const scientific = (digits: number): string =>
    value.toExponential(digits).replace(/e([+-])(\d)$/, 'e$10$2');
  if (letter !== 'g') return letter === 'e' ? scientific(precision) : value.toFixed(precision);
  const digits = Math.max(1, precision);
  const exponent = Number(scientific(digits - 1).split('e')[1]);
  const text =
    exponent < -4 || exponent >= digits
      ? scientific(digits - 1)
      : value.toFixed(Math.min(100, digits - 1 - exponent));
  return text.includes('.') ? text.replace(/\.?0*(?=e|$)/, '') : text;
}

/** An argument is a scalar's type, or the text of a string. What is returned takes the scalars' values. */
export function formatter(
  format: string,
  args: readonly (Type | string)[],
): (values: number[]) => string {
  const letters = [...format.matchAll(CONVERSION)]
    .map((match) => match[4])
    .filter((letter) => letter !== '%');
  const odd = letters.find((letter) => !/[diuxXocfFeEgGs]/.test(letter));
  if (odd) throw unsupported(`printf’s ${quote(`%${odd}`)}`);
  if (letters.length > args.length)
    throw new Misuse(
      `This format needs ${counted(letters.length, 'value')}, and has ${args.length}.`,
    );
  letters.forEach((letter, i) => {
    const arg = args[i];
    const fits =
      typeof arg === 'string'
        ? letter === 's'
        : letter !== 's' && isFloat(arg) === /[feg]/i.test(letter);
    if (!fits)
      throw new Misuse(
        `printf’s “%${letter}” would print garbage for ${typeof arg === 'string' ? 'a string' : arg.name}.`,
      );
  });
  return (values) => {
    let [arg, value] = [0, 0];
    return format.replace(
      CONVERSION,
      (_, flags: string, width: string, precision: string | undefined, letter: string) => {
        if (letter === '%') return '%';
        const given = args[arg++];
        let text =
          typeof given === 'string'
            ? given
            : digitsOf(
                values[value++],
                letter.toLowerCase(),
                precision === undefined ? undefined : Number(precision),
              );
        if (/[A-Z]/.test(letter)) text = text.toUpperCase();
        if (flags.includes('+') && !text.startsWith('-')) text = `+${text}`;
        if (flags.includes('-')) return text.padEnd(Number(width));
        const sign = flags.includes('0') ? (/^[-+]/.exec(text)?.[0] ?? '') : '';
        return (
          sign +
          text
            .slice(sign.length)
            .padStart(Number(width) - sign.length, flags.includes('0') ? '0' : ' ')
        );
      },
    );
  };
}
