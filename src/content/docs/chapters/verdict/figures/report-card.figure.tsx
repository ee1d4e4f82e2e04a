import {
  crowdedOut,
  defineFigure,
  formatNumber,
  formatRatio,
  guessBand,
  MarkerChart,
  titleOf,
  type Dataset,
  type MarkerGroup,
  type View,
} from '#book/figure';
import { quantile } from '#book/model';
import { cardWith, marksOf, medianOf } from './card.ts';
import { creditsOf, pair, quoting, ratioOf, type Pair } from './quoted.ts';
import { everything } from './workloads.ts';

/** For each workload that has one, a published race against all the cores, at its largest size. */
const PUBLISHED: readonly Pair[] = [
  pair('Taylor series, MI250X', 'csc-lumi/taylor', { n: 2 ** 30, order: 16 }),
  pair('Stream, A100', 'bristol-a100/roofline', {}),
  pair('Matrix product, laptop', 'pilliat-laptop/matmul', { n: 4096 }),
  pair('Matrix product, MI250X', 'enccs-lumi/matmul', { n: 4096 }),
  pair('Batch of one, laptop', 'pilliat-laptop/batch', { batch: 1 }),
  pair('Sparse product, V100', 'ginkgo-v100/spmv', { matrix: 'pwtk', format: 'csr' }),
  pair('Cholesky, RTX 5000', 'baspacho-rtx5000/cholesky', { problem: 'Grid, 200²' }),
  {
    label: 'FMM, V100',
    slow: ['bristol-minifmm/fmm', 'cpu-threads', { device: 'Skylake, 56 cores', code: 'OpenMP' }],
    fast: ['bristol-minifmm/fmm', 'gpu', { device: 'V100', code: 'CUDA' }],
  },
];

/** Without threads there is no whole CPU to count in, and the published races settle the bet. */
function wholeCpus(dataset: Dataset): number | undefined {
  return medianOf(marksOf(dataset), 'whole');
}

function publishedLeads({ quoted }: View): number[] {
  return PUBLISHED.map((each) => ratioOf(quoted, each));
}

export default defineFigure({
  title: 'How many of your cores is your GPU worth?',
  caption: 'A GPU’s worth depends on the workload, and even more on the baseline.',
  alt: 'A row for each workload, with marks for the GPU’s lead over a plain loop, over a tuned core, and with setup and transfer counted.',
  params: {},
  measures: everything,
  quotes: quoting(PUBLISHED.flatMap(({ slow, fast }) => [slow, fast])),
  bet: {
    question:
      'The data is in place. On a middling workload, how many whole CPUs, with all their cores, is a GPU worth?',
    options: [
      { id: 'less', label: 'Less than one', range: [0, 1] },
      { id: 'up-to-3', label: 'One to three', range: [1, 3] },
      { id: 'up-to-20', label: '3 to 20', range: [3, 20] },
      { id: 'more', label: 'More than 20', range: [20, Infinity] },
    ],
    judge: (dataset) => (wholeCpus(dataset) ? undefined : 'the published machines'),
    outcome: (dataset, view) => wholeCpus(dataset) ?? quantile(publishedLeads(view), 0.5),
  },
  picture(view) {
    const leads = publishedLeads(view);
    const published: MarkerGroup = {
      title: 'Published races',
      axis: {
        label: 'The GPU’s worth, in whole CPUs',
        scale: 'log',
        domain: [0.5, 50],
        format: (value) => formatNumber(value, 2),
      },
      markers: [
        { name: 'against all the cores', shape: 'diamond', side: 'gpu', origin: 'recorded' },
      ],
      rows: PUBLISHED.map(({ label, slow, fast }, i) => ({
        label,
        credits: creditsOf(view.quoted, [slow, fast]),
        values: [leads[i]],
        note: formatNumber(leads[i], 2),
      })),
      rule: 1,
      band: guessBand(view),
    };
    const cards = view.datasets.map((each) => cardWith(titleOf(each), marksOf(each), each.origin));
    // Our own CPU is there for the shape of things, and comes last.
    const isOursAlone = view.datasets.every(
      (dataset) => dataset.role === 'recording' && !wholeCpus(dataset),
    );
    return <MarkerChart groups={isOursAlone ? [published, ...cards] : [...cards, published]} />;
  },
  verdict(dataset) {
    const marks = marksOf(dataset);
    const [plain, tuned, total, whole, tuning, allCores] = (
      ['plain', 'tuned', 'total', 'whole', 'tuning', 'allCores'] as const
    ).map((which) => medianOf(marks, which));
    const head = `the median over ${marks.length} workload${marks.length === 1 ? '' : 's'}`;
    const crowded = crowdedOut(allCores);
    if (crowded) return `by ${head}, ${crowded}`;
    if (!tuned) {
      const parts = [
        tuning && `tuning is worth ${formatRatio(tuning)} over plain JavaScript`,
        allCores && `using all the cores ${formatRatio(allCores)}`,
      ].filter(Boolean);
      return parts.length > 0 ? `by ${head}, ${parts.join(', and ')}` : undefined;
    }
    const parts = [
      plain && `${formatNumber(plain, 2)} cores that run a plain loop`,
      `${formatNumber(tuned, 2)} tuned ones`,
      total && `${formatNumber(total, 2)} once setup and transfer count`,
    ];
    const cpus = whole
      ? `. With the data in place, that is ${formatNumber(whole, 2)} whole CPUs`
      : '';
    return `by ${head}, the GPU is worth ${parts.filter(Boolean).join('; ')}${cpus}`;
  },
  reading(view) {
    const [least, median, most] = [0, 0.5, 1].map((q) =>
      formatNumber(quantile(publishedLeads(view), q), 2),
    );
    return `In the published races a GPU is worth from ${least} to ${most} whole CPUs, with a median of ${median}.`;
  },
});
