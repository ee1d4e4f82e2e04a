// pair, move, forward and swap are in library/standard.cu, since kernels use them too.
#include <initializer_list>
#include <type_traits>

namespace std {

template <typename T, typename U> __device__ T exchange(T& place, U&& value) {
  T old = std::move(place);
  place = std::forward<U>(value);
  return old;
}

template <typename T> constexpr T* addressof(T& value) { return &value; }

template <size_t I, typename A, typename B> constexpr auto& get(pair<A, B>& both) {
  if constexpr (I == 0) return both.first;
  else return both.second;
}
template <size_t I, typename A, typename B> constexpr auto& get(const pair<A, B>& both) {
  if constexpr (I == 0) return both.first;
  else return both.second;
}

template <typename T, T... Values> struct integer_sequence {
  static constexpr size_t size() { return sizeof...(Values); }
};
template <size_t... I> using index_sequence = integer_sequence<size_t, I...>;

template <size_t N, size_t... I> struct __count_up : __count_up<N - 1, N - 1, I...> {};
template <size_t... I> struct __count_up<0, I...> { typedef index_sequence<I...> type; };
template <size_t N> using make_index_sequence = typename __count_up<N>::type;

}  // namespace std
