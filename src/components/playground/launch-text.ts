// A launch's lists, as a reader types them into the form.
import { longIntegerIn, type Amount } from '../../launch/format.ts';

export function amountOf(text: string): Amount {
  const isNumber = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text));
  return longIntegerIn(text) ?? (isNumber ? Number(text) : text);
}

/** Splits at the commas that are not within a formula's brackets. */
export function itemsOf(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const char of text) {
    depth += Number(char === '(') - Number(char === ')');
    if (char === ',' && depth === 0) items.push('');
    else items[items.length - 1] += char;
  }
  if (items[items.length - 1].trim() === '') items.pop();
  return items.map((item) => item.trim());
}

export const pairsText = (pairs: Record<string, Amount> = {}): string =>
  Object.entries(pairs)
    .map(([name, value]) => `${name} = ${value}`)
    .join(', ');

/** Nothing, unless every item is "name = value" with a name of its own. */
export function pairsOf(text: string): Record<string, Amount> | undefined {
  const items = itemsOf(text);
  const pairs = items.flatMap((item) => {
    const match = /^([\p{L}_][\p{L}\p{N}_]{0,79})\s*=\s*(\S.*)$/u.exec(item);
    return match ? [[match[1], amountOf(match[2])] as const] : [];
  });
  return new Map(pairs).size === items.length ? Object.fromEntries(pairs) : undefined;
}
