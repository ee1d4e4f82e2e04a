// CUB as serial loops.
#pragma once
#include <algorithm>
#include <numeric>

namespace cub {
// The sum of the values of the threads before `end`.
template <class T> T sumBefore(unsigned end, T value) {
  static T values[1024];
  values[threadIdx.x] = value;
  __syncthreads();
  T sum = std::accumulate(values, values + end, T());
  __syncthreads();
  return sum;
}

struct Collective {
  struct TempStorage {};
  Collective(TempStorage&) {}
};
template <class T, int N> struct BlockReduce : Collective {
  using Collective::Collective;
  T Sum(T value) { return sumBefore(N, value); }
};
template <class T, int N> struct BlockScan : Collective {
  using Collective::Collective;
  void ExclusiveSum(T value, T& result) { result = sumBefore(threadIdx.x, value); }
};
template <class T> struct WarpReduce : Collective {
  using Collective::Collective;
  template <class Op> T Reduce(T value, Op op) {
    const long double* seen = shim::meet(value);
    return std::accumulate(seen + 1, seen + 32, T(seen[0]), op);
  }
};

#define CUB_ALGORITHM(Group, name, work) \
  struct Group { \
    template <class T> static cudaError_t name(void* storage, size_t& bytes, T* in, T* out, int n) { \
      if (storage) work; \
      else bytes = 1; \
      return cudaSuccess; \
    } \
  };
CUB_ALGORITHM(DeviceReduce, Sum, *out = std::accumulate(in, in + n, T()))
CUB_ALGORITHM(DeviceScan, InclusiveSum, std::partial_sum(in, in + n, out))
CUB_ALGORITHM(DeviceRadixSort, SortKeys, std::partial_sort_copy(in, in + n, out, out + n))
}  // namespace cub
