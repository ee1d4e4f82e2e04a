#include <bits/iterators.h>
#include <bits/operations.h>

namespace std {

template <typename I, typename T> void iota(I first, I last, T value) {
  for (; first != last; ++first, ++value) *first = value;
}

template <typename I, typename T, typename F = plus<>> T accumulate(I first, I last, T sum, F add = F()) {
  for (; first != last; ++first) sum = add(sum, *first);
  return sum;
}

template <typename I, typename J, typename T, typename F = plus<>, typename G = multiplies<>>
T inner_product(I first, I last, J other, T sum, F add = F(), G multiply = G()) {
  for (; first != last; ++first, ++other) sum = add(sum, multiply(*first, *other));
  return sum;
}

// It may add in any order. Fours, as with g++, round the same way.
template <typename I, typename T = __value_of<I>, typename F = plus<>> T reduce(I first, I last, T sum = T(), F add = F()) {
  if constexpr (__can_jump<I>::value)
    for (; last - first >= 4; first += 4) {
      T lower = add(first[0], first[1]);
      T upper = add(first[2], first[3]);
      sum = add(sum, T(add(lower, upper)));
    }
  return std::accumulate(first, last, sum, add);
}

template <typename I, typename T, typename F, typename G> T transform_reduce(I first, I last, T sum, F add, G change) {
  for (; first != last; ++first) sum = add(sum, change(*first));
  return sum;
}
template <typename I, typename J, typename T, typename F, typename G>
T transform_reduce(I first, I last, J other, T sum, F add, G multiply) {
  return std::inner_product(first, last, other, sum, add, multiply);
}
template <typename I, typename J, typename T> T transform_reduce(I first, I last, J other, T sum) {
  return std::inner_product(first, last, other, sum);
}

template <typename I, typename O, typename F, typename T> O inclusive_scan(I first, I last, O out, F add, T sum) {
  for (; first != last; ++first, ++out) {
    sum = add(sum, *first);
    *out = sum;
  }
  return out;
}
template <typename I, typename O, typename F = plus<>> O inclusive_scan(I first, I last, O out, F add = F()) {
  if (first == last) return out;
  __value_of<I> sum = *first;
  *out = sum;
  return std::inclusive_scan(++first, last, ++out, add, sum);
}
template <typename I, typename O, typename F = plus<>> O partial_sum(I first, I last, O out, F add = F()) {
  return std::inclusive_scan(first, last, out, add);
}

template <typename I, typename O, typename T, typename F = plus<>> O exclusive_scan(I first, I last, O out, T sum, F add = F()) {
  for (; first != last; ++first, ++out) {
    T before = sum;
    sum = add(sum, *first);
    *out = before;
  }
  return out;
}

template <typename I, typename O, typename F = minus<>> O adjacent_difference(I first, I last, O out, F subtract = F()) {
  if (first == last) return out;
  __value_of<I> previous = *first;
  *out = previous;
  while (++first != last) {
    __value_of<I> value = *first;
    *++out = subtract(value, previous);
    previous = value;
  }
  return ++out;
}

template <typename A, typename B> constexpr common_type_t<A, B> gcd(A a, B b) {
  return b == 0 ? (a < 0 ? -a : a) : std::gcd<common_type_t<A, B>, common_type_t<A, B>>(b, a % b);
}
template <typename A, typename B> constexpr common_type_t<A, B> lcm(A a, B b) {
  return a == 0 || b == 0 ? 0 : (a < 0 ? -a : a) / std::gcd(a, b) * (b < 0 ? -b : b);
}

}  // namespace std
