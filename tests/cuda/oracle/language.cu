// The C++ of CUDA courses, a feature a kernel. Each thread fills a row of `out`.
#define ROW const int t = threadIdx.x, x = in[t]; unsigned* o = out + 64 * t

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ bool isOdd(unsigned n);
__device__ bool isEven(unsigned n) { return n == 0 || isOdd(n - 1); }
__device__ bool isOdd(unsigned n) { return n != 0 && isEven(n - 1); }
__device__ auto factorial(const int& n) { if (n < 2) return 1; return n * factorial(n - 1); }

__global__ void recursion(const int* in, unsigned* out) {
  ROW;
  o[0] = fibonacci(x % 9);
  o[1] = isEven(x % 13);
  o[2] = factorial(t % 8);
}

template <typename F> __device__ void repeat(int times, F&& body) { for (int i = 0; i < times; i++) body(i); }
template <typename F> __device__ auto twice(F f) { return [f](auto v) { return f(f(v)); }; }
struct Scale {
  int by;
  __device__ int operator()(int v) const { return [this, v] { return by * v; }(); }
  __device__ void grow() { auto add = [&](int v) { by += v; }; add(2); }
};

__global__ void lambdas(const int* in, unsigned* out) {
  ROW;
  int sum = 0, step = 3;
  auto byValue = [=](int i) { return i * step; };
  auto byReference = [&](int i) { return i * step; };
  step = 5;
  repeat(4, [&sum, byValue](int i) { sum += byValue(i); });
  auto counter = [count = x]() mutable { return count++; };
  counter();
  Scale scale{x};
  scale.grow();
  int table[3] = {x, 2, 3};
  auto copy = [table](int i) -> float { return table[i] / 2.0f; };
  table[0] = 0;
  auto nested = [&](auto a) { return [&](auto b) { return a * b + x; }(2); };
  auto depth = [](auto& self, int n) -> int { return n ? 1 + self(self, n / 2) : 0; };
  o[0] = sum;
  o[1] = byReference(x);
  o[2] = counter();
  o[3] = twice(scale)(t);
  o[4] = 4 * copy(0);
  o[5] = nested(1.5f) + nested(t);
  o[6] = depth(depth, x);
  auto outer = [step]() mutable { [&] { step *= 2; }(); return step; };
  outer();
  o[7] = outer() + [](decltype(x) a) { return a * sizeof table; }(2);
}

__global__ void jumps(const int* in, unsigned* out) {
  ROW;
  int i, j, turns = 0;
  for (i = 0; i < 20; i++)
    for (j = 0; j < 20; j++)
      if (i * j == x % 40 + 1) goto found;
  i = j = -1;
found:
  o[0] = 100 * i + j;
again:
  if (++turns < t) goto again;
  o[1] = turns;
  if (int rest = x % 3; rest == 1) o[2] = 1; else o[2] = 10 + rest;
  int left = t;
  while (int bit = left & -left) { o[3] += bit * bit; left -= bit; }
  switch (t % 3) { case 0: o[4]++; [[fallthrough]]; case 1: o[4] += 2; break; default: o[4] = 9; }
}

union Bits { float real; unsigned whole; unsigned char bytes[4]; };
struct Tagged { char tag; union { short halves[2]; int both; }; };
enum Direction : unsigned char { north = 254, south };
enum class Mode { add, multiply = 4, last };
typedef enum { few = 2, many = few * 50 } Amount;
__device__ int pick(Mode mode) { return mode == Mode::add ? 1 : 2; }
__device__ int pick(int) { return 3; }

__global__ void unionsAndEnums(const int* in, unsigned* out) {
  ROW;
  Bits bits = {1.5f * x};
  bits.bytes[3] ^= 0x80;
  Tagged tagged;
  tagged.both = -x;
  union { double wide; unsigned words[2]; };
  wide = x;
  Mode mode = static_cast<Mode>(4 * (t % 2));
  o[0] = bits.whole;
  o[1] = tagged.halves[0] + tagged.halves[1];
  o[2] = words[1];
  o[3] = sizeof(Direction) + 10 * sizeof(Tagged) + 1000 * south;
  o[4] = pick(mode) + 10 * pick(many) + 100 * (int)Mode::last;
  switch (mode) { case Mode::add: o[5] = few; break; default: o[5] = Amount::many; }
}

__device__ int& larger(int& a, int& b) { return a > b ? a : b; }
__device__ int aliased(const int& a, int& b) { b += 1; return a; }
__device__ const int* where(const int& a) { return &a; }
template <typename T, int N> __device__ T total(const T (&items)[N]) { T sum{}; for (const T& each : items) sum += each; return sum; }
template <typename A, typename B> __device__ auto product(A a, B b) -> decltype(a * b) { return a * b; }
template <typename T> __device__ decltype(auto) firstOf(T& items) { return items[0]; }
struct View { int& target; __device__ View(int& given) : target(given) {} };
struct Steps {
  struct At {
    int i;
    __device__ int operator*() const { return i; }
    __device__ At& operator++() { i += 2; return *this; }
    __device__ bool operator!=(At other) const { return i < other.i; }
  };
  int last;
  __device__ At begin() const { return {0}; }
  __device__ At end() const { return {last}; }
};

__global__ void references(const int* in, unsigned* out) {
  ROW;
  int a = x, b = 128, c = 1;
  larger(a, b) = 7;
  (t % 2 ? a : b) += 1000;
  int grid[2][3] = {1, 2, 3, {4, 5, x}};
  for (auto& row : grid) for (int& each : row) each *= 2;
  View(c).target = 5;
  decltype(a) copy = a;
  decltype(grid[0][0]) first = grid[0][0];
  first = 50;
  firstOf(grid[1]) += __func__[t % 4];
  struct { int whole, rest; } division = {x / 7, x % 7};
  auto [quotient, remainder] = division;
  const float& converted = x;
  o[0] = a + 10000 * b;
  o[1] = aliased(c, c);
  o[2] = where(copy) == &copy;
  o[3] = total(grid[0]) + 1000 * total(grid[1]);
  o[4] = product(x, 0.5) * 4 + converted;
  o[5] = 100 * quotient + remainder;
  for (int each : Steps{t}) o[6] += each;
  for (auto each : {3, t, 5}) o[7] = 16 * o[7] + each;
}

struct Vec {
  int x = 1, y = x + 1;
  Vec() = default;
  __device__ Vec(int both) : Vec(both, both) {}
  __device__ Vec(int x, int y) : x(x), y(y) {}
  __device__ int dot(const Vec& other) const;
  __device__ Vec& operator++() { x++; return *this; }
  __device__ Vec operator--(int) { Vec old = *this; y--; return old; }
  __device__ explicit operator bool() const { return x != y; }
  __device__ int& operator[](int i) { return i ? y : x; }
  __device__ int operator[](int i) const { return -i; }
  friend __device__ Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
};
__device__ int Vec::dot(const Vec& other) const { return x * other.x + y * other.y; }
struct Handle { Vec* to; __device__ Vec* operator->() const { return to; } __device__ Vec& operator*() const { return *to; } };
struct Copies {
  int count;
  __device__ Copies() : count(0) {}
  __device__ Copies(const Copies& other) : count(other.count + 1) {}
  __device__ Copies& operator=(const Copies& other) { count = other.count + 100; return *this; }
};
struct Holder { Copies inner[2]; int plain; };
struct Options { int width, height = 4, depth; };

__global__ void classes(const int* in, unsigned* out) {
  ROW;
  Vec all[3] = {Vec(x, t)};
  ++all[0];
  Vec old = all[1]--;
  Handle handle{&all[2]};
  handle->x = 9;
  (*handle)[1] = x;
  const Vec sum = all[0] + 3;
  Holder first{}, second = first, third;
  third = second;
  Options options = {.width = t, .depth = 2};
  o[0] = all[0].dot(all[2]);
  o[1] = 10 * old.y + all[1].y;
  o[2] = sum.x + sum[1] + (sum ? 1000 : 0);
  o[3] = second.inner[1].count + 1000 * third.inner[0].count;
  o[4] = options.width * options.height * options.depth;
  o[5] = (++Vec(old)).x;
  o[6] = old.x;
}

struct Shape { int sides; __device__ Shape(int sides) : sides(sides) {} __device__ int corners() const { return sides; } };
struct Coloured { char colour = 7; };
struct Empty {};
struct Square : Empty, Shape, Coloured {
  short side;
  __device__ Square(int side) : Shape(4), side(side) {}
  __device__ int corners() const { return 100 + Shape::corners() * colour; }
};
template <typename Derived> struct Doubling { __device__ int doubled() const { return 2 * static_cast<const Derived*>(this)->value; } };
struct Leaf : Doubling<Leaf> { int value; using Doubling<Leaf>::doubled; __device__ int doubled(int v) const { return v; } };
struct Polygon : Shape { using Shape::Shape; static const int most; int turns = most; };
const int Polygon::most = 12;
__device__ int colourOf(const Coloured* coloured) { return coloured->colour; }

__global__ void inheritance(const int* in, unsigned* out) {
  ROW;
  Square square(x);
  Shape& shape = square;
  shape.sides += t;
  Leaf leaf;
  leaf.value = x;
  o[0] = square.corners() + 1000 * shape.corners();
  o[1] = colourOf(&square) + square.side;
  o[2] = leaf.doubled() + Polygon(t).corners() * Polygon(3).turns;
  o[3] = sizeof(Square) + 100 * sizeof(Leaf);
}

namespace metric { constexpr int unit = 1000; struct Length { int value; }; __device__ int inSmall(Length l) { return l.value * unit; } }
namespace imperial { constexpr int unit = 12; namespace old { __device__ int abs(int v) { return v * unit; } } }
namespace uk = imperial::old;

__global__ void namespaces(const int* in, unsigned* out) {
  ROW;
  o[0] = inSmall(metric::Length{x});
  o[1] = uk::abs(-x);
  { using namespace imperial; o[2] = unit; }
  { using metric::unit; o[3] = unit; }
  { using namespace metric; int unit = 5; o[4] = unit + metric::unit; }
}

template <typename T, int N> struct Trait { static constexpr int value = 1; };
template <typename T> struct Trait<T, 0> { static constexpr int value = 2; };
template <typename T, int N> struct Trait<T*, N> { static constexpr int value = 3; using Target = T; };
template <typename T> struct Trait<const T*, 5> { static constexpr int value = 4; };
template <int N> struct Power { enum { value = 2 * Power<N - 1>::value }; };
template <> struct Power<0> { enum { value = 1 }; };
template <typename T> constexpr T third = T(1) / T(3);
template <bool B, typename T> struct When {};
template <typename T> struct When<true, T> { typedef T type; };
template <typename T> __device__ typename When<(sizeof(T) > 4), int>::type width(T) { return 8; }
template <typename T> __device__ typename When<(sizeof(T) <= 4), int>::type width(T) { return 4; }
template <typename T> __device__ int kind(T) { return 1; }
template <typename T> __device__ int kind(T*) { return 2; }
template <typename T> using Input = const T* __restrict__;
template <typename T> __device__ T second(Input<T> items) { return items[1]; }
template <> __device__ int kind<char>(char) { return 3; }
template <typename T, int N> struct Stack { T items[N]; int size; __device__ void push(T item); template <int K> __device__ T at() { return items[K]; } };
template <typename U, int M> __device__ void Stack<U, M>::push(U item) { items[size++ % M] = item; }
__device__ int digits() { return 0; }
template <typename T, typename... Rest> __device__ int digits(T first, Rest... rest) { return first + 10 * digits(rest...); }
template <typename... All> __device__ int fromLeft(const All&... all) { return (100 - ... - all) + sizeof...(All); }
template <int... N> __device__ int fromRight(int v) { return ((v * N) - ...); }
template <typename T> struct Halving { __device__ T operator()(T v) const { return v / 2; } };
template <template <typename> class Op, typename T> __device__ T applied(T v) { return Op<T>()(v); }
template <template <typename> class Op, typename T> __device__ auto widened(Op<T>) { return Op<double>(); }
template <typename T> struct Boxed { T value; __device__ Boxed(const T& value) : value(value) {} };
template <typename... T> struct Tuple {};
template <typename H, typename... T> struct Tuple<H, T...> { H head; Tuple<T...> tail; };

__global__ void templates(const int* in, unsigned* out) {
  ROW;
  Stack<short, 2> stack = {};
  for (int i = 0; i < 3; i++) stack.push(x + i);
  Tuple<char, double> tuple = {'a', {2.5}};
  Trait<double*, 1>::Target wide = third<double>;
  o[0] = digits(Trait<int, 1>::value, Trait<int, 0>::value, Trait<int*, 5>::value, Trait<const int*, 5>::value);
  o[1] = Power<20>::value + third<int>;
  o[2] = digits(width(x), width(wide), kind(x), kind(in), kind('c'));
  o[3] = stack.at<0>() + 1000 * stack.at<1>();
  o[4] = fromLeft(x, 2, t);
  o[5] = fromRight<1, 2, 4>(x);
  o[7] = applied<Halving>(x) + 1000 * widened(Halving<int>())(x);
  Boxed box(0.5 * x);
  o[8] = 2 * Boxed(box).value + sizeof box;
  o[6] = tuple.head * tuple.tail.head + second(in);
}

constexpr int log2Of(int n) { int bits = 0; while (n >>= 1) bits++; return bits; }
constexpr int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
struct Squares { int at[8]; constexpr Squares() : at{} { for (int i = 0; i < 8; i++) at[i] = i * i; } };
constexpr int primes[] = {2, 3, 5, 7};
struct alignas(16) Padded { char a; double b; alignas(8) short c[3]; };
static_assert(log2Of(1024) == 10, "log2");

__global__ void constants(const int* in, unsigned* out) {
  ROW;
  constexpr Squares squares;
  char sized[log2Of(300) + gcd(12, 18) + squares.at[3] + primes[2]];
  static const char* const names[] = {"zero", "one"};
  const char text[] = "a\tb" "c";
  o[0] = sizeof sized;
  o[1] = squares.at[t % 8] + log2Of(x);
  o[2] = names[t % 2][2] + 1000 * text[t % 5] + 1000000 * sizeof text;
  o[3] = sizeof(Padded) + 100 * alignof(Padded) + 10000 * offsetof(Padded, c[1]);
}

typedef int (*Operation)(int, int);
__device__ int add(int a, int b) { return a + b; }
__device__ int multiply(int a, int b) { return a * b; }
__device__ Operation operations[] = {add, &multiply};
__device__ int apply(int (*f)(int, int), int v) { return f ? (*f)(v, 3) : -1; }
template <Operation F> __device__ int withSelf(int v) { return F(v, v); }
__device__ int ticket(int t) { static int next[16] = {40}; return next[t]++; }

typedef struct Node Node;
struct Tree;
struct Node { int value; const Node* next; Tree* tree; };
struct Tree { Node root; Tree* left; };
__device__ int sumOf(const Node* node) { return node ? node->value + 2 * sumOf(node->next) : 0; }

__global__ void linksAndCallbacks(const int* in, unsigned* out) {
  ROW;
  Tree tree = {{x, nullptr, &tree}, nullptr};
  Node nodes[3];
  for (int i = 0; i < 3; i++) nodes[i] = {i + t, i ? &nodes[i - 1] : &tree.root, &tree};
  ticket(t);
  o[0] = operations[t % 2](x, 5);
  o[1] = apply(t % 3 ? multiply : nullptr, x);
  o[2] = withSelf<add>(x);
  o[3] = ticket(t);
  o[4] = sumOf(nodes + 2) + (nodes[2].next - 1)->tree->root.value;
}
