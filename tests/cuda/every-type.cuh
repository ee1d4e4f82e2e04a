// What the kernels of every-type.ts are made from.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

typedef unsigned long long u64;
using bf16 = __nv_bfloat16;
enum Colour { RED = -2, GREEN, BLUE = 40 };

struct Inner { unsigned char bytes[3]; float weight; };
struct Record {
  char tag;
  double mass;
  short count;
  Inner inner;
  bool flag;
  long long big;
  unsigned short pair[2];

  __device__ unsigned digest() const { return tag * 3u + count + inner.bytes[2] + flag + (unsigned)(big >> 20); }
  __device__ Record& flip() { flag = !flag; count ^= tag; return *this; }
};

union Word { u64 whole; unsigned halves[2]; signed char bytes[8]; };

struct Mixer {
  u64 state;
  __device__ unsigned operator()(unsigned x) { return (state = state * 6364136223846793005ull + x) >> 33; }
};

// C leaves a NaN's bits open, and a float that does not fit an integer undefined.
template <class T> __device__ T tidy(T x) { return x != x ? T(7.0f) : x; }
template <class T> __device__ T within(T x, double least, double most) { return x > least && x < most ? x : T(1); }
__device__ u64 bitsOf(double x) { x = tidy(x); return *(u64*)&x; }
__device__ u64 bitsOf(float x) { x = tidy(x); return *reinterpret_cast<unsigned*>(&x); }
__device__ u64 bitsOf(half x) { x = tidy(x); return *(unsigned short*)&x; }
__device__ u64 bitsOf(bf16 x) { x = tidy(x); return *(unsigned short*)&x; }

__device__ u64 gcd(u64 a, u64 b) { return b == 0 ? a : gcd(b, a % b); }
__device__ double power(double x, int n) { return n == 0 ? 1 : n & 1 ? x * power(x, n - 1) : power(x * x, n / 2); }
__device__ unsigned odd(unsigned n, const short* outer);
__device__ unsigned even(unsigned n, const short* outer) {
  short own[2] = {outer[1], short(outer[0] + n)};
  return n == 0 ? own[0] : odd(n - 1, own) * 3 + own[n & 1];
}
__device__ unsigned odd(unsigned n, const short* outer) { return n == 0 ? 5 : even(n - 1, outer) ^ even(n / 2, outer); }

__device__ Record scaled(Record record, float by = 1.5f) { record.mass *= by; record.inner.weight += by; return record; }
template <class T> __device__ void exchange(T& a, T& b) { T old = a; a = b; b = old; }
template <class T> __device__ const T& larger(const T& a, const T& b) { return a < b ? b : a; }
template <class F> __device__ unsigned twice(F f, unsigned x) { return f(f(x)); }
__device__ int kind(int) { return 1; }
__device__ int kind(unsigned) { return 2; }
__device__ int kind(long) { return 3; }
__device__ int kind(unsigned long) { return 4; }
__device__ int kind(long long) { return 5; }
__device__ int kind(u64) { return 6; }
__device__ int kind(float) { return 7; }
__device__ int kind(double) { return 8; }
