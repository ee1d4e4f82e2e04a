// The stepper's WGSL against Tint's: what both accept gives the same bits, and what one refuses the other does.
import { expect, test } from 'vitest';
import { readLaunch } from '../../../src/launch/format.ts';
import { wgslKernel } from '../../../src/launch/kernel.ts';
import { checkOnGpu } from '../../../src/playground/on-gpu.ts';
import { KernelFault } from '../../../src/simulator/fault.ts';
import { expectAgreement, testRun } from '../helpers.ts';

/** What stands before `|>` goes outside the function. */
function kernel(text) {
  const [body, outside = ''] = text.split('|>').reverse();
  return `${outside}
    @group(0) @binding(0) var<storage, read_write> out: array<u32>;
    var<workgroup> w: u32;
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) g: vec3u) {
      out[4 + i] = i; ${body}
    }`;
}

function faultIn(source) {
  try {
    return wgslKernel(source).refusals.at(0);
  } catch (error) {
    if (error instanceof KernelFault) return error;
    throw error;
  }
}

async function tintRefuses(code) {
  const { device } = await testRun().gpu();
  device.pushErrorScope('validation');
  device.createShaderModule({ code });
  return (await device.popErrorScope()) !== null;
}

const lines = (text) => text.trim().split(/\n\s*/);

const VALID = lines(`
  var a = 1u; let p = &a; let q = p; *p = 9; out[i] = *q;
  var a = array(1u, 2, 3); var k = 0; let p = &a[k]; k = 2; *p += 5; out[i] = a[0] + 10 * a[2];
  var ptr = 6u; let vec3 = 2u; let min = 1u; out[i] = ptr + vec3 + min;
  fn set_(p: ptr<storage, array<u32>, read_write>, k: u32) { p[k] = arrayLength(p); } |> set_(&out, i);
  fn bump(p: ptr<function, u32>) -> u32 { *p += 1; return *p; } |> var a = i; out[i] = a + 10 * bump(&a) + 100 * a;
  fn bump(p: ptr<function, u32>) -> u32 { *p += 1; return *p; } |> var a = array(1u, 2, 3); var k = 0u; a[bump(&k)] += bump(&k); out[i] = a[1] + 10 * k;
  override unused: f32; override k = 3u; @id(7) override twice = 2 * k; |> out[i] = twice;
  override n = 4; var<workgroup> t: array<u32, n * 2>; |> t[i + 4] = i; workgroupBarrier(); out[i] = t[7 - i];
  const table = array(vec2(1, 2), vec2(3, 4)); const_assert table[1].x == 3; |> out[i] = u32(table[i % 2][i / 2]);
  const big = 1 << 40; |> out[i] = big >> 38; const_assert big > 0;
  alias P = array<vec2<u32>,2>; |> var a: P; a[1].y = 8u>>i; let b=a; out[i] = u32(i<2) + b[1].g;
  requires pointer_composite_access; diagnostic(off, derivative_uniformity); |> var v = vec2u(); let p = &v; p.y = i; out[i] = p[1];
  if i == 0 { w = 42; } out[i] = workgroupUniformLoad(&w); if workgroupUniformLoad(&w) > 1 { workgroupBarrier(); }
  if g.x == 1 { return; } workgroupBarrier();
  if i == 1 { out[i] = 3; } workgroupBarrier();
  var x = i; x = 0; if x == 0 { workgroupBarrier(); }
  for (var k = 0u; k < i; k++) { if k == 1 { break; } } storageBarrier();
  for (var k = 0u; k < arrayLength(&out); k++) { workgroupBarrier(); }
  fn wait(k: u32) { if k > 0 { workgroupBarrier(); } } |> wait(g.x + 1);
  switch i { case 0, default { out[i] = 5; } case 1u, 2, { break; } } workgroupBarrier();
  var k = 0u; loop { k++; if k == 2 { continue; } continuing { let j = k; break if j > i; } } out[i] = k;
  _ = i + 1; _ = &out; ; { let i = 7u; _ = i; return; }
  struct S { a: u32, b: array<vec2f, 2> } fn make(k: u32) -> S { return S(k, array(vec2f(), vec2(f32(k)))); } |> out[i] = u32(make(i).b[1].y) + S().a;
  @must_use fn one() -> u32 { return 1; } var<private> seed = vec2(3u, 4); |> seed.y += i; out[i] = one() + seed.y;
  let δ = 0xFu; let a = -2147483648; out[i] = δ + u32(a - -1) + u32(-7i % 4) + u32(1e2f);
  var m = mat2x2f(1, 2, 3, 4); m[1][i % 2] = 9; m *= 2.0; m = m * m; out[i] = u32(m[1].x);
  let c = (i > 0 && 4 / i > 1) || i == 3; out[i] = u32(c);
  const odd = 9007199254740993; |> out[i] = (odd & 0xff) + odd % 1000 + ((odd * 1023) >> 53) + u32(odd != odd - 1);
  const most = 0x7fffffffffffffff; |> out[i] = (most - 0x7ffffffffffffff0) + ((most / 3) & 0xffff) + ((-most - 1) >> 62) + 2;
  out[i] = bitcast<u32>(f32(0x1000001000000001));
  override n = 0u; |> out[i] = u32(n != 0 && 4 / n > 1) + u32(true || 1 / 0 == 1);
  var v = vec2(i, 7); let a = v; v = v.yx; v.x += a.y; out[i] = 100 * v.x + 10 * v.y + a.x;
  var a = i; var b = 9u; for (var k = 0; k < 3; k++) { let t = a; a = b; b = t; } out[i] = 10 * a + b;
  fn at(a: array<u32, 4>, k: u32) -> u32 { return a[k]; } |> var a = array(1u, 2, 3, i); let b = a; a[i] = 9; out[i] = at(a, 3 - i) + 10 * b[i];
  var<private> p: u32; fn add(to: ptr<private, u32>, k: u32) { *to += k; } var<private> q = 5u; |> add(&p, i); add(&q, 1); add(&p, 2); out[i] = 10 * p + q;
  var<workgroup> t: array<bool, 4>; |> t[i] = i % 2 == 1; workgroupBarrier(); out[i] = u32(t[3 - i]);
  var big: array<u32, 300>; big[299 - i] = i + 1; let copy = big; big = array<u32, 300>(); out[i] = copy[298] + big[298];
  enable subgroups; |> @diagnostic(off, subgroup_uniformity) if i == 0 { out[i] = subgroupAdd(3u); }
`);

const INVALID = lines(`
  if i == 1 { return; } workgroupBarrier();
  if i < 100 { workgroupBarrier(); }
  if w == 0 { workgroupBarrier(); }
  if out[0] == 0 { storageBarrier(); }
  var x = 0u; if i == 0 { x = 1; } if x == 0 { workgroupBarrier(); }
  var x = 0u; loop { if x > 3 { break; } workgroupBarrier(); x += i; }
  for (var k = 0u; k < 4; k++) { if i == k { continue; } workgroupBarrier(); }
  for (var k = 0u; k < 4; k++) { workgroupBarrier(); if i == 9 { break; } }
  fn wait(k: u32) { if k > 0 { workgroupBarrier(); } } |> wait(i);
  fn put(p: ptr<function, u32>, k: u32) { *p = k; } |> var x = 0u; put(&x, i); if x == 0 { workgroupBarrier(); }
  fn wait() -> bool { workgroupBarrier(); return true; } |> let b = i > 0 && wait();
  var a = array(0u, 0u); a[0] = i; a[1] = 0; if a[1] == 0 { workgroupBarrier(); }
  var<workgroup> t: array<u32, 4>; |> let x = workgroupUniformLoad(&t[i]);
  enable subgroups; |> if i == 0 { out[i] = subgroupAdd(i); }
  out[i] = subgroupAdd(i);
  if false { out[i] = 1.5; }
  out[i] = i & 1 == 0;
  let c = i > 0 && i > 1 || i > 2;
  out[i] = i << 1 + 1;
  out[i] = -1;
  out[i] = -i;
  out[i] = i / 0;
  out[i] = i << 32;
  let x = 1e38f * 1e38f;
  let x = sqrt(-1.0);
  let x = 4294967296;
  let x = 012;
  var a: array<u32, 4>; a[4] = 1;
  let shared = 1;
  let x = 1; let x = 2;
  const k = i;
  i = 2;
  min(i, 1);
  if i { }
  if i > 0 out[i] = 1;
  break;
  loop { }
  switch i { case 1 { } }
  switch i { case 1, 1 { } default { } }
  var v = vec2u(); let p = &v.x;
  let v = vec3u(i, i);
  let v = vec2u(i, 1.5);
  var p = &w;
  fn f() -> u32 { if w > 0 { return 1; } } |>
  fn f(a: array<u32>) { } |>
  var<private> c: atomic<u32>; |>
  @group(0) @binding(1) var<storage> c: atomic<u32>; |>
  @group(0) @binding(1) var<storage> r: u32; |> r = 1;
  @group(0) @binding(1) var<uniform> r: array<u32>; |>
  @group(0) @binding(0) var<storage> r: u32; |> out[i] = r;
  var<storage> r: u32; |>
  var<workgroup> r: u32 = 1; |>
  struct S { @align(3) a: u32 } |>
  struct S { a: u32; } |>
  override n = 4; |> var a: array<u32, n>;
  const_assert 1 > 2; |>
  var k = 0; loop { if k > 0 { continue; } let j = 1; continuing { k += j; break if k > 2; } }
  fn swap(a: ptr<function, u32>, b: ptr<function, u32>) { *a = *b; } |> var x = 1u; swap(&x, &x);
  fn f(p: ptr<workgroup, u32>) { *p = w; } |> f(&w);
  @id(1) override a = 1; @id(1) override b = 2; |>
  @workgroup_size(4) fn f() { } |>
  @compute @workgroup_size(1u, 2i) fn f() { } |>
  @compute @vertex @workgroup_size(1) fn f() { } |>
  @must_use fn f() { } |>
  @group(0) fn f() { } |>
  @id(1) const a = 1; |>
  @id(65536) override a = 1; |>
  @align(4) var<private> a = 1; |>
  struct S { @size(8) a: array<u32> } |>
  struct S { @builtin(workgroup_id) a: u32 } |>
  struct S { @builtin(nonsense) a: u32 } |>
  struct S { @location(0) a: array<u32, 2> } |>
  struct S { @invariant a: u32 } |>
  fn f(@builtin(workgroup_id) a: vec3u) { } |>
  fn f() -> @location(0) u32 { return 1; } |>
  @diagnostic(off, derivative_uniformity) out[i] = 1;
  if i == 0 @compute { }
  diagnostic(loud, derivative_uniformity); |>
  diagnostic(off, derivative_uniformity); diagnostic(error, derivative_uniformity); |>
  enable subgroups; @diagnostic(off, subgroup_uniformity) fn f() { } |> if i == 0 { out[i] = subgroupAdd(i); }
  enable; |>
  let a = vec2<>(1, 2);
  fn f() { } |> (f());
  for (var k = 0; k < 2; var j = 1) { }
  switch i { case { } default { } }
  switch i { case default, default { } }
  const a = 9223372036854775807 + 1;
  const a = 9223372036854775808;
  const a = 1 << 63;
  const a = -2147483648 / -1i;
  const a = 0x1.0000001p0f;
  const a = pow(-1.0, 2.0);
  const a = pack2x16float(vec2f(70000, 0));
  let a = ldexp(f32(i), 129);
  let a = out[3000000000];
  var a: array<u32, 65536>;
  fn f(p: ptr<function, atomic<u32>>) { } |>
  fn f(p: ptr<storage, bool>) { } |>
  override n = 4; var<workgroup> t: array<u32, n>; fn f(p: ptr<workgroup, array<u32, 4>>) { } |> f(&t);
`);

/** These compile, and fail only when a pipeline is made. */
const NO_PIPELINE = [
  [
    'var<workgroup> t: array<f32, 16384>; |> t[i] = f32(w);',
    /“w”, workgroup memory comes to 65,552/,
  ],
  ['override n = 20000; var<workgroup> t: array<f32, n>; |> t[i] = 1;', /comes to 80,000 bytes/],
  ['@group(4) @binding(0) var<storage> r: u32; |> out[i] = r;', /@group 0 to 3/],
  ['@group(0) @binding(1000) var<storage> r: u32; |> out[i] = r;', /@binding 0 to 999/],
  ['override n = 0u; |> out[i] /= n;', /divides by zero/],
  ['override n = 40u; |> out[i] = i << n;', /31 bits or fewer/],
  ['override n = 1e38f; |> out[i] = u32(n * n);', /overflows/],
  ['override n = 9; |> var a: array<u32, 4>; a[n] = 1;', /index 9/],
].map(([text, message]) => [kernel(text), message]);

test.each(VALID)('both run %s', async (text) => {
  const source = kernel(text);
  expect(faultIn(source)).toBeUndefined();
  await expectAgreement(await testRun().gpu(), {
    source,
    launch: { buffers: [new Uint32Array(8)], workgroups: [1, 1, 1] },
  });
});

test.each(INVALID)('both refuse %s', async (text) => {
  expect(await tintRefuses(kernel(text))).toBe(true);
  expect(faultIn(kernel(text))?.kind).toMatch(/syntax|type|barrier|bounds|budget/);
});

test.each([
  ...NO_PIPELINE,
  ['@compute @workgroup_size(1, 1, 65) fn main() { }', /64 threads deep/],
  ['@compute @workgroup_size(33, 32) fn main() { }', /1024 threads, not 1056/],
])('neither makes pipeline %#', async (code, message) => {
  const { device } = await testRun().gpu();
  const compute = { module: device.createShaderModule({ code }) };
  expect(await tintRefuses(code)).toBe(false);
  await expect(device.createComputePipelineAsync({ layout: 'auto', compute })).rejects.toThrow();
  expect(() => {
    const parsed = wgslKernel(code);
    parsed.bindTo(parsed.suggest());
  }).toThrow(message);
});

test('an override’s default is not held against a launch that sets another value', () => {
  const parsed = wgslKernel(kernel('override n = 0u; override m = 8 / n; |> out[i] = i / n + m;'));
  const launch = parsed.suggest();
  launch.passes[0].args = { n: 2 };
  expect(() => parsed.bindTo(launch)).not.toThrow();
});

test.each([
  ['out[i] = i + nothing;', 'nothing'],
  ['let a = 1; out[i] = 2 * (i / 0);', 'i / 0'],
  ['/* a comment */ let x = 1 ? 2 : 3;', '?'],
  ['let shared = 1;', 'shared'],
  ['if i == 0 { workgroupBarrier(); }', 'workgroupBarrier'],
])('the fault in %s has its column', (text, culprit) => {
  const source = kernel(text);
  const { line, column } = faultIn(source);
  expect(source.split('\n')[line - 1].indexOf(culprit) + 1).toBe(column);
});

test.each([
  ['@group(0) @binding(1) var image: texture_2d<f32>; |>', /textures/],
  [
    '@group(0) @binding(1) var image: texture_storage_2d<rgba8unorm, write>; |> textureStore(image, vec2u(), vec4f());',
    /textures/,
  ],
  ['enable chromium_experimental_subgroup_matrix; |>', /subgroup_matrix/],
])('%s is called unsupported', (text, message) => {
  expect(faultIn(kernel(text))).toMatchObject({
    kind: 'unsupported',
    line: 1,
    message: expect.stringMatching(message),
  });
});

test('entry points, bind groups, overrides, built-ins in structs and member attributes agree', async () => {
  const source = `
    struct Ids { @builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) grid: vec3u }
    struct Spaced { @size(12) a: u32, @align(32) b: vec2u, m: mat2x3f }
    @id(3) override side: u32;
    override odd = false;
    @group(0) @binding(5) var<uniform> spaced: Spaced;
    @group(2) @binding(0) var<storage> source: array<u32>;
    @group(1) @binding(1) var<storage, read_write> sink: array<u32>;
    @compute @workgroup_size(side, 2) fn fill(ids: Ids) { sink[ids.id.x + side * ids.grid.x * ids.id.y] = spaced.b.y + ids.id.x + u32(odd); }
    @compute @workgroup_size(1) fn turn(@builtin(workgroup_id) g: vec3u) { sink[g.z] = 2 * source[11 - g.z]; }
    @fragment fn draw() -> @location(0) vec4f { return vec4f(dpdx(1.0)); }`;
  const launch = readLaunch(`{ "format": 1, "repeat": 2,
    "buffers": { "spaced": { "type": "u32", "length": 24, "fill": "index" }, "sink": { "type": "u32", "length": 12 }, "other": { "type": "u32", "length": 12 } },
    "passes": [{ "entry": "fill", "grid": [2], "args": { "side": 3, "odd": 1 } }, { "entry": "turn", "grid": [1, 1, 12], "args": { "source": "sink", "sink": "other" } }] }`);
  const { stepped, results, disagreement } = await checkOnGpu(
    await testRun().gpu(),
    wgslKernel(source),
    launch,
    { width: 32 },
  );
  expect([stepped.faults, disagreement]).toEqual([[], undefined]);
  expect([...results[2].numbers]).toEqual([30, 28, 26, 24, 22, 20, 30, 28, 26, 24, 22, 20]);
});
