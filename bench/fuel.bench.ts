// What bounding its loops adds to the time of a reader's kernel on WebGPU.
import { nodeRun } from '../src/cli/node-host.ts';
import { cudaKernel } from '../src/cuda/kernel.ts';
import { readLaunch } from '../src/launch/format.ts';
import type { BoundKernel } from '../src/launch/kernel.ts';
import { EXAMPLES } from '../src/playground/examples.ts';
import { BoundedRun } from '../src/playground/gpu/bounded-run.ts';
import { prepare } from '../src/playground/gpu/prepare.ts';
import type { Gpu } from '../src/runtime/gpu/device.ts';
import { race, type Contestant, type Races } from './race.ts';

function example(id: string, size: number): BoundKernel {
  const { kernel = '', launch = '' } = EXAMPLES.cuda.get(id) ?? {};
  return cudaKernel(kernel).bindTo(readLaunch(launch), size);
}

/** 4,096 threads, of which each takes n turns or n / 4,096. */
function looping(body: string, n: number): BoundKernel {
  const source = `__global__ void k(float* x, int n) { int i = blockIdx.x * 128 + threadIdx.x; ${body} }`;
  const buffers = { x: { type: 'f32', length: 'max(n, 4096)', fill: 'random' } } as const;
  const passes = [{ grid: [32], block: [128] }];
  return cudaKernel(source).bindTo({ format: 1, sizes: { n }, buffers, passes });
}

function contestant(name: string, run: BoundedRun): Contestant {
  // `repeatedly` throws if a loop was cut short.
  return { name, run: () => run.compute(1), check: () => undefined };
}

async function fuelRace(gpu: Gpu, title: string, bound: BoundKernel): Promise<number> {
  const prepared = await prepare(gpu, bound);
  const { launch } = await bound.forGpu(false);
  return BoundedRun.use(gpu, prepared, (bounded) =>
    BoundedRun.use(gpu, { ...prepared, launch, hasLoops: false }, async (plain) => {
      await bounded.toEnd();
      await plain.toEnd();
      const contestants = [contestant('bounded', bounded), contestant('as written', plain)];
      const goals = [{ ours: 'bounded', against: ['as written'] }];
      return bounded.repeatedly(() => race({ title, rounds: 31, contestants, goals }));
    }),
  );
}

export const races: Races = {
  async fuel() {
    const run = nodeRun();
    const gpu = await run.gpu();
    const kernels = {
      'A naive product': example('product-naive', 128),
      'A tiled product': example('product-tiled', 64),
      'A tree of sums': example('tree-sum', 2 ** 14),
      'A grid-stride loop': looping('for (; i < n; i += 4096) x[i] = 0.5f * x[i] + 1;', 2 ** 21),
      'One multiply-add a turn': looping(
        'float v = x[i]; while (n--) v = 0.5f * v + 1; x[i] = v;',
        1000,
      ),
    };
    let missed = 0;
    for (const [title, bound] of Object.entries(kernels))
      missed += await fuelRace(gpu, `${title}, on ${gpu.info.name}`, bound);
    run.close();
    return missed;
  },
};
