// Seeded random kernels that are dense in loads and stores which a compiler may or may not drop. They keep
// to the rules of compiled.cuh: every branch is taken, and a rolled loop makes n turns.
import { randomFor } from '../fuzz/random.ts';

export function randomAccesses(seed) {
  const random = randomFor(80, seed);
  const pick = (...options) => random.pick(options)();
  const one = (words) => random.pick(words.split(' '));

  function place(arrays, counters) {
    const index = `${one('i i i 2*i n')} + ${random.pick(['0', '0', '1', '32', ...counters, ...counters])}`;
    const array = one(arrays);
    return `${array}[${index}]${/vectors|wide/.test(array) ? `.${one('x y z w')}` : ''}`;
  }

  function statements(count, counters) {
    const load = () => place('a a vectors vectors out wide tile', counters);
    const k = `k${counters.length}`;
    const body = () => statements(1 + random.below(3), [...counters, k]);
    const simple = [
      () => `sum = sum * ${load()} + ${load()};`,
      () => `sum = sum * ${load()} + ${load()};`,
      () => `${place('out wide tile', counters)} ${one('= +=')} sum * ${load()};`,
      () => `own[${counters.at(-1) ?? 1}] += sum * ${load()};`,
    ];
    const other = () =>
      pick(
        () => '__syncthreads();',
        () => `if (i < 8 * n) { ${statements(2, counters)} }`,
        () => `for (int ${k} = 0; ${k} < ${2 + random.below(3)}; ${k}++) { ${body()} }`,
        () => `\n#pragma unroll 1\nfor (int ${k} = 0; ${k} < n; ${k}++) { ${body()} }`,
      );
    const next = () => (counters.length < 2 && random.oneIn(4) ? other() : random.pick(simple)());
    return Array.from({ length: count }, next).join('\n');
  }

  const params = ['const float* a', 'const float4* vectors', 'float* out', 'float4* wide']
    .map((param) => (seed % 3 === 0 ? param.replace('* ', '* __restrict__ ') : param))
    .concat('float* result', 'int n');
  const name = `accesses${seed}`;
  const source = `extern "C" __global__ void ${name}(${params.join(', ')}) {
    __shared__ float tile[128];
    int i = threadIdx.x;
    float sum = i, own[8] = {};
    tile[i] = tile[i + 32] = tile[i + 64] = tile[i + 96] = i;
    __syncthreads();
    ${statements(6, [])}
    __syncthreads();
    result[i] = sum + own[0] + own[1] + own[2] + own[3] + own[4] + tile[i ^ 1];
  }\n`;
  return { name, params, source };
}
