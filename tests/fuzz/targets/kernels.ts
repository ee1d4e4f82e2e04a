// What a reader may type into the playground: parsed, given a launch, and run in the stepper.
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { outcomeOfVersion } from './launches.ts';
import { textChanges } from '../text.ts';

const WGSL = Object.values(
  import.meta.glob('../../../src/**/*.wgsl', { eager: true, query: '?raw', import: 'default' }),
);
const CUDA = Object.values(
  import.meta.glob(['../../../src/**/*.cu', '!**/cuda/library/*'], {
    eager: true,
    query: '?raw',
    import: 'default',
  }),
);
const TOKEN = /\w+|[^\w\s]+/g;
// prettier-ignore
const WGSL_WORDS = [
  '(', '{', '-', '/*', '[0]', '.x', '.xyzw', '&', '*', '+1', 'array<', 'array<u32>', 'array<u32, 60000>', 'vec4f', 'vec3()',
  'mat2x2f()', 'atomic<u32>', 'ptr', 'true', '1.5', '1u << 40', 'loop {}', 'if true {} else ', 'return;', 'break;',
  'workgroupBarrier();', 'subgroupAdd', 'arrayLength', 'select', 'bitcast<f32>', 'dot', 'const A = A;', 'alias T = T;',
  'struct S {}', 'enable', 'main', 'override k: u32;', '@align(64)', '@size(1 << 30)', '1h', '0x1p99', 'workgroupUniformLoad',
];
// prettier-ignore
const CUDA_WORDS = [
  '(', '{', '-', '/*', '"', '[0]', '.x', '->x', '&', '*', '++', '+1', '<', '<4>', '::', '?', '(float4*)', '(char)', 'sizeof', 'nullptr', '1ull << 40',
  '\n#define A A A\n', '\n#define i(x) i(x) x##x\n', '\n#if 1 / 0\n', '\n#else\n', '\\\n', 'template <int N>', 'struct S { S s; };', 'typedef', 'auto', 'void', 'double',
  'half', 'const', 'extern __shared__', '__syncthreads();', '__shfl_sync', 'atomicAdd', 'printf("%s")', 'for (;;)', 'do', 'switch (i)', 'return;', 'break;', '[1 << 30]', '<<<',
];
const NESTS = [
  ['(', ')'],
  ['abs(', ')'],
  ['array(', ')'],
  ['array<', ', 1>'],
  ['vec2(', ').x'],
  ['{', '}'],
];

function changesFor(random, words, longest) {
  const { pick, size } = random;
  const code = (source) => source.replace(/\/\/.*/g, '');
  const onToken = (pattern, put) => (source) => {
    const text = code(source);
    const tokens = [...text.slice(0, 20_000).matchAll(pattern)];
    if (tokens.length === 0) return text;
    const { 0: token, index } = pick(tokens);
    return text.slice(0, index) + put(token, pick(tokens)[0]) + text.slice(index + token.length);
  };
  function nested(token) {
    const [open, close] = pick(NESTS);
    const depth = size(longest / 8);
    return open.repeat(depth) + token + close.repeat(depth);
  }
  return [
    ...textChanges(random, words, longest).slice(0, 6),
    pick(textChanges(random, words, longest)),
    // Like for like mostly keeps the grammar, and so reaches the evaluator.
    ...[TOKEN, /\b[a-z]\w*/gi, /\b[a-z]\w*/gi, / [-+*/%<>=&|]+ /g].map((kind) =>
      onToken(kind, (_, other) => other),
    ),
    onToken(/\w+/g, (token) => token + pick(words)),
    onToken(/\w+/g, nested),
  ];
}

const targetOf = (sources, words, read) => ({
  generate: (random, { longest }) =>
    Buffer.from(
      random.damage(random.pick(sources), changesFor(random, words, Math.min(longest, 60_000)), 2),
    ),
  check: (input) =>
    outcomeOfVersion({ kernel: Buffer.from(input).toString(), launch: '' }, input, undefined, read),
});

export const wgsl = targetOf(WGSL, WGSL_WORDS);
export const cuda = targetOf(CUDA, CUDA_WORDS, cudaKernel);
