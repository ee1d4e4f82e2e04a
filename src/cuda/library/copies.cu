// Asynchronous copies from global to shared memory, and the three ways to wait for them: the
// __pipeline functions, cooperative groups, and <cuda/pipeline> with <cuda/barrier>.

// The threads of a group share a copy, each taking every `threads`-th piece. The hardware copies only
// pieces of 4, 8 or 16 bytes, so narrower ones are copied at once.
template <size_t Piece>
__device__ void __copy_pieces(void* to, const void* from, size_t bytes, size_t rank, size_t threads) {
  size_t whole = 0;
  if constexpr (Piece >= 4) {
    whole = bytes - bytes % Piece;
    for (size_t at = rank * Piece; at < whole; at += threads * Piece)
      __builtin_copy_async((char*)to + at, (const char*)from + at, Piece);
  }
  for (size_t at = whole + rank; at < bytes; at += threads) ((char*)to)[at] = ((const char*)from)[at];
}

// The last `zeros` bytes are cleared, and not copied.
__device__ void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros = 0) {
  __builtin_require_aligned((bytes == 4 || bytes == 8 || bytes == 16) && zeros <= bytes,
                            "asks __pipeline_memcpy_async for %llu bytes. It copies 4, 8 or 16.", bytes);
  if (zeros > 0) {
    __copy_pieces<4>(to, from, bytes - zeros, 0, 1);
    memset((char*)to + bytes - zeros, 0, zeros);
  } else if (bytes == 4) __builtin_copy_async(to, from, 4);
  else if (bytes == 8) __builtin_copy_async(to, from, 8);
  else __builtin_copy_async(to, from, 16);
}

namespace cuda {

// A size, with the promise that it and both addresses are multiples of N.
template <size_t N> struct aligned_size_t {
  size_t value;
  constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  constexpr operator size_t() const { return value; }
};

template <typename T, typename Size>
__device__ void __copy(T* to, const void* from, Size bytes, size_t rank, size_t threads) {
  __copy_pieces<(alignof(T) < 16 ? alignof(T) : 16)>(to, from, bytes, rank, threads);
}
template <typename T, size_t N>
__device__ void __copy(T* to, const void* from, aligned_size_t<N> bytes, size_t rank, size_t threads) {
  __copy_pieces<(N < 16 ? N : 16)>(to, from, bytes.value, rank, threads);
}

enum class pipeline_role { producer, consumer };

// For each stage, how many producers have ever committed it, and how many consumers have released it.
template <thread_scope Scope, unsigned char Stages> struct pipeline_shared_state { uint2 counts[Stages]; };

// Where every thread of a block both produces and consumes, a stage is ready once all threads' copies are,
// and free once all have released it. Where they have roles, each side waits for the other's counts.
template <thread_scope Scope> struct pipeline {
  // The batches that this thread has committed, and released.
  unsigned head;
  unsigned tail;
  // Without roles, there are none.
  uint2* counts;
  unsigned stages;
  unsigned producers;
  unsigned consumers;

  static constexpr bool isShared = Scope != thread_scope_thread;
  typedef atomic_ref<unsigned, Scope> Count;

  __device__ void producer_acquire() {
    if (isShared && counts)
      while (Count(counts[head % stages].y).load(memory_order_acquire) < head / stages * consumers) {}
  }
  __device__ void producer_commit() {
    __pipeline_commit();
    if (isShared && counts) {
      __pipeline_wait_prior(0);
      Count(counts[head % stages].x).fetch_add(1, memory_order_release);
    }
    head++;
  }
  __device__ void consumer_wait() {
    if (isShared && counts) {
      while (Count(counts[tail % stages].x).load(memory_order_acquire) < (tail / stages + 1) * producers) {}
      return;
    }
    __builtin_require(head > tail, "calls consumer_wait with no batch committed, and would wait for ever.");
    __pipeline_wait_prior(head - tail - 1);
    if (isShared) __syncthreads();
  }
  __device__ void consumer_release() {
    if (isShared && counts) Count(counts[tail % stages].y).fetch_add(1, memory_order_release);
    else if (isShared) __syncthreads();
    tail++;
  }
  __device__ bool quit() { return true; }
};

__device__ pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <typename Group, thread_scope Scope, unsigned char Stages>
__device__ pipeline<Scope> make_pipeline(Group group, pipeline_shared_state<Scope, Stages>* state) {
  if constexpr (!Group::isBlock) __builtin_unsupported("a shared pipeline for a group that is not the block");
  group.sync();
  return {};
}

template <typename Group, thread_scope Scope, unsigned char Stages>
__device__ pipeline<Scope> make_pipeline(Group group, pipeline_shared_state<Scope, Stages>* state, size_t producers) {
  if (group.thread_rank() == 0)
    for (unsigned stage = 0; stage < Stages; stage++) state->counts[stage] = make_uint2(0, 0);
  group.sync();
  return {0, 0, state->counts, Stages, (unsigned)producers, (unsigned)(group.size() - producers)};
}

template <typename Group, thread_scope Scope, unsigned char Stages>
__device__ pipeline<Scope> make_pipeline(Group group, pipeline_shared_state<Scope, Stages>* state, pipeline_role role) {
  if constexpr (!Group::isBlock) __builtin_unsupported("roles in a group that is not the block");
  return make_pipeline(group, state, (size_t)__syncthreads_count(role == pipeline_role::producer));
}

template <unsigned char Prior> __device__ void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>& own) {
  __pipeline_wait_prior(Prior);
  if (own.head - own.tail > Prior + 1u) own.tail = own.head - Prior - 1;
}

// It counts all arrivals, and each `expected` of them end a phase. A thread's copies end when it arrives.
template <thread_scope Scope> struct barrier {
  typedef unsigned arrival_token;
  unsigned arrivals;
  unsigned expected;
  __device__ arrival_token arrive(unsigned count = 1) {
    __pipeline_commit();
    __pipeline_wait_prior(0);
    return atomic_ref<unsigned, Scope>(arrivals).fetch_add(count, memory_order_release) / expected;
  }
  __device__ void wait(arrival_token phase) {
    while (atomic_ref<unsigned, Scope>(arrivals).load(memory_order_acquire) / expected == phase) {}
  }
  __device__ void arrive_and_wait() { wait(arrive()); }
};

template <thread_scope Scope> __device__ void init(barrier<Scope>* own, unsigned expected) {
  own->arrivals = 0;
  own->expected = expected;
}

// The last argument is the pipeline or the barrier that will wait.
template <typename T, typename Size, typename Waiter>
__device__ void memcpy_async(T* to, const void* from, Size bytes, Waiter& waiter) {
  __copy(to, from, bytes, 0, 1);
}
template <typename Group, typename T, typename Size, typename Waiter>
__device__ void memcpy_async(Group group, T* to, const void* from, Size bytes, Waiter& waiter) {
  __copy(to, from, bytes, group.thread_rank(), group.size());
}

}  // namespace cuda

namespace cooperative_groups {

template <typename Group, typename T, typename Size>
__device__ void memcpy_async(Group group, T* to, const void* from, Size bytes) {
  cuda::__copy(to, from, bytes, group.thread_rank(), group.size());
  __pipeline_commit();
}
// These counts are of elements.
template <typename Group, typename T>
__device__ void memcpy_async(Group group, T* to, size_t room, const T* from, size_t count) {
  cooperative_groups::memcpy_async(group, to, from, sizeof(T) * min(room, count));
}

template <unsigned Prior, typename Group> __device__ void wait_prior(Group group) {
  __pipeline_wait_prior(Prior);
  group.sync();
}
template <typename Group> __device__ void wait(Group group) { wait_prior<0>(group); }

}  // namespace cooperative_groups
