// The warp functions, and the barriers that count.

// The lane that each shuffle reads. A width cuts the warp into segments, and a lane whose source would lie
// outside its segment reads itself.
__device__ unsigned __lane_at(unsigned source, unsigned width) {
  return (__builtin_lane() & (0u - width)) | (source & (width - 1) & 31);
}
__device__ unsigned __lane_below(unsigned delta, unsigned width) {
  unsigned lane = __builtin_lane();
  return (lane & (width - 1)) >= (delta & 31) ? lane - (delta & 31) : lane;
}
__device__ unsigned __lane_up_to_end(unsigned source, unsigned width) {
  unsigned lane = __builtin_lane();
  return source <= (lane | ((width - 1) & 31)) ? source : lane;
}
__device__ unsigned __lane_above(unsigned delta, unsigned width) {
  return __lane_up_to_end(__builtin_lane() + (delta & 31), width);
}
__device__ unsigned __lane_across(unsigned bits, unsigned width) {
  return __lane_up_to_end(__builtin_lane() ^ (bits & 31), width);
}

#define __SHUFFLE(name, sourceOf) \
  template <typename T> __device__ auto name(unsigned mask, T value, unsigned where) { \
    return __builtin_shuffle(#name, value, sourceOf(where, 32), mask); \
  } \
  template <typename T> __device__ auto name(unsigned mask, T value, unsigned where, int width) { \
    __builtin_require(width > 0 && width <= 32 && __popc(width) == 1, \
                      "shuffles with a width of %d, which must be 1, 2, 4, 8, 16 or 32.", width); \
    return __builtin_shuffle(#name, value, sourceOf(where, width), mask); \
  }
__SHUFFLE(__shfl_sync, __lane_at)
__SHUFFLE(__shfl_up_sync, __lane_below)
__SHUFFLE(__shfl_down_sync, __lane_above)
__SHUFFLE(__shfl_xor_sync, __lane_across)

__device__ void __syncwarp(unsigned mask = 0xffffffff) { __builtin_sync_warp("__syncwarp", mask); }
__device__ unsigned __activemask() { return __builtin_ballot("__activemask", true); }
__device__ unsigned __ballot_sync(unsigned mask, int holds) { return __builtin_ballot("__ballot_sync", holds, mask); }
__device__ int __any_sync(unsigned mask, int holds) { return __builtin_ballot("__any_sync", holds, mask) != 0; }
__device__ int __all_sync(unsigned mask, int holds) { return __builtin_ballot("__all_sync", !holds, mask) == 0; }
__device__ int __uni_sync(unsigned mask, int holds) { return !__any_sync(mask, holds) | __all_sync(mask, holds); }

template <typename T> __device__ unsigned __match_any_sync(unsigned mask, T value) {
  return __builtin_match("__match_any_sync", value, mask);
}
template <typename T> __device__ unsigned __match_all_sync(unsigned mask, T value, int* areSame) {
  // The mask may name lanes that have exited.
  bool same = __builtin_match("__match_all_sync", value, mask) == __builtin_ballot("__match_all_sync", true, mask);
  *areSame = same;
  return same ? mask : 0;
}

__device__ int __syncthreads_or(int holds) { return __syncthreads_count(holds) > 0; }
__device__ int __syncthreads_and(int holds) { return __syncthreads_count(!holds) == 0; }
