// How long a reader waits for the simulator: on honest work, and on kernels that never end.
import { columns } from '../src/cli/report.ts';
import { cudaKernel } from '../src/cuda/kernel.ts';
import { formatSeconds } from '../src/lab/format.ts';
import { wgslKernel } from '../src/launch/kernel.ts';
import type { Language } from '../src/launch/language.ts';
import { analyse, type Run } from '../src/playground/analyse.ts';
import { EXAMPLES } from '../src/playground/examples.ts';
import type { Version } from '../src/playground/work.ts';
import { quantile, secondsFor } from '../src/runtime/clock.ts';
import type { FaultKind } from '../src/simulator/fault.ts';
import { oclgrindSeconds } from './oclgrind.ts';
import { race, type Contestant, type Races } from './race.ts';
import { withSite } from './site.ts';

const REFUSAL_SECONDS = 2;
const EDIT_SECONDS = 0.15;
/** Two frames. */
const STEP_SECONDS = 0.034;

function sized(id: string, n: number, language: Language = 'wgsl'): Version {
  const example = EXAMPLES[language].get(id) as Version;
  return { ...example, launch: example.launch.replace(/"n": \d+/, `"n": ${n}`) };
}

/** All that the playground does for a version, with every check and count. */
function run(version: Version, wanted?: FaultKind): Run | undefined {
  const read = version.language === 'cuda' ? cudaKernel : wgslKernel;
  const { faults, problem, run } = analyse(version, { width: 32 }, read);
  if (problem || faults.at(-1)?.kind !== wanted)
    throw new Error(problem ?? faults.at(0)?.message ?? 'It ended.');
  return run;
}

const ENDLESS_BODIES = [
  '',
  'x[t] += 1;',
  'x[0] += 1;',
  'v = sinf(v + t);',
  'h = h * h;',
  'atomicAdd(&count, 1);',
  '__threadfence(); atomicAdd(&count, 1);',
  'v += __shfl_xor_sync(~0u, v, 1); __syncthreads();',
  'if (++turn % 2 == t % 2) continue; v++;',
  'v += fibonacci(t % 8);',
];

function inCuda(body: string, threads: number): Version {
  const kernel = `#include <cuda_fp16.h>
    __device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
    __global__ void k(float* x) {
      __shared__ int count;
      unsigned t = threadIdx.x, turn = 0; float v = t; half h = 1.0f;
      if (t == 0) count = 0;
      __syncthreads();
      ${body}
    }`;
  const buffers = { x: { type: 'f32', length: threads } };
  const launch = JSON.stringify({ format: 1, buffers, passes: [{ grid: [1], block: [threads] }] });
  return { language: 'cuda', kernel, launch };
}

type Case = [name: string, version: Version, fault: FaultKind];

async function refusals(): Promise<number> {
  const cases = [1, 1024].flatMap((threads): Case[] => [
    ...ENDLESS_BODIES.map((body): Case => [
      `Endless { ${body} } × ${threads}`,
      inCuda(`while (true) { ${body} }`, threads),
      'budget',
    ]),
    [
      `A deadlock × ${threads}`,
      inCuda('while (atomicCAS(&count, 1, 2) != 1) {}', threads),
      'deadlock',
    ],
    [`Deep recursion × ${threads}`, inCuda('x[t] = fibonacci(1 << 30);', threads), 'budget'],
  ]);
  const lines: string[][] = [];
  for (const [name, version, fault] of cases) {
    const seconds = await secondsFor(() => run(version, fault));
    lines.push([`  ${name}`, formatSeconds(seconds), seconds < REFUSAL_SECONDS ? '' : 'MISSED']);
  }
  console.log(`\nNamed and refused (goal ${REFUSAL_SECONDS} s)\n${columns(lines)}`);
  return lines.filter(([, , mark]) => mark).length;
}

/** The median of nine edits, each of which is read, compiled, run and traced anew. */
async function edits(): Promise<number> {
  const example = sized('product-tiled', 32, 'cuda');
  const times: number[] = [];
  while (times.length < 9)
    times.push(
      await secondsFor(() => run({ ...example, kernel: `${example.kernel}// ${times.length}` })),
    );
  const seconds = quantile(times, 0.5);
  console.log(
    `\nFrom an edit to its result (goal ${formatSeconds(EDIT_SECONDS)}): ${formatSeconds(seconds)}. The first took ${formatSeconds(times[0])}.`,
  );
  return Number(seconds > EDIT_SECONDS);
}

/** `run` throws at any fault. */
const contestant = (name: string, version: Version): Contestant => ({
  name,
  run: () => run(version),
  check: () => undefined,
});

async function stepper(): Promise<number> {
  const slowEdits = await edits();
  const sum = await secondsFor(() => run(sized('tree-sum', 2 ** 24, 'cuda')));
  console.log(`\nA reduction of 16 million numbers, checked and profiled: ${formatSeconds(sum)}`);
  const missed = await race({
    title: 'Ten times the threads, in at most twelve times the time',
    rounds: 7,
    contestants: [
      contestant('200,000', sized('add', 2e5, 'cuda')),
      contestant('2,000,000', sized('add', 2e6, 'cuda')),
    ],
    goals: [{ ours: '2,000,000', against: ['200,000'], atLeast: 0.0834 }],
  });
  return slowEdits + missed + (await refusals());
}

/** Oclgrind would take minutes at this size. Its time at a small one, less that of starting, is scaled by the flops. */
function oclgrind(): Promise<number> {
  const n = 512;
  const small = 96;
  const tile = 16;
  let last: Run | undefined;
  function check(): void {
    const [a, b, c] = ['a', 'b', 'c'].map(
      (name) => last?.results.find((each) => each.name === name)?.numbers ?? [],
    );
    let sum = 0;
    for (let k = 0; k < n; k++) sum += Number(a[k]) * Number(b[k * n]);
    if (!(Math.abs(Number(c[0]) / sum - 1) < 1e-5) || last?.totals.flops !== 2 * n ** 3)
      throw new Error('The simulator’s product is wrong.');
  }
  return race({
    title: `A tiled ${n}³ product with all checks, on one core`,
    flops: 2 * n ** 3,
    warmUpRounds: 0,
    rounds: 3,
    contestants: [
      { name: 'Ours', run: () => (last = run(sized('product-tiled', n, 'cuda'))), check },
      {
        name: 'Oclgrind',
        note: `--data-races, at ${small}³`,
        timesItself: true,
        run: () =>
          ((oclgrindSeconds(small) - oclgrindSeconds(tile)) * n ** 3) / (small ** 3 - tile ** 3),
        check: () => undefined,
      },
    ],
    goals: [{ ours: 'Ours', against: ['Oclgrind'], atLeast: 100 }],
  });
}

/** From a click on Next to the end of its layout, in the middle of a 128³ product. */
function pageStep(): Promise<number> {
  return withSite([], async (browser, home) => {
    const tab = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const { kernel, launch } = sized('product-tiled', 128);
    await tab.goto(`${home}/playground/#${new URLSearchParams({ kernel, launch, step: '200' })}`);
    const times = await tab
      .getByRole('button', { name: 'Next', exact: true })
      .evaluate(async (button: HTMLElement) => {
        const all: number[] = [];
        while (all.length < 40) {
          await new Promise(requestAnimationFrame);
          const start = performance.now();
          button.click();
          await Promise.resolve();
          button.getBoundingClientRect();
          all.push((performance.now() - start) / 1000);
        }
        return all;
      });
    await tab.getByText('Step 240 of').waitFor();
    const seconds = quantile(times, 0.5);
    console.log(
      `\nOne step in the playground (goal ${formatSeconds(STEP_SECONDS)}): ${formatSeconds(seconds)}`,
    );
    return Number(seconds > STEP_SECONDS);
  });
}

export const races: Races = { stepper, oclgrind, 'page-step': pageStep };
