// Where containers get their memory.
#include <type_traits>

namespace std {

template <typename T> struct allocator {
  typedef T value_type;

  allocator() = default;
  template <typename U> allocator(const allocator<U>&) {}

  // The 3 says that the block is a container's, as 1 says that one is from `new`.
  T* allocate(size_t count) { return (T*)__system<void*>("allocate", count * sizeof(T), 3); }
  void deallocate(T* elements, size_t) { __system<void>("release", (void*)elements, 3); }
};

// Its bytes are all there is to it, and all zeros are its zero.
template <typename T> constexpr bool __is_plain = is_arithmetic_v<T> || is_pointer_v<T>;

// Tells vector<int>(first, last) from vector<int>(5, 3).
template <typename I> using __if_iterator = enable_if_t<!is_arithmetic_v<I>>;

}  // namespace std
