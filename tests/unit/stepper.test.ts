// The stepper's counts against values worked out by hand, and its answers to bad kernels.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MASK_KERNELS } from '../../src/content/docs/chapters/simt/models/masks.ts';
import { wgslKernel } from '../../src/launch/kernel.ts';
import { KernelFault } from '../../src/simulator/fault.ts';
import { parse } from '../../src/wgsl/parse.ts';
import { runKernel } from '../../src/wgsl/run.ts';

const follow = { group: 0, warp: 0 };
/** Enough for any kernel here that ends, and soon spent by one that does not. */
const BUDGET = 1e7;

/** The body begins on line 5. */
const kernel = (body, more = '') => `@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<workgroup> tile: array<u32, 128>; var<workgroup> count: atomic<u32>; var<workgroup> pair: vec2u; ${more}
@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {
${body}
}`;

function outcomeOf(source, groups = 1) {
  try {
    return runKernel(
      parse(source),
      { buffers: [new Uint32Array(128)], workgroups: [groups, 1, 1] },
      { width: 32, follow, budget: BUDGET },
    );
  } catch (fault) {
    if (fault instanceof KernelFault) return { fault };
    throw fault;
  }
}

test('lanes that read one word of a bank do not conflict', () => {
  expect(outcomeOf(kernel('out[i] = tile[7];')).totals.bankConflicts).toBe(0);
});

test.each([
  [
    'tile[i] = i;\nout[i] = tile[63 - i];',
    1,
    /thread 31 .* reads element 32 of “tile”, which thread 32 writes on line 5, with no barrier/,
  ],
  [
    'out[i] = tile[63 - i];\ntile[i] = i;',
    1,
    /thread 31 .* writes element 31 of “tile”, which thread 32 reads on line 5/,
  ],
  ['let x = tile[0];\nif (i == 0) { tile[0] = x; }', 1, /thread 0 .* writes element 0/],
  ['out[0] += 1;', 1, /“out”/],
  ['out[i] = 1;', 2, undefined],
  ['out[i] = group.x;', 2, /nothing orders two workgroups/],
  ['out[i] = 1;\nworkgroupBarrier();\nout[64 + i] = out[63 - i];', 1, /“out”/],
  ['out[i] = 1;\nstorageBarrier();\nout[64 + i] = out[63 - i];', 1, undefined],
  ['tile[i] = i;\nworkgroupBarrier();\nout[64 * group.x + i] = tile[63 - i];', 2, undefined],
  ['atomicAdd(&count, 1);', 2, undefined],
  ['atomicAdd(&count, 1);\nout[i] = atomicLoad(&count);', 1, /reads “count”/],
  ['if (i < 2) { pair[i] = i; }', 1, /one component of a vector may rewrite all of it/],
  ['out[i] = pair[i % 2];', 1, undefined],
])('races in %j over %i workgroups', (body, groups, expected) => {
  const { races, fault } = outcomeOf(kernel(body), groups);
  expect(fault).toBeUndefined();
  expect(races.at(0)?.message).toEqual(expected && expect.stringMatching(expected));
});

test.each([
  ['\nloop { }', 6, /never ends/],
  ['for (var j = 0u; j < 10; j += 0) {\nout[i] += 1; }', 5, /Does this loop end/],
  ['var j = i;\nwhile (j >= 0) { for (var k = 0; k < 2; k++) { j--; } }', 6, /Does this loop end/],
  [
    '\nout[i * 3] = 1;',
    6,
    /Thread 43 of workgroup 0 uses index 129 of “out”, which has only 0 to 127/,
  ],
  ['tile[i32(i) - 1] = 1;', 5, /index -1 of “tile”/],
  ['let t = array(1u, 2, 3);\nout[i] = t[i];', 6, /Thread 3 .* index 3 of “t”/],
  ['var v = vec3u();\nv[i] = 1;', 6, /Thread 3 .* index 3 of “v”/],
  ['tile[i] = tile[min(i, 9) + 120];', 5, /Thread 8 .* index 128 of “tile”/],
  ['if (i < 40) {\nworkgroupBarrier(); }', 6, /Thread 40 .* does not reach this barrier/],
  ['if (i == 9) { return; }\nworkgroupBarrier();', 6, /Thread 9 .* does not reach this barrier/],
  ['let x = 1\nlet y = 2;', 5, /Expected “;”/],
  ['out[i] = i ** 2;', 5, /no \*\* for powers/],
  ['out[i] = 1e999;', 5, /too large a number/],
  [`out[i] = ${'x'.repeat(500)};`, 5, /too long a name/],
  [`out[i] = ${'array('.repeat(50)}1${')'.repeat(50)};`, 5, /^This array is nested too deeply/],
  ['out[i] = subgroupMul(i);', 5, /needs “enable subgroups;”/],
  ['let x = 1.0h;', 5, /needs “enable f16;”/],
  ['out[i] = j;', 5, /“j” is not declared/],
  ['let x = 1;\nout[i] = x;', 6, /needs u32, and is given i32/],
  ['let x = 1.5;\nout[i] = i * x;', 6, /u32 and f32 cannot be mixed/],
  ['let x = 1;\nx = 2;', 6, /Only a “var”/],
  ['count = 1;', 5, /atomicStore/],
  ['var big: array<u32, 1000000000>;', 5, /too large/],
  [`let x = ${'('.repeat(20_000)}1;`, 5, /nested too deeply/],
])('a bad kernel %# gets its line and cause', (body, line, message) => {
  expect(outcomeOf(kernel(body)).fault).toMatchObject({
    line,
    message: expect.stringMatching(message),
  });
});

test.each([
  ['fn f() { f(); }', 'f();', /may not call itself/],
  ['const A = B; const B = A;', 'out[i] = A;', /defined by itself/],
  ['struct S { s: S }', 'var s: S;', /defined by itself/],
])('%s is refused', (more, body, message) => {
  expect(outcomeOf(kernel(body, more)).fault.message).toMatch(message);
});

// The software adapter gets this wrong: it zeroes them only once.
test('a variable in a loop starts as zeros at every turn', () => {
  const body = `for (var k = 0u; k < 3; k++) {
    var list: array<u32, 4>; var n: u32;
    list[i % 4] += k; n++; out[i] += list[i % 4] + n; }`;
  expect(outcomeOf(kernel(body)).buffers[0][7]).toBe(0 + 1 + 2 + 3 * 1);
});

test('a pointer parameter knows the name and the length of what it is given', () => {
  const more = `fn last(p: ptr<storage, array<u32>, read_write>, k: u32) { p[arrayLength(p) - k] = 1; }`;
  expect(outcomeOf(kernel('last(&out, i);', more)).fault.message).toMatch(/index 128 of “out”/);
});

test('a table that threads index is not counted as memory', () => {
  const body = 'const a = array(1u, 2, 3); let b = array(i, 5u); out[i] = a[i % 3] + b[i % 2];';
  const { buffers, totals } = outcomeOf(kernel(body));
  expect([...buffers[0].subarray(0, 4)]).toEqual([1, 7, 5, 6]);
  expect(totals).toMatchObject({ loads: 0, constantRequests: 0, localRequests: 0, stores: 2 });
});

test.each([
  ['var a = vec4u();', 0],
  ['var a: array<u32, 4>;', 4],
])('with %s a varying index makes %i requests to local memory', (declaration, requests) => {
  const { totals } = outcomeOf(kernel(`${declaration} a[i % 4] = i; out[i] = a[i / 16];`));
  expect(totals.localRequests).toBe(requests);
});

test('an entry is lowered once for each setting of its overrides', () => {
  const parsed = wgslKernel(kernel('out[i] = k;', 'override k = 1u;'));
  const launch = parsed.suggest();
  launch.passes = [2, 3, 2].map((k) => ({ grid: [1], args: { k } }));
  const passes = [parsed.bindTo(launch), parsed.bindTo(launch, 9)].flatMap((b) => b.launch.passes);
  expect(new Set(passes.map((pass) => pass.kernel)).size).toBe(2);
});

test('a subgroup is a warp, and its sum takes the active lanes only', () => {
  const source = `enable subgroups;
    @group(0) @binding(0) var<storage, read_write> out: array<u32>;
    @compute @workgroup_size(6)
    fn main(@builtin(local_invocation_index) i: u32, @builtin(subgroup_invocation_id) lane: u32,
            @builtin(subgroup_size) width: u32) {
      if (lane != 2) { out[i] = 100 * width + subgroupAdd(i); }
    }`;
  const launch = { buffers: [new Uint32Array(6)], workgroups: [1, 1, 1] };
  const { buffers } = runKernel(parse(source), launch, { width: 4 });
  expect([...buffers[0]]).toEqual([404, 404, 0, 404, 409, 409]);
});

test('a damaged kernel gives an outcome or a fault with a line, and nothing else', async () => {
  const sources = Object.values(MASK_KERNELS);
  const piece = fc.constantFrom(
    '',
    ';',
    '(',
    ')',
    '{',
    '}',
    '<',
    '>',
    '[i]',
    '.x',
    '-',
    '&',
    '1.5',
    'i',
    'vec3',
    'array',
    ',',
    '@',
    'var ',
    '/*',
  );
  await fc.assert(
    fc.property(
      fc.constantFrom(...sources),
      fc.nat(300),
      fc.nat(4),
      piece,
      (source, at, cut, put) => {
        const { fault, totals } = outcomeOf(source.slice(0, at) + put + source.slice(at + cut));
        expect(fault ? fault.line : totals.steps).toBeGreaterThan(0);
      },
    ),
    { numRuns: 300 },
  );
});
