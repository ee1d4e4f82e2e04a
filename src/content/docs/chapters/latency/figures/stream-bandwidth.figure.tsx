import {
  bytesAxis,
  crowdedOut,
  defineFigure,
  formatBandwidth,
  formatList,
  LineChart,
  nameOf,
  seriesOf,
  type Dataset,
  type Series,
} from '#book/figure';
import roofline, { STREAMS } from '#kernels/roofline/experiment.ts';
import { bandwidthOf, bytesOf } from './roofs.ts';

const WHO = { cpu: 'one core', 'cpu-threads': 'all cores', gpu: 'the GPU' };

/** One core may fill the memory's bus alone, so all cores can lose a little on an idle machine too. */
const LEAST_GAIN = 0.5;

/** Kuckuk's kernel has a thread for each element, and is as fast as any for a stream. */
function variantIn({ rows }: Dataset<typeof roofline>, variant: string): string {
  return variant === 'gpu' && !rows.some((row) => row.variant === 'gpu') ? 'gpu-naive' : variant;
}

function lineOf(dataset: Dataset<typeof roofline>, variant: string): Series {
  const line = seriesOf(dataset, variantIn(dataset, variant), {
    count: 'kernel',
    x: bytesOf,
    name: nameOf(dataset, variant),
    y: (seconds, row) => bytesOf(row) / seconds / 1e9,
  });
  return { ...line, minor: variant === 'cpu' };
}

export default defineFigure({
  title: 'How large must a stream be to show the bandwidth?',
  caption:
    'A stream must be several times the largest cache. On the left the launch hides the memory, and in the middle a cache flatters it.',
  alt: 'Bytes moved a second against the size of the stream: rising, a hump, and then level.',
  params: {},
  measures: {
    experiment: roofline,
    plan: () => [{ variants: Object.keys(WHO), cases: STREAMS }],
    machine: 'kuckuk-h100',
    embed: { machines: ({ rows }) => rows.some(({ params }) => params.steps === 1) },
    draw: { rows: ({ params }) => params.steps === 1 },
  },
  picture({ datasets }) {
    const series = datasets.flatMap((dataset) =>
      Object.keys(WHO).map((each) => lineOf(dataset, each)),
    );
    // A linear axis shows the hump best, but would leave a CPU's lines lying on the floor.
    const hasCpu = series.some(({ side, points }) => side === 'cpu' && points.length > 1);
    return (
      <LineChart
        x={bytesAxis('Bytes read and written', [2 ** 13, 2 ** 33])}
        y={{ label: 'Rate, GB/s', scale: hasCpu ? 'log' : 'linear' }}
        series={series}
      />
    );
  },
  verdict(dataset) {
    const rateOn = (variant: string): number | undefined =>
      bandwidthOf(dataset.rows.filter((row) => row.variant === variantIn(dataset, variant)));
    const crowded = crowdedOut(Number(rateOn('cpu-threads')) / Number(rateOn('cpu')), LEAST_GAIN);
    if (crowded) return crowded;
    const rates = Object.entries(WHO).flatMap(([variant, who]) => {
      const rate = rateOn(variant);
      return rate ? `${formatBandwidth(rate)} on ${who}` : [];
    });
    return rates.length > 0 ? `the largest stream runs at ${formatList(rates)}` : undefined;
  },
});
