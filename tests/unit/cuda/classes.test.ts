// The corners of C++'s classes that tests/cuda/programs/ leaves out, and beginners' mistakes with objects.
// What a program should print is what it printed under g++ 12.
import { expect, test } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { step } from '../../../src/launch/step.ts';
import { runProgram } from '../../../src/program/run.ts';

const PRELUDE = [
  '#include <stdio.h>',
  '#include <initializer_list>',
  'void show(double x) { printf("%g ", x); }',
  'struct Noisy { int id; Noisy(int id = 0) : id(id) { printf("+%d ", id); } ~Noisy() { printf("-%d ", id); } };',
].join('\n');
const FIRST_LINE = 5;

/** `§` stands for the start of main, which the end of the text closes. */
function run(text) {
  const source = `${PRELUDE}\n${text.replace('§', 'int main() {')}\n}`;
  const files = new Map([['main.cu', Buffer.from(source)]]);
  const { output, faults } = runProgram({ files, first: 'main.cu', args: [] });
  return { printed: output.map(({ text }) => text).join(''), fault: faults[0] };
}

// prettier-ignore
const PROGRAMS = [
  ['a condition’s temporaries end with it', '§ int i = 0; while (Noisy(i).id < 1) i++; if (Noisy(5).id) show(9);', '+0 -0 +1 -1 +5 -5 9 '],
  ['a goto backwards destroys what it leaves', '§ int i = 0; Noisy kept(9); again: Noisy left(i); if (++i < 2) goto again;', '+9 +0 -0 +1 -1 -9 '],
  ['a list’s items last as long as the loop', '§ for (const Noisy& each : {Noisy(1), Noisy(2)}) show(each.id);', '+1 +2 1 2 -2 -1 '],
  ['an exception destroys the parts made so far', 'struct Two { Noisy a, b; }; int fail() { throw 1; } § try { Two two{1, fail()}; } catch (int n) { show(n); }', '+1 -1 1 '],
  ['a static member is made in its turn, though unused', 'struct S { static Noisy a, b; }; Noisy first(1); Noisy S::a(2), S::b(3); §', '+1 +2 +3 -3 -2 -1 '],
  ['each instance has its own static members', 'template <class T> struct S { static int n; int f(); }; template <class T> int S<T>::n = 5; template <> int S<char>::f() { return 2; } § S<int>::n++; show(S<int>::n); show(S<char>::n); show(S<char>().f());', '6 5 2 '],
  ['an object may point to itself', 'struct Ring { Ring* next; Ring() : next(this) {} }; struct Holder { Ring ring; Holder() {} }; § Holder h; Ring two[2]; show(h.ring.next == &h.ring); show(two[1].next == two + 1);', '1 1 '],
  ['a pointer moves between bases, unless it is null', 'struct A { int a = 1; }; struct B { virtual int f() = 0; }; struct C : A, B { int f() { return a; } }; § C c, *none = nullptr; A* a = &c; B* b = static_cast<C*>(a); show(b->f()); show((A*)none == nullptr);', '1 1 '],
  ['members may be defined outside', 'struct S { struct In; operator int() const; friend int f(S); }; struct S::In { int v = 3; }; S::operator int() const { return In().v; } § show(S() + 1);', '4 '],
  ['a constructor sets the members of an unnamed union', 'struct V { union { struct { float x, y; }; float all[2]; }; V() : x(1), y(2) {} }; § show(V().all[1]);', '2 '],
  ['a result’s type may rule a template out', 'template <class T> auto f(T t, int) -> decltype(t.id) { return 1; } template <class T> int f(T, long) { return 2; } struct S { int id; }; § show(f(S(), 0)); show(f(3, 0));', '1 2 '],
  ['a guide gives a template its arguments', 'template <class F> struct Later { F f; ~Later() { f(); } }; template <class F> Later(F) -> Later<F>; § Later later{[] { show(2); }}; show(1);', '1 2 '],
];

test.each(PROGRAMS)('%s', (_, text, printed) => {
  expect(run(text)).toEqual({ printed, fault: undefined });
});

// The fault is on the line after the break.
// prettier-ignore
test.each([
  ['§ Noisy* p = new Noisy[2];\ndelete p;', 'bounds', /Use delete\[\]/],
  ['struct S { int* p = new int;\n~S() { delete p; } }; § S a, b = a;', 'bounds', /again/],
  ['struct S { S() {} S(S&&) {} }; void f(S) {} § S s;\nf(s);', 'type', /S cannot be copied/],
  ['struct B { virtual int f() const = 0; }; struct D : B { int f() { return 1; } }; §\nD d;', 'type', /D is abstract, since its “f”/],
  ['struct B { int f(); }; struct D : B {\nint f() override { return 1; } }; § D d;', 'type', /overrides nothing/],
  ['struct S { __host__ __device__ virtual void f() {} }; __global__ void k(S* s) {\ns->f(); } § S s, *d; cudaMalloc(&d, 8); cudaMemcpy(d, &s, 8, cudaMemcpyHostToDevice); k<<<1, 1>>>(d);', 'assertion', /an object that the host made/],
  ['§ try {\nthrow 1.5; } catch (int) {}', 'assertion', /nothing catches this double/],
  ['struct S { int a; }; §\nint S::*p = &S::a;', 'unsupported', /pointers to members/],
  ['struct S { static int (*f)(); }; int g() { return 1; }\nint (*S::f)() = g; § S::f();', 'unsupported', /this definition of “f”/],
  ['struct A { virtual void a() {} }; struct B { virtual void b() {} };\nstruct C : A, B {}; § C c;', 'unsupported', /several bases/],
])('%s is named', (text, kind, message) => {
  expect(run(text).fault).toMatchObject({ kind, line: FIRST_LINE + 1, message: expect.stringMatching(message) });
});

test('a lone kernel has destructors and virtual functions', () => {
  const kernel = cudaKernel(`
    struct Base { int* out; __device__ virtual int f() const { return 1; } __device__ ~Base() { *out += 100; } };
    struct Derived : Base { __device__ int f() const override { return 2; } };
    __global__ void k(int* y) {
      Base base;
      Derived derived;
      base.out = derived.out = y + threadIdx.x;
      const Base* chosen = threadIdx.x ? &derived : &base;
      y[threadIdx.x] = chosen->f();
    }`);
  const buffers = { y: { type: 'i32', length: 2 } };
  const launch = kernel.bindTo({ format: 1, buffers, passes: [{ grid: [1], block: [2] }] });
  const { faults, results } = step(kernel, launch, { width: 32 });
  expect(faults).toEqual([]);
  expect([...results[0].numbers]).toEqual([201, 202]);
});
