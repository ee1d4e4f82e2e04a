// Thrust as C++'s own containers and algorithms, all on the host.
#pragma once
#include <algorithm>
#include <numeric>
#include <vector>

namespace thrust {
using namespace std;
template <class T> using host_vector = vector<T>;
template <class T> using device_vector = vector<T>;
template <class T> using device_ptr = T*;
template <class T> T* raw_pointer_cast(T* pointer) { return pointer; }
enum Policy { device };

template <class T> struct counting_iterator {
  T value;
  counting_iterator(T value) : value(value) {}
  T operator*() { return value; }
  void operator++() { value++; }
};

template <class I> void sequence(I first, I last, int start) { iota(first, last, start); }
using std::exclusive_scan;
template <class I, class O> void exclusive_scan(I first, I last, O out) { std::exclusive_scan(first, last, out, 0); }
template <class I, class F> void for_each(Policy, I first, I last, F f) { std::for_each(first, last, f); }
template <class I, class F, class T, class Op> T transform_reduce(I first, I last, F f, T start, Op op) { return std::transform_reduce(first, last, start, op, f); }

template <class K, class V, class F> void stable_sort_by_key(K keys, K last, V values, F before) {
  for (long i = 1; i < last - keys; i++)
    for (long j = i; j > 0 && before(keys[j], keys[j - 1]); j--) {
      swap(keys[j], keys[j - 1]);
      swap(values[j], values[j - 1]);
    }
}
}  // namespace thrust
