// Each subcommand on Node 20, from a folder that holds only what a package does.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { provideNode20 } from '../../scripts/oldest-node.ts';
import { TEST_SITE } from '../../scripts/test-site.ts';

test.describe.configure({ mode: 'default' });

/** Where each part of the package is, once `npm run drill` has built it. */
const PACKAGE = {
  'package.json': 'package.json',
  'bin/break-even.mjs': 'bin/break-even.mjs',
  'bin/lib': '.cache/cli',
  dist: TEST_SITE,
  'public/matrices': 'public/matrices',
};

const STRUCT = `struct Pair {
  float first, second;
  __device__ float sum() const { return first + second; }
};
`;
const ADD = `${STRUCT}
__global__ void addVectors(const float* a, const float* b, float* result, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) result[i] = Pair{a[i], b[i]}.sum();
}`;
const FILES = {
  'add.cu': ADD,
  'pair.cu': `${STRUCT}__global__ void fill(float* out) { out[threadIdx.x] = Pair{1.5f, (float)threadIdx.x}.sum(); }`,
  'sum.cu': `#include <cstdio>
__global__ void add(float* sum, const float* x) { atomicAdd(sum, x[threadIdx.x]); }
int main(int argc, char** argv) {
  float *x, sum = START, b[3] = {};
  fscanf(fopen("b.txt", "r"), "%f %f", b + 1, b + 2);
  b[0] = sum;
  cudaMalloc(&x, sizeof b);
  cudaMemcpy(x, b, sizeof b, cudaMemcpyHostToDevice);
  add<<<1, 2>>>(x, x + 1);
  cudaMemcpy(&sum, x, sizeof sum, cudaMemcpyDeviceToHost);
  fprintf(fopen(argv[1], "w"), "%g\\n", sum);
  puts(sum == 10 ? "Test PASSED" : "Test FAILED");
}`,
  'pair.json': JSON.stringify({
    format: 1,
    buffers: { out: { type: 'f32', length: 3, fill: 'index' } },
    passes: [{ grid: [1], block: [3] }],
  }),
  'a.mtx': '%%MatrixMarket matrix coordinate real symmetric\n2 2 3\n1 1 2\n2 1 1\n2 2 2\n',
  'b.txt': '4\n5\n',
  'points.csv': 'x;y;z;q\n0;0;0;1\n0;0;0,5;3\n',
  'week.json': JSON.stringify({
    format: 1,
    kind: 'assignment',
    id: 'week-1',
    title: 'Week 1',
    exercises: [{ id: 'add-vectors', points: 2, costPoints: [] }],
  }),
  'ada.json': JSON.stringify({
    format: 1,
    kind: 'hand-in',
    assignment: 'week-1',
    name: 'Ada',
    login: 'ada',
    work: { 'add-vectors': { cuda: ADD } },
  }),
};

let node;
let folder;
let command;

test.beforeAll(() => {
  test.setTimeout(400_000);
  node = provideNode20();
  folder = mkdtempSync(join(tmpdir(), 'break-even-'));
  command = join(folder, 'package/bin/break-even.mjs');
  for (const [path, built] of Object.entries(PACKAGE))
    cpSync(built, join(folder, 'package', path), { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(realpathSync('node_modules/webgpu'), join(folder, 'node_modules/webgpu'), 'junction');
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  execFileSync('tar', ['-czf', 'a.tar.gz', 'a.mtx'], { cwd: folder });
});
test.afterAll(() => rmSync(folder, { recursive: true }));

/** Returns what it printed, if it succeeds. */
function lab(line) {
  const { status, stdout, stderr } = spawnSync(node, [command, ...line.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
  return stdout;
}
const read = (name) => readFileSync(join(folder, name), 'utf8');
const numbersIn = (name) => read(name).trim().split('\n').map(Number);
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 5));

const SUBCOMMANDS = {
  async serve() {
    const server = spawn(node, [command, 'serve', '--port', '0']);
    try {
      const [address] = /http:\S+/.exec(String(await once(server.stdout, 'data')));
      expect(await (await fetch(address)).text()).toContain('Break-Even');
    } finally {
      server.kill();
    }
  },
  list() {
    expect(lab('list')).toContain('matmul: ');
    expect(lab('list --exercises --json')).toContain('"add-vectors"');
  },
  run() {
    const { rows } = JSON.parse(lab('run matmul --n 16 --variant js,cpu-threads,gpu --json'));
    expect(rows.map(({ ok }) => ok)).toEqual([true, true, true]);
    for (const solver of ['cg', 'cholesky']) {
      lab(`run ${solver} --input a.tar.gz --vector b.txt --variant cpu --output ${solver}.txt`);
      expect(numbersIn(`${solver}.txt`)).toEqual(near([1, 2]));
    }
    lab('run fmm --input points.csv --variant cpu --output potentials.txt');
    expect(numbersIn('potentials.txt')).toEqual(near([6, 2]));
  },
  record() {
    lab('record dispatch --seconds 0.5 --out recorded');
    expect(JSON.parse(read('recorded/dispatch.json')).rows[0].ok).toBe(true);
  },
  kernel() {
    for (const place of ['--program main.cu', '--on gpu']) {
      const { buffers } = JSON.parse(lab(`kernel pair.cu --launch pair.json --json ${place}`));
      expect(buffers.out).toEqual([1.5, 2.5, 3.5]);
    }
  },
  cuda() {
    expect(lab('cuda sum.cu -D START=1 -- sum.txt')).toBe('Test PASSED\n');
    expect(read('sum.txt')).toBe('10\n');
  },
  exercise() {
    expect(lab('exercise add-vectors add.cu')).toMatch(/^Right at all/);
  },
  mark() {
    expect(lab('mark ada.json --assignment week.json --csv marks.csv')).toContain(
      'Ada (ada): 2 of 2',
    );
    expect(read('marks.csv')).toContain('"ada","",2,2,');
  },
};

for (const [name, drill] of Object.entries(SUBCOMMANDS)) test(`${name} runs on Node 20`, drill);

test('no subcommand is left out here', () => {
  const usage = [...lab('--help').matchAll(/^ +break-even (\w+)/gm)].map(([, name]) => name);
  expect(usage).toEqual(Object.keys(SUBCOMMANDS));
});
