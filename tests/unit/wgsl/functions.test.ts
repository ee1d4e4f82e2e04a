// Every built-in function and operator, at every type that it takes, in the stepper and on WebGPU.
import { expect, test } from 'vitest';
import { ATOMICS } from '../../../src/wgsl/functions/atomics.ts';
import { BITS } from '../../../src/wgsl/functions/bits.ts';
import { NUMERIC } from '../../../src/wgsl/functions/numeric.ts';
import { SUBGROUPS } from '../../../src/wgsl/functions/subgroups.ts';
import { parse } from '../../../src/wgsl/parse.ts';
import { runKernel } from '../../../src/wgsl/run.ts';
import { expectAgreement, runOnGpu, testRun } from '../helpers.ts';

const THREADS = 16;
// prettier-ignore
const WORDS = Uint32Array.of(0, 1, 2, 7, 31, 32, 33, 0x7fffffff, 0x80000000, 0xffffffff, 0xfffffffe, 0x12345678, 0xcafe0100, 5, 0x3c00b800, 0x00ff7f80);
const FLOATS = Float32Array.from({ length: 16 }, (_, i) => (((i * 7) % 16) - 7.25) * 0.37);

/** `f`, `g` and `h` are floats of either sign, `p` is in (0, 1), `u` and `v` are awkward u32s, and `s` and `t` i32s. */
function kernelOf(expressions, type, head = '') {
  const vectors = ['f', 'g', 'h'].map(
    (name, k) =>
      `let ${name} = vec3(floats[(i + ${3 * k}) % 16], floats[(5 * i + ${k + 1}) % 16], floats[(3 * i + ${k + 6}) % 16]);`,
  );
  return `${head}
    @group(0) @binding(0) var<storage> words: array<u32>;
    @group(0) @binding(1) var<storage> floats: array<f32>;
    @group(0) @binding(2) var<storage, read_write> out: array<${type}>;
    @compute @workgroup_size(${THREADS}) fn main(@builtin(local_invocation_index) i: u32) {
      ${vectors.join('\n')}
      let p = abs(f) / 3.1;
      let u = vec3(words[i], words[(i + 5) % 16], words[(3 * i + 1) % 16]);
      let v = vec3(words[(7 * i + 2) % 16], words[15 - i], words[(i + 9) % 16]);
      let s = vec3i(u); let t = vec3i(v);
      ${expressions.map((each, k) => `{ let r = vec3(${each}); for (var c = 0u; c < 3; c++) { out[${3 * THREADS * k} + 3 * i + c] = ${type}(r[c]); } }`).join('\n')}
    }`;
}

async function disagreements(expressions, type, tolerance, head, width = 32) {
  const source = kernelOf(expressions, type, head);
  const launch = {
    buffers: [WORDS, FLOATS, new Uint32Array(3 * THREADS * expressions.length)],
    workgroups: [1, 1, 1],
  };
  const { buffers, fault } = runKernel(parse(source), launch, { width });
  expect(fault && `${fault.message} ${source.split('\n')[fault.line - 1]}`).toBeUndefined();
  const both = [buffers, await runOnGpu(await testRun().gpu(), source, launch)];
  const [ours, theirs] = both.map(
    ([, , { buffer }]) => new (type === 'f32' ? Float32Array : Uint32Array)(buffer),
  );
  const wrong = [...ours.keys()].filter(
    (k) => !(Math.abs(ours[k] - theirs[k]) <= tolerance * (1 + Math.abs(theirs[k]))),
  );
  return [
    ...new Map(
      wrong.map((k) => [
        expressions[Math.floor(k / 3 / THREADS)],
        `${ours[k]} is not ${theirs[k]}`,
      ]),
    ),
  ];
}

const each = (names, ...argumentLists) =>
  names.split(' ').flatMap((name) => argumentLists.map((args) => `${name}(${args})`));
const between = (operators, ...pairs) =>
  operators.split(' ').flatMap((sign) => pairs.map(([a, b]) => `${a} ${sign} ${b}`));

const OF_FLOATS = [
  ...each(
    'abs asinh atan ceil cos cosh degrees exp exp2 floor fract radians round saturate sign sin sinh tanh trunc length quantizeToF16',
    'f',
    'g.y',
  ),
  ...each('acos asin atanh inverseSqrt log log2 sqrt tan', 'p', 'p.x'),
  ...each('atan2 distance max min step', 'f, g', 'f.x, g.y'),
  ...each('cross dot reflect', 'f, g'),
  ...each('fma mix faceForward', 'f, g, h'),
  ...each('clamp smoothstep', 'f, -p, p'),
  'acosh(p + 1)',
  'pow(p, f)',
  'normalize(f)',
  'mix(f, g, p.x)',
  'refract(normalize(f), normalize(g), p.x + 0.5)',
  'round(vec3f(f32(i)) / 2 - 4)',
  'ldexp(f, s % 8)',
  'frexp(f).fract',
  'frexp(f).exp',
  'modf(f).fract',
  'modf(f.x).whole',
  'select(f, g, f < h)',
  'select(f, g, f.x < h.x)',
  'determinant(mat3x3(f, g, h))',
  'determinant(mat2x2(f.xy, g.xy))',
  'determinant(mat4x4(f.xyzx, g.zyxx, h.xxyz, p.yzxy))',
  'transpose(mat3x2(f.xy, g.xy, h.xy))[1]',
  'mat2x3(f, g) * h.xy',
  'f.xy * mat3x2(f.xy, g.xy, h.xy)',
  '(mat2x3(f, g) * mat2x2(h.xy, p.xy))[1]',
  '(mat2x3(f, g) * p.x - mat2x3(h, p) + 2 * mat2x3(g, h))[i % 2]',
  ...between('+ - * / %', ['f', '(p + 0.3)'], ['f.x', 'g'], ['f', '0.7']),
  ...each('unpack4x8snorm unpack4x8unorm', 'u.x').map((call) => `${call}.xyw`),
  ...each('unpack2x16snorm unpack2x16unorm', 'u.x').map((call) => `${call}.xyy`),
  'unpack2x16float(u.x & 0xbbffbbff).xyy',
  'vec3f(u)',
  'vec3f(s)',
  'f32(f.x < 0)',
  'f * 0x1.8p1 + 0x.4p-1f + 1e-1 + .5 + 2.',
];

const OF_INTEGERS = [
  ...each(
    'abs countLeadingZeros countOneBits countTrailingZeros firstLeadingBit firstTrailingBit reverseBits',
    'u',
    's',
    't.x',
  ),
  ...each('min max dot', 'u, v', 's, t'),
  ...each('extractBits', 'u, v.x % 40, v.y % 40', 's, v.x % 40, v.y % 40'),
  ...each('insertBits', 'u, v, v.x % 40, v.y % 40', 's, t, 4, 12'),
  ...each('all any', 'u < v', 'u.x < v.x'),
  ...each('dot4I8Packed dot4U8Packed', 'u.x, v.x'),
  ...each('pack4xI8 pack4xI8Clamp', 's.xyzx'),
  ...each('pack4xU8 pack4xU8Clamp', 'u.xyzx'),
  ...each('pack4x8snorm pack4x8unorm', 'f.xyzx / 2'),
  ...each('pack2x16snorm pack2x16unorm', 'f.xy / 2'),
  'pack2x16float(floor(f.xy * 64) / 8)',
  'unpack4xI8(u.x).xyw',
  'unpack4xU8(u.x).xyw',
  'sign(s)',
  'clamp(s, vec3(-5), vec3(32))',
  'select(u, v, s < t)',
  ...between('+ - * / % & | ^ < <= > >= == !=', ['(u)', 'v'], ['(s)', 't']),
  ...between('<< >>', ['u', 'v'], ['s', 'v']),
  ...between('& | == !=', ['(u < v)', '(s < t)']),
  '-s',
  '~s',
  '~u',
  '!(u < v)',
  'vec3i(f * 3)',
  'vec3u(f * 3)',
  'vec3i(f * 1e10)',
  'vec3u(f * 1e10)',
  'vec3<bool>(u)',
  'bitcast<vec3u>(f)',
  'bitcast<i32>(u.x)',
];

const OF_SUBGROUPS = [
  ...each(
    'subgroupAdd subgroupInclusiveAdd subgroupExclusiveAdd subgroupMul subgroupInclusiveMul subgroupExclusiveMul subgroupMin subgroupMax',
    'u',
    's.x',
    'floor(f) + 4',
  ),
  ...each(
    'subgroupAnd subgroupOr subgroupXor subgroupBroadcastFirst quadSwapX quadSwapY quadSwapDiagonal',
    'u',
    's.x',
  ),
  ...each('subgroupBroadcast quadBroadcast subgroupShuffleXor', 'u, 2'),
  ...each('subgroupAll subgroupAny', 'u.x > 2'),
  'subgroupBallot(u.x < v.x).xyz',
  'subgroupElect()',
  'subgroupShuffle(u, v.x % 4)',
  // What comes from outside the warp is undefined.
  'subgroupShuffleUp(u, 1) * u32(i % 4 > 0)',
  'subgroupShuffleDown(u, 2) * u32(i % 4 < 2)',
];

test('floats agree, to the accuracy that WGSL asks of sin and cos', async () => {
  expect(await disagreements(OF_FLOATS, 'f32', 2 ** -10)).toEqual([]);
});

test('integers agree to the bit', async () => {
  expect(await disagreements(OF_INTEGERS, 'u32', 0)).toEqual([]);
});

/** Each expression is worked out twice from the same values: by a thread, and as a constant. */
test.each([
  ['f32', OF_FLOATS],
  ['u32', OF_INTEGERS],
])('constants fold to the bits that a thread gets, in %s', (type, expressions) => {
  const values = `f = vec3f(0.3, -1.7, 2.5); g = vec3f(-0.9, 0.45, 1.1); h = vec3f(2.2, 0.6, -0.35);
    p = vec3f(0.1, 0.55, 0.8); u = vec3u(0xcafe0100, 7, 0); v = vec3u(0, 3, 9) + 1;
    s = vec3i(-77, 0x123, -1); t = vec3i(5, -3, 31); i = 3u;`;
  const named = (keyword) => values.replace(/\w+ =/g, `${keyword} $&`);
  // A constant may not shift a one out.
  const folding = expressions.filter((each) => each !== 'u << v');
  const [folded, run] = ['const', 'let'].map((keyword) => {
    const source = `@group(0) @binding(0) var<storage, read_write> out: array<vec3<${type}>>;
      @compute @workgroup_size(1) fn main() { ${named(keyword)}
        ${folding.map((each, k) => `{ ${keyword} r = vec3(${each}); out[${k}] = vec3<${type}>(r); }`).join('\n')} }`;
    const launch = { buffers: [new Uint32Array(4 * folding.length)], workgroups: [1, 1, 1] };
    const { buffers, fault } = runKernel(parse(source), launch, { width: 4 });
    expect(fault && `${fault.message} ${source.split('\n')[fault.line - 1]}`).toBeUndefined();
    return folding.map((each, k) => `${each}: ${buffers[0].subarray(4 * k, 4 * k + 3)}`);
  });
  expect(folded).toEqual(run);
});

test.each([4, 8, 16, 32, 64, 128])('subgroup functions follow the lanes at width %i', (width) => {
  const source = `enable subgroups; diagnostic(off, subgroup_uniformity);
    @group(0) @binding(0) var<storage, read_write> out: array<array<u32, 10>>;
    @compute @workgroup_size(150)
    fn main(@builtin(local_invocation_index) i: u32, @builtin(subgroup_id) warp: u32, @builtin(num_subgroups) warps: u32) {
      if i % 3 == 0 { return; }
      let bits = subgroupBallot(i % 2 == 0);
      out[i] = array(bits.x, bits.y, bits.z, bits.w, subgroupExclusiveAdd(i), subgroupBroadcastFirst(i),
        subgroupShuffleDown(i, 1), u32(subgroupElect()), warp, warps);
    }`;
  const threads = [...Array(150).keys()];
  const expected = threads.flatMap((i) => {
    if (i % 3 === 0) return Array(10).fill(0);
    const warp = Math.floor(i / width);
    const active = threads.filter((t) => t % 3 > 0 && Math.floor(t / width) === warp);
    const bits = [0, 0, 0, 0];
    for (const t of active) if (t % 2 === 0) bits[(t % width) >> 5] += 2 ** ((t % width) % 32);
    const before = active.filter((t) => t < i).reduce((sum, t) => sum + t, 0);
    const next = active.includes(i + 1) ? i + 1 : i;
    return [
      ...bits,
      before,
      active[0],
      next,
      Number(i === active[0]),
      warp,
      Math.ceil(150 / width),
    ];
  });
  const launch = { buffers: [new Uint32Array(1500)], workgroups: [1, 1, 1] };
  expect([...runKernel(parse(source), launch, { width }).buffers[0]]).toEqual(expected);
});

test.each([
  ['x.x + x.y', 1],
  ['(x * 2).y', 3],
  ['dot(x, x)', 5],
  ['length(x)', 6],
  ['mix(x, x, 0.5).x', 12],
  ['fma(x.x, x.y, x.z)', 2],
  ['sin(x.x)', 1],
  ['(mat3x3(x, x, x) * x).x', 15],
  ['max(abs(x.x), floor(-x.y))', 0],
  ['f32(u32(x.x) * 3)', 0],
  ['subgroupAdd(x.x)', 1],
])('%s counts as %i flops', (expression, flops) => {
  const source = `enable subgroups; @group(0) @binding(0) var<storage, read_write> out: vec3f;
    @compute @workgroup_size(1) fn main() { let x = out; out.x = ${expression}; }`;
  const launch = { buffers: [new Uint32Array(4)], workgroups: [1, 1, 1] };
  expect(runKernel(parse(source), launch, { width: 32 }).totals.flops).toBe(flops);
});

test('subgroup functions agree, at the adapter’s width', async () => {
  const gpu = await testRun().gpu();
  const source = `enable subgroups; @group(0) @binding(0) var<storage, read_write> out: u32;
    @compute @workgroup_size(1) fn main(@builtin(subgroup_size) width: u32) { out = width; }`;
  const [[width]] = await runOnGpu(gpu, source, {
    buffers: [new Uint32Array(1)],
    workgroups: [1, 1, 1],
  });
  expect(await disagreements(OF_SUBGROUPS, 'u32', 0, 'enable subgroups;', width)).toEqual([]);
});

test('the lists above leave no function out', () => {
  const called = new Set([OF_FLOATS, OF_INTEGERS, OF_SUBGROUPS].join().match(/\w+(?=\()/g));
  expect(
    Object.keys({ ...NUMERIC, ...BITS, ...SUBGROUPS }).filter((name) => !called.has(name)),
  ).toEqual([]);
});

test.each(['u32', 'i32'])('each atomic function agrees, on %s', async (type) => {
  const calls = [...ATOMICS.keys()].map((name, k) => {
    const cell = `&cells[32 * ${k} + i]`;
    const call = {
      atomicLoad: `old = atomicLoad(${cell});`,
      atomicStore: `atomicStore(${cell}, given);`,
      atomicCompareExchangeWeak: `let r = ${name}(${cell}, select(given, first, i % 2 == 0), 77); old = r.old_value + ${type}(r.exchanged);`,
    }[name];
    return `{ atomicStore(${cell}, first); ${call ?? `old = ${name}(${cell}, given);`} atomicStore(&cells[32 * ${k} + 16 + i], old); }`;
  });
  const source = `@group(0) @binding(0) var<storage> words: array<${type}>;
    @group(0) @binding(1) var<storage, read_write> cells: array<atomic<${type}>>;
    @compute @workgroup_size(16) fn main(@builtin(local_invocation_index) i: u32) {
      let first = words[i]; let given = words[(3 * i + 5) % 16]; var old = first; ${calls.join('\n')} }`;
  const launch = { buffers: [WORDS, new Uint32Array(32 * calls.length)], workgroups: [1, 1, 1] };
  await expectAgreement(await testRun().gpu(), { source, launch });
});

// The software adapter has no f16. These follow from IEEE 754's binary16, which the specification names.
test.each([
  ['one + 0x1p-11h', 0x3c00], // A tie goes to the even neighbour.
  ['one + 0x1.8p-10h', 0x3c02],
  ['one / 3', 0x3555],
  ['one * 65504', 0x7bff],
  ['-one * 0x1p-24h', 0x8001],
  ['f16(f32(one) * 0.1)', 0x2e66],
  ['f16(2049 * u32(one))', 0x6800],
  ['sqrt(one + one)', 0x3da8],
  ['dot(vec3h(one, 2, 3), vec3h(4, 5, 6))', 0x5000],
  ['bitcast<vec2h>(0xc0003800u + u32(one) - 1).y', 0xc000],
])('in f16, %s has the bits %i', (expression, bits) => {
  const source = `enable f16; @group(0) @binding(0) var<storage, read_write> out: array<f16>;
    @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) { let one = 1h; out[i] = ${expression}; }`;
  const { buffers, fault, races } = runKernel(
    parse(source),
    { buffers: [new Uint32Array(1)], workgroups: [1, 1, 1] },
    { width: 32 },
  );
  expect([fault, races, buffers[0][0]]).toEqual([undefined, [], bits * 0x10001]);
});
