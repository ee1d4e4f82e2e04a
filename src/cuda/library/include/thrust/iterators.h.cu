// Thrust's pointers and iterators. Each knows the side whose memory it stands for.
#include <bits/iterators.h>
#include <tuple>

namespace thrust {

using std::distance;
using std::get;
using std::make_pair;
using std::make_tuple;
using std::pair;
using std::swap;
using std::tie;
using std::tuple;

namespace detail {

// The sides of several iterators are joined with |. One that holds no memory, and what is no iterator, has none.
constexpr int HOST = 1;
constexpr int DEVICE = 2;

template <typename I, typename = void> struct Plain { static constexpr int side = 0; };
template <typename I> struct Plain<I, std::void_t<decltype(*std::declval<I&>()), decltype(++std::declval<I&>())>> {
  static constexpr int side = HOST;
};

template <typename I, typename = void> struct Traits : Plain<I> {};
template <typename I> struct Traits<I, std::void_t<typename I::__thrust_value>> { static constexpr int side = I::side; };
template <typename... I> constexpr int side_of = (0 | ... | Traits<I>::side);

template <typename I, typename = void> struct Value { typedef std::__value_of<I> type; };
template <typename I> struct Value<I, std::void_t<typename I::__thrust_value>> { typedef typename I::__thrust_value type; };
template <typename I> using value_of = typename Value<I>::type;

}  // namespace detail

// The rest of an iterator that has operator[], operator+ and the difference of two.
#define __THRUST_ITERATOR(Self, Value, Side) \
  typedef Value __thrust_value; \
  typedef Value value_type; \
  typedef ptrdiff_t difference_type; \
  static constexpr int side = Side; \
  __device__ decltype(auto) operator*() const { return (*this)[0]; } \
  __device__ Self operator-(ptrdiff_t steps) const { return *this + -steps; } \
  __device__ Self& operator+=(ptrdiff_t steps) { return *this = *this + steps; } \
  __device__ Self& operator-=(ptrdiff_t steps) { return *this += -steps; } \
  __device__ Self& operator++() { return *this += 1; } \
  __device__ Self& operator--() { return *this -= 1; } \
  __device__ Self operator++(int) { return ++*this - 1; } \
  __device__ Self operator--(int) { return --*this + 1; } \
  __device__ bool operator==(const Self& other) const { return *this - other == 0; } \
  __device__ bool operator!=(const Self& other) const { return *this - other != 0; } \
  __device__ bool operator<(const Self& other) const { return *this - other < 0; } \
  __device__ bool operator>(const Self& other) const { return *this - other > 0; } \
  __device__ bool operator<=(const Self& other) const { return *this - other <= 0; } \
  __device__ bool operator>=(const Self& other) const { return *this - other >= 0; }

template <typename T> class device_ptr;

// An element on the device, as the host sees it. Each use is a copy.
template <typename T> class device_reference {
  typedef std::remove_const_t<T> Value;
  T* place;

  Value read() const {
    alignas(Value) char bytes[sizeof(Value)] = {};
    cudaMemcpy(bytes, place, sizeof(Value), cudaMemcpyDeviceToHost);
    return *(Value*)bytes;
  }

 public:
  explicit device_reference(T* place) : place(place) {}
  device_reference(const device_reference& other) = default;

  operator Value() const { return read(); }
  device_ptr<T> operator&() const { return device_ptr<T>(place); }

  device_reference& operator=(const Value& value) {
    cudaMemcpy(place, &value, sizeof(Value), cudaMemcpyHostToDevice);
    return *this;
  }
  device_reference& operator=(const device_reference& other) { return *this = other.read(); }
  device_reference& operator+=(const Value& value) { return *this = Value(read() + value); }
  device_reference& operator-=(const Value& value) { return *this = Value(read() - value); }
  device_reference& operator*=(const Value& value) { return *this = Value(read() * value); }
  device_reference& operator/=(const Value& value) { return *this = Value(read() / value); }
  device_reference& operator++() { return *this += 1; }
  device_reference& operator--() { return *this -= 1; }
  Value operator++(int) { Value old = *this; ++*this; return old; }
  Value operator--(int) { Value old = *this; --*this; return old; }
};

template <typename T> class device_ptr {
  T* raw;

 public:
  __THRUST_ITERATOR(device_ptr, std::remove_const_t<T>, detail::DEVICE)
  __device__ device_ptr() : raw(nullptr) {}
  __device__ explicit device_ptr(T* raw) : raw(raw) {}
  template <typename U> __device__ device_ptr(const device_ptr<U>& other) : raw((T*)other.get()) {}

  __device__ T* get() const { return raw; }
  __device__ device_ptr base() const { return *this; }
  __device__ explicit operator bool() const { return raw != nullptr; }
  __device__ decltype(auto) operator[](ptrdiff_t i) const {
    if constexpr (__builtin_is_device()) return raw[i];
    else return device_reference<T>(raw + i);
  }
  __device__ device_ptr operator+(ptrdiff_t steps) const { return device_ptr(raw + steps); }
  __device__ ptrdiff_t operator-(const device_ptr& other) const { return raw - other.raw; }
};

template <typename T> __device__ device_ptr<T> device_pointer_cast(T* raw) { return device_ptr<T>(raw); }
template <typename T> __device__ device_ptr<T> device_pointer_cast(device_ptr<T> pointer) { return pointer; }
template <typename T> __device__ T* raw_pointer_cast(device_ptr<T> pointer) { return pointer.get(); }
template <typename T> __device__ T* raw_pointer_cast(T* raw) { return raw; }

template <typename T> struct counting_iterator {
  T first;

  __THRUST_ITERATOR(counting_iterator, T, 0)
  __device__ explicit counting_iterator(T first = T()) : first(first) {}
  __device__ T operator[](ptrdiff_t i) const { return first + i; }
  __device__ counting_iterator operator+(ptrdiff_t steps) const { return counting_iterator(first + steps); }
  __device__ ptrdiff_t operator-(const counting_iterator& other) const { return (ptrdiff_t)first - (ptrdiff_t)other.first; }
};

template <typename T> struct constant_iterator {
  T value;
  ptrdiff_t position;

  __THRUST_ITERATOR(constant_iterator, T, 0)
  __device__ constant_iterator(T value, ptrdiff_t position = 0) : value(value), position(position) {}
  __device__ T operator[](ptrdiff_t) const { return value; }
  __device__ constant_iterator operator+(ptrdiff_t steps) const { return constant_iterator(value, position + steps); }
  __device__ ptrdiff_t operator-(const constant_iterator& other) const { return position - other.position; }
};

template <typename = void> struct discard_iterator {
  ptrdiff_t position;

  __THRUST_ITERATOR(discard_iterator, std::__ignored, 0)
  __device__ discard_iterator(ptrdiff_t position = 0) : position(position) {}
  __device__ std::__ignored operator[](ptrdiff_t) const { return {}; }
  __device__ discard_iterator operator+(ptrdiff_t steps) const { return discard_iterator(position + steps); }
  __device__ ptrdiff_t operator-(const discard_iterator& other) const { return position - other.position; }
};

template <typename F, typename I> struct transform_iterator {
  typedef std::decay_t<std::invoke_result_t<F, detail::value_of<I>&>> Result;
  I source;
  F function;

  __THRUST_ITERATOR(transform_iterator, Result, detail::side_of<I>)
  __device__ transform_iterator(I source, F function = F()) : source(source), function(function) {}
  __device__ I base() const { return source; }
  __device__ Result operator[](ptrdiff_t i) const {
    F own = function;
    detail::value_of<I> value = source[i];
    return own(value);
  }
  __device__ transform_iterator operator+(ptrdiff_t steps) const { return transform_iterator(source + steps, function); }
  __device__ ptrdiff_t operator-(const transform_iterator& other) const { return source - other.source; }
};

template <typename I, typename Indices> struct permutation_iterator {
  static constexpr int both = detail::side_of<I, Indices>;
  I source;
  Indices indices;

  __THRUST_ITERATOR(permutation_iterator, detail::value_of<I>, both)
  __device__ permutation_iterator(I source, Indices indices) : source(source), indices(indices) {}
  __device__ decltype(auto) operator[](ptrdiff_t i) const { return source[(detail::value_of<Indices>)indices[i]]; }
  __device__ permutation_iterator operator+(ptrdiff_t steps) const { return permutation_iterator(source, indices + steps); }
  __device__ ptrdiff_t operator-(const permutation_iterator& other) const { return indices - other.indices; }
};

template <typename I> struct reverse_iterator {
  I after;

  __THRUST_ITERATOR(reverse_iterator, detail::value_of<I>, detail::side_of<I>)
  __device__ explicit reverse_iterator(I after) : after(after) {}
  __device__ I base() const { return after; }
  __device__ decltype(auto) operator[](ptrdiff_t i) const { return after[-1 - i]; }
  __device__ reverse_iterator operator+(ptrdiff_t steps) const { return reverse_iterator(after - steps); }
  __device__ ptrdiff_t operator-(const reverse_iterator& other) const { return other.after - after; }
};

template <typename Tuple> struct zip_iterator;
template <typename... I> struct zip_iterator<tuple<I...>> {
  typedef tuple<detail::value_of<I>...> Values;
  static constexpr int all = detail::side_of<I...>;
  tuple<I...> sources;

  __THRUST_ITERATOR(zip_iterator, Values, all)
  __device__ zip_iterator(tuple<I...> sources) : sources(sources) {}
  __device__ tuple<I...> get_iterator_tuple() const { return sources; }
  __device__ auto operator[](ptrdiff_t i) const {
    return std::apply([i](auto... source) { return tuple<decltype(source[i])...>(source[i]...); }, sources);
  }
  __device__ zip_iterator operator+(ptrdiff_t steps) const {
    return std::apply([steps](auto... source) { return tuple<I...>((source + steps)...); }, sources);
  }
  __device__ ptrdiff_t operator-(const zip_iterator& other) const { return std::get<0>(sources) - std::get<0>(other.sources); }
};

template <typename T> __device__ auto make_counting_iterator(T first) { return counting_iterator<T>(first); }
template <typename T> __device__ auto make_constant_iterator(T value, ptrdiff_t position = 0) { return constant_iterator<T>(value, position); }
inline __device__ auto make_discard_iterator(ptrdiff_t position = 0) { return discard_iterator<>(position); }
template <typename I, typename F> __device__ auto make_transform_iterator(I source, F function) { return transform_iterator<F, I>(source, function); }
template <typename I, typename J> __device__ auto make_permutation_iterator(I source, J indices) { return permutation_iterator<I, J>(source, indices); }
template <typename I> __device__ auto make_reverse_iterator(I after) { return reverse_iterator<I>(after); }
template <typename... I> __device__ auto make_zip_iterator(tuple<I...> sources) { return zip_iterator<tuple<I...>>(sources); }
template <typename A, typename B, typename... I> __device__ auto make_zip_iterator(A a, B b, I... rest) {
  return zip_iterator<tuple<A, B, I...>>(tuple<A, B, I...>(a, b, rest...));
}

}  // namespace thrust
