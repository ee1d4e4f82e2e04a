// The simulator against the machine's C++ compiler, bit for bit. Where there is no g++, its stored
// results stand in. After changing a kernel, store them again: UPDATE_ORACLE=1 npm test -- unit oracle
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { execute } from '../../../src/simulator/execute.ts';
import { PRELUDE, randomCuda, WIDE_PRELUDE } from '../../cuda/random.ts';

const FOLDER = 'tests/cuda/oracle';
const STORED = `${FOLDER}/digests.json`;
const THREADS = 16;
const WORDS = 64 * THREADS;
const INPUT = Array.from({ length: 32 }, (_, i) => (i * i * 37 + 101 * i + 200) % 256);
const RANDOM_KERNELS = Number(process.env.ORACLE_KERNELS ?? 30);

const random = Array.from({ length: RANDOM_KERNELS }, (_, seed) =>
  randomCuda(seed, { isWide: true }),
);
const SOURCES = [
  ...readdirSync(FOLDER)
    .filter((file) => file.endsWith('.cu'))
    .map((file) => readFileSync(join(FOLDER, file), 'utf8')),
  PRELUDE + WIDE_PRELUDE + random.map(({ source }) => source).join(''),
];
const KERNELS = SOURCES.flatMap((source, file) =>
  [...source.matchAll(/__global__ void (\w+)/g)].map(([, name]) => ({ name, file })),
);

/** Each kernel's `out`, by the kernel's name. */
function compiled() {
  const program = `#include <cstdio>
    #include <cuda_runtime.h>
    ${SOURCES.map((source, file) => `namespace file${file} {\n${source}\n}`).join('\n')}
    alignas(16) const int input[] = {${INPUT}};
    int main() {
      for (auto kernel : {${KERNELS.map(({ name, file }) => `file${file}::${name}`)}}) {
        alignas(16) unsigned out[${WORDS}] = {};
        shim::launch([&] { kernel(input, out); }, 1, ${THREADS});
        fwrite(out, sizeof out, 1, stdout);
      }
    }`;
  const folder = mkdtempSync(join(tmpdir(), 'oracle-'));
  try {
    const path = join(folder, 'oracle');
    const flags = ['-std=c++20', '-w', '-fwrapv', '-fsigned-char', '-ffp-contract=off'];
    execFileSync('g++', [...flags, '-Itests/cuda/shim', '-xc++', '-', '-o', path], {
      input: program,
    });
    const words = new Uint32Array(
      new Uint8Array(execFileSync(path, { maxBuffer: 2 ** 26 })).buffer,
    );
    return new Map(KERNELS.map(({ name }, i) => [name, words.slice(WORDS * i, WORDS * (i + 1))]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const digestOf = (words) => createHash('sha256').update(words).digest('hex').slice(0, 16);
const hasCompiler = spawnSync('g++', ['--version']).stdout?.includes('Free Software Foundation');
const parsed = new Map();
let results;
let stored;

beforeAll(() => {
  results = hasCompiler ? compiled() : undefined;
  if (process.env.UPDATE_ORACLE) {
    const digests = Object.fromEntries([...results].map(([name, out]) => [name, digestOf(out)]));
    writeFileSync(STORED, `${JSON.stringify(digests, null, 2)}\n`);
  }
  stored = JSON.parse(readFileSync(STORED, 'utf8'));
}, 120_000);

test.each(KERNELS)('$name gives what C++ does', ({ name, file }) => {
  if (!parsed.has(file)) parsed.set(file, cudaKernel(SOURCES[file]));
  const { launch } = parsed.get(file).bindTo({
    format: 1,
    buffers: { in: { type: 'i32', data: INPUT }, out: { type: 'u32', length: WORDS } },
    passes: [{ entry: name, grid: [1], block: [THREADS] }],
  });
  const { buffers, findings, fault } = execute(launch, { width: 32 });
  // A random kernel's signed integers may overflow, which both sides wrap.
  const mayOverflow = random.some((each) => each.name === name);
  const unforeseen = findings.filter(({ kind }) => !mayOverflow || kind !== 'arithmetic');
  expect([fault, unforeseen]).toEqual([undefined, []]);
  const out = buffers.get('out').slice(0, WORDS);
  if (results) expect(out).toEqual(results.get(name));
  if (!process.env.ORACLE_KERNELS) expect(digestOf(out)).toBe(stored[name]);
});
