import {
  BarChart,
  crowdedOut,
  cutShortAt,
  defineFigure,
  formatCount,
  formatList,
  formatRatio,
  formatSeconds,
  imitated,
  isOnGpu,
  isOurs,
  isOwn,
  lookOf,
  oursBeside,
  timeOf,
  titleOf,
  type Bar,
  type Dataset,
} from '#book/figure';
import pi from '#kernels/pi/experiment.ts';

const RUNGS = {
  js: 'a plain loop',
  'cpu-naive': 'a plain loop',
  cpu: 'one tuned core',
  'cpu-threads': 'all cores',
  'gpu-naive': 'GPU, atomics',
  'gpu-tree': 'GPU, tree',
  'gpu-subgroups': 'GPU, subgroups',
  gpu: 'GPU',
};

/** With fewer points, a rate is mostly the cost of starting. */
const LEAST_TO_JUDGE = 1e7;

/** Each variant at the largest size that it finished. The rate is in points a second. */
function rungsOf({
  rows,
}: Dataset<typeof pi>): { variant: string; name: string; n: number; rate: number }[] {
  return Object.entries(RUNGS).flatMap(([variant, name]) => {
    const row = rows.findLast((each) => each.ok && each.variant === variant);
    const time = timeOf(row, 'kernel');
    return row && time
      ? [{ variant, name, n: row.params.n, rate: row.params.n / time.seconds }]
      : [];
  });
}

export default defineFigure({
  title: 'What are vectors, cores and a GPU each worth?',
  caption:
    'Vectors, cores and the GPU each multiply the rate, so a speed-up depends on the rung that it is measured from.',
  alt: 'A bar for the points that each variant counts in a second.',
  params: {
    n: {
      type: 'integer',
      label: 'Points',
      default: 100_000_000,
      min: 1000,
      max: 100_000_000,
      stops: [1e5, 1e6, 1e7, 1e8],
    },
  },
  measures: {
    experiment: pi,
    plan: ({ n }) => [
      {
        variants: Object.keys(pi.variants),
        cases: [...[1e4, 1e6, 1e7].filter((each) => each < n), n].map((each) => ({ n: each })),
      },
    ],
    machine: 'pilliat-laptop',
  },
  picture({ datasets, machines }) {
    // The publication has only the two ends. Until the reader runs, our CPU shows the rungs between.
    const groups = [...datasets.toReversed(), ...oursBeside({ datasets, machines })].map(
      (dataset) => ({
        title: titleOf(dataset),
        bars: rungsOf(dataset).map(({ variant, name, n, rate }, i, rungs): Bar => {
          const label =
            variant === 'gpu' && dataset.recording && isOurs(dataset.recording)
              ? 'GPU, registers and tree'
              : name;
          return {
            ...lookOf(dataset, variant),
            label: imitated(label, dataset),
            value: rate / 1e9,
            text: `${formatCount(n)} in ${formatSeconds(n / rate)}${i > 0 ? `, ${formatRatio(rate / rungs[0].rate)}` : ''}`,
          };
        }),
      }),
    );
    return (
      <BarChart x={{ label: 'Billions of points a second', scale: 'linear' }} groups={groups} />
    );
  },
  verdict(dataset, { values }) {
    const rungs = rungsOf(dataset);
    const onCpu = rungs.filter(({ variant }) => !isOnGpu(dataset, variant));
    const top = rungs.find(({ variant }) => variant === 'gpu') ?? onCpu.at(-1);
    const below = onCpu.filter((rung) => rung !== top);
    if (!top || below.length === 0) return undefined;
    if (isOwn(dataset) && top.n < Math.min(LEAST_TO_JUDGE, values.n))
      return cutShortAt(`${formatCount(top.n)} points`);
    const [one, all] = ['cpu', 'cpu-threads'].map((id) =>
      rungs.find(({ variant }) => variant === id),
    );
    const crowded = one && all && values.n >= LEAST_TO_JUDGE && crowdedOut(all.rate / one.rate);
    if (crowded) return crowded;
    const leads = below.map(({ name, rate }) => `${formatRatio(top.rate / rate)} that of ${name}`);
    return `the rate of ${top.variant === 'gpu' ? 'the GPU' : top.name} is ${formatList(leads)}`;
  },
});
