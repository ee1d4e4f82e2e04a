import {
  BarChart,
  crowdedOut,
  defineFigure,
  formatNumber,
  formatRatio,
  formatSeconds,
  isOurs,
  lookOf,
  OUR_MACHINE,
  timeOf,
  titleOf,
  withoutImitation,
  type BarGroup,
  type Count,
  type Dataset,
  type RowOf,
} from '#book/figure';
import fmm from '#kernels/fmm/experiment.ts';
import { EFFORT_SIZES, effortCases, UNTUNED_LEAF } from '#kernels/fmm/public.ts';
import { countParameter, inPrecision, pointsOf, laterRows, runPrecision } from './rows.ts';

const RUNGS = [
  { label: 'plain JS', variant: 'js', q: UNTUNED_LEAF },
  { label: 'with SIMD', variant: 'cpu', q: UNTUNED_LEAF },
  { label: 'with threads', variant: 'cpu-threads', q: UNTUNED_LEAF },
  { label: 'with its own leaf size', variant: 'cpu-threads', q: 0 },
];

interface Ladder {
  points: number;
  rungs: { label: string; variant: string; seconds: number }[];
  /** Of the GPU, where there is a real one. */
  gpu?: number;
}

/** At the largest size that every rung with any time finished. */
function ladderOf(dataset: Dataset<typeof fmm>, count: Count): Ladder | undefined {
  const rows = withoutImitation({
    ...dataset,
    rows: [...dataset.rows, ...laterRows(dataset)],
  }).rows.filter((row) => row.ok);
  const of = ({ variant, q }: { variant: string; q: number }): RowOf<typeof fmm>[] =>
    rows.filter((row) => row.variant === variant && row.params.q === q);
  const onGpu = of({ variant: 'gpu', q: 0 });
  const reached = [...RUNGS.map(of), onGpu].filter((each) => each.length > 0);
  const points = Math.min(...reached.map((each) => Math.max(...each.map(pointsOf))));
  const seconds = (each: RowOf<typeof fmm>[]): number | undefined =>
    timeOf(
      each.find((row) => pointsOf(row) === points),
      count,
    )?.seconds;
  const rungs = RUNGS.flatMap((rung) => {
    const time = seconds(of(rung));
    return time ? { label: rung.label, variant: rung.variant, seconds: time } : [];
  });
  return rungs.length > 0 ? { points, rungs, gpu: seconds(onGpu) } : undefined;
}

/** Without a GPU, the yardstick is an imagined one that only ties with the best rung. */
function yardstick({ gpu, rungs }: Ladder): number {
  return gpu ?? Math.min(...rungs.map(({ seconds }) => seconds));
}

export default defineFigure({
  title: 'How much of a speed-up is the baseline’s?',
  caption:
    'Most of a speed-up can belong to the baseline. The GPU’s time is the same in every bar, and only the CPU’s tuning changes. Without a GPU, one that ties stands in.',
  alt: 'A bar for the GPU’s speed-up over each of four CPU programs, from the plainest to the most tuned.',
  params: { count: countParameter, precision: runPrecision },
  controls: ['count'],
  measures: {
    experiment: fmm,
    plan: ({ precision }) => [
      { variants: ['cpu-threads', 'gpu'], cases: inPrecision(effortCases(0), precision) },
      {
        variants: ['js', 'cpu', 'cpu-threads'],
        cases: inPrecision(effortCases(UNTUNED_LEAF), precision),
      },
    ],
    machine: OUR_MACHINE,
    embed: { machines: isOurs, rows: ({ params }) => EFFORT_SIZES.some((n) => n === params.n) },
    draw: { rows: ({ params }) => EFFORT_SIZES.includes(params.n) },
  },
  picture({ datasets, count }) {
    const groups = datasets.toReversed().flatMap((dataset): BarGroup | [] => {
      const ladder = ladderOf(dataset, count);
      if (!ladder) return [];
      const bars = ladder.rungs.map(({ label, seconds }) => {
        const value = seconds / yardstick(ladder);
        const text = `${formatRatio(value)}, ${formatSeconds(seconds, 2)}`;
        return { ...lookOf(dataset, 'cpu'), label, value, text };
      });
      const what = ladder.gpu ? '' : ', if a GPU tied with its best';
      const title = `${titleOf(dataset)}, ${formatNumber(ladder.points, 7)} points${what}`;
      return { title, bars };
    });
    return (
      <BarChart x={{ label: 'Speed-up that you could report', scale: 'linear' }} groups={groups} />
    );
  },
  verdict(dataset, { count }) {
    const ladder = ladderOf(dataset, count);
    if (!ladder || ladder.rungs.length < 2) return undefined;
    const [one, all] = ['cpu', 'cpu-threads'].map((id) =>
      ladder.rungs.find(({ variant }) => variant === id),
    );
    const crowded = one && all && crowdedOut(one.seconds / all.seconds);
    if (crowded) return crowded;
    const first = ladder.rungs[0];
    const last = ladder.rungs[ladder.rungs.length - 1];
    const over = ({ seconds }: typeof first): string => formatRatio(seconds / yardstick(ladder));
    const found = ladder.gpu
      ? `the GPU is ${over(first)} as fast as the plainest CPU program, and ${over(last)} as fast as the most tuned`
      : `tuning the CPU program alone is worth ${over(first)}`;
    return `${found}, at ${formatNumber(ladder.points, 7)} points`;
  },
});
