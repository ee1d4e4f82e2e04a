import { range } from 'd3-array';
import {
  defineFigure,
  doublings,
  formatBytes,
  formatNumber,
  LineChart,
  type Series,
  type ValuesOf,
} from '#book/figure';
import { bytesAWeight, FORMAT_NAMES } from '#kernels/decode/public.ts';
import { stepOf, type Step } from '../models/serving.ts';

const BATCHES = doublings(1, 256);
const typed = { type: 'number', typed: true } as const;

const params = {
  weights: {
    ...typed,
    label: 'Billions of weights',
    counts: 'billion weights',
    default: 7.6,
    min: 0.01,
    max: 10_000,
    stops: [0.5, 1.5, 3, 7.6, 14, 32, 70, 405],
  },
  format: {
    type: 'choice',
    label: 'Weights',
    default: 'q8',
    values: ['f32', 'f16', 'q8', 'q4'],
    names: FORMAT_NAMES,
  },
  bandwidth: {
    ...typed,
    label: 'Bandwidth',
    unit: 'GB/s',
    default: 100,
    min: 1,
    max: 100_000,
    stops: [25, 50, 100, 200, 400, 800, 1800, 3300],
  },
  memory: {
    ...typed,
    label: 'Memory',
    unit: 'GB',
    default: 16,
    min: 0.1,
    max: 100_000,
    stops: [4, 8, 16, 24, 32, 80, 192],
  },
  peak: {
    ...typed,
    label: 'Peak',
    unit: 'Gflop/s',
    default: 3000,
    min: 1,
    max: 1e7,
    stops: [100, 500, 3000, 20_000, 140_000, 1e6],
  },
  sequences: {
    type: 'integer',
    label: 'Conversations',
    default: 1,
    min: 1,
    max: 256,
    stops: BATCHES,
  },
  context: {
    type: 'integer',
    label: 'Tokens in each',
    default: 4096,
    min: 1,
    max: 1e6,
    stops: doublings(128, 131_072),
  },
  cache: {
    ...typed,
    label: 'Cache for a token',
    unit: 'kB',
    default: 57,
    min: 0.1,
    max: 100_000,
    stops: [12, 57, 131, 328, 524],
  },
} as const;
type Values = ValuesOf<typeof params>;

function stepAt(values: Values, sequences: number): Step & { fits: boolean } {
  const model = {
    weights: 1e9 * values.weights,
    bytesAWeight: bytesAWeight(values.format),
    cacheBytesAToken: 1e3 * values.cache,
  };
  const step = stepOf(
    model,
    { bandwidth: 1e9 * values.bandwidth, peak: 1e9 * values.peak },
    sequences,
    values.context,
  );
  return { ...step, fits: step.weightBytes + step.cacheBytes <= 1e9 * values.memory };
}

/** How many conversations the memory holds beside the weights. */
function mostThatFit(values: Values): number {
  const { weightBytes, cacheBytes } = stepAt(values, 1);
  return Math.max(0, Math.floor((1e9 * values.memory - weightBytes) / cacheBytes));
}

export default defineFigure({
  title: 'This model on this machine',
  caption:
    'A model, and an upper bound, for as many conversations as fit in memory, if any do. The peak, the conversations and the cache are under More settings.',
  alt: 'Tokens a second against the number of conversations, under the limits of memory and of arithmetic.',
  params,
  controls: ['weights', 'format', 'bandwidth', 'memory'],
  picture({ values }) {
    const most = mostThatFit(values);
    const counts = range(1, params.sequences.max + 1).filter(
      (x) => x <= 32 || x % 8 === 0 || x === most || x === values.sequences,
    );
    const line = (label: string, term: 'memory' | 'arithmetic' | 'seconds'): Series => ({
      label,
      side: term === 'seconds' ? 'gpu' : term === 'memory' ? 'neutral' : 'third',
      origin: 'model',
      minor: term !== 'seconds',
      points: counts
        .filter((x) => term !== 'seconds' || x <= most)
        .map((x) => ({
          x,
          y: x / stepAt(values, x)[term],
        })),
    });
    return (
      <LineChart
        x={{
          label: 'Conversations at once',
          scale: 'log',
          domain: [1, 256],
          ticks: [1, 4, 16, 64, 256],
        }}
        y={{ label: 'Tokens a second in all, model', scale: 'log' }}
        series={[
          line('bandwidth’s limit', 'memory'),
          line('peak’s limit', 'arithmetic'),
          line(most < params.sequences.max ? `what fits: ${most}` : 'what fits', 'seconds'),
        ]}
        cursor={{ x: values.sequences, label: `${values.sequences} at once` }}
      />
    );
  },
  reading({ values }) {
    const { weightBytes, cacheBytes, memory, arithmetic, seconds, fits } = stepAt(
      values,
      values.sequences,
    );
    const needs = `It needs ${formatBytes(weightBytes)} for weights and ${formatBytes(cacheBytes)} for the cache`;
    const most = mostThatFit(values);
    const room = `There is room for ${formatNumber(most, 15)} conversation${most === 1 ? '' : 's'} of this length.`;
    if (!fits) return [`${needs}, and does not fit.`, most > 0 ? room : undefined];
    const limit =
      arithmetic > memory
        ? 'arithmetic'
        : `reading the ${cacheBytes > weightBytes ? 'cache' : 'weights'}`;
    return [
      `${needs}, and fits. A conversation gets at most ${formatNumber(1 / seconds, 2)} tokens a second, limited by ${limit}.`,
      room,
    ];
  },
});
