// What the front end refuses, and where. tests/cuda/oracle/language.cu has what it must accept.
import { expect, test } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { KernelFault } from '../../../src/simulator/fault.ts';
import { EXPLOSIONS, STRAINS } from '../../cuda/explosions.ts';
import { LACKING, MISTAKES, PASTED, sourceOf } from '../../cuda/refusals.ts';

function faultIn(source) {
  try {
    return cudaKernel(source).check()[0];
  } catch (error) {
    if (error instanceof KernelFault) return error;
    throw error;
  }
}

test.each([...MISTAKES, ...PASTED])('%s is a mistake', (marked, message) => {
  const { source, line, column } = sourceOf(marked);
  const fault = faultIn(source);
  expect(fault).toMatchObject({ line, column, message: expect.stringMatching(message) });
  expect(['syntax', 'type']).toContain(fault.kind);
});

test.each(LACKING)('%s is unsupported', (marked, message) => {
  const { source, line, column } = sourceOf(marked);
  const expected = { kind: 'unsupported', line, column, message: expect.stringMatching(message) };
  expect(faultIn(source)).toMatchObject(expected);
});

// prettier-ignore
test.each([
  ['a byte order mark, and Windows’s line ends', '\ufeff#define N \\\r\n 4\r\n§\r\ny[N] = 1;'],
  ['curly quotes in a comment, a string or code that is left out', '// “a”\n#if 0\nit’s – "\n#endif\n§ printf("“b” – c");'],
  ['rows of numbers that count up', '§ int a[] = {\n1, 2,\n2, 3,\n3, 4 };\ny[0] =\n1 * x[0] +\n2 * x[1];'],
  ['host members that cannot be parsed', 'class M { public: float* p; M() { v.push_back(1); } std::string name() const; friend std::ostream& operator<<(std::ostream&, M&); __device__ float at() { return *p; } }; § y[0] = ((M*)y)->at();'],
  ['a static_assert about host code', 'static_assert(sizeof(std::string) > 1); §'],
  ['a template unrolled 128 deep', 'template <int N> __device__ void f(float* y) { if constexpr (N > 0) { y[N] = N; f<N - 1>(y); } } § f<128>(y);'],
  ['a chain of 200 “else if”', `§ ${'if (x[0] > 1) y[0] = 1; else '.repeat(200)} y[0] = 2;`],
  ['a sum of 500 terms', `§ y[0] = x[0]${' + x[1]'.repeat(500)};`],
])('%s will do', (_, marked) => {
  expect(faultIn(sourceOf(marked).source)).toBeUndefined();
});

// One for each budget stays in `npm test`.
const QUICK = [
  'macros that double',
  'deep blocks',
  'structs that double',
  'a constexpr loop without end',
];

for (const [name, source] of Object.entries(EXPLOSIONS))
  test(`${name}: refused for its budget${QUICK.includes(name) ? '' : ' @drill'}`, () => {
    expect(faultIn(source)).toMatchObject({ kind: 'budget' });
    expect(source.length).toBeLessThan(200_000);
  });

// Each ends in a fault or in none, and never in a crash.
test.each(Object.entries(STRAINS))('%s: comes to an end @drill', (_, source) => {
  expect(faultIn(source)?.line).not.toBe(0);
  expect(source.length).toBeLessThan(200_000);
});
