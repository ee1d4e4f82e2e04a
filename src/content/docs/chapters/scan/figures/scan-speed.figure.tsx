import {
  apartFromImitation,
  atLargestCommon,
  BarChart,
  crowdedOut,
  cutShortAt,
  defineFigure,
  formatBandwidth,
  formatCount,
  formatPercent,
  formatRatio,
  lookOf,
  nameOf,
  oursBeside,
  timeOf,
  titleOf,
  type Dataset,
} from '#book/figure';
import scan from '#kernels/scan/experiment.ts';

/** Shorter scans fit in a cache, and starting the threads takes longer than they do. */
const LEAST_TO_JUDGE = 2 ** 22;

/** The eight bytes an entry that a copy would move, over the time. */
function speedsOf({ rows }: Dataset<typeof scan>): Map<string, number> {
  return new Map(
    atLargestCommon(rows, 'n').map((row) => [
      row.variant,
      (8 * row.params.n) / (timeOf(row, 'kernel')?.seconds ?? Infinity),
    ]),
  );
}

export default defineFigure({
  title: 'How near to a copy can a scan come?',
  caption:
    'Reduce-then-scan moves 12 bytes for a copy’s 8. A single pass moves 8, and is as fast as the copy.',
  alt: 'A bar for the useful bandwidth of each scan, grouped by machine.',
  params: {},
  measures: {
    experiment: scan,
    plan: () => [
      {
        variants: Object.keys(scan.variants),
        cases: scan.sweep.filter(({ n, task }) => n >= 2 ** 16 && task === 'sum'),
      },
    ],
    machine: 'smith-rtx2080',
    embed: { rows: ({ params }) => params.task === 'sum' && params.n === 2 ** 25 },
  },
  picture(view) {
    const groups = [...view.datasets.toReversed(), ...oursBeside(view)]
      .flatMap(apartFromImitation)
      .map((dataset) => ({
        title: `${titleOf(dataset)}, ${formatCount(atLargestCommon(dataset.rows, 'n').at(0)?.params.n ?? 0)} numbers`,
        bars: [...speedsOf(dataset)].map(([variant, speed]) => ({
          ...lookOf(dataset, variant),
          label:
            variant === 'gpu' && !dataset.software ? 'reduce-then-scan' : nameOf(dataset, variant),
          minor: ['js', 'gpu-naive', 'gpu-copy'].includes(variant),
          value: speed / 1e9,
          text: formatBandwidth(speed),
        })),
      }));
    return (
      <BarChart x={{ label: 'Bytes of input and result, GB/s', scale: 'linear' }} groups={groups} />
    );
  },
  verdict(dataset) {
    const n = atLargestCommon(dataset.rows, 'n').at(0)?.params.n;
    if (n && n < LEAST_TO_JUDGE) return cutShortAt(`${formatCount(n)} numbers`);
    const speeds = speedsOf(dataset);
    const ratio = (one: string, other: string): number =>
      Number(speeds.get(one)) / Number(speeds.get(other));
    if (ratio('gpu', 'gpu-copy'))
      return `reduce-then-scan has ${formatPercent(ratio('gpu', 'gpu-copy'))} of a copy’s speed, and a single pass ${formatPercent(ratio('gpu-single-pass', 'gpu-copy'))}`;
    if (ratio('gpu', 'gpu-naive'))
      return `reduce-then-scan is ${formatRatio(ratio('gpu', 'gpu-naive'))} as fast as a launch for each round`;
    const threads = ratio('cpu-threads', 'cpu');
    if (!threads) return undefined;
    return crowdedOut(threads) ?? `all cores are ${formatRatio(threads)} as fast as one`;
  },
});
