// The buffers after the last pass, and the way from any entry to the step that wrote it.
import { useState, type ReactNode } from 'react';
import { WORDS, type Language } from '../../launch/language.ts';
import { addressOf, typeAt } from '../../launch/layout.ts';
import { entryText, valueText, type Result } from '../../launch/results.ts';
import type { Run } from '../../playground/analyse.ts';
import { isFloat } from '../../simulator/ir/scalars.ts';
import { Canvas, useWidth } from '../charts/Canvas.tsx';
import { Cells, widthFor } from './Cells.tsx';
import { Counter } from './Field.tsx';
import { Schedule } from './Schedule.tsx';
import type { Stepper } from './useAnalysis.ts';
import type { Draft } from './useDraft.ts';

const NUMBER_WIDTH = 48;
/** More entries than are in view as numbers. */
const NEAR = 512;

interface GridProps {
  result: Result;
  asNumbers: boolean;
  picked: number;
  onPick: (entry: number) => void;
}

/** Room for a double's first 12 digits, and for all of an integer's near the picked entry. */
function cellWidthOf(result: Result, picked: number): number {
  const near = result.numbers.slice(Math.max(0, picked - NEAR), picked + NEAR);
  const hasIntegers = !result.types.every(isFloat);
  const digits = Array.from(near, (value) =>
    hasIntegers && Number.isInteger(Number(value)) ? entryText(value, 4).length : 0,
  );
  const characters = Math.max(result.types.includes('f64') ? 14 : 0, ...digits);
  return Math.max(NUMBER_WIDTH, widthFor(characters));
}

function Grid({ result, asNumbers, picked, onPick }: GridProps): ReactNode {
  const { name, numbers, columns: own, wrong } = result;
  const cellWidth = cellWidthOf(result, picked);
  const fitting = 2 ** Math.max(0, Math.floor(Math.log2(useWidth() / cellWidth)));
  const { length } = numbers;
  const columns = Math.min(length, own ?? (asNumbers ? fitting : length > 2048 ? 128 : 32));
  const side = Math.min(22, Math.floor(520 / Math.min(columns, 128)));
  return (
    <Cells
      length={length}
      columns={columns}
      onPick={onPick}
      label={name}
      window={asNumbers ? [fitting, 20] : [128, Math.floor(520 / side)]}
      cell={asNumbers ? [cellWidth, 22] : [side, side]}
      focus={picked}
      valueAt={(entry) => numbers[entry]}
      marks={{ wrong: wrong.slice(0, 2 ** 14), picked: [picked] }}
    />
  );
}

export function ResultsView({
  run,
  language,
  traceOf,
  move,
}: {
  run: Run;
  language: Language;
  traceOf: Stepper['traceOf'];
  move: Draft['move'];
}): ReactNode {
  const [choice, setChoice] = useState<{
    name?: string;
    entry?: number;
    asNumbers?: boolean;
    note?: string;
  }>({});
  const { results, order, seed } = run;
  const result =
    results.find(({ name }) => name === choice.name) ??
    results.find(({ name }) => name === order?.buffers[0]) ??
    results.findLast(({ isOutput }) => isOutput) ??
    results.at(0);
  if (!result) return <p>There are no buffers to show.</p>;
  const { name, numbers, expected, wrong } = result;
  const differing = name === order?.buffers[0] ? order.entry : 0;
  const picked = Math.min(numbers.length - 1, choice.entry ?? wrong.at(0) ?? differing);
  const asNumbers = choice.asNumbers ?? numbers.length <= 256;
  const choose = (change: typeof choice): void =>
    setChoice({ ...choice, note: undefined, ...change });

  const probe = { buffer: name, address: addressOf(result, picked) };
  async function findWriter(): Promise<void> {
    const found = await traceOf({ probe });
    if (!found) return;
    if (!found.writer && run.isSampled)
      return choose({ note: 'None of the blocks that were checked wrote it.' });
    if (!found.writer)
      return choose({ note: 'No thread wrote it: it holds what the launch put there.' });
    const { index, group, pass, line, step } = found.writer;
    if (step <= found.steps.length) return move({ view: 'step', ...found.follow, step });
    choose({
      note: `Thread ${index} of ${WORDS[language].group} ${group} wrote it on line ${line}, in pass ${pass}, after more steps than are kept.`,
    });
  }

  return (
    <>
      {run.isHalted && <p>The run ended at the fault, so these are unfinished.</p>}
      <div className="be-controls">
        <label className="be-entry">
          <span>Buffer</span>
          <select
            value={name}
            onChange={({ target }) => choose({ name: target.value, entry: undefined })}
          >
            {results.map((each) => (
              <option key={each.name} value={each.name}>
                {each.name}
              </option>
            ))}
          </select>
        </label>
        <Counter
          label="Entry"
          value={picked}
          count={numbers.length}
          onEnter={(entry) => choose({ entry })}
        />
        <button type="button" onClick={() => choose({ asNumbers: !asNumbers })}>
          {asNumbers ? 'Show a heat map' : 'Show numbers'}
        </button>
        <button type="button" className="be-run" onClick={() => void findWriter()}>
          Who wrote it?
        </button>
        {(order || seed > 0) && <Schedule seed={seed} move={move} />}
      </div>
      <p aria-live="polite">
        <code>
          {name}[{picked}]
        </code>{' '}
        is {valueText(numbers[picked], typeAt(result, picked))}
        {wrong.includes(picked) && `, and should be ${expected?.[picked]}`}. {choice.note}
      </p>
      <Canvas alt="">
        <Grid
          result={result}
          asNumbers={asNumbers}
          picked={picked}
          onPick={(entry) => choose({ entry })}
        />
      </Canvas>
    </>
  );
}
