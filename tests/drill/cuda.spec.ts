// The translator against a C++ compiler. `break-even kernel --program` writes a program that holds the
// stepper's results, and compares them with its own. With tests/cuda/shim, that program needs no GPU.
import { execFile } from 'node:child_process';
import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { FILES, together } from '../cuda/kernels.ts';
import { PRELUDE, randomCuda } from '../cuda/random.ts';

test.describe.configure({ mode: 'parallel' });

async function run(program, ...args) {
  const {
    stdout,
    stderr,
    code = 0,
  } = await promisify(execFile)(program, args, { maxBuffer: 2 ** 26 }).catch((error) => error);
  return { code, output: `${stdout}${stderr}`.slice(-3000) };
}
const hasNvcc = (await run('nvcc', '--version')).code === 0;

async function programOf(source, launch) {
  const path = (name) => test.info().outputPath(name);
  mkdirSync(path(''), { recursive: true });
  writeFileSync(path('kernel.cu'), source);
  writeFileSync(path('launch.json'), JSON.stringify(launch));
  const made = await run(
    process.execPath,
    '.cache/cli/main.js',
    'kernel',
    path('kernel.cu'),
    '--launch',
    path('launch.json'),
    '--program',
    path('program.cu'),
  );
  expect(made.code, made.output).toBe(0);
  return path('program.cu');
}

async function withShim(program) {
  const text = readFileSync(program, 'utf8')
    .replace(/^#include <(cuda_fp16|cuda_bf16|cooperative_groups.*)\.h>/gm, '')
    .replace(/extern __shared__ (.+?) (\w+)\[\];/g, '$1* $2 = ($1*)shim::dynamic;')
    .replaceAll('static __shared__', '__shared__')
    .replace(/^( *)(.+)<<<(.*)>>>(\(.*\));/gm, '$1shim::launch([&] { $2$4; }, $3);');
  writeFileSync(`${program}.cpp`, text);
  const built = await run(
    'c++',
    '-std=c++20',
    '-w',
    '-fwrapv',
    '-fsigned-char',
    '-Itests/cuda/shim',
    `${program}.cpp`,
    '-o',
    `${program}.out`,
  );
  expect(built.code, built.output).toBe(0);
  return run(`${program}.out`);
}

const AGREES = { code: 0, output: expect.stringMatching(/results agree/) };
const LISTINGS = globSync('src/**/*.cu')
  .filter((path) => !/exercises|library/.test(path))
  .map((path) => ({
    file: path,
    source: readFileSync(path, 'utf8'),
    kernels: [
      {
        launch: JSON.parse(
          readFileSync(globSync(path.replace(/\.cu$/, '{.cu,}.launch.json')).sort()[0], 'utf8'),
        ),
      },
    ],
  }));

for (const { file, source, kernels } of FILES)
  test(`C++ gives the results of ${file}`, async () => {
    expect(await withShim(await programOf(source, together(kernels)))).toEqual(AGREES);
  });

for (const batch of [0, 1, 2, 3, 4])
  test(`C++ gives the results of sixty random kernels, batch ${batch}`, async () => {
    const kernels = Array.from({ length: 60 }, (_, i) => randomCuda(60 * batch + i));
    expect(
      await withShim(
        await programOf(PRELUDE + kernels.map(({ source }) => source).join(''), together(kernels)),
      ),
    ).toEqual(AGREES);
  });

test('a program whose kernel differs says so', async () => {
  const [{ source, kernels }] = FILES;
  const program = await programOf(source, kernels[0].launch);
  writeFileSync(
    program,
    readFileSync(program, 'utf8').replace('a * x[i] + y[i]', 'a * x[i] - y[i]'),
  );
  expect(await withShim(program)).toEqual({
    code: 1,
    output: expect.stringMatching(/saxpy_y\[0\] is .*, and the simulator had/),
  });
});

for (const { file, source, kernels } of [...FILES, ...LISTINGS])
  test(`nvcc compiles the program of ${file}`, async () => {
    test.skip(!hasNvcc, 'nvcc is not installed.');
    const program = await programOf(
      source,
      kernels.length > 1 ? together(kernels) : kernels[0].launch,
    );
    const { code, output } = await run('nvcc', '-w', '-c', program, '-o', `${program}.o`);
    expect(code, output).toBe(0);
  });
