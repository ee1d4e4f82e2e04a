// array itself is in library/standard.cu, since kernels use it too.
#include <bits/iterators.h>
#include <stdexcept>

namespace std {

inline size_t __array_index(size_t i, size_t size) {
  if (i >= size) __throw_out_of_range("array::at: __n (which is %zu) >= _Nm (which is %zu)", i, size);
  return i;
}

template <size_t I, typename T, size_t N> constexpr T& get(array<T, N>& all) { return all[I]; }
template <size_t I, typename T, size_t N> constexpr const T& get(const array<T, N>& all) { return all[I]; }

template <typename T, size_t N> constexpr bool operator==(const array<T, N>& a, const array<T, N>& b) {
  return std::equal(a.begin(), a.end(), b.begin());
}
template <typename T, size_t N> constexpr bool operator!=(const array<T, N>& a, const array<T, N>& b) { return !(a == b); }
template <typename T, size_t N> constexpr bool operator<(const array<T, N>& a, const array<T, N>& b) {
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
}

}  // namespace std
