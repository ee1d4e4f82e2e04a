// What the threads of a warp or of a block do together in CUB. The choice of an algorithm changes nothing.
#include <type_traits>

namespace cub {

struct Sum {
  template <typename A, typename B> constexpr auto operator()(const A& a, const B& b) const { return a + b; }
};
struct Min {
  template <typename T> constexpr T operator()(const T& a, const T& b) const { return b < a ? b : a; }
};
struct Max {
  template <typename T> constexpr T operator()(const T& a, const T& b) const { return a < b ? b : a; }
};

template <typename K, typename V> struct KeyValuePair {
  K key;
  V value;
};

// Of equal values, these keep the lower key.
struct ArgMin {
  template <typename T> constexpr T operator()(const T& a, const T& b) const {
    return b.value < a.value || (b.value == a.value && b.key < a.key) ? b : a;
  }
};
struct ArgMax {
  template <typename T> constexpr T operator()(const T& a, const T& b) const {
    return a.value < b.value || (b.value == a.value && b.key < a.key) ? b : a;
  }
};

enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS };
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm { BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED, BLOCK_LOAD_VECTORIZE, BLOCK_LOAD_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE };
enum BlockStoreAlgorithm { BLOCK_STORE_DIRECT, BLOCK_STORE_STRIPED, BLOCK_STORE_VECTORIZE, BLOCK_STORE_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE };

__device__ inline int __rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

// The value of another lane, in a warp of so many lanes. It may have any type.
template <int Lanes, typename T> __device__ T __from_lane(T value, int lane) {
  static_assert((Lanes & (Lanes - 1)) == 0, "The simulator’s CUB needs a warp whose size is a power of two.");
  unsigned mask = ~0u >> (32 - Lanes) << (__rank() % 32 / Lanes * Lanes);
  if constexpr (std::is_arithmetic_v<T>) {
    return __shfl_sync(mask, value, lane, Lanes);
  } else {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    memcpy(words, &value, sizeof(T));
    for (unsigned& word : words) word = __shfl_sync(mask, word, lane, Lanes);
    memcpy(&value, words, sizeof(T));
    return value;
  }
}

// Only the first lane gets the total.
template <typename T, int Lanes = 32> struct WarpReduce {
  struct TempStorage {};
  __device__ WarpReduce(TempStorage&) {}

  template <typename Op> __device__ T Reduce(T value, Op op, int valid = Lanes) {
    int lane = __rank() % Lanes;
    for (int step = 1; step < Lanes; step *= 2) {
      T other = __from_lane<Lanes>(value, min(lane + step, Lanes - 1));
      if (lane + step < valid) value = op(value, other);
    }
    return value;
  }
  __device__ T Sum(T value, int valid = Lanes) { return Reduce(value, cub::Sum(), valid); }
};

template <typename T, int Lanes = 32> struct WarpScan {
  struct TempStorage {};
  __device__ WarpScan(TempStorage&) {}

  template <typename Op> __device__ void InclusiveScan(T value, T& result, Op op) {
    int lane = __rank() % Lanes;
    for (int step = 1; step < Lanes; step *= 2) {
      T other = __from_lane<Lanes>(value, max(lane - step, 0));
      if (lane >= step) value = op(other, value);
    }
    result = value;
  }
  template <typename Op> __device__ void ExclusiveScan(T value, T& result, T first, Op op) {
    int lane = __rank() % Lanes;
    T before = __from_lane<Lanes>(value, max(lane - 1, 0));
    InclusiveScan(lane == 0 ? first : before, result, op);
  }
  __device__ T Broadcast(T value, unsigned lane) { return __from_lane<Lanes>(value, lane); }
  __device__ void InclusiveSum(T value, T& result) { InclusiveScan(value, result, Sum()); }
  __device__ void ExclusiveSum(T value, T& result) { ExclusiveScan(value, result, T(), Sum()); }
  __device__ void InclusiveSum(T value, T& result, T& total) {
    InclusiveSum(value, result);
    total = Broadcast(result, Lanes - 1);
  }
  __device__ void ExclusiveSum(T value, T& result, T& total) {
    ExclusiveSum(value, result);
    total = Broadcast(result + value, Lanes - 1);
  }
};

// A collective's shared memory: the caller's, or else its own.
#define __CUB_STORAGE(Collective) \
  struct TempStorage { T values[X * Y * Z]; }; \
  T* values; \
  __device__ Collective(TempStorage& storage) : values(storage.values) {} \
  __device__ Collective() { \
    __shared__ TempStorage storage; \
    values = storage.values; \
  }

template <typename T, int Items, typename Op> __device__ T __thread_total(T (&items)[Items], Op op) {
  T total = items[0];
  for (int i = 1; i < Items; i++) total = op(total, items[i]);
  return total;
}

// Only the first thread gets the total.
template <typename T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1> struct BlockReduce {
  __CUB_STORAGE(BlockReduce)

  template <typename Op> __device__ T Reduce(T value, Op op, int valid = X * Y * Z) {
    int rank = __rank();
    values[rank] = value;
    for (int step = 1; step < X * Y * Z; step *= 2) {
      __syncthreads();
      if (rank % (2 * step) == 0 && rank + step < min(valid, X * Y * Z)) values[rank] = value = op(value, values[rank + step]);
    }
    __syncthreads();
    return value;
  }
  template <int Items, typename Op> __device__ T Reduce(T (&items)[Items], Op op) { return Reduce(__thread_total(items, op), op); }
  __device__ T Sum(T value, int valid = X * Y * Z) { return Reduce(value, cub::Sum(), valid); }
  template <int Items> __device__ T Sum(T (&items)[Items]) { return Reduce(items, cub::Sum()); }
};

template <typename T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1> struct BlockScan {
  __CUB_STORAGE(BlockScan)

  // Hillis and Steele's scan. It gives the total of the threads before this one, which means nothing in the first.
  template <typename Op> __device__ T __before(T value, Op op, T& total) {
    int rank = __rank();
    values[rank] = value;
    __syncthreads();
    for (int step = 1; step < X * Y * Z; step *= 2) {
      if (rank >= step) value = op(values[rank - step], value);
      __syncthreads();
      values[rank] = value;
      __syncthreads();
    }
    T before = values[max(rank - 1, 0)];
    total = values[X * Y * Z - 1];
    __syncthreads();
    return before;
  }

  template <int Items, typename Op> __device__ void InclusiveScan(T (&items)[Items], T (&results)[Items], Op op, T& total) {
    T sum = __before(__thread_total(items, op), op, total);
    for (int i = 0; i < Items; i++) results[i] = sum = i == 0 && __rank() == 0 ? items[0] : (T)op(sum, items[i]);
  }
  template <int Items, typename Op> __device__ void ExclusiveScan(T (&items)[Items], T (&results)[Items], T first, Op op, T& total) {
    T sum = __before(__thread_total(items, op), op, total);
    sum = __rank() == 0 ? first : (T)op(first, sum);
    for (int i = 0; i < Items; i++) {
      T item = items[i];
      results[i] = sum;
      sum = op(sum, item);
    }
  }
  template <typename Op> __device__ void InclusiveScan(T value, T& result, Op op, T& total) {
    T before = __before(value, op, total);
    result = __rank() == 0 ? value : (T)op(before, value);
  }
  template <typename Op> __device__ void ExclusiveScan(T value, T& result, T first, Op op, T& total) {
    T before = __before(value, op, total);
    result = __rank() == 0 ? first : (T)op(first, before);
  }

  // `In` and `Out` are a value or an array of them.
  template <typename In, typename Out, typename Op> __device__ void InclusiveScan(In&& in, Out& out, Op op) {
    T total;
    InclusiveScan(in, out, op, total);
  }
  template <typename In, typename Out, typename Op> __device__ void ExclusiveScan(In&& in, Out& out, T first, Op op) {
    T total;
    ExclusiveScan(in, out, first, op, total);
  }
  template <typename In, typename Out> __device__ void InclusiveSum(In&& in, Out& out) { InclusiveScan(in, out, Sum()); }
  template <typename In, typename Out> __device__ void ExclusiveSum(In&& in, Out& out) { ExclusiveScan(in, out, T(), Sum()); }
  template <typename In, typename Out> __device__ void InclusiveSum(In&& in, Out& out, T& total) { InclusiveScan(in, out, Sum(), total); }
  template <typename In, typename Out> __device__ void ExclusiveSum(In&& in, Out& out, T& total) { ExclusiveScan(in, out, T(), Sum(), total); }
};

template <int Threads, int Items> __device__ int __item_place(int item, bool isStriped) {
  return isStriped ? item * Threads + __rank() : __rank() * Items + item;
}

template <typename T, int X, int Items, BlockLoadAlgorithm Way = BLOCK_LOAD_DIRECT, int Y = 1, int Z = 1> struct BlockLoad {
  struct TempStorage {};
  __device__ BlockLoad() {}
  __device__ BlockLoad(TempStorage&) {}

  template <typename I> __device__ void Load(I tile, T (&items)[Items], int valid = X * Y * Z * Items) {
    for (int i = 0; i < Items; i++) {
      int place = __item_place<X * Y * Z, Items>(i, Way == BLOCK_LOAD_STRIPED);
      if (place < valid) items[i] = tile[place];
    }
  }
  template <typename I> __device__ void Load(I tile, T (&items)[Items], int valid, T otherwise) {
    for (T& item : items) item = otherwise;
    Load(tile, items, valid);
  }
};

template <typename T, int X, int Items, BlockStoreAlgorithm Way = BLOCK_STORE_DIRECT, int Y = 1, int Z = 1> struct BlockStore {
  struct TempStorage {};
  __device__ BlockStore() {}
  __device__ BlockStore(TempStorage&) {}

  template <typename O> __device__ void Store(O tile, T (&items)[Items], int valid = X * Y * Z * Items) {
    for (int i = 0; i < Items; i++) {
      int place = __item_place<X * Y * Z, Items>(i, Way == BLOCK_STORE_STRIPED);
      if (place < valid) tile[place] = items[i];
    }
  }
};

}  // namespace cub
