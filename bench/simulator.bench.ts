// How long a reader waits for the stepper: on honest work, and on kernels that never end.
import { columns } from '../src/cli/report.ts';
import { formatSeconds } from '../src/lab/format.ts';
import { analyse } from '../src/playground/analyse.ts';
import { EXAMPLES } from '../src/playground/examples.ts';
import type { Version } from '../src/playground/work.ts';
import { quantile, secondsFor } from '../src/runtime/clock.ts';
import type { FaultKind } from '../src/simulator/fault.ts';
import { race, type Races } from './race.ts';
import { withSite } from './site.ts';

const GOAL_SECONDS = 2;
/** Two frames. */
const STEP_SECONDS = 0.034;

function sized(id: string, n: number): Version {
  const { kernel, launch } = EXAMPLES.wgsl.get(id) as Version;
  return { kernel, launch: launch.replace(/"n": \d+/, `"n": ${n}`) };
}

function endless(body: string, threads: number): Version {
  const kernel = `enable subgroups; enable f16;
    @group(0) @binding(0) var<storage, read_write> x: array<f32>;
    var<workgroup> count: atomic<u32>;
    fn twice(v: vec4f) -> vec4f { return v + v; }
    @compute @workgroup_size(${threads}) fn main(@builtin(local_invocation_index) i: u32) {
      var v = vec4f(f32(i)); var h = 1h;
      while (true) { ${body} }
    }`;
  return { kernel, launch: '' };
}

function run(version: Version, wanted?: FaultKind): void {
  const { faults, problem } = analyse(version, { width: 32 });
  if (problem || faults.at(0)?.kind !== wanted)
    throw new Error(problem ?? faults.at(0)?.message ?? 'It ended.');
}

async function stepper(): Promise<number> {
  const bodies = [
    '',
    'x[i] += 1;',
    'v = twice(sin(v));',
    'v = normalize(v);',
    'h = h * h;',
    'atomicAdd(&count, 1);',
    'v = subgroupAdd(v); workgroupBarrier();',
    'if (i % 2 == 0) { continue; }',
  ];
  const cases: [string, Version, FaultKind?][] = [
    ['A tiled 128³ product', sized('product-tiled', 128)],
    ['A million threads', sized('add', 2 ** 20)],
    ...bodies.flatMap((body) =>
      [1, 256].map((threads): [string, Version, FaultKind] => [
        `Endless { ${body} } × ${threads}`,
        endless(body, threads),
        'budget',
      ]),
    ),
  ];
  const lines: string[][] = [];
  for (const [name, version, fault] of cases) {
    const seconds = await secondsFor(() => run(version, fault));
    lines.push([`  ${name}`, formatSeconds(seconds), seconds < GOAL_SECONDS ? '' : 'MISSED']);
  }
  console.log(`\nChecked and profiled, or refused (goal ${GOAL_SECONDS} s)\n${columns(lines)}`);
  const contestant = (name: string, n: number) => ({
    name,
    run: () => run(sized('add', n)),
    check: () => undefined,
  });
  const missed = await race({
    title: 'Ten times the threads, in at most twelve times the time',
    rounds: 7,
    contestants: [contestant('50,000', 5e4), contestant('500,000', 5e5)],
    goals: [{ ours: '500,000', against: ['50,000'], atLeast: 0.0834 }],
  });
  return missed + lines.filter(([, , mark]) => mark).length;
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

export const races: Races = { stepper, 'page-step': pageStep };
