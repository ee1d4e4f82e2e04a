// What a printed or exported figure states beside its verdict: its settings, and any settling.
import { formatPercent } from '../../lab/format.ts';
import type { Row } from '../../lab/recording-schema.ts';
import { counted } from '../../runtime/faults.ts';
import type { Schema } from '../../runtime/parameters.ts';
import type { FigureDefinition, View } from '../view/definition.ts';
import { isOwn } from '../view/roles.ts';
import { runOnlySettings } from '../view/run-only.ts';

/** In the words of the controls. */
export function settingsOf(definition: FigureDefinition, controls: Schema, view: View): string {
  const { file } = view;
  const runOnly = runOnlySettings(definition, controls, view);
  const hasRecording = view.datasets.some((dataset) => !isOwn(dataset) && dataset.rows.length > 0);
  const unused = ['seconds', definition.measures && !hasRecording && 'machine'];
  const settings = Object.entries(controls).flatMap(([name, parameter]) => {
    const value = view.values[name];
    const text =
      parameter.type === 'choice'
        ? (parameter.names?.[value] ?? value)
        : `${value} ${parameter.unit ?? ''}`.trim();
    const isRunOnly = runOnly.includes(name);
    // Without a run, such a setting describes nothing in the picture.
    if (unused.includes(name) || (isRunOnly && !view.own)) return [];
    return `${parameter.label}: ${text}${isRunOnly ? ' (not in the recording)' : ''}`;
  });
  const { state } = definition;
  if (file) settings.unshift(`File: ${file.name}`);
  if (state?.get() !== undefined) settings.push(`With the reader’s ${state.name}`);
  return settings.join('; ');
}

/** A solver's answer that settling moved by less than this was as good as right already. */
const WORTH_TELLING = 1e-6;

export function settlingNote(rows: readonly Row[]): string | undefined {
  const errorOf = (row: Row): number => Number(row.facts?.raceError ?? 0);
  const worst = rows.toSorted((a, b) => errorOf(b) - errorOf(a)).at(0);
  if (!worst || errorOf(worst) < WORTH_TELLING) return undefined;
  const steps = counted(Number(worst.facts?.settlingSteps), 'more step');
  const factor = worst.facts?.settledWith === 'Cholesky' ? ', helped by a Cholesky factor' : '';
  return `Where the timed solve stopped, x was still off by up to ${formatPercent(errorOf(worst))} of its largest entry. It settled in ${steps}${factor}, which the times leave out.`;
}
