// What a reader may type into the playground: parsed, checked, lowered, given a launch, compiled to
// WebAssembly and run, with one warp followed.
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { WIDTHS } from '../../../src/simulator/limits.ts';
import { everyType } from '../../cuda/every-type.ts';
import { randomAccesses } from '../../cuda/random-accesses.ts';
import { randomKernel } from '../../unit/random-kernel.ts';
import { outcomeOfVersion } from './launches.ts';
import { textChanges } from '../text.ts';

const WGSL = Object.values(
  import.meta.glob('../../../src/**/*.wgsl', { eager: true, query: '?raw', import: 'default' }),
);
const CUDA = Object.values(
  import.meta.glob(['../../../src/**/*.cu', '../../cuda/**/*.cu', '!**/cuda/library/*'], {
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
// These keep a kernel valid, and so reach the passes and the runtime. @ stands for a name from the kernel.
// prettier-ignore
const WGSL_STATEMENTS = [
  'workgroupBarrier();', 'storageBarrier();', 'return;', 'break;', 'continue;', '@ += @;', '@ = @;', '@ *= 65537;', '@[@] = @[@];', '_ = @;',
  'if (@ != @) { return; }', 'while (@ == @) { @ += 0; }', 'for (var turn = 0; turn < 300; turn++) { @ += @; }',
  '{ var own: array<u32, 9>; own[u32(@)] = 1; @ += @ / @; }', '{ let at = &@; *at = @; }',
];
// prettier-ignore
const CUDA_STATEMENTS = [
  '__syncthreads();', '__syncwarp();', '__syncwarp(threadIdx.x);', '__threadfence();', 'return;', 'break;', 'continue;', '@ += @;', '@ = @;', '@--;', '@ <<= 30;',
  'if (threadIdx.x % 3 == 1) return;', 'if (threadIdx.x & 1) __syncthreads();', '@ = __shfl_xor_sync(~0u, @, 33);', '@ += __ballot_sync(__activemask(), @ != 0);',
  '__match_any_sync(1u << threadIdx.x % 32, (long)@);', 'atomicAdd((int*)@, 1);', 'while (atomicCAS((int*)@, 0, 1)) {}', 'while (*(volatile int*)@ == 0) {}',
  '*(double*)@ = 1;', '((char*)&@)[threadIdx.x % 4] = 1;', '*(void**)@ = (void*)&@;', '**(int**)@ = 1;', '*(float4*)@ = *(float4*)@;', '@ = (decltype(@))(size_t)@;',
  '{ decltype(@) garbage; if (garbage) @ = garbage; }', '{ int own[9]; own[threadIdx.x % 10] = 1; @ += own[0]; }', '{ __shared__ char own[3]; @ += own[threadIdx.x % 3]++; }',
  'for (int turn = 0; turn < 300; turn++) @ += turn;', 'again: if (@) goto again;', 'printf("%d %s", (int)threadIdx.x, (char*)@);', 'assert(@);',
  '{ auto again = [&](auto self, int left) -> int { return left ? self(self, left - 1) + !@ : 0; }; @ += again(again, threadIdx.x * 99); }',
];
const TYPE = /\b(?:[iuf]32|unsigned(?: int)?|int|float|double|char|short|long|bool|size_t)\b/g;
const WGSL_TYPES = ['i32', 'u32', 'f32', 'vec2u', 'bool'];
// prettier-ignore
const CUDA_TYPES = ['bool', 'char', 'unsigned char', 'short', 'int', 'unsigned', 'long long', 'size_t', 'half', 'float', 'double', 'volatile int', 'int*'];
const NESTS = [
  ['(', ')'],
  ['abs(', ')'],
  ['array(', ')'],
  ['array<', ', 1>'],
  ['vec2(', ').x'],
  ['{', '}'],
];

function changesFor(random, { words, statements, types }, longest) {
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
  /** After a statement, with names that stand shortly before it. */
  function withStatement(source) {
    const text = code(source);
    const end = (pick([...text.matchAll(/^ +\S.*;$/gm)])?.index ?? -1) + 1;
    const at = text.indexOf('\n', end) + 1;
    const names = text.slice(Math.max(0, at - 150), at).match(/\b[a-z]\w*(?= *[-+*[=<;])/g) ?? [
      'x',
    ];
    const statement = pick(statements).replaceAll('@', () => pick(names));
    return `${text.slice(0, at)}${statement}\n${text.slice(at)}`;
  }
  const gentle = [
    withStatement,
    withStatement,
    onToken(TYPE, () => pick(types)),
    onToken(/\b\d+\b/g, () => pick([0, 1, 3, 31, 33, 1000, 2 ** 31 - 1])),
  ];
  if (random.oneIn(2)) return gentle;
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

/** An input is only a kernel, so its length chooses the entry point, the width and the warp. */
function check(input, read) {
  const kernel = Buffer.from(input).toString();
  const entries = [...kernel.slice(0, 200_000).matchAll(/__global__ void (\w{1,80})/g)];
  const entry = entries[kernel.length % entries.length]?.[1];
  const follow = { group: kernel.length % 2, warp: kernel.length % 3 };
  const width = read ? 32 : WIDTHS[kernel.length % WIDTHS.length];
  return outcomeOfVersion({ kernel, launch: '', entry }, input, { width, follow }, read);
}

function targetOf({ sources, generators, read, ...language }) {
  function generate(random, { longest }) {
    const source = random.oneIn(6)
      ? random.pick(generators)(random.below(1e6))
      : random.pick(sources);
    const changes = changesFor(random, language, Math.min(longest, 60_000));
    return Buffer.from(random.damage(source, changes, 2));
  }
  return { generate, check: (input) => check(input, read) };
}

export const wgsl = targetOf({
  sources: WGSL,
  generators: [(seed) => randomKernel(seed).source],
  words: WGSL_WORDS,
  statements: WGSL_STATEMENTS,
  types: WGSL_TYPES,
});

export const cuda = targetOf({
  sources: CUDA,
  generators: [everyType, randomAccesses].map((generate) => (seed) => {
    const { prelude = '', source } = generate(seed);
    return prelude + source;
  }),
  read: cudaKernel,
  words: CUDA_WORDS,
  statements: CUDA_STATEMENTS,
  types: CUDA_TYPES,
});
