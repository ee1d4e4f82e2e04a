// Where containers get their memory.
#include <new>
#include <type_traits>

namespace std {

template <typename T> struct allocator {
  typedef T value_type;

  allocator() = default;
  template <typename U> allocator(const allocator<U>&) {}

  // A count that was negative stays so in bytes, and the fault says it.
  T* allocate(size_t count) { return (T*)operator new(count * sizeof(T)); }
  void deallocate(T* elements, size_t) { operator delete((void*)elements); }
};

// Its bytes are all there is to it, and all zeros are its zero.
template <typename T> constexpr bool __is_plain = is_arithmetic_v<T> || is_pointer_v<T>;

// Tells vector<int>(first, last) from vector<int>(5, 3).
template <typename I> using __if_iterator = enable_if_t<!is_arithmetic_v<I>>;

}  // namespace std
