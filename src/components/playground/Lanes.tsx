// Each lane's values. A row wraps where it must, so that every lane is in view.
import type { ReactNode } from 'react';
import type { Step } from '../../simulator/trace.ts';

interface Row {
  name: string;
  lanes: readonly (string | null)[];
}

/** A vector gets a row for each component. */
function rowsOf({ name, lanes }: Row): Row[] {
  const parts = lanes.map((text) => text?.split(','));
  const count = parts.find(Boolean)?.length ?? 0;
  if (count === 1) return [{ name, lanes }];
  return Array.from({ length: count }, (_, i) => ({
    name: `${name}.${'xyzw'[i]}`,
    lanes: parts.map((own) => own?.[i] ?? null),
  }));
}

function Cells({ name, lanes, active }: Row & Pick<Step, 'active'>): ReactNode {
  const longest = Math.max(...lanes.map((text) => text?.length ?? 0));
  return (
    <div
      className="be-lane-row"
      data-chars={longest <= 2 ? 2 : longest <= 5 ? 5 : longest <= 12 ? 11 : 22}
      style={{ '--lanes': lanes.length } as object}
    >
      <b>{name}</b>
      <div>
        {lanes.map((text, lane) => (
          <span key={lane} title={`Lane ${lane}`} data-active={active[lane]}>
            {text}
          </span>
        ))}
      </div>
    </div>
  );
}

export function Mask({ active }: Pick<Step, 'active'>): ReactNode {
  return <Cells name="lane" lanes={active.map((_, lane) => String(lane))} active={active} />;
}

export function Lanes({ step: { variables, active } }: { step: Step }): ReactNode {
  const rows = variables.flatMap(rowsOf);
  const valuesOf = ({ lanes }: Row): string[] =>
    [...new Set(lanes)].filter((text) => text !== null);
  const alike = rows.filter((row) => valuesOf(row).length === 1);
  return (
    <div role="group" aria-label="Each lane’s values">
      {rows
        .filter((row) => valuesOf(row).length > 1)
        .map((row) => (
          <Cells key={row.name} {...row} active={active} />
        ))}
      {alike.length > 0 && (
        <p>
          The same in all lanes:{' '}
          <code>
            {alike.map((row) => `${row.name}\u00a0=\u00a0${valuesOf(row)[0]}`).join(', ')}
          </code>
        </p>
      )}
    </div>
  );
}
