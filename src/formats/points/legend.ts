// What the lines above a table say of its columns, where none is a plain header. It is understood,
// or the file is refused: N-body codes often write the mass first, where we would read x.
import { quote } from '../../runtime/faults.ts';
import { lineError } from '../text/line-error.ts';
import { cellsOf, COMMENT, EVERY_SEPARATOR, type Separator, type TextRow } from '../text/table.ts';
import { isUnit, roleOf, type Role } from './columns.ts';

/** Without the comment's mark, and any "Columns:". */
export function bareText(text: string): string {
  return text.replace(COMMENT, '').replace(/^\s*(columns|fields|format)\s*[:=]/i, '');
}

/** Between spaces, a unit in brackets stays with the name before it. */
export function cellsWithUnits(text: string, separator: Separator): string[] {
  return cellsOf(separator === ' ' ? text.replace(/(?<!\s)\s+(?=[([])/g, '') : text, separator);
}

/** "1:", "(2)", "[3]=", "Column 4 is" or a bare "5", before a word. */
const ORDINAL =
  /(?:^|[\s,;])(?:col(?:umn)?\.? ?)?[([$#]?(\d{1,2})(?:[)\]]? ?[:=._-]|[)\]]|\s)\s{0,40}(?=\p{L})/iu;
/** Words that a description has around the name: "is the mass of each star, in kg". */
const PADDING = /\b(is|the|particle|star|body)\b|\b(of|in) .*/gi;

type NamedRow = TextRow & { names: string[] };

/** The lists of `width` names that are given with their columns' numbers, on one line or on several. */
export function numberedLists(above: readonly TextRow[], width: number): NamedRow[] {
  const lists: NamedRow[] = [];
  let names: string[] = [];
  let next = NaN;
  for (const row of above) {
    const [before, ...parts] = bareText(row.text).trim().split(ORDINAL);
    if (before !== '') continue;
    for (let i = 0; i < parts.length; i += 2) {
      const number = Number(parts[i]);
      if (number !== next) names = [];
      if (number !== next && number > 1) break;
      next = number + 1;
      const description = parts[i + 1].split(/\s{2}|[\t,;]/)[0];
      names.push(description.replace(PADDING, '').trim() || description);
      if (names.length === width) lists.push({ ...row, names: [...names] });
      if (names.length === width + 1) lists.pop();
    }
  }
  return lists;
}

type Mention = Role | 'position' | 'not Cartesian';

const NOT_CARTESIAN =
  /^(theta|phi|θ|φ|rho|azimuth|ra|dec|g?lat|g?lon|latitude|longitude|v[xyz]|vel|velocity)$/;

function mentionOf(word: string): Mention | undefined {
  if (/^(pos|positions?|coords?|coordinates?|xyz)$/.test(word)) return 'position';
  if (NOT_CARTESIAN.test(word)) return 'not Cartesian';
  if (/^(mass|masses|weights?)$/.test(word)) return 'charge';
  const role = roleOf(word);
  if (role === 'mass') return 'charge';
  return role === 'other' ? undefined : role;
}

/** Without units, and without settings such as "mass = 1". */
function wordsIn(text: string): string[] {
  const words = text
    .toLowerCase()
    .replace(/\([^()]*\)|\[[^[\]]*\]|\bin m\b|[_/]m\b|\p{L}{1,40} ?= ?[-+.]?\d/gu, ' ')
    .match(/\p{L}+/gu);
  return words ?? [];
}

/** Whether it speaks of a column otherwise than as x, y, z and then any charge. */
function contradictsOrder(text: string, count: number): boolean {
  const words = wordsIn(text);
  if (words.length > 1 && words.every(isUnit)) return words[0] !== words[1];
  const mentions = words.flatMap((word) => mentionOf(word) ?? []);
  const named = [...new Set(mentions)];
  const axes = named.filter((each) => each.length === 1);
  const hasPosition = axes.length > 0 || named.includes('position');
  const hasCharge = named.includes('charge');

  const foreign = mentions.filter((each) => each === 'not Cartesian').length;
  if (foreign > 1 && axes.length < 3) return true;
  if (count === 3) {
    // "x y mass" is a plane's points. The order of three axes changes no potential.
    return words.length === 3 && (foreign > 0 || (hasCharge && hasPosition));
  }
  if (hasCharge && hasPosition)
    return named.findLast((each) => each !== 'not Cartesian') !== 'charge';
  // It lists the three axes, and so the fourth column is something else, perhaps before them.
  if (words.join(' ').includes('x y z') || words.join(' ').includes('x y and z')) return true;
  const isAboutColumns = /\b(col|cols|columns?|first)\b|^\s*[([]?\d ?[-:)\]]/i.test(text);
  const isList = words.length === count && !/^(charges|masses)$/.test(words[0]);
  return hasCharge && (isAboutColumns || (isList && mentionOf(words[3]) !== 'charge'));
}

/** Words that no list of names has. Not "by" or "my" alone, which may be components, nor "from" and "to". */
const SENTENCE =
  /\s(the|of)\s|^(the|this|these|my|our)\s|^(made|created|generated|written|saved|exported) (by|with|from|on|in)\s/i;

/** Not a number, as in "Run 12", a setting, as in "seed=7", or a label, as in "Author:". */
function couldBeName(cell: string): boolean {
  const name = cell.replace(/(?<=.)[([].*/, '').trim();
  return /\p{L}/u.test(name) && !/=|:$|\s\d+$/.test(name);
}

/** "V1 V2 V3 V4" and "A B C D" say no more than no header does, and nor does a row of units. */
function saysNothing(names: readonly string[]): boolean {
  const stems = new Set(names.map((name) => name.replace(/\d+$/, '')));
  return stems.size === 1 || /^abc(de?)?$/i.test(names.join('')) || names.every(isUnit);
}

/** Whether it could be a name for each of so many columns, perhaps after a label such as "Fields:". */
function couldBeHeader(text: string, counts: readonly number[]): boolean {
  return [text, text.replace(/^[^:,;]*:\s/, '').trim()].some((list) =>
    EVERY_SEPARATOR.some((separator) => {
      if (separator === ' ' && SENTENCE.test(list)) return false;
      const names = cellsWithUnits(list, separator);
      return counts.includes(names.length) && names.every(couldBeName) && !saysNothing(names);
    }),
  );
}

/** For `count` columns of numbers, among `width` in all, which are about to be taken in the usual order. */
export function refuseOtherOrder(above: readonly TextRow[], count: number, width: number): void {
  const counts = [count, width];
  const lines = above.map(({ number, text }) => ({ number, text: bareText(text).trim() }));
  // A list may have a line for each name.
  const listed = lines.filter(({ text }) => wordsIn(text).length === 1);
  if (listed.length >= count)
    lines.push({ number: listed[0].number, text: listed.map(({ text }) => text).join(' ') });
  for (const { number, names } of counts.flatMap((each) => numberedLists(above, each)))
    lines.push({ number, text: names.join(', ') });
  for (const { number, text } of lines) {
    if (!contradictsOrder(text, count) && !couldBeHeader(text, counts)) continue;
    const headers = count === 3 ? '“x y z”' : '“x y z q” or “m x y z”';
    throw lineError(
      number,
      `${quote(text)} may say which column is which, in a way that is not understood. Put a ` +
        `header above the numbers, such as ${headers}. Positions must be Cartesian.`,
    );
  }
}
