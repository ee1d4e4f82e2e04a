// Cooperative groups: the grid, the block, and parts of a warp.

namespace cooperative_groups {

// The block, or some lanes of a warp.
struct thread_group {
  // For the block, none.
  unsigned lanes;
  unsigned threads;
  unsigned rank;
  __device__ void sync() const {
    if (lanes == 0) __syncthreads();
    else __builtin_sync_warp("sync", lanes);
  }
  __device__ unsigned thread_rank() const { return rank; }
  __device__ unsigned size() const { return threads; }
  __device__ unsigned num_threads() const { return threads; }
};

struct thread_block {
  static constexpr bool isBlock = true;
  static __device__ void sync() { __syncthreads(); }
  static __device__ unsigned thread_rank() { return __builtin_thread(); }
  static __device__ unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  static __device__ unsigned num_threads() { return size(); }
  static __device__ dim3 thread_index() { return threadIdx; }
  static __device__ dim3 group_index() { return blockIdx; }
  static __device__ dim3 group_dim() { return blockDim; }
  static __device__ dim3 dim_threads() { return blockDim; }
  __device__ operator thread_group() const { return {0, size(), thread_rank()}; }
};
__device__ thread_block this_thread_block() { return thread_block(); }

struct grid_group {
  static __device__ bool is_valid() { return true; }
  static __device__ void sync() { __builtin_sync_grid(); }
  static __device__ unsigned long long block_rank() {
    return blockIdx.x + gridDim.x * (blockIdx.y + 1ull * gridDim.y * blockIdx.z);
  }
  static __device__ unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  static __device__ unsigned long long thread_rank() { return block_rank() * thread_block::size() + __builtin_thread(); }
  static __device__ unsigned long long size() { return num_blocks() * thread_block::size(); }
  static __device__ unsigned long long num_threads() { return size(); }
  static __device__ dim3 block_index() { return blockIdx; }
  static __device__ dim3 dim_blocks() { return gridDim; }
  static __device__ dim3 group_dim() { return gridDim; }
  __device__ operator thread_group() const { __builtin_unsupported("the grid as a thread_group. Take it as a grid_group"); }
};
__device__ grid_group this_grid() { return grid_group(); }

// The votes of a group that has `lanes()`, and `byRank`, which turns bits by lane into bits by rank.
#define __GROUP_VOTES \
  static constexpr bool isBlock = false; \
  __device__ void sync() const { __builtin_sync_warp("sync", lanes()); } \
  __device__ unsigned ballot(int holds) const { return byRank(__builtin_ballot("ballot", holds, lanes())); } \
  __device__ int any(int holds) const { return __builtin_ballot("any", holds, lanes()) != 0; } \
  __device__ int all(int holds) const { return __builtin_ballot("all", !holds, lanes()) == 0; } \
  template <typename T> __device__ unsigned match_any(T value) const { \
    return byRank(__builtin_match("match_any", value, lanes())); \
  } \
  template <typename T> __device__ unsigned match_all(T value, int& areSame) const { \
    return byRank(__match_all_sync(lanes(), value, &areSame)); \
  } \
  __device__ operator thread_group() const { return {lanes(), size(), thread_rank()}; }

template <unsigned N, typename Parent = void> struct thread_block_tile {
  unsigned parentRank;
  unsigned parentSize;
  __device__ thread_block_tile(unsigned rank, unsigned size) : parentRank(rank), parentSize(size) {}
  template <typename Other> __device__ thread_block_tile(thread_block_tile<N, Other> tile)
      : parentRank(tile.parentRank), parentSize(tile.parentSize) {}
  static __device__ unsigned first() { return __builtin_lane() & (0u - N); }
  static __device__ unsigned lanes() { return 0xffffffffu >> (32 - N) << first(); }
  static __device__ unsigned byRank(unsigned bits) { return (bits & lanes()) >> first(); }
  static constexpr unsigned size() { return N; }
  static constexpr unsigned num_threads() { return N; }
  static __device__ unsigned thread_rank() { return __builtin_lane() % N; }
  __device__ unsigned meta_group_rank() const { return parentRank / N; }
  __device__ unsigned meta_group_size() const { return (parentSize + N - 1) / N; }
  template <typename T> __device__ T shfl(T value, unsigned rank) const {
    return __builtin_shuffle("shfl", value, __lane_at(rank, N), lanes());
  }
  template <typename T> __device__ T shfl_up(T value, unsigned delta) const {
    return __builtin_shuffle("shfl_up", value, __lane_below(delta, N), lanes());
  }
  template <typename T> __device__ T shfl_down(T value, unsigned delta) const {
    return __builtin_shuffle("shfl_down", value, __lane_above(delta, N), lanes());
  }
  template <typename T> __device__ T shfl_xor(T value, unsigned bits) const {
    return __builtin_shuffle("shfl_xor", value, __lane_across(bits, N), lanes());
  }
  __GROUP_VOTES
};

template <unsigned N, typename Parent> __device__ thread_block_tile<N> tiled_partition(Parent parent) {
  if constexpr (N == 0 || (N & (N - 1)) != 0) __builtin_refuse("A tile’s size must be a power of two.");
  if constexpr (N > 32) __builtin_unsupported("tiles wider than a warp");
  return {(unsigned)parent.thread_rank(), (unsigned)parent.size()};
}
__device__ thread_block_tile<1> this_thread() { return {0, 1}; }

// Any lanes of a warp, ranked in rising order.
struct coalesced_group {
  unsigned mask;
  unsigned groupRank;
  unsigned groups;
  __device__ unsigned lanes() const { return mask; }
  __device__ unsigned byRank(unsigned bits) const {
    unsigned ranks = 0;
    for (unsigned lane = 32; lane-- > 0;)
      if (mask >> lane & 1) ranks = ranks << 1 | (bits >> lane & 1);
    return ranks;
  }
  __device__ unsigned size() const { return __popc(mask); }
  __device__ unsigned num_threads() const { return size(); }
  __device__ unsigned thread_rank() const { return __popc(mask & ((1u << __builtin_lane()) - 1)); }
  __device__ unsigned meta_group_rank() const { return groupRank; }
  __device__ unsigned meta_group_size() const { return groups; }
  // A thread that asks for a rank outside the group gets its own value.
  template <typename T> __device__ T shfl(T value, unsigned rank) const {
    return __builtin_shuffle("shfl", value, rank < size() ? __fns(mask, 0, rank + 1) : __builtin_lane(), mask);
  }
  template <typename T> __device__ T shfl_up(T value, unsigned delta) const { return shfl(value, thread_rank() - delta); }
  template <typename T> __device__ T shfl_down(T value, unsigned delta) const { return shfl(value, thread_rank() + delta); }
  __GROUP_VOTES
};
__device__ coalesced_group coalesced_threads() { return {__activemask(), 0, 1}; }

// Those of the lanes whose ranks, divided by `threads`, are the caller's.
__device__ coalesced_group __tile_of(unsigned lanes, unsigned threads) {
  __builtin_require(threads <= 32 && __popc(threads) == 1,
                    "asks for tiles of %u threads, which must be 1, 2, 4, 8, 16 or 32.", threads);
  coalesced_group parent = {lanes, 0, 1};
  unsigned tile = parent.thread_rank() / threads;
  unsigned own = 0;
  for (unsigned lane = 0; lane < 32; lane++)
    if (__popc(lanes & ((1u << lane) - 1)) / threads == tile) own |= lanes & 1u << lane;
  return {own, tile, (parent.size() + threads - 1) / threads};
}
__device__ coalesced_group tiled_partition(coalesced_group parent, unsigned threads) {
  return __tile_of(parent.mask, threads);
}
__device__ thread_group tiled_partition(thread_group parent, unsigned threads) {
  return __tile_of(parent.lanes == 0 ? 0xffffffff : parent.lanes, threads);
}

template <typename Group, typename Label> __device__ coalesced_group labeled_partition(Group parent, Label label) {
  unsigned own = __builtin_match("labeled_partition", label, parent.lanes());
  unsigned first = __ffs(own) - 1;
  unsigned firsts = __builtin_ballot("labeled_partition", first == __builtin_lane(), parent.lanes());
  return {own, (unsigned)__popc(firsts & ((1u << first) - 1)), (unsigned)__popc(firsts)};
}
template <typename Group> __device__ coalesced_group binary_partition(Group parent, bool holds) {
  unsigned own = __builtin_match("binary_partition", holds, parent.lanes());
  return {own, holds, 2};
}

template <typename Group> __device__ void sync(Group group) { group.sync(); }
template <typename Group> __device__ void synchronize(Group group) { group.sync(); }
template <typename Group> __device__ auto thread_rank(Group group) { return group.thread_rank(); }
template <typename Group> __device__ auto group_size(Group group) { return group.size(); }

template <typename T> struct plus { __device__ T operator()(T a, T b) const { return a + b; } };
template <typename T> struct less { __device__ T operator()(T a, T b) const { return b < a ? b : a; } };
template <typename T> struct greater { __device__ T operator()(T a, T b) const { return a < b ? b : a; } };
template <typename T> struct bit_and { __device__ T operator()(T a, T b) const { return a & b; } };
template <typename T> struct bit_or { __device__ T operator()(T a, T b) const { return a | b; } };
template <typename T> struct bit_xor { __device__ T operator()(T a, T b) const { return a ^ b; } };

template <typename Group, typename T, typename Op> __device__ T inclusive_scan(Group group, T value, Op op) {
  for (unsigned delta = 1; delta < group.size(); delta *= 2) {
    T before = group.shfl_up(value, delta);
    if (group.thread_rank() >= delta) value = op(before, value);
  }
  return value;
}
template <typename Group, typename T, typename Op> __device__ T exclusive_scan(Group group, T value, Op op) {
  T before = group.shfl_up(inclusive_scan(group, value, op), 1);
  return group.thread_rank() == 0 ? T() : before;
}
template <typename Group, typename T> __device__ T inclusive_scan(Group group, T value) {
  return inclusive_scan(group, value, plus<T>());
}
template <typename Group, typename T> __device__ T exclusive_scan(Group group, T value) {
  return exclusive_scan(group, value, plus<T>());
}

template <unsigned N, typename Parent, typename T, typename Op>
__device__ T reduce(thread_block_tile<N, Parent> tile, T value, Op op) {
  for (unsigned bits = N / 2; bits > 0; bits /= 2) value = op(value, tile.shfl_xor(value, bits));
  return value;
}
template <typename T, typename Op> __device__ T reduce(coalesced_group group, T value, Op op) {
  return group.shfl(inclusive_scan(group, value, op), group.size() - 1);
}

template <typename Group, typename Work> __device__ void invoke_one(Group group, Work work) {
  if (group.thread_rank() == 0) work();
}

}  // namespace cooperative_groups
