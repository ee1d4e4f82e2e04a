// <cuda/atomic> and <cuda/semaphore>. An order stronger than relaxed is a fence before or after.

namespace cuda {

enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };

namespace std {
enum memory_order {
  memory_order_relaxed,
  memory_order_consume,
  memory_order_acquire,
  memory_order_release,
  memory_order_acq_rel,
  memory_order_seq_cst,
};
}
using std::memory_order;
using std::memory_order_relaxed;
using std::memory_order_consume;
using std::memory_order_acquire;
using std::memory_order_release;
using std::memory_order_acq_rel;
using std::memory_order_seq_cst;

__device__ void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) {
  if (order == memory_order_relaxed) return;
  if (scope >= thread_scope_block) __threadfence_block();
  else __threadfence();
}

__device__ void __fence_before(memory_order order, thread_scope scope) {
  if (order >= memory_order_release) atomic_thread_fence(order, scope);
}

template <typename T> __device__ T __fence_after(T value, memory_order order, thread_scope scope) {
  if (order != memory_order_release) atomic_thread_fence(order, scope);
  return value;
}

#define __ATOMIC_UPDATE(name, operation, address) \
  __device__ T name(T value, memory_order order = memory_order_seq_cst) const { \
    __fence_before(order, Scope); \
    return __fence_after(__builtin_atomic(operation, Scope >= thread_scope_block, address, value), order, Scope); \
  }

// Those of a struct whose number lies at `address`.
#define __ATOMIC_METHODS(address) \
  __ATOMIC_UPDATE(exchange, "exchange", address) \
  __ATOMIC_UPDATE(fetch_add, "add", address) \
  __ATOMIC_UPDATE(fetch_sub, "sub", address) \
  __ATOMIC_UPDATE(fetch_min, "min", address) \
  __ATOMIC_UPDATE(fetch_max, "max", address) \
  __ATOMIC_UPDATE(fetch_and, "and", address) \
  __ATOMIC_UPDATE(fetch_or, "or", address) \
  __ATOMIC_UPDATE(fetch_xor, "xor", address) \
  __device__ T load(memory_order order = memory_order_seq_cst) const { \
    return __fence_after(__builtin_atomic("load", Scope >= thread_scope_block, address), order, Scope); \
  } \
  __device__ void store(T value, memory_order order = memory_order_seq_cst) const { \
    __fence_before(order, Scope); \
    __builtin_atomic("store", Scope >= thread_scope_block, address, value); \
  } \
  __device__ bool compare_exchange_strong(T& expected, T value, memory_order order = memory_order_seq_cst, \
                                          memory_order ifFailed = memory_order_relaxed) const { \
    T wanted = expected; \
    __fence_before(order, Scope); \
    T seen = __builtin_atomic("compareExchange", Scope >= thread_scope_block, address, wanted, value); \
    bool isSame = __have_same_bits(seen, wanted); \
    expected = seen; \
    return __fence_after(isSame, isSame || ifFailed == memory_order_relaxed ? order : ifFailed, Scope); \
  } \
  __device__ bool compare_exchange_weak(T& expected, T value, memory_order order = memory_order_seq_cst, \
                                        memory_order ifFailed = memory_order_relaxed) const { \
    return compare_exchange_strong(expected, value, order, ifFailed); \
  } \
  __device__ void wait(T old, memory_order order = memory_order_seq_cst) const { \
    while (__have_same_bits(load(order), old)) {} \
  } \
  __device__ void notify_one() const {} \
  __device__ void notify_all() const {} \
  __device__ operator T() const { return load(); } \
  __device__ void operator=(T value) const { store(value); } \
  __device__ T operator+=(T value) const { return fetch_add(value) + value; } \
  __device__ T operator-=(T value) const { return fetch_sub(value) - value; } \
  __device__ T operator&=(T value) const { return fetch_and(value) & value; } \
  __device__ T operator|=(T value) const { return fetch_or(value) | value; } \
  __device__ T operator^=(T value) const { return fetch_xor(value) ^ value; } \
  __device__ T operator++() const { return fetch_add(1) + 1; } \
  __device__ T operator--() const { return fetch_sub(1) - 1; } \
  __device__ T operator++(int) const { return fetch_add(1); } \
  __device__ T operator--(int) const { return fetch_sub(1); }

template <typename T> __device__ bool __have_same_bits(T a, T b) { return a == b; }
__device__ bool __have_same_bits(float a, float b) { return __float_as_int(a) == __float_as_int(b); }
__device__ bool __have_same_bits(double a, double b) { return __double_as_longlong(a) == __double_as_longlong(b); }

template <typename T, thread_scope Scope = thread_scope_system> struct atomic_ref {
  T* target;
  __device__ atomic_ref(T& object) : target(&object) {}
  __ATOMIC_METHODS(target)
};

template <typename T, thread_scope Scope = thread_scope_system> struct atomic {
  T held;
  __ATOMIC_METHODS((T*)&held)
};

template <thread_scope Scope, ptrdiff_t Most = INT_MAX> struct counting_semaphore {
  int permits;
  constexpr counting_semaphore(int count = 0) : permits(count) {}
  __device__ bool try_acquire() {
    atomic_ref<int, Scope> count(permits);
    int seen = count.load(memory_order_relaxed);
    int expected = seen;
    return seen > 0 && count.compare_exchange_strong(expected, seen - 1, memory_order_acquire);
  }
  __device__ void acquire() {
    while (!try_acquire()) {}
  }
  __device__ void release(int count = 1) { atomic_ref<int, Scope>(permits).fetch_add(count, memory_order_release); }
};
template <thread_scope Scope> using binary_semaphore = counting_semaphore<Scope, 1>;

namespace std {
template <typename T> using atomic_ref = cuda::atomic_ref<T>;
template <typename T> using atomic = cuda::atomic<T>;
}

}  // namespace cuda
