import type { ReactNode } from 'react';
import { withoutRegionMarkers } from '../../launch/region-markers.ts';
import type { Request, Step } from '../../simulator/trace.ts';
import { Svg, useWidth } from './Canvas.tsx';
import { Listing } from './Listing.tsx';

interface Props {
  source: string;
  steps: readonly Step[];
  /** How many of the steps have been done. */
  done: number;
}

const ROW = 13;
const MOST_ROWS = 14;
const LABEL = 50;

function KernelListing({ source, line }: { source: string; line?: number }): ReactNode {
  const lines = withoutRegionMarkers(source).trimEnd().split('\n');
  // The declarations of the buffers above the first function add nothing here.
  const first = Math.max(
    0,
    lines.findIndex((text) => /^(@compute|fn )/.test(text)),
  );
  return <Listing lines={lines.slice(first)} first={first + 1} marked={line ? [line] : []} />;
}

/** A row for each step and a column for each lane, filled where the lane was active. */
function Masks({ steps, done }: Omit<Props, 'source'>): ReactNode {
  const width = useWidth();
  const rows = Math.min(MOST_ROWS, steps.length);
  const first = Math.max(0, done - rows);
  const lanes = steps[0].active.length;
  const cell = Math.min(28, Math.floor((2 * (width - LABEL - 2)) / lanes) / 2);
  return (
    <Svg height={22 + rows * ROW}>
      <text
        className="be-note"
        x={LABEL}
        y={12}
      >{`Lanes 0 to ${lanes - 1}; filled means active`}</text>
      {steps.slice(first, first + rows).map(({ line, active }, row) => (
        <g key={row} transform={`translate(0 ${18 + row * ROW})`}>
          {first + row < done && (
            <text className="be-note" fontSize={11} y={10}>{`line ${line}`}</text>
          )}
          {active.map((on, lane) => (
            <rect
              key={lane}
              className="be-cell"
              x={LABEL + lane * cell}
              width={cell}
              height={ROW}
              fillOpacity={on && first + row < done ? 0.75 : 0}
            />
          ))}
        </g>
      ))}
      {done > 0 && (
        <rect
          className="be-outline"
          x={LABEL}
          y={18 + (done - 1 - first) * ROW}
          width={lanes * cell}
          height={ROW}
        />
      )}
    </Svg>
  );
}

export function costOf({ variable, write, isAtomic, space, sectors, conflicts }: Request): string {
  const count = (number: number, noun: string): string =>
    `${number} ${noun}${number === 1 ? '' : 's'}`;
  const access = isAtomic ? 'atomic on' : write ? 'store to' : 'load from';
  const cost =
    space === 'storage'
      ? `touches ${count(sectors.length, 'sector')}`
      : `has ${count(conflicts, 'bank conflict')}`;
  return `The ${access} ${variable} ${cost}.`;
}

function Lanes({ step }: { step: Step }): ReactNode {
  const { active, variables, requests, races } = step;
  const rows = [
    ...variables,
    ...requests.map(({ variable, write, addresses }) => ({
      name: `${variable}: byte ${write ? 'written' : 'read'}`,
      lanes: addresses,
    })),
  ];
  return (
    <>
      <div
        className="be-scroll be-data be-lanes"
        tabIndex={0}
        role="group"
        aria-label="Each lane’s values"
      >
        <table>
          <tbody>
            {[{ name: 'lane', lanes: active.map((_, lane) => lane) }, ...rows].map(
              ({ name, lanes }, row) => (
                <tr key={row}>
                  <th scope="row">{name}</th>
                  {lanes.map((value, lane) => (
                    <td key={lane} data-active={active[lane]}>
                      {value}
                    </td>
                  ))}
                </tr>
              ),
            )}
          </tbody>
        </table>
      </div>
      <p className="be-step-note">
        {[...requests.map(costOf), ...races.map(({ message }) => message)].join(' ')}
      </p>
    </>
  );
}

/** One warp's way through a kernel: the line, the masks so far, and each lane's values. */
export function LaneView({ source, steps, done }: Props): ReactNode {
  const step = done > 0 ? steps.at(done - 1) : undefined;
  return (
    <>
      <KernelListing source={source} line={step?.line} />
      {steps.length > 0 && <Masks steps={steps} done={done} />}
      {step && <Lanes step={step} />}
    </>
  );
}
