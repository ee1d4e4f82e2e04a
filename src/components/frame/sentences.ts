// What the frame says about a figure, in words: the verdict, the bet, and what could not be done.
import { formatList, formatSeconds } from '../../lab/format.ts';
import type { FailedRow, Recording } from '../../lab/recording-schema.ts';
import type { SavedRun } from '../../lab/saved-run.ts';
import type { Experiment } from '../../runtime/experiment.ts';
import { counted } from '../../runtime/faults.ts';
import type { Schema, Values } from '../../runtime/parameters.ts';
import { isOnGpu, variantOf } from '../../runtime/variants.ts';
import { settlingNote } from '../sharing/small-print.ts';
import type { Dataset, FigureDefinition, View } from '../view/definition.ts';
import type { AdapterStatus } from './useAdapter.ts';
import { isOwn, withoutImitation } from '../view/roles.ts';
import { runOnlySettings } from '../view/run-only.ts';

/** The reader's own machine first. */
export function verdicts(definition: FigureDefinition, view: View): string[] {
  const spoken = view.datasets.filter(({ role }) => role !== 'companion').reverse();
  const said = spoken.flatMap((dataset) => {
    const clause = definition.verdict?.(withoutImitation(dataset), view);
    return clause
      ? [
          `${dataset.role === 'model' ? 'In' : 'On'} ${dataset.name}, ${clause.replaceAll(' = ', '\u00a0=\u00a0')}.`,
        ]
      : [];
  });
  return [said, definition.reading?.(view)].flat().flatMap((paragraph) => paragraph || []);
}

export interface Settlement {
  text: string;
  outcome?: 'won' | 'lost';
}

/** `view` is at the question's settings. `moved` says that the figure now shows others. */
export function settlement(
  { bet }: FigureDefinition,
  view: View,
  moved = false,
): Settlement | undefined {
  const { guess, judged } = view;
  if (!bet || !guess) return undefined;
  const yours = `You bet: “${guess.label}”.`;
  if (judged?.role === 'model')
    return { text: `${yours} Only a measurement can settle it, not a model.` };
  const outcome = judged && bet.outcome(judged, view);
  if (!judged || outcome === undefined)
    return { text: `${yours} These rows are too few to settle it.` };
  const right = bet.options.findLast(({ range: [from] }) => outcome >= from);
  const where = `${yours} On ${bet.judge?.(judged) ?? judged.name}`;
  const then = moved ? ' That is at the question’s settings, and not at these.' : '';
  return right === guess
    ? { text: `${where}, you win.${then}`, outcome: 'won' }
    : { text: `${where}, the answer is “${right?.label}”. You lose.${then}`, outcome: 'lost' };
}

function failedRows(recordings: readonly Recording[], status: FailedRow['status']): FailedRow[] {
  const rows = recordings.flatMap((recording) => recording.rows);
  return rows.filter((row): row is FailedRow => !row.ok && row.status === status);
}

const CPU_ONLY = 'Run measures your CPU alone.';
const IMITATION =
  'Your WebGPU adapter is software: a CPU imitating a GPU. It runs the real kernels, but its ' +
  'times say nothing about GPUs, and no verdict uses them.';

/** Why a part of the run has no time, or will have none. What a run found outranks the probe. */
export function faults(
  view: View,
  live: readonly Recording[],
  probed: AdapterStatus | undefined,
  /** Only one figure of a page says that there is no WebGPU. */
  speaksForPage = true,
): string[] {
  const once = (sentence: string): string[] => (speaksForPage ? [sentence] : []);
  const source = live.at(0)?.source;
  if (source?.kind !== 'measured') {
    if (probed && 'missing' in probed) return once(`${probed.missing} ${CPU_ONLY}`);
    return probed?.software ? once(IMITATION) : [];
  }
  const byReason = new Map<string, Set<string>>();
  for (const { reason, variant } of [
    ...failedRows(live, 'failed'),
    ...failedRows(live, 'unavailable'),
  ]) {
    byReason.set(reason, (byReason.get(reason) ?? new Set<string>()).add(variant));
  }
  const sentences = [...byReason].flatMap(([reason, variants]) => {
    const noGpu = !source.adapter && [...variants].every((variant) => isOnGpu(view, variant));
    if (noGpu) return once(`${reason} ${CPU_ONLY}`);
    const names = formatList([...variants].map((variant) => variantOf(view, variant).label));
    return `No time for ${names}. ${reason}`;
  });
  const gpuPending =
    !source.adapter && failedRows(live, 'unavailable').every((row) => !isOnGpu(view, row.variant));
  if (gpuPending && probed && 'missing' in probed)
    sentences.unshift(...once(`${probed.missing} ${CPU_ONLY}`));
  return source.adapter?.software ? [IMITATION, ...sentences] : sentences;
}

const SECOND_GPU =
  'If this computer has a second, faster GPU, the browser is probably not using it. To change that, ' +
  'choose “High performance” for the browser in Windows’ graphics settings, and restart the browser.';

/** Which GPU a run's verdict is about. On Windows, Chrome and Edge offer the one that draws their window. */
export function adapterNotes(view: View, live: readonly Recording[]): string[] {
  const source = live.at(0)?.source;
  const adapter = source?.kind === 'measured' ? source.adapter : undefined;
  const isTimed = live.some(({ rows }) =>
    rows.some(({ ok, variant }) => ok && isOnGpu(view, variant)),
  );
  if (!adapter || adapter.software || !isTimed) return [];
  const mayBeIntegrated = navigator.userAgent.includes('Windows') && !/nvidia/i.test(adapter.name);
  return [`Your GPU is “${adapter.name}”.`, ...(mayBeIntegrated ? [SECOND_GPU] : [])];
}

/** Chrome's clock steps by a tenth of this at worst. */
const COARSE_CLOCK_SECONDS = 0.0009;

/** What the browser held back from a run that still has its times. */
export function handicaps(view: View, live: readonly Recording[]): string[] {
  const source = live.at(0)?.source;
  if (source?.kind !== 'measured') return [];
  const { clockStepSeconds: step = 0, relaxedSimd } = source;
  const isWasm = (variant: string): boolean =>
    !isOnGpu(view, variant) && variantOf(view, variant).rung !== 'plain';
  const usedWasm = live.some(({ rows }) => rows.some(({ ok, variant }) => ok && isWasm(variant)));
  return [
    step > COARSE_CLOCK_SECONDS &&
      `This browser’s clock moves in steps of ${formatSeconds(step, 2)}, so short times take many repeats and are rougher.`,
    relaxedSimd === false &&
      usedWasm &&
      'This browser’s WebAssembly has no fused multiply-add, so your CPU may be slower here than it could be.',
  ].filter((sentence) => sentence !== false);
}

/** What it took to settle a solver's answer, and which times rest on one sample. */
export function cautions(live: readonly Recording[], timed: boolean): string[] {
  const rows = live.flatMap(({ rows }) => rows).filter((row) => row.ok);
  const once = rows.filter(({ samples }) => samples === 1).length;
  return [
    settlingNote(rows),
    timed && once > 0 && `${counted(once, 'case')} had time for only one sample.`,
  ].filter((each) => typeof each === 'string');
}

export function skippedNote(live: Dataset | undefined): string | undefined {
  const skipped = live?.rows.filter((row) => !row.ok && row.status === 'skipped') ?? [];
  if (skipped.length === 0) return undefined;
  return 'Cases that would not fit in the run’s time were skipped. More settings can allow it longer.';
}

export function modelNote({ datasets, machines, values }: View): string | undefined {
  const model = datasets.find((dataset) => dataset.role === 'model');
  if (!model) return undefined;
  const chosen = machines.get(String(values.machine))?.name;
  return `This race was not measured on ${chosen}, so a model stands in.`;
}

/** For a setting that the reader has moved, where its label does not say so already. */
export function runOnlyNote(
  definition: FigureDefinition,
  controls: Schema,
  view: View,
): string | undefined {
  const labels = runOnlySettings(definition, controls, view)
    .filter((name) => view.values[name] !== controls[name].default)
    .map((name) => controls[name].label)
    .filter((label) => !label.includes('your run'))
    .map((label) => `“${label}”`);
  if (labels.length === 0) return undefined;
  return `The recording was not made at this setting of ${formatList(labels)}. Run measures it.`;
}

export function revisionNotes({ datasets }: View, experiment?: Experiment): string[] {
  return datasets.flatMap(({ name, recording }) =>
    recording?.revision && recording.revision !== experiment?.revision
      ? `The times on ${name} are of revision ${recording.revision} of an experiment now at ${experiment?.revision}.`
      : [],
  );
}

/** A link's value may be within its parameter's range, and still past what the others allow. */
export function narrowedNotes(linked: Values | undefined, { values }: View): string[] {
  return Object.entries(linked ?? {})
    .filter(([name, value]) => value !== values[name])
    .map(([name]) => `Clamped ${name} in the link to ${values[name]}, the most at these settings.`);
}

/** With `view`, for the one run that is shown. Without it, for a whole class. */
export function sharedNotes(
  runs: readonly SavedRun[],
  experiment?: Experiment,
  view?: View,
): string[] {
  if (view) {
    const drawn = view.datasets.find(isOwn);
    if (runs.length > 0 && !view.own?.rows.some(({ ok }) => ok))
      return ['The shared run has no times at these settings.'];
    return drawn?.role === 'shared' && drawn.software
      ? ['The shared run’s adapter was software: a CPU imitating a GPU. No verdict uses its times.']
      : [];
  }
  const others = runs
    .filter(({ recordings }) => recordings[0].revision !== experiment?.revision)
    .map(({ name }) => `“${name}”`);
  return others.length > 0
    ? [
        `Made with another revision of the experiment, and compared only with their like: ${formatList(others)}.`,
      ]
    : [];
}
