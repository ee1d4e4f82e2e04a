// The algorithms on sorted ranges.
#include <bits/iterators.h>
#include <bits/operations.h>

namespace std {

template <typename I, typename C = less<>> I is_sorted_until(I first, I last, C before = C()) {
  if (first == last) return last;
  for (I previous = first; ++first != last; previous = first)
    if (before(*first, *previous)) break;
  return first;
}
template <typename I, typename C = less<>> bool is_sorted(I first, I last, C before = C()) {
  return std::is_sorted_until(first, last, before) == last;
}

template <typename I, typename P> I partition_point(I first, I last, P holds) {
  for (ptrdiff_t size = std::distance(first, last); size > 0;) {
    I middle = std::next(first, size / 2);
    if (holds(*middle)) {
      first = ++middle;
      size -= size / 2 + 1;
    } else {
      size /= 2;
    }
  }
  return first;
}
template <typename I, typename T, typename C = less<>> I lower_bound(I first, I last, const T& value, C before = C()) {
  return std::partition_point(first, last, [&](auto& each) { return before(each, value); });
}
template <typename I, typename T, typename C = less<>> I upper_bound(I first, I last, const T& value, C before = C()) {
  return std::partition_point(first, last, [&](auto& each) { return !before(value, each); });
}
template <typename I, typename T, typename C = less<>> pair<I, I> equal_range(I first, I last, const T& value, C before = C()) {
  return {std::lower_bound(first, last, value, before), std::upper_bound(first, last, value, before)};
}
template <typename I, typename T, typename C = less<>> bool binary_search(I first, I last, const T& value, C before = C()) {
  first = std::lower_bound(first, last, value, before);
  return first != last && !before(value, *first);
}

template <typename I, typename J, typename O, typename C = less<>> O merge(I a, I aLast, J b, J bLast, O out, C before = C()) {
  for (; a != aLast || b != bLast; ++out) {
    if (a == aLast || (b != bLast && before(*b, *a))) *out = *b++;
    else *out = *a++;
  }
  return out;
}

// Keeps what is only in the first range, only in the second, or in both, as the flags say.
#define __SET_OPERATION(name, keepsFirst, keepsSecond, keepsBoth) \
  template <typename I, typename J, typename O, typename C = less<>> O name(I a, I aLast, J b, J bLast, O out, C before = C()) { \
    while (a != aLast || b != bLast) { \
      bool inFirst = a != aLast && (b == bLast || !before(*b, *a)); \
      bool inSecond = b != bLast && (a == aLast || !before(*a, *b)); \
      if (inFirst && (inSecond ? keepsBoth : keepsFirst)) *out++ = *a; \
      if (!inFirst && keepsSecond) *out++ = *b; \
      if (inFirst) ++a; \
      if (inSecond) ++b; \
    } \
    return out; \
  }
__SET_OPERATION(set_union, true, true, true)
__SET_OPERATION(set_intersection, false, false, true)
__SET_OPERATION(set_difference, true, false, false)
__SET_OPERATION(set_symmetric_difference, true, true, false)

}  // namespace std
