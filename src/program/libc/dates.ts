// The system calls of time.h's calendar, which is always in UTC.
import { quote } from '../../runtime/faults.ts';
import { KernelFault } from '../../simulator/fault.ts';
import type { ProgramContext, SystemCalls } from '../context.ts';
import { bytesOf, charactersOf, viewAt, writeString } from './strings.ts';

/** Of a `struct tm`: nine ints, from its seconds to its years, its weekday, its day of the year, and summer time. */
const DATE_BYTES = 36;
const DAY_MILLISECONDS = 864e5;

const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS =
  'January February March April May June July August September October November December'.split(
    ' ',
  );

const SHORTHANDS: Record<string, string | undefined> = {
  '%c': '%a %b %e %H:%M:%S %Y',
  '%D': '%m/%d/%y',
  '%x': '%m/%d/%y',
  '%F': '%Y-%m-%d',
  '%R': '%H:%M',
  '%T': '%H:%M:%S',
  '%X': '%H:%M:%S',
};

function dayOfYear(date: Date): number {
  return Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear())) / DAY_MILLISECONDS);
}

function fieldsOf(date: Date): Record<string, string | undefined> {
  const padded = (value: number, digits = 2, pad = '0'): string =>
    String(value).padStart(digits, pad);
  const weekday = WEEKDAYS.at(date.getUTCDay());
  const month = MONTHS.at(date.getUTCMonth());
  return {
    '%a': weekday?.slice(0, 3),
    '%A': weekday,
    '%b': month?.slice(0, 3),
    '%B': month,
    '%d': padded(date.getUTCDate()),
    '%e': padded(date.getUTCDate(), 2, ' '),
    '%H': padded(date.getUTCHours()),
    '%I': padded(date.getUTCHours() % 12 || 12),
    '%j': padded(dayOfYear(date) + 1, 3),
    '%m': padded(date.getUTCMonth() + 1),
    '%M': padded(date.getUTCMinutes()),
    '%p': date.getUTCHours() < 12 ? 'AM' : 'PM',
    '%S': padded(date.getUTCSeconds()),
    '%y': padded(date.getUTCFullYear() % 100),
    '%Y': String(date.getUTCFullYear()),
    '%z': '+0000',
    '%Z': 'UTC',
    '%%': '%',
  };
}

export function dateCalls({ process }: ProgramContext): SystemCalls {
  const { memory } = process;

  function dateAt(pointer: bigint, who: string): Date {
    const view = viewAt(memory, pointer, DATE_BYTES, false, who);
    const field = (index: number): number => view.getInt32(4 * index, true);
    return new Date(Date.UTC(1900 + field(5), field(4), field(3), field(2), field(1), field(0)));
  }

  return {
    gmtime: (seconds: bigint, to: bigint) => {
      const date = new Date(1000 * Number(seconds));
      if (Number.isNaN(date.getTime())) return 0n;
      const view = viewAt(memory, to, DATE_BYTES, true, 'gmtime');
      const time = [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()];
      const day = [date.getUTCDate(), date.getUTCMonth(), date.getUTCFullYear() - 1900];
      const fields = time.concat(day, date.getUTCDay(), dayOfYear(date), 0);
      fields.forEach((value, i) => view.setInt32(4 * i, value, true));
      return to;
    },
    mktime: (date: bigint) => {
      const seconds = dateAt(date, 'mktime').getTime() / 1000;
      return Number.isNaN(seconds) ? -1n : BigInt(seconds);
    },
    strftime: (to: bigint, room: bigint, format: bigint, date: bigint) => {
      const fields = fieldsOf(dateAt(date, 'strftime'));
      const text = charactersOf(memory.hostString(format, 'strftime'))
        .replace(/%./g, (each) => SHORTHANDS[each] ?? each)
        .replace(/%./g, (each) => {
          if (fields[each] !== undefined) return fields[each];
          const message = `The simulator does not support strftime’s ${quote(each)}.`;
          throw new KernelFault('unsupported', process.span, message);
        });
      process.charge(5000);
      if (text.length >= room) return 0n;
      writeString(memory, to, bytesOf(text), 'strftime');
      return BigInt(text.length);
    },
  };
}
