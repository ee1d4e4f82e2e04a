// How a plain table of points is laid out, from its first rows. What they leave open is refused.
import { BadInput, quote } from '../../runtime/faults.ts';
import { lineError } from '../text/line-error.ts';
import { looksNumeric } from '../text/numbers.ts';
import { cellsOf, EVERY_SEPARATOR, type Separator, type TextRow } from '../text/table.ts';
import {
  axesNamed,
  isUnit,
  namedColumns,
  orderedColumns,
  refuseMixedUnits,
  roleOf,
  rolesOf,
} from './columns.ts';
import { bareText, cellsWithUnits, numberedLists, refuseOtherOrder } from './legend.ts';

export interface Layout {
  /** The format, where the file is more than a table. */
  format?: string;
  separator: Separator;
  /** Those of x, y, z and any charge. */
  columns: number[];
  /** How many cells a row may have. */
  width: number;
  firstLine: number;
  header?: { names: string[]; text: string };
  /** How many points the file says that it has, and whether other things follow them. */
  declared?: { points: number; line: number; more?: boolean };
  /** Whether a row is a point, where the format has other rows among them. */
  takes?: (content: string) => boolean;
}

interface Row {
  number: number;
  cells: string[];
}

function numbersIn(cells: readonly string[]): number {
  return cells.filter(looksNumeric).length;
}

/** The first that cuts the most rows into numbers. Papa's own guess falls for decimal commas. */
function separatorOf(rows: readonly TextRow[]): Separator {
  const cut = (separator: Separator): string[][] =>
    rows.map(({ content }) => cellsOf(content, separator)).filter((cells) => numbersIn(cells) > 1);
  const scores = EVERY_SEPARATOR.map((separator) =>
    cut(separator).reduce(
      (score, cells) => score + Math.min(numbersIn(cells), 3) + numbersIn(cells) / cells.length,
      0,
    ),
  );
  // A title or a damaged row may suit another a little better.
  const best = EVERY_SEPARATOR[scores.findIndex((score) => score >= 0.85 * Math.max(...scores))];
  // Where columns are lined up by several tabs, or by tabs and spaces, no cell is empty.
  const isEven = (separator: Separator): boolean =>
    new Set(
      cut(separator)
        .slice(-20)
        .map(({ length }) => length),
    ).size === 1;
  const doubled = rows.slice(-2).every(({ content }) => content.includes('\t\t'));
  return best === '\t' && isEven(' ') && (doubled || !isEven('\t')) ? ' ' : best;
}

/** The names in a row, which may be a comment, and may be separated otherwise than the data. */
export function namesIn(text: string, separator: Separator): string[] {
  const bare = bareText(text);
  const tries = [separator, ...EVERY_SEPARATOR].map((each) => cellsWithUnits(bare, each));
  return tries.find((names) => axesNamed(names) === 3) ?? tries[0];
}

function headerAmong(
  above: readonly TextRow[],
  separator: Separator,
  width: number,
): (TextRow & { names: string[] }) | undefined {
  const rows = above.map((row) => ({ ...row, names: namesIn(row.text, separator) }));
  // In a title, "x y z" may be only words. A header is all names that we know, or fits the data.
  const isHeader = ({ names, content }: (typeof rows)[number]): boolean =>
    axesNamed(names) === 3 &&
    (names.length === width ||
      (content !== '' && (separator !== ' ' || rolesOf(names).every(Boolean))));
  const plain = rows.filter(({ content }) => content);
  // One that lacks an axis is a header too, and is refused as one.
  const isPartHeader = ({ names }: (typeof rows)[number]): boolean =>
    names.length === width && (separator === ' ' ? axesNamed(names) > 1 : names.some(roleOf));
  return (
    plain.findLast(isHeader) ??
    rows.findLast(isHeader) ??
    numberedLists(above, width).findLast(({ names }) => axesNamed(names) === 3) ??
    plain.slice(-1).find(isPartHeader)
  );
}

const hasFraction = (cell: string | undefined): boolean => /[.,e]/i.test(cell ?? '');

/** pandas calls unnamed columns 0, 1, 2, which could as well be a point. */
function isNumberedHeader([first, ...rest]: readonly Row[], separator: Separator): boolean {
  const indexed = first.cells[0] === '';
  if (rest.length === 0 || first.cells.slice(+indexed).some((cell, i) => cell !== String(i)))
    return false;
  // It gives every row an index or none, and writes every float with a point.
  const isFloats = ({ cells }: Row): boolean =>
    cells.slice(+indexed, 3 + +indexed).every(hasFraction);
  if (rest.every(isFloats) || (indexed && rest.every(({ cells }) => cells[0] !== ''))) return true;
  if (separator === ' ') return false;
  throw lineError(
    first.number,
    `${quote(first.cells.join(separator))} could be a point, or the column numbers that pandas ` +
      'writes. Put the header x, y, z above it if it is a point, and in its place if not.',
  );
}

function refuseRowNumbers(rows: readonly Row[]): void {
  const start = Number(rows[0].cells[0]);
  const counts = start <= 1 && rows.every(({ cells }, i) => cells[0] === String(start + i));
  const measured = (column: number): boolean =>
    rows.some(({ cells }) => hasFraction(cells[column]));
  if (rows.length < 4 || !counts || ![1, 2, 3].every(measured)) return;
  throw lineError(
    rows[0].number,
    'the first column counts the rows, so it could be x or an index. Add a header: ' +
      'x, y, z, q or id, x, y, z.',
  );
}

export function tableLayout(head: readonly TextRow[]): Layout {
  const filled = head.filter(({ content }) => content);
  const separator = separatorOf(filled);
  const rows = filled.map(({ number, content }) => ({
    number,
    cells: cellsOf(content, separator),
  }));
  const data = rows.filter(({ cells }) => numbersIn(cells) >= Math.max(2, cells.length / 2));
  const sample = data.length > 0 ? data : rows.filter(({ cells }) => numbersIn(cells) >= 3);
  if (sample.length === 0) {
    const last = rows.at(-1);
    const cause = 'no line of x, y and z was found, here or before.';
    throw last ? lineError(last.number, cause) : new BadInput('The file has no points.');
  }
  const usual = sample[sample.length >> 1];
  const width = usual.cells.length;
  const numeric = usual.cells.map((_, i) =>
    sample.some(({ cells }) => looksNumeric(cells[i] ?? '')),
  );

  // A damaged first row must be reported, and not be passed over as a title.
  const isData = ({ cells }: Row): boolean =>
    numbersIn(cells) >= Math.max(2, cells.length - 1) ||
    (cells.length === width && (separator === ' ' ? looksNumeric(cells[0]) : numbersIn(cells) > 0));
  const first = rows.find(isData) ?? sample[0];
  const above = head.filter(({ number }) => number < first.number);
  const header = headerAmong(above, separator, width);
  if (!header) {
    const body = rows.slice(rows.indexOf(first));
    const numbered = isNumberedHeader(body, separator);
    if (numbered) numeric[0] &&= first.cells[0] !== '';
    const columns = orderedColumns(numeric, usual.number, separator === ',');
    refuseOtherOrder(above, columns.length, width);
    if (columns[0] === 0) refuseRowNumbers(body.slice(+numbered));
    return { separator, columns, width, firstLine: first.number + +numbered };
  }

  // R numbers the rows, in a column that has no name.
  const indexed = separator !== ',' && sample.every(({ cells }) => /^\d+$/.test(cells[0]));
  const names = indexed && width === header.names.length + 1 ? ['', ...header.names] : header.names;
  const next = rows.find(({ number, cells }) => number > header.number && !cells.every(isUnit));
  const columns = namedColumns(names, numeric, header.number);
  const units = rows.find(({ number, cells }) => number > header.number && cells.every(isUnit));
  if (units)
    refuseMixedUnits(
      columns.slice(0, 3).map((column) => units.cells[column] ?? ''),
      units.number,
    );
  return {
    separator,
    columns,
    width: names.length,
    firstLine: ((header.content && next) || first).number,
    header: { names, text: header.text },
  };
}
