// CUB's algorithms for a whole device. The first call, with no storage, only asks for the storage's size.
#include <bits/parallel.h>
#include <cub/collectives.cuh>
#include <thrust/iterators.h>

namespace cub {

using thrust::detail::value_of;

// The storage is checked, and not used.
constexpr size_t __STORAGE_BYTES = 256;

#define __CUB_CALL(name) \
  if (!storage) { \
    bytes = __STORAGE_BYTES; \
    return __cuda_succeed(); \
  } \
  if (cudaError_t error = __CUDA("requireStorage", "cub::" name, storage, bytes, __STORAGE_BYTES)) return error; \
  __parallel::Call<true> call{"cub::" name, stream}

template <typename T, typename Get, typename O, typename Op> cudaError_t __reduce(__parallel::Call<true> call, long count, Get get, O out, Op op, T first) {
  __parallel::Scratch<T, __parallel::Call<true>> scratch(call, 1);
  T* total = scratch.data;
  __parallel::reduce(call, count + 1, [=](auto i) -> T { return i == 0 ? first : (T)get(i - 1); }, op, total);
  call.forEach(1, [=](auto i) { out[i] = *total; });
  return __cuda_succeed();
}

struct DeviceReduce {
  template <typename I, typename O, typename Op, typename T>
  static cudaError_t Reduce(void* storage, size_t& bytes, I in, O out, long count, Op op, T first, cudaStream_t stream = 0) {
    __CUB_CALL("DeviceReduce::Reduce");
    typedef std::decay_t<std::invoke_result_t<Op, T, value_of<I>>> Total;
    return __reduce(call, count, [=](auto i) { return in[i]; }, out, op, (Total)first);
  }

#define __CUB_REDUCTION(name, T, get, first) \
  template <typename I, typename O> static cudaError_t name(void* storage, size_t& bytes, I in, O out, long count, cudaStream_t stream = 0) { \
    __CUB_CALL("DeviceReduce::" #name); \
    typedef std::numeric_limits<value_of<I>> Limits; \
    typedef KeyValuePair<int, value_of<I>> Pair; \
    return __reduce<T>(call, count, [=](auto i) { return get; }, out, cub::name(), first); \
  }
  __CUB_REDUCTION(Sum, decltype(value_of<O>() + value_of<I>()), in[i], value_of<O>())
  __CUB_REDUCTION(Min, value_of<I>, in[i], Limits::max())
  __CUB_REDUCTION(Max, value_of<I>, in[i], Limits::lowest())
  __CUB_REDUCTION(ArgMin, Pair, (Pair{(int)i, in[i]}), (Pair{count > 0 ? INT_MAX : 1, Limits::max()}))
  __CUB_REDUCTION(ArgMax, Pair, (Pair{(int)i, in[i]}), (Pair{count > 0 ? INT_MAX : 1, Limits::lowest()}))
};

struct DeviceScan {
  template <typename I, typename O, typename Op>
  static cudaError_t InclusiveScan(void* storage, size_t& bytes, I in, O out, Op op, long count, cudaStream_t stream = 0) {
    __CUB_CALL("DeviceScan::InclusiveScan");
    typedef std::decay_t<std::invoke_result_t<Op, value_of<I>, value_of<I>>> T;
    __parallel::scan<T>(call, count, [=](auto i) { return in[i]; }, op, [=](auto i, T total) { out[i] = total; });
    return __cuda_succeed();
  }
  template <typename I, typename O, typename Op, typename First>
  static cudaError_t ExclusiveScan(void* storage, size_t& bytes, I in, O out, Op op, First first, long count, cudaStream_t stream = 0) {
    __CUB_CALL("DeviceScan::ExclusiveScan");
    typedef std::decay_t<std::invoke_result_t<Op, First, value_of<I>>> T;
    __parallel::scan<T>(call, count, [=](auto i) { return i == 0 ? (T)first : (T)in[i - 1]; }, op, [=](auto i, T total) { out[i] = total; });
    return __cuda_succeed();
  }
  template <typename I, typename O> static cudaError_t InclusiveSum(void* storage, size_t& bytes, I in, O out, long count, cudaStream_t stream = 0) {
    return InclusiveScan(storage, bytes, in, out, Sum(), count, stream);
  }
  template <typename I, typename O> static cudaError_t ExclusiveSum(void* storage, size_t& bytes, I in, O out, long count, cudaStream_t stream = 0) {
    return ExclusiveScan(storage, bytes, in, out, Sum(), value_of<I>(), count, stream);
  }
};

struct DeviceSelect {
  template <typename I, typename O, typename N, typename Keeps> static cudaError_t __select(__parallel::Call<true> call, I in, O out, N number, long count, Keeps keeps) {
    __parallel::Scratch<long, __parallel::Call<true>> scratch(call, 1);
    long* kept = scratch.data;
    __parallel::select(call, count, keeps, [=](auto i, long place) { out[place] = in[i]; }, kept);
    call.forEach(1, [=](auto i) { number[i] = *kept; });
    return __cuda_succeed();
  }
  template <typename I, typename O, typename N, typename F>
  static cudaError_t If(void* storage, size_t& bytes, I in, O out, N number, long count, F test, cudaStream_t stream = 0) {
    __CUB_CALL("DeviceSelect::If");
    return __select(call, in, out, number, count, [=](auto i) mutable { return test(in[i]); });
  }
  template <typename I, typename F, typename O, typename N>
  static cudaError_t Flagged(void* storage, size_t& bytes, I in, F flags, O out, N number, long count, cudaStream_t stream = 0) {
    __CUB_CALL("DeviceSelect::Flagged");
    return __select(call, in, out, number, count, [=](auto i) { return (bool)flags[i]; });
  }
};

// A key's bits from `low` up to `high`, once they are changed to sort as unsigned numbers do.
template <typename K> __device__ unsigned long __digits(K key, int low, int high) {
  constexpr unsigned long sign = 1UL << (8 * sizeof(K) - 1);
  unsigned long bits;
  if constexpr (std::is_integral_v<K>) {
    bits = std::is_signed_v<K> ? key ^ sign : key;
  } else {
    if constexpr (sizeof(K) == 8) bits = key == 0 ? 0 : __double_as_longlong(key);
    else bits = key == 0 ? 0 : __float_as_uint(key);
    bits = bits & sign ? ~bits : bits | sign;
  }
  return high > low ? bits << (64 - high) >> (64 - high + low) : 0;
}

// It moves each key with its index, and then calls put(its place, that index).
template <typename K, typename Put> cudaError_t __sort(__parallel::Call<true> call, const K* in, long count, int low, int high, bool isDescending, Put put) {
  typedef __parallel::Keyed<unsigned long, long> T;
  auto get = [=](auto i) { return T{isDescending ? ~__digits(in[i], low, high) : __digits(in[i], low, high), i}; };
  __parallel::sort<T>(call, count, get, [](const auto& a, const auto& b) { return a.key < b.key; }, [=](auto i, T each) { put(i, each.value); });
  return __cuda_succeed();
}

template <typename T> struct DoubleBuffer {
  T* d_buffers[2];
  int selector;

  DoubleBuffer(T* current = nullptr, T* alternate = nullptr) : d_buffers{current, alternate}, selector(0) {}
  T* Current() { return d_buffers[selector]; }
  T* Alternate() { return d_buffers[selector ^ 1]; }
};

#define __CUB_SORT_OPTIONS long count, int low = 0, int high = 8 * sizeof(K), cudaStream_t stream = 0
#define __CUB_SORTS(Keys, Pairs, isDescending) \
  template <typename K> static cudaError_t Keys(void* storage, size_t& bytes, const K* in, K* out, __CUB_SORT_OPTIONS) { \
    __CUB_CALL("DeviceRadixSort::" #Keys); \
    return __sort(call, in, count, low, high, isDescending, [=](auto i, long from) { out[i] = in[from]; }); \
  } \
  template <typename K, typename V> \
  static cudaError_t Pairs(void* storage, size_t& bytes, const K* in, K* out, const V* values, V* sorted, __CUB_SORT_OPTIONS) { \
    __CUB_CALL("DeviceRadixSort::" #Pairs); \
    return __sort(call, in, count, low, high, isDescending, [=](auto i, long from) { \
      out[i] = in[from]; \
      sorted[i] = values[from]; \
    }); \
  } \
  template <typename K> static cudaError_t Keys(void* storage, size_t& bytes, DoubleBuffer<K>& keys, __CUB_SORT_OPTIONS) { \
    cudaError_t error = Keys(storage, bytes, keys.Current(), keys.Alternate(), count, low, high, stream); \
    keys.selector ^= storage != nullptr; \
    return error; \
  } \
  template <typename K, typename V> \
  static cudaError_t Pairs(void* storage, size_t& bytes, DoubleBuffer<K>& keys, DoubleBuffer<V>& values, __CUB_SORT_OPTIONS) { \
    cudaError_t error = Pairs(storage, bytes, keys.Current(), keys.Alternate(), values.Current(), values.Alternate(), count, low, high, stream); \
    keys.selector ^= storage != nullptr; \
    values.selector ^= storage != nullptr; \
    return error; \
  }

struct DeviceRadixSort {
  __CUB_SORTS(SortKeys, SortPairs, false)
  __CUB_SORTS(SortKeysDescending, SortPairsDescending, true)
};

}  // namespace cub
