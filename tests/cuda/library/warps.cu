// Each kernel asserts values that were worked out by hand, for blocks of 64 threads.
#include <cassert>
#include <cuda_fp16.h>

constexpr unsigned ALL = 0xffffffff;

__global__ void shuffles(int* out) {
  int t = threadIdx.x, lane = t % 32;
  assert(__shfl_sync(ALL, t, 35) == t - lane + 3 && __shfl_sync(ALL, t, 9, 8) == t - t % 8 + 1);
  assert(__shfl_up_sync(ALL, t, 3, 8) == (t % 8 < 3 ? t : t - 3));
  assert(__shfl_down_sync(ALL, t, 3, 16) == (t % 16 > 12 ? t : t + 3));
  // A lane may read an earlier segment, but no later one.
  assert(__shfl_xor_sync(ALL, t, 8, 8) == (t & ~8));
  assert(__shfl_xor_sync(ALL, 1e15 + t, 1) == 1e15 + (t ^ 1) && __shfl_sync(ALL, 1ll << lane << 20, 31) == 1ll << 51);
  assert(__high2float(__shfl_xor_sync(ALL, __floats2half2_rn(0, t), 2)) == (t ^ 2));
  assert(sizeof(__shfl_sync(ALL, (char)t, 0)) == 4);
}

__global__ void votes(int* out) {
  int lane = threadIdx.x % 32;
  assert(__ballot_sync(ALL, lane % 4 == 1) == 0x22222222 && __any_sync(ALL, lane == 7) && !__all_sync(ALL, lane));
  unsigned side = lane < 16 ? 0xffff : 0xffff0000;
  assert(__ballot_sync(side, 1) == side && __any_sync(side, lane == 7) == (lane < 16));
  if (lane % 2) assert(__activemask() == 0xaaaaaaaa);
  __syncwarp();
  assert(__match_any_sync(ALL, lane / 4 * 0.5) == 0xfu << lane / 4 * 4);
  int areSame;
  assert(__match_all_sync(side, lane / 16, &areSame) == side && areSame);
  assert(__match_all_sync(ALL, lane / 16, &areSame) == 0 && !areSame);
}

__global__ void reductions(int* out) {
  int lane = threadIdx.x % 32;
  assert(__reduce_add_sync(ALL, lane) == 496 && __reduce_min_sync(ALL, lane - 5) == -5);
  assert(__reduce_max_sync(ALL, lane - 5u) == ~0u && __reduce_or_sync(ALL, 2u * lane) == 62);
  if (lane < 3) assert(__reduce_xor_sync(7, 1u << lane) == 7);
}

__global__ void countingBarriers(int* out) {
  assert(__syncthreads_count(threadIdx.x % 3 == 0) == 22);
  assert(__syncthreads_or(threadIdx.x == 63) && !__syncthreads_and(threadIdx.x) && __syncthreads_and(2));
}

__global__ void atomics(int* out) {
  __shared__ double sum;
  __shared__ unsigned long long wide;
  __shared__ long long least;
  __shared__ unsigned up, down;
  __shared__ half2 pair;
  __shared__ unsigned short claimed;
  int t = threadIdx.x;
  if (t == 0) {
    sum = wide = least = up = down = claimed = 0;
    pair = __float2half2_rn(0);
  }
  __syncthreads();
  atomicAdd(&sum, 1e10 + t);
  atomicAdd_block(&wide, 1ull << t);
  atomicMin(&least, -(1ll << 40) * t);
  atomicInc(&up, 9);
  atomicDec(&down, 9);
  atomicAdd(&pair, __floats2half2_rn(1, t));
  assert(__syncthreads_count(atomicCAS(&claimed, (unsigned short)0, (unsigned short)7) == 0) == 1);
  assert(sum == 64e10 + 2016 && wide == ~0ull && least == -(63ll << 40) && up == 4 && down == 6);
  assert(__low2float(pair) == 64 && __high2float(pair) == 2016);
}

__device__ void peek(int* flag, int& value) { value = atomicAdd(flag, 0); }

__global__ void pollByReference(int* out) {
  int seen = 0;
  if (threadIdx.x == 0) {
    while (seen == 0) peek(&out[blockIdx.x], seen);
    assert(seen == 5);
  } else if (threadIdx.x == 1) {
    atomicExch(&out[blockIdx.x], 5);
  }
}
