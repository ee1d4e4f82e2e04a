// Whole CUDA programs beside native code. The peers are Debian's g++, pocl-opencl-icd and ocl-icd-opencl-dev.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../src/cli/root.ts';
import { formatSeconds } from '../src/lab/format.ts';
import { EXAMPLES } from '../src/playground/examples.ts';
import { runProgram } from '../src/program/run.ts';
import { secondsFor } from '../src/runtime/clock.ts';
import { race, type Races } from './race.ts';

const START_SECONDS = 1;

const inBench = (name: string): string => join(projectRoot, 'bench', name);

function built(name: string, compiler: string, flags: string[]): string {
  const folder = join(projectRoot, '.cache', 'peers');
  mkdirSync(folder, { recursive: true });
  execFileSync(compiler, ['-O2', ...flags, '-o', join(folder, name)]);
  return join(folder, name);
}

/** From its text to its end. Throws at any fault. */
function outputOf(source: string): string {
  const files = new Map([['main.cu', new TextEncoder().encode(source)]]);
  const { faults, output } = runProgram({ files, first: 'main.cu', args: [] });
  if (faults.length > 0) throw new Error(faults[0].message);
  return output.map(({ text }) => text).join('');
}

/** PoCL is timed for its launch alone. Ours is the whole program, with its compiling and its checked blocks. */
function product(): Promise<number> {
  const n = 2048;
  const source = `${EXAMPLES.cuda.get('product-tiled')?.kernel}
    #include <cstdio>
    int main() {
      const int n = ${n};
      float *a, *c;
      cudaMallocManaged(&a, sizeof(float) * n * n);
      cudaMallocManaged(&c, sizeof(float) * n * n);
      for (int i = 0; i < n * n; i++) a[i] = 1;
      product<<<dim3(n / T, n / T), dim3(T, T)>>>(a, a, c, n);
      cudaDeviceSynchronize();
      int right = 0;
      for (int i = 0; i < n * n; i++) right += c[i] == n;
      printf("%d", right);
    }`;
  const pocl = built('pocl', 'gcc', [inBench('pocl.c'), '-lOpenCL']);
  const env = { ...process.env, POCL_MAX_PTHREAD_COUNT: '1' };
  let right = '';
  return race({
    title: `A whole program’s tiled ${n}³ product, on one core`,
    flops: 2 * n ** 3,
    warmUpRounds: 0,
    rounds: 3,
    contestants: [
      {
        name: 'Ours',
        run: () => (right = outputOf(source)),
        check() {
          if (Number(right) !== n * n) throw new Error('The program’s product is wrong.');
        },
      },
      {
        name: 'PoCL',
        timesItself: true,
        // It exits with an error if its product is wrong.
        run: () =>
          execFileSync(pocl, [inBench('tiled-product.cl'), String(n)], { env, encoding: 'utf8' }),
        check: () => undefined,
      },
    ],
    goals: [{ ours: 'Ours', against: ['PoCL'], atLeast: 0.4 }],
  });
}

function hostLoops(): Promise<number> {
  const source = readFileSync(inBench('host-loops.cu'), 'utf8');
  const native = built('host-loops', 'g++', ['-x', 'c++', inBench('host-loops.cu')]);
  const printed = { ours: '', native: '' };
  function check(): void {
    if (printed.ours !== printed.native) throw new Error('The two print different results.');
  }
  return race({
    title: 'A lab’s host loops',
    warmUpRounds: 0,
    rounds: 5,
    contestants: [
      { name: 'Ours', run: () => (printed.ours = outputOf(source)), check },
      {
        name: 'g++ -O2',
        run: () => (printed.native = execFileSync(native, { encoding: 'utf8' })),
        check,
      },
    ],
    goals: [{ ours: 'Ours', against: ['g++ -O2'], atLeast: 0.334 }],
  });
}

/** It has no work to speak of, so its whole time is its start. Nothing of the front end has run before it. */
async function start(): Promise<number> {
  const lab = (k: number): string => `__global__ void scale${k}(float* x, int n) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      if (i < n) x[i] *= ${k};
    }
    void run${k}(std::vector<float>& x) {
      float* d;
      cudaMalloc(&d, x.size() * sizeof(float));
      cudaMemcpy(d, x.data(), x.size() * sizeof(float), cudaMemcpyHostToDevice);
      scale${k}<<<1, 64>>>(d, x.size());
      cudaMemcpy(x.data(), d, x.size() * sizeof(float), cudaMemcpyDeviceToHost);
      cudaFree(d);
      std::cout << "Step " << ${k} << ": " << x[0] << std::endl;
    }`;
  const steps = Array.from({ length: 15 }, (_, k) => k + 1);
  const source = `#include <iostream>\n#include <vector>\n${steps.map(lab).join('\n')}
    int main() { std::vector<float> x(50, 1); ${steps.map((k) => `run${k}(x);`).join(' ')} }`;
  const seconds = await secondsFor(() => outputOf(source));
  console.log(
    `\nA program of 200 lines with iostream and vector (goal ${formatSeconds(START_SECONDS)}): ${formatSeconds(seconds)}`,
  );
  return Number(seconds > START_SECONDS);
}

export const races: Races = { 'program-start': start, 'host-loops': hostLoops, pocl: product };
