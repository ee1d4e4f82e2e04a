// Thrust's algorithms. Each is written once, in `detail`, for a call that says which side runs it.
#include <bits/parallel.h>
#include <stdexcept>
#include <thrust/functional.h>
#include <thrust/iterators.h>

namespace thrust {

struct system_error : std::runtime_error {
  system_error(const char* what) : std::runtime_error(what) {}
};

namespace detail {

using __parallel::Call;
using __parallel::Keyed;
using __parallel::Scratch;

template <int Side> struct Policy {
  cudaStream_t stream;
  bool waits;
  __device__ Policy on(cudaStream_t other) const { return {other, waits}; }
};

template <typename T> struct PolicySide { static constexpr int value = 0; };
template <int Side> struct PolicySide<Policy<Side>> { static constexpr int value = Side; };

// The host waits for each call, and learns of a failure by an exception.
inline void finish(cudaStream_t stream) {
  cudaError_t error = cudaStreamSynchronize(stream);
  if (error != cudaSuccess) throw system_error(cudaGetErrorString(error));
}

// In a kernel, the thread that calls an algorithm runs it.
template <int Side, typename Algorithm> auto run(const char* name, Policy<Side> policy, Algorithm algorithm) {
  if constexpr (Side == HOST || __builtin_is_device()) {
    return algorithm(Call<false>{name, 0});
  } else if constexpr (std::is_void_v<decltype(algorithm(Call<true>{name, 0}))>) {
    algorithm(Call<true>{name, policy.stream});
    if (policy.waits) finish(policy.stream);
  } else {
    auto result = algorithm(Call<true>{name, policy.stream});
    if (policy.waits) finish(policy.stream);
    return result;
  }
}

template <typename I> struct At {
  I first;
  value_of<I> operator()(long i) const { return first[i]; }
};

template <typename I> struct Store {
  I first;
  template <typename T> void operator()(long i, const T& value) const { first[i] = value; }
};

template <typename T> struct Equals {
  T value;
  template <typename U> bool operator()(const U& other) const { return other == value; }
};

template <typename F> struct Not {
  F test;
  template <typename T> bool operator()(const T& value) { return !test(value); }
};

// One element at a time.

template <typename C, typename I, typename F> I for_each_n(C call, I first, long count, F f) {
  call.forEach(count, [=](auto i) mutable { f(first[i]); });
  return first + count;
}
template <typename C, typename I, typename F> I for_each(C call, I first, I last, F f) { return detail::for_each_n(call, first, last - first, f); }

template <typename C, typename I, typename F> void tabulate(C call, I first, I last, F f) {
  call.forEach(last - first, [=](auto i) mutable { first[i] = f(i); });
}
template <typename C, typename I, typename F> I generate_n(C call, I first, long count, F f) {
  call.forEach(count, [=](auto i) mutable { first[i] = f(); });
  return first + count;
}
template <typename C, typename I, typename F> void generate(C call, I first, I last, F f) { detail::generate_n(call, first, last - first, f); }

template <typename C, typename I, typename T> I fill_n(C call, I first, long count, T value) {
  call.forEach(count, [=](auto i) { first[i] = value; });
  return first + count;
}
template <typename C, typename I, typename T> void fill(C call, I first, I last, T value) { detail::fill_n(call, first, last - first, value); }

template <typename C, typename I, typename T = value_of<I>, typename Step = T> void sequence(C call, I first, I last, T start = 0, Step step = 1) {
  call.forEach(last - first, [=](auto i) { first[i] = start + step * (T)i; });
}

template <typename C, typename I, typename O, typename F> O transform(C call, I first, I last, O out, F f) {
  if constexpr (C::isOnDevice) {
    call.forEach(last - first, [=](auto i) mutable { out[i] = f(first[i]); });
    return out + (last - first);
  } else {
    for (; first != last; ++first, ++out) *out = f(*first);
    return out;
  }
}
template <typename C, typename I, typename J, typename O, typename F> O transform(C call, I first, I last, J other, O out, F f) {
  call.forEach(last - first, [=](auto i) mutable { out[i] = f(first[i], other[i]); });
  return out + (last - first);
}

template <typename C, typename I, typename F, typename T> void replace_if(C call, I first, I last, F test, T value) {
  call.forEach(last - first, [=](auto i) mutable { if (test(first[i])) first[i] = value; });
}
template <typename C, typename I, typename T> void replace(C call, I first, I last, T old, T value) {
  detail::replace_if(call, first, last, Equals<T>{old}, value);
}

template <typename C, typename M, typename I, typename O> O gather(C call, M map, M last, I in, O out) {
  call.forEach(last - map, [=](auto i) { out[i] = in[map[i]]; });
  return out + (last - map);
}
template <typename C, typename I, typename M, typename O> void scatter(C call, I first, I last, M map, O out) {
  call.forEach(last - first, [=](auto i) { out[map[i]] = first[i]; });
}

template <typename C, typename I> void reverse(C call, I first, I last) {
  call.forEach((last - first) / 2, [=](auto i) {
    value_of<I> value = first[i];
    first[i] = last[-1 - i];
    last[-1 - i] = value;
  });
}

// Copies. Between the sides, what is not a plain array goes through one.

template <typename I> constexpr bool is_array_of = false;
template <typename T> constexpr bool is_array_of<T*> = true;
template <typename T> constexpr bool is_array_of<device_ptr<T>> = true;

template <typename C, typename I, typename O> O copy(C call, I first, I last, O out) {
  typedef value_of<I> T;
  if constexpr (side_of<I, O> != (HOST | DEVICE) || __builtin_is_device()) {
    return detail::transform(call, first, last, out, identity<T>());
  } else if constexpr (!is_array_of<I>) {
    long count = std::distance(first, last);
    Call<side_of<I> == DEVICE> source{call.name, call.stream};
    Scratch<T, decltype(source)> array(source, count);
    std::conditional_t<side_of<I> == DEVICE, device_ptr<T>, T*> start(array.data);
    detail::copy(source, first, last, start);
    return detail::copy(call, start, start + count, out);
  } else {
    long count = last - first;
    if constexpr (is_array_of<O>) {
      if constexpr (std::is_same_v<T, value_of<O>>) {
        cudaStreamSynchronize(call.stream);
        cudaMemcpy(raw_pointer_cast(out), raw_pointer_cast(first), count * sizeof(T), cudaMemcpyDefault);
        finish(0);
        return out + count;
      }
    }
    Call<side_of<O> == DEVICE> target{call.name, call.stream};
    Scratch<T, decltype(target)> array(target, count);
    std::conditional_t<side_of<O> == DEVICE, device_ptr<T>, T*> start(array.data);
    detail::copy(call, first, last, start);
    return detail::copy(target, start, start + count, out);
  }
}
template <typename C, typename I, typename O> O copy_n(C call, I first, long count, O out) { return detail::copy(call, first, first + count, out); }

// Reductions.

template <typename C, typename I, typename T = value_of<I>, typename Op = plus<T>> T reduce(C call, I first, I last, T start = T(), Op op = Op()) {
  return __parallel::total(call, last - first, At<I>{first}, start, op);
}
template <typename C, typename I, typename F, typename T, typename Op> T transform_reduce(C call, I first, I last, F f, T start, Op op) {
  return __parallel::total(call, last - first, [=](auto i) mutable { return f(first[i]); }, start, op);
}
template <typename C, typename I, typename J, typename T, typename Op = plus<T>, typename Times = multiplies<T>>
T inner_product(C call, I first, I last, J other, T start, Op op = Op(), Times times = Times()) {
  return __parallel::total(call, last - first, [=](auto i) mutable { return times(first[i], other[i]); }, start, op);
}

template <typename C, typename I, typename F> long count_if(C call, I first, I last, F test) {
  return __parallel::total(call, last - first, [=](auto i) mutable { return (bool)test(first[i]); }, 0L, plus<long>());
}
template <typename C, typename I, typename T> long count(C call, I first, I last, T value) { return detail::count_if(call, first, last, Equals<T>{value}); }
template <typename C, typename I, typename F> bool any_of(C call, I first, I last, F test) { return detail::count_if(call, first, last, test) > 0; }
template <typename C, typename I, typename F> bool none_of(C call, I first, I last, F test) { return detail::count_if(call, first, last, test) == 0; }
template <typename C, typename I, typename F> bool all_of(C call, I first, I last, F test) { return detail::count_if(call, first, last, test) == last - first; }

template <typename C, typename I, typename J, typename F = equal_to<>> bool equal(C call, I first, I last, J other, F same = F()) {
  return detail::inner_product(call, first, last, other, true, logical_and<bool>(), same);
}
template <typename C, typename I, typename F = less<>> bool is_sorted(C call, I first, I last, F before = F()) {
  return first == last || !detail::inner_product(call, first + 1, last, first, false, logical_or<bool>(), before);
}

template <typename C, typename I, typename F> I find_if(C call, I first, I last, F test) {
  long count = last - first;
  return first + __parallel::total(call, count, [=](auto i) mutable { return test(first[i]) ? i : count; }, count, minimum<long>());
}
template <typename C, typename I, typename T> I find(C call, I first, I last, T value) { return detail::find_if(call, first, last, Equals<T>{value}); }

// Of equal elements, these give the first.
template <typename C, typename I, typename F = less<>> I min_element(C call, I first, I last, F before = F()) {
  auto least = [=](auto a, auto b) mutable { return before(first[b], first[a]) ? b : a; };
  return first + __parallel::total(call, last - first, identity<long>(), 0L, least);
}
template <typename C, typename I, typename F = less<>> I max_element(C call, I first, I last, F before = F()) {
  return detail::min_element(call, first, last, [=](const auto& a, const auto& b) mutable { return before(b, a); });
}
template <typename C, typename I, typename F = less<>> pair<I, I> minmax_element(C call, I first, I last, F before = F()) {
  return pair<I, I>(detail::min_element(call, first, last, before), detail::max_element(call, first, last, before));
}

// Scans.

template <typename C, typename I, typename O, typename Op = plus<>> O inclusive_scan(C call, I first, I last, O out, Op op = Op()) {
  __parallel::scan<value_of<I>>(call, last - first, At<I>{first}, op, Store<O>{out});
  return out + (last - first);
}
template <typename C, typename I, typename O, typename T = value_of<I>, typename Op = plus<>>
O exclusive_scan(C call, I first, I last, O out, T start = T(), Op op = Op()) {
  __parallel::scan<T>(call, last - first, [=](auto i) -> T { return i == 0 ? start : (T)first[i - 1]; }, op, Store<O>{out});
  return out + (last - first);
}

// Of a scan that starts again at each value whose key is true.
template <typename Op> struct Segmented {
  Op op;
  template <typename T> Keyed<bool, T> operator()(const Keyed<bool, T>& a, const Keyed<bool, T>& b) {
    return b.key ? b : Keyed<bool, T>{a.key, (T)op(a.value, b.value)};
  }
};

template <typename C, typename K, typename I, typename O, typename F = equal_to<>, typename Op = plus<>>
O inclusive_scan_by_key(C call, K keys, K last, I values, O out, F same = F(), Op op = Op()) {
  typedef Keyed<bool, value_of<I>> T;
  auto get = [=](auto i) mutable { return T{i == 0 || !same(keys[i - 1], keys[i]), values[i]}; };
  __parallel::scan<T>(call, last - keys, get, Segmented<Op>{op}, [=](auto i, T total) { out[i] = total.value; });
  return out + (last - keys);
}
template <typename C, typename K, typename I, typename O, typename V = value_of<I>, typename F = equal_to<>, typename Op = plus<>>
O exclusive_scan_by_key(C call, K keys, K last, I values, O out, V start = V(), F same = F(), Op op = Op()) {
  typedef Keyed<bool, V> T;
  auto get = [=](auto i) mutable { return i == 0 || !same(keys[i - 1], keys[i]) ? T{true, start} : T{false, (V)values[i - 1]}; };
  __parallel::scan<T>(call, last - keys, get, Segmented<Op>{op}, [=](auto i, T total) { out[i] = total.value; });
  return out + (last - keys);
}

// A copy of a range, for an algorithm that may overwrite what it reads.
template <typename I, typename C> struct Snapshot : Scratch<value_of<I>, C> {
  Snapshot(C call, I first, I last) : Scratch<value_of<I>, C>(call, last - first) {
    detail::transform(call, first, last, this->data, identity<value_of<I>>());
  }
};

template <typename C, typename I, typename O, typename Op = minus<>> O adjacent_difference(C call, I first, I last, O out, Op op = Op()) {
  Snapshot<I, C> snapshot(call, first, last);
  value_of<I>* in = snapshot.data;
  call.forEach(last - first, [=](auto i) mutable { out[i] = i == 0 ? in[0] : op(in[i], in[i - 1]); });
  return out + (last - first);
}

// Selections.

template <typename C, typename Keeps, typename Put> long select(C call, long count, Keeps keeps, Put put) {
  Scratch<long, C> kept(call, 1);
  __parallel::select(call, count, keeps, put, kept.data);
  return call.fetch(kept.data);
}

template <typename C, typename I, typename S, typename O, typename F> O copy_if(C call, I first, I last, S stencil, O out, F test) {
  if constexpr (C::isOnDevice) {
    auto keeps = [=](auto i) mutable { return test(stencil[i]); };
    return out + detail::select(call, last - first, keeps, [=](auto i, long place) { out[place] = first[i]; });
  } else {
    for (; first != last; ++first, ++stencil)
      if (test(*stencil)) *out++ = *first;
    return out;
  }
}
template <typename C, typename I, typename O, typename F> O copy_if(C call, I first, I last, O out, F test) {
  return detail::copy_if(call, first, last, first, out, test);
}
template <typename C, typename I, typename O, typename F> O remove_copy_if(C call, I first, I last, O out, F test) {
  return detail::copy_if(call, first, last, out, Not<F>{test});
}
template <typename C, typename I, typename O, typename T> O remove_copy(C call, I first, I last, O out, T value) {
  return detail::remove_copy_if(call, first, last, out, Equals<T>{value});
}
template <typename C, typename I, typename F> I remove_if(C call, I first, I last, F test) {
  Snapshot<I, C> in(call, first, last);
  return detail::remove_copy_if(call, in.data, in.data + (last - first), first, test);
}
template <typename C, typename I, typename T> I remove(C call, I first, I last, T value) { return detail::remove_if(call, first, last, Equals<T>{value}); }

template <typename C, typename I, typename F> I stable_partition(C call, I first, I last, F test) {
  Snapshot<I, C> in(call, first, last);
  I middle = detail::copy_if(call, in.data, in.data + (last - first), first, test);
  detail::remove_copy_if(call, in.data, in.data + (last - first), middle, test);
  return middle;
}
template <typename C, typename I, typename F> I partition(C call, I first, I last, F test) { return detail::stable_partition(call, first, last, test); }

template <typename C, typename I, typename O, typename F = equal_to<>> O unique_copy(C call, I first, I last, O out, F same = F()) {
  auto starts = [=](auto i) mutable { return i == 0 || !same(first[i - 1], first[i]); };
  return out + detail::select(call, last - first, starts, [=](auto i, long place) { out[place] = first[i]; });
}
template <typename C, typename I, typename F = equal_to<>> I unique(C call, I first, I last, F same = F()) {
  Snapshot<I, C> in(call, first, last);
  return detail::unique_copy(call, in.data, in.data + (last - first), first, same);
}

template <typename C, typename K, typename I, typename KO, typename O, typename F = equal_to<>, typename Op = plus<>>
pair<KO, O> reduce_by_key(C call, K keys, K last, I values, KO keysOut, O out, F same = F(), Op op = Op()) {
  long count = last - keys;
  Scratch<value_of<I>, C> scratch(call, count);
  value_of<I>* totals = scratch.data;
  detail::inclusive_scan_by_key(call, keys, last, values, totals, same, op);
  auto ends = [=](auto i) mutable { return i + 1 == count || !same(keys[i], keys[i + 1]); };
  long groups = detail::select(call, count, ends, [=](auto i, long place) { out[place] = totals[i]; });
  Snapshot<K, C> in(call, keys, last);
  return pair<KO, O>(detail::unique_copy(call, in.data, in.data + count, keysOut, same), out + groups);
}

// Sorting and searching.

template <typename C, typename I, typename F = less<>> void stable_sort(C call, I first, I last, F before = F()) {
  __parallel::sort<value_of<I>>(call, last - first, At<I>{first}, before, Store<I>{first});
}
template <typename C, typename I, typename F = less<>> void sort(C call, I first, I last, F before = F()) { detail::stable_sort(call, first, last, before); }

template <typename C, typename K, typename I, typename F = less<>> void stable_sort_by_key(C call, K keys, K last, I values, F before = F()) {
  typedef Keyed<value_of<K>, value_of<I>> T;
  auto get = [=](auto i) { return T{keys[i], values[i]}; };
  auto byKey = [=](const auto& a, const auto& b) mutable { return before(a.key, b.key); };
  __parallel::sort<T>(call, last - keys, get, byKey, [=](auto i, const T& each) {
    keys[i] = each.key;
    values[i] = each.value;
  });
}
template <typename C, typename K, typename I, typename F = less<>> void sort_by_key(C call, K keys, K last, I values, F before = F()) {
  detail::stable_sort_by_key(call, keys, last, values, before);
}

// For each wanted value, how many elements at the start of a range lie on its left.
template <typename C, typename I, typename W, typename O, typename F> O bisect(C call, I first, I last, W wanted, W end, O out, F isLeft) {
  call.forEach(end - wanted, [=](auto i) mutable {
    long low = 0;
    for (long high = last - first; low < high;) {
      long middle = (low + high) / 2;
      if (isLeft(first[middle], wanted[i])) low = middle + 1;
      else high = middle;
    }
    out[i] = low;
  });
  return out + (end - wanted);
}
template <typename C, typename I, typename W, typename O, typename F = less<>> O lower_bound(C call, I first, I last, W wanted, W end, O out, F before = F()) {
  return bisect(call, first, last, wanted, end, out, before);
}
template <typename C, typename I, typename W, typename O, typename F = less<>> O upper_bound(C call, I first, I last, W wanted, W end, O out, F before = F()) {
  return bisect(call, first, last, wanted, end, out, [=](const auto& each, const auto& value) mutable { return !before(value, each); });
}

#define __THRUST_BOUND(name) \
  template <typename C, typename I, typename T, typename F = less<>> I name(C call, I first, I last, T value, F before = F()) { \
    Scratch<long, C> place(call, 1); \
    constant_iterator<T> wanted(value); \
    detail::name(call, first, last, wanted, wanted + 1, place.data, before); \
    return first + call.fetch(place.data); \
  }
__THRUST_BOUND(lower_bound)
__THRUST_BOUND(upper_bound)

template <typename C, typename I, typename T> bool binary_search(C call, I first, I last, T value) {
  return detail::lower_bound(call, first, last, value) != detail::upper_bound(call, first, last, value);
}

}  // namespace detail

constexpr detail::Policy<detail::HOST> host{0, true};
constexpr detail::Policy<detail::HOST> seq{0, true};
constexpr detail::Policy<detail::DEVICE> device{0, true};

namespace cuda {
constexpr detail::Policy<detail::DEVICE> par{0, true};
constexpr detail::Policy<detail::DEVICE> par_nosync{0, false};
}

// Without a policy, the iterators choose the side. Raw pointers are the host's.
#define __THRUST_ALGORITHM(name) \
  template <typename First, typename... Rest> __device__ auto name(First first, Rest... rest) { \
    if constexpr (detail::PolicySide<First>::value != 0) { \
      return detail::run("thrust::" #name, first, [&](auto call) { return detail::name(call, rest...); }); \
    } else { \
      detail::Policy<detail::side_of<First, Rest...> == detail::HOST ? detail::HOST : detail::DEVICE> policy{0, true}; \
      return detail::run("thrust::" #name, policy, [&](auto call) { return detail::name(call, first, rest...); }); \
    } \
  }

__THRUST_ALGORITHM(adjacent_difference)
__THRUST_ALGORITHM(all_of)
__THRUST_ALGORITHM(any_of)
__THRUST_ALGORITHM(binary_search)
__THRUST_ALGORITHM(copy)
__THRUST_ALGORITHM(copy_if)
__THRUST_ALGORITHM(copy_n)
__THRUST_ALGORITHM(count)
__THRUST_ALGORITHM(count_if)
__THRUST_ALGORITHM(equal)
__THRUST_ALGORITHM(exclusive_scan)
__THRUST_ALGORITHM(exclusive_scan_by_key)
__THRUST_ALGORITHM(fill)
__THRUST_ALGORITHM(fill_n)
__THRUST_ALGORITHM(find)
__THRUST_ALGORITHM(find_if)
__THRUST_ALGORITHM(for_each)
__THRUST_ALGORITHM(for_each_n)
__THRUST_ALGORITHM(gather)
__THRUST_ALGORITHM(generate)
__THRUST_ALGORITHM(generate_n)
__THRUST_ALGORITHM(inclusive_scan)
__THRUST_ALGORITHM(inclusive_scan_by_key)
__THRUST_ALGORITHM(inner_product)
__THRUST_ALGORITHM(is_sorted)
__THRUST_ALGORITHM(lower_bound)
__THRUST_ALGORITHM(max_element)
__THRUST_ALGORITHM(min_element)
__THRUST_ALGORITHM(minmax_element)
__THRUST_ALGORITHM(none_of)
__THRUST_ALGORITHM(partition)
__THRUST_ALGORITHM(reduce)
__THRUST_ALGORITHM(reduce_by_key)
__THRUST_ALGORITHM(remove)
__THRUST_ALGORITHM(remove_copy)
__THRUST_ALGORITHM(remove_copy_if)
__THRUST_ALGORITHM(remove_if)
__THRUST_ALGORITHM(replace)
__THRUST_ALGORITHM(replace_if)
__THRUST_ALGORITHM(reverse)
__THRUST_ALGORITHM(scatter)
__THRUST_ALGORITHM(sequence)
__THRUST_ALGORITHM(sort)
__THRUST_ALGORITHM(sort_by_key)
__THRUST_ALGORITHM(stable_partition)
__THRUST_ALGORITHM(stable_sort)
__THRUST_ALGORITHM(stable_sort_by_key)
__THRUST_ALGORITHM(tabulate)
__THRUST_ALGORITHM(transform)
__THRUST_ALGORITHM(transform_reduce)
__THRUST_ALGORITHM(unique)
__THRUST_ALGORITHM(unique_copy)
__THRUST_ALGORITHM(upper_bound)

}  // namespace thrust
