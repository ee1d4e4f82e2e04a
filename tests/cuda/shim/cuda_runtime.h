// Enough of CUDA for a plain C++ compiler to run kernels. Each thread is a coroutine, which runs until
// it waits for its block or its warp. It shares nothing with the translator.
#pragma once
#include <ucontext.h>
#include <math.h>
#include <cstddef>
#include <cstring>
#include <functional>
#include <vector>
#include "cuda_fp16.h"

#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __forceinline__ inline
#define __shared__ static
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

struct dim3 { unsigned x, y, z; dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {} };
struct alignas(8) float2 { float x, y; };
struct alignas(8) int2 { int x, y; };
struct alignas(16) int4 { int x, y, z, w; };
struct float3 { float x, y, z; };
struct alignas(16) float4 { float x, y, z, w; };
struct alignas(4) uchar4 { unsigned char x, y, z, w; };
struct alignas(16) double2 { double x, y; };
inline float2 make_float2(float x, float y) { return {x, y}; }
inline int2 make_int2(int x, int y) { return {x, y}; }
inline int4 make_int4(int x, int y, int z, int w) { return {x, y, z, w}; }
inline float3 make_float3(float x, float y, float z) { return {x, y, z}; }
inline float4 make_float4(float x, float y, float z, float w) { return {x, y, z, w}; }
inline dim3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = 32;

namespace shim {
enum State { RUNS, AT_BARRIER, AT_WARP, DONE };
struct Thread { ucontext_t context; State state; dim3 index; long double given, seen[32]; };
inline std::vector<Thread> threads;
inline ucontext_t scheduler;
inline unsigned rank;
inline std::function<void()> kernel;
alignas(16) inline char dynamic[1 << 16], stacks[1024][1 << 15];

inline void wait(State state) { threads[rank].state = state; swapcontext(&threads[rank].context, &scheduler); }

// Every lane of the warp gives a value, and sees all 32.
inline const long double* meet(long double value) { threads[rank].given = value; wait(AT_WARP); return threads[rank].seen; }

inline void runBlock() {
  for (unsigned t = 0; t < threads.size(); t++) {
    Thread& own = threads[t];
    getcontext(&own.context);
    own.context.uc_stack = {stacks[t], 0, sizeof stacks[t]};
    makecontext(&own.context, +[] { kernel(); wait(DONE); }, 0);
    own.state = RUNS;
    own.index = dim3(t % blockDim.x, t / blockDim.x % blockDim.y, t / blockDim.x / blockDim.y);
  }
  for (bool moved = true; moved;) {
    for (rank = 0; rank < threads.size(); rank++)
      if (threads[rank].state == RUNS) threadIdx = threads[rank].index, swapcontext(&scheduler, &threads[rank].context);
    moved = false;
    for (State waiting : {AT_WARP, AT_BARRIER}) {
      for (unsigned t = 0; t < threads.size(); t++) {
        if (threads[t].state != waiting) continue;
        for (unsigned other = t & ~31u; other < threads.size() && other <= (t | 31); other++) threads[t].seen[other % 32] = threads[other].given;
        threads[t].state = RUNS, moved = true;
      }
      if (moved) break;
    }
  }
}

inline void launch(std::function<void()> body, dim3 grid, dim3 block, size_t = 0) {
  kernel = body, gridDim = grid, blockDim = block;
  threads.assign(block.x * block.y * block.z, {});
  for (unsigned b = 0; b < grid.x * grid.y * grid.z; b++) blockIdx = dim3(b % grid.x, b / grid.x % grid.y, b / grid.x / grid.y), runBlock();
}
}  // namespace shim

inline void __syncthreads() { shim::wait(shim::AT_BARRIER); }
inline void __threadfence() {}
inline void __syncwarp(unsigned = ~0u) { shim::meet(0); }
inline int __syncthreads_or(int holds) {
  shim::threads[shim::rank].given = holds;
  __syncthreads();
  bool any = false;
  for (auto& each : shim::threads) any |= each.given != 0;
  __syncthreads();
  return any;
}
#define LANE int(shim::rank % 32)
template <class T> T __shfl_sync(unsigned, T v, int lane, int width = 32) { return shim::meet(v)[LANE / width * width + lane % width]; }
template <class T> T __shfl_up_sync(unsigned, T v, int by, int width = 32) { return shim::meet(v)[LANE % width < by ? LANE : LANE - by]; }
template <class T> T __shfl_down_sync(unsigned, T v, int by, int width = 32) { return shim::meet(v)[LANE % width + by < width ? LANE + by : LANE]; }
template <class T> T __shfl_xor_sync(unsigned, T v, int bits) { return shim::meet(v)[LANE ^ bits]; }
inline unsigned __ballot_sync(unsigned, int holds) {
  const long double* seen = shim::meet(holds);
  unsigned bits = 0;
  for (int lane = 0; lane < 32; lane++) bits |= unsigned(seen[lane] != 0) << lane;
  return bits;
}
inline int __any_sync(unsigned mask, int holds) { return __ballot_sync(mask, holds) != 0; }
inline int __all_sync(unsigned mask, int holds) { return __ballot_sync(mask, holds) == mask; }

#define ATOMIC(name, next) \
  template <class T, class V> T name(T* at, V given, T also = 0) { T old = *at, v = given; *at = next; return old; }
ATOMIC(atomicAdd, old + v) ATOMIC(atomicSub, old - v) ATOMIC(atomicExch, v) ATOMIC(atomicOr, old | v) ATOMIC(atomicXor, old ^ v)
ATOMIC(atomicMin, v < old ? v : old) ATOMIC(atomicMax, v > old ? v : old) ATOMIC(atomicCAS, old == v ? also : old)
ATOMIC(atomicInc, old >= v ? 0 : old + 1) ATOMIC(atomicDec, old == 0 || old > v ? v : old - 1)

template <class A, class B> auto min(A a, B b) { return a < b ? a : b; }
template <class A, class B> auto max(A a, B b) { return a > b ? a : b; }
template <class T> T __ldg(const T* at) { return *at; }
// The C library's own may be an ulp off, and differ from one version to the next. These are rounded once.
#define ROUNDED(name, x) float(name(double(float(x))))
#define expf(x) ROUNDED(exp, x)
#define expm1f(x) ROUNDED(expm1, x)
#define log1pf(x) ROUNDED(log1p, x)
#define log10f(x) ROUNDED(log10, x)
#define tanhf(x) ROUNDED(tanh, x)
#define erff(x) ROUNDED(erf, x)
#define cbrtf(x) ROUNDED(cbrt, x)
#define __expf expf
inline float rsqrtf(float x) { return 1 / sqrt(double(x)); }
inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline unsigned __umulhi(unsigned x, unsigned y) { return (unsigned long long)x * y >> 32; }
inline unsigned __brev(unsigned x) { unsigned r = 0; for (int i = 0; i < 32; i++) r |= (x >> i & 1) << (31 - i); return r; }

namespace cooperative_groups {
struct thread_block {};
inline thread_block this_thread_block() { return {}; }
inline void sync(thread_block) { __syncthreads(); }
template <int N> struct thread_block_tile {
  unsigned size() { return N; }
  unsigned thread_rank() { return shim::rank % N; }
  unsigned meta_group_rank() { return shim::rank / N; }
  template <class T> T shfl(T v, int lane) { return __shfl_sync(~0u, v, lane, N); }
  template <class T> T shfl_down(T v, int by) { return __shfl_down_sync(~0u, v, by, N); }
};
template <int N> thread_block_tile<N> tiled_partition(thread_block) { return {}; }
template <class T> using plus = std::plus<T>;
template <class T, class Op> T reduce(thread_block_tile<32>, T v, Op op) {
  for (int bit = 16; bit; bit /= 2) v = op(v, __shfl_xor_sync(~0u, v, bit));
  return v;
}
}  // namespace cooperative_groups

#include "cuda_runtime_api.h"
