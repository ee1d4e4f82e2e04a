// Heaps, Musser's introsort, and a merge sort. Elements that compare equal end in the order that g++ leaves them in.
#include <bits/allocator.h>
#include <bits/iterators.h>
#include <bits/operations.h>

namespace std {

template <typename I, typename J> void iter_swap(I a, J b) { swap(*a, *b); }

template <typename I, typename T, typename C> void __sift_up(I heap, long hole, long top, T& value, C& before) {
  for (; hole > top && before(heap[(hole - 1) / 2], value); hole = (hole - 1) / 2) heap[hole] = std::move(heap[(hole - 1) / 2]);
  heap[hole] = std::move(value);
}

// Floyd's way: the hole sinks to a leaf, and the value rises from there.
template <typename I, typename T, typename C> void __sift_down(I heap, long top, long size, T value, C& before) {
  long hole = top;
  for (long child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
    if (child + 1 < size && !before(heap[child + 1], heap[child])) child++;
    heap[hole] = std::move(heap[child]);
    hole = child;
  }
  __sift_up(heap, hole, top, value, before);
}

// Exchanges the heap's top with an element outside it.
template <typename I, typename C> void __replace_top(I first, I last, I outside, C& before) {
  __value_of<I> value = std::move(*outside);
  *outside = std::move(*first);
  __sift_down(first, 0, last - first, std::move(value), before);
}

template <typename I, typename C = less<>> void push_heap(I first, I last, C before = C()) {
  __value_of<I> value = std::move(*(last - 1));
  __sift_up(first, last - first - 1, 0, value, before);
}
template <typename I, typename C = less<>> void pop_heap(I first, I last, C before = C()) {
  if (last - first > 1) __replace_top(first, last - 1, last - 1, before);
}
template <typename I, typename C = less<>> void make_heap(I first, I last, C before = C()) {
  for (long i = (last - first) / 2 - 1; i >= 0; i--) __sift_down(first, i, last - first, std::move(first[i]), before);
}
template <typename I, typename C = less<>> void sort_heap(I first, I last, C before = C()) {
  for (; last - first > 1; --last) std::pop_heap(first, last, before);
}

template <typename I, typename C = less<>> void partial_sort(I first, I middle, I last, C before = C()) {
  if (first == middle) return;
  std::make_heap(first, middle, before);
  for (I at = middle; at != last; ++at)
    if (before(*at, *first)) __replace_top(first, middle, at, before);
  std::sort_heap(first, middle, before);
}

template <typename I, typename C> void __insertion_sort(I first, I last, C& before) {
  for (I at = first; at != last; ++at) {
    __value_of<I> value = std::move(*at);
    I hole = at;
    for (; hole != first && before(value, *(hole - 1)); --hole) *hole = std::move(*(hole - 1));
    *hole = std::move(value);
  }
}

// Hoare's partition about the median of three, which waits in the first place. Gives the start of the upper part.
template <typename I, typename C> I __split(I first, I last, C& before) {
  I a = first + 1;
  I b = first + (last - first) / 2;
  I c = last - 1;
  I median = before(*a, *b) ? (before(*b, *c) ? b : before(*a, *c) ? c : a) : (before(*a, *c) ? a : before(*b, *c) ? c : b);
  std::iter_swap(first, median);
  for (I low = first + 1;; ++low) {
    while (before(*low, *first)) ++low;
    --last;
    while (before(*first, *last)) --last;
    if (!(low < last)) return low;
    std::iter_swap(low, last);
  }
}

constexpr long __SHORT_RUN = 16;

// After `splits` levels the pivots have been poor, and a heap takes over.
template <typename I, typename C> void __introsort(I first, I last, int splits, C& before) {
  for (; last - first > __SHORT_RUN; splits--) {
    if (splits == 0) return std::partial_sort(first, last, last, before);
    I cut = __split(first, last, before);
    __introsort(cut, last, splits - 1, before);
    last = cut;
  }
  __insertion_sort(first, last, before);
}

template <typename I, typename C = less<>> void sort(I first, I last, C before = C()) {
  int splits = 0;
  for (long size = last - first; size > 1; size /= 2) splits += 2;
  __introsort(first, last, splits, before);
}

template <typename I, typename C = less<>> void nth_element(I first, I nth, I last, C before = C()) {
  if (nth == last) return;
  while (last - first > 3) {
    I cut = __split(first, last, before);
    if (nth < cut) last = cut;
    else first = cut;
  }
  __insertion_sort(first, last, before);
}

// The lower half waits in `spare` while the halves are merged.
template <typename I, typename T, typename C> void __merge_sort(I first, I last, T* spare, C& before) {
  if (last - first <= __SHORT_RUN) return __insertion_sort(first, last, before);
  long size = (last - first) / 2;
  I upper = first + size;
  __merge_sort(first, upper, spare, before);
  __merge_sort(upper, last, spare, before);
  for (long i = 0; i < size; i++) new (spare + i) T(std::move(first[i]));
  for (T* lower = spare; lower != spare + size; ++first) {
    if (upper != last && before(*upper, *lower)) *first = std::move(*upper++);
    else *first = std::move(*lower++);
  }
  for (long i = 0; i < size; i++) spare[i].~T();
}

template <typename I, typename C = less<>> void stable_sort(I first, I last, C before = C()) {
  allocator<__value_of<I>> memory;
  size_t size = (last - first) / 2 + 1;
  auto* spare = memory.allocate(size);
  __merge_sort(first, last, spare, before);
  memory.deallocate(spare, size);
}

}  // namespace std
