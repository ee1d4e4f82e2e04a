// A piece of memory as a grid. A large one shows the part around the entry in hand.
import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';
import { entryText } from '../../launch/results.ts';
import type { Value } from '../../simulator/ir/scalars.ts';

interface Props {
  label: string;
  length: number;
  columns: number;
  /** The most columns and rows to show, and a cell's width and height in units of 1/14 em. */
  window: readonly [columns: number, rows: number];
  cell: readonly [width: number, height: number];
  focus: number;
  /** Nothing, for an empty cell. */
  valueAt: (entry: number) => Value | undefined;
  /** The entries to mark, by the name of the mark. Later ones lie on top. */
  marks: Record<string, readonly number[]>;
  onPick?: (entry: number) => void;
}

const SHADES = 12;
const FONT = 10.5;

/** Moves by half a window at a time, so that the picture stays still while the focus wanders. */
function startOf(focus: number, shown: number, all: number): number {
  const stride = Math.ceil(shown / 2);
  return Math.max(0, Math.min(all - shown, stride * Math.round(focus / stride - 1)));
}

/** Of a cell that holds so many characters. */
export const widthFor = (characters: number): number => Math.ceil(0.58 * FONT * characters) + 2;

/** With as many digits as fit: up to four, or in a cell as wide as a double's twelve. */
function textFor(value: Value, width: number): string {
  const digits = width >= widthFor(14) ? [12, 8, 4] : [4, 3, 2, 1];
  const texts = digits.map((count) => entryText(value, count).replace(/^(-?)0\./, '$1.'));
  return (
    [...texts, Number(value).toExponential(0)].find((text) => widthFor(text.length) <= width) ?? '…'
  );
}

export function Cells({
  label,
  length,
  columns,
  window,
  cell: [width, height],
  focus,
  valueAt,
  marks,
  onPick,
}: Props): ReactNode {
  const rows = Math.ceil(length / columns);
  const across = Math.min(window[0], columns);
  const down = Math.min(window[1], rows);
  const left = startOf(focus % columns, across, columns);
  const top = startOf(Math.floor(focus / columns), down, rows);
  const placeOf = (entry: number): [number, number] => [
    (entry % columns) - left,
    Math.floor(entry / columns) - top,
  ];
  const isShown = (entry: number): boolean =>
    entry < length && placeOf(entry).every((at, axis) => at >= 0 && at < [across, down][axis]);
  const pathOf = (entries: readonly number[]): string =>
    entries
      .map(placeOf)
      .map(([x, y]) => `M${x * width} ${y * height}h${width}v${height}h${-width}z`)
      .join('');

  const entries = Array.from(
    { length: across * down },
    (_, i) => (top + Math.floor(i / across)) * columns + left + (i % across),
  ).filter((entry) => entry < length);
  const values = entries.map(valueAt);
  const sizes = values.map((value) => (value === undefined ? undefined : Number(value)));
  const finite = sizes.filter((size) => Number.isFinite(size)) as number[];
  const low = Math.min(...finite);
  const high = Math.max(...finite);
  const shades = Array.from({ length: SHADES + 1 }, (): number[] => []);
  sizes.forEach((size, i) => {
    if (size !== undefined)
      shades[
        Number.isFinite(size)
          ? Math.round(((SHADES - 1) * (size - low)) / (high - low || 1))
          : SHADES
      ].push(entries[i]);
  });

  function click({ clientX, clientY, currentTarget }: MouseEvent): void {
    const box = currentTarget.getBoundingClientRect();
    const x = (across * (clientX - box.left)) / box.width;
    const y = (down * (clientY - box.top)) / box.height;
    const entry = (top + Math.floor(y)) * columns + left + Math.floor(x);
    if (isShown(entry)) onPick?.(entry);
  }
  function press(event: KeyboardEvent): void {
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!move) return;
    event.preventDefault();
    if (focus + move >= 0 && focus + move < length) onPick?.(focus + move);
  }

  const part = [
    down < rows && `rows ${top}–${top + down - 1}`,
    across < columns && `columns ${left}–${left + across - 1}`,
  ]
    .filter(Boolean)
    .join(', ');
  const hasNumbers = width >= 24;
  const range =
    finite.length > 0 && !hasNumbers && onPick
      ? `; faint is ${entryText(low, 3)}, strong ${entryText(high, 3)}`
      : '';
  return (
    <figure className="be-cells" style={{ width: `${(across * width) / 14}em` }}>
      <figcaption>
        <b>{label}</b> {rows > 1 ? `${rows} × ${columns}` : length}
        {part && `, ${part}`}
        {range}
      </figcaption>
      <svg
        viewBox={`0 0 ${across * width} ${down * height}`}
        role="img"
        aria-label={onPick ? `${label}. The arrow keys pick an entry.` : label}
        data-numbers={hasNumbers}
        {...(onPick && { tabIndex: 0, onClick: click, onKeyDown: press })}
      >
        {shades.map((own, shade) => (
          <path
            key={shade}
            className={shade < SHADES ? 'be-held' : 'be-not-finite'}
            d={pathOf(own)}
            style={{ '--shade': shade / (SHADES - 1) } as object}
          />
        ))}
        {width >= 8 && <path className="be-lattice" d={pathOf(entries)} />}
        {Object.entries(marks).map(([name, own]) => (
          <path
            key={name}
            className={`be-mark-${name}`}
            d={pathOf([...new Set(own)].filter(isShown))}
          />
        ))}
        {hasNumbers &&
          entries.map(placeOf).map(
            ([x, y], i) =>
              values[i] !== undefined && (
                <text
                  key={i}
                  x={(x + 0.5) * width}
                  y={(y + 0.5) * height + 0.35 * FONT}
                  fontSize={FONT}
                >
                  {textFor(values[i], width)}
                </text>
              ),
          )}
      </svg>
    </figure>
  );
}
