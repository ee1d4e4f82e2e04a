// The algorithms that walk a range once. Sorting and what needs a sorted range are in bits/.
#include <bits/iterators.h>
#include <bits/operations.h>
#include <bits/shuffle.h>
#include <bits/sorted.h>
#include <bits/sorting.h>
#include <stdio.h>
#include <stdlib.h>

namespace std {

template <typename I, typename F> F for_each(I first, I last, F visit) {
  for (; first != last; ++first) visit(*first);
  return visit;
}
template <typename I, typename F> I for_each_n(I first, ptrdiff_t size, F visit) {
  for (; size > 0; size--, ++first) visit(*first);
  return first;
}

// Searching.

template <typename I, typename P> I find_if(I first, I last, P holds) {
  while (first != last && !holds(*first)) ++first;
  return first;
}
template <typename I, typename P> I find_if_not(I first, I last, P holds) {
  while (first != last && holds(*first)) ++first;
  return first;
}
template <typename I, typename T> I find(I first, I last, const T& value) {
  while (first != last && !(*first == value)) ++first;
  return first;
}
template <typename I, typename P> bool all_of(I first, I last, P holds) { return std::find_if_not(first, last, holds) == last; }
template <typename I, typename P> bool any_of(I first, I last, P holds) { return std::find_if(first, last, holds) != last; }
template <typename I, typename P> bool none_of(I first, I last, P holds) { return !std::any_of(first, last, holds); }

template <typename I, typename P> ptrdiff_t count_if(I first, I last, P holds) {
  ptrdiff_t found = 0;
  for (; first != last; ++first)
    if (holds(*first)) found++;
  return found;
}
template <typename I, typename T> ptrdiff_t count(I first, I last, const T& value) {
  return std::count_if(first, last, [&](const auto& each) { return each == value; });
}

template <typename I, typename P = equal_to<>> I adjacent_find(I first, I last, P match = P()) {
  if (first == last) return last;
  for (I after = first; ++after != last; first = after)
    if (match(*first, *after)) return first;
  return last;
}

template <typename I, typename J, typename P = equal_to<>> pair<I, J> mismatch(I first, I last, J other, P match = P()) {
  for (; first != last && match(*first, *other); ++first) ++other;
  return {first, other};
}
template <typename I, typename J, typename P> bool equal(I first, I last, J other, P match) {
  return std::mismatch(first, last, other, match).first == last;
}
template <typename I, typename J> bool equal(I first, I last, J other, J otherLast) {
  return std::distance(first, last) == std::distance(other, otherLast) && std::equal(first, last, other);
}

template <typename I, typename J> I search(I first, I last, J part, J partLast) {
  for (ptrdiff_t spare = std::distance(first, last) - std::distance(part, partLast); spare >= 0; spare--, ++first)
    if (std::equal(part, partLast, first)) return first;
  return last;
}

template <typename I, typename J> bool is_permutation(I first, I last, J other) {
  J otherLast = std::next(other, std::distance(first, last));
  return std::all_of(first, last, [&](const auto& each) { return std::count(first, last, each) == std::count(other, otherLast, each); });
}

// The least and the greatest.

template <typename I, typename C = less<>> constexpr I min_element(I first, I last, C before = C()) {
  I best = first;
  for (; first != last; ++first)
    if (before(*first, *best)) best = first;
  return best;
}
template <typename I, typename C = less<>> constexpr I max_element(I first, I last, C before = C()) {
  I best = first;
  for (; first != last; ++first)
    if (before(*best, *first)) best = first;
  return best;
}
// Of several that are greatest, this one gives the last.
template <typename I, typename C = less<>> pair<I, I> minmax_element(I first, I last, C before = C()) {
  I greatest = first;
  for (I at = first; at != last; ++at)
    if (!before(*at, *greatest)) greatest = at;
  return {std::min_element(first, last, before), greatest};
}

template <typename T, typename C> constexpr T min(const T& a, const T& b, C before) { return before(b, a) ? b : a; }
template <typename T, typename C> constexpr T max(const T& a, const T& b, C before) { return before(a, b) ? b : a; }
template <typename T> constexpr T min(initializer_list<T> all) { return *std::min_element(all.begin(), all.end()); }
template <typename T> constexpr T max(initializer_list<T> all) { return *std::max_element(all.begin(), all.end()); }
template <typename T> constexpr pair<T, T> minmax(const T& a, const T& b) { return b < a ? pair<T, T>(b, a) : pair<T, T>(a, b); }

// Writing.

template <typename I, typename O> O copy(I first, I last, O out) {
  for (; first != last; ++first, ++out) *out = *first;
  return out;
}
template <typename I, typename O> O copy_n(I first, ptrdiff_t size, O out) {
  for (; size > 0; size--, ++first, ++out) *out = *first;
  return out;
}
template <typename I, typename O, typename P> O copy_if(I first, I last, O out, P holds) {
  for (; first != last; ++first)
    if (holds(*first)) *out++ = *first;
  return out;
}
template <typename I, typename O> O copy_backward(I first, I last, O outLast) {
  while (first != last) *--outLast = *--last;
  return outLast;
}
template <typename I, typename O> O reverse_copy(I first, I last, O out) {
  while (first != last) *out++ = *--last;
  return out;
}
template <typename I, typename O> O move(I first, I last, O out) {
  for (; first != last; ++first, ++out) *out = std::move(*first);
  return out;
}

template <typename I, typename O, typename F> O transform(I first, I last, O out, F change) {
  for (; first != last; ++first, ++out) *out = change(*first);
  return out;
}
template <typename I, typename J, typename O, typename F> O transform(I first, I last, J other, O out, F combine) {
  for (; first != last; ++first, ++other, ++out) *out = combine(*first, *other);
  return out;
}

template <typename O, typename T> void fill(O first, O last, const T& value) {
  for (; first != last; ++first) *first = value;
}
template <typename O, typename T> O fill_n(O out, ptrdiff_t size, const T& value) {
  for (; size > 0; size--, ++out) *out = value;
  return out;
}
template <typename O, typename F> void generate(O first, O last, F make) {
  for (; first != last; ++first) *first = make();
}
template <typename O, typename F> O generate_n(O out, ptrdiff_t size, F make) {
  for (; size > 0; size--, ++out) *out = make();
  return out;
}

template <typename I, typename P, typename T> void replace_if(I first, I last, P holds, const T& fresh) {
  for (; first != last; ++first)
    if (holds(*first)) *first = fresh;
}
template <typename I, typename T> void replace(I first, I last, const T& old, const T& fresh) {
  for (; first != last; ++first)
    if (*first == old) *first = fresh;
}

// Rearranging.

template <typename I, typename P> I remove_if(I first, I last, P holds) {
  I out = std::find_if(first, last, holds);
  if (out == last) return last;
  for (first = out; ++first != last;)
    if (!holds(*first)) *out++ = std::move(*first);
  return out;
}
using ::remove;
template <typename I, typename T> I remove(I first, I last, const T& value) {
  return std::remove_if(first, last, [&](const auto& each) { return each == value; });
}

template <typename I, typename P = equal_to<>> I unique(I first, I last, P match = P()) {
  if (first == last) return last;
  I kept = first;
  while (++first != last)
    if (!match(*kept, *first) && ++kept != first) *kept = std::move(*first);
  return ++kept;
}

template <typename I, typename J> J swap_ranges(I first, I last, J other) {
  for (; first != last; ++first, ++other) std::iter_swap(first, other);
  return other;
}

template <typename I> void reverse(I first, I last) {
  for (; first != last && first != --last; ++first) std::iter_swap(first, last);
}

template <typename I> I rotate(I first, I middle, I last) {
  std::reverse(first, middle);
  std::reverse(middle, last);
  std::reverse(first, last);
  return std::next(first, std::distance(middle, last));
}

template <typename I, typename P> I partition(I first, I last, P holds) {
  for (;; ++first) {
    first = std::find_if_not(first, last, holds);
    do {
      if (first == last || first == --last) return first;
    } while (!holds(*last));
    std::iter_swap(first, last);
  }
}

template <typename I, typename P> I stable_partition(I first, I last, P holds) {
  ptrdiff_t size = std::distance(first, last);
  if (size <= 1) return std::find_if_not(first, last, holds);
  I middle = std::next(first, size / 2);
  I leftEnd = std::stable_partition(first, middle, holds);
  return std::rotate(leftEnd, middle, std::stable_partition(middle, last, holds));
}

template <typename I, typename C = less<>> bool next_permutation(I first, I last, C before = C()) {
  if (first == last) return false;
  I tail = last - 1;
  while (tail != first && !before(*(tail - 1), *tail)) --tail;
  if (tail != first) {
    I successor = last - 1;
    while (!before(*(tail - 1), *successor)) --successor;
    std::iter_swap(tail - 1, successor);
  }
  std::reverse(tail, last);
  return tail != first;
}
template <typename I> bool prev_permutation(I first, I last) { return std::next_permutation(first, last, greater<>()); }

template <typename I> void random_shuffle(I first, I last) {
  for (ptrdiff_t i = 1; i < last - first; i++) std::iter_swap(first + i, first + rand() % (i + 1));
}

}  // namespace std
