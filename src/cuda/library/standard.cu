// What kernels use of <limits>, <type_traits>, <algorithm> and <utility>.

namespace std {

template <typename T, T V> struct integral_constant {
  static constexpr T value = V;
  constexpr operator T() const { return V; }
};
template <bool B> using bool_constant = integral_constant<bool, B>;
typedef integral_constant<bool, true> true_type;
typedef integral_constant<bool, false> false_type;

template <bool B, typename T = void> struct enable_if {};
template <typename T> struct enable_if<true, T> { typedef T type; };
template <bool B, typename T = void> using enable_if_t = typename enable_if<B, T>::type;

template <bool B, typename T, typename F> struct conditional { typedef T type; };
template <typename T, typename F> struct conditional<false, T, F> { typedef F type; };
template <bool B, typename T, typename F> using conditional_t = typename conditional<B, T, F>::type;

#define __TRANSFORMATION(name) \
  template <typename T> struct name { typedef T type; }; \
  template <typename T> using name##_t = typename name<T>::type;
__TRANSFORMATION(remove_const)
__TRANSFORMATION(remove_volatile)
__TRANSFORMATION(remove_reference)
__TRANSFORMATION(remove_pointer)
__TRANSFORMATION(make_unsigned)
__TRANSFORMATION(make_signed)
template <typename T> struct remove_const<const T> { typedef T type; };
template <typename T> struct remove_volatile<volatile T> { typedef T type; };
template <typename T> struct remove_reference<T&> { typedef T type; };
template <typename T> struct remove_reference<T&&> { typedef T type; };
template <typename T> struct remove_pointer<T*> { typedef T type; };
template <typename T> using remove_cv_t = remove_const_t<remove_volatile_t<T>>;
template <typename T> using decay_t = remove_cv_t<remove_reference_t<T>>;
template <typename T> struct remove_cv { typedef remove_cv_t<T> type; };
template <typename T> struct decay { typedef decay_t<T> type; };

// 0 for what is no built-in number, 1 for an integer, and 2 for a float or a double.
template <typename T> struct __kind { static constexpr int value = 0; };
#define __KIND(T, kind) template <> struct __kind<T> { static constexpr int value = kind; };
#define __INTEGERS(T) \
  __KIND(signed T, 1) \
  __KIND(unsigned T, 1) \
  template <> struct make_unsigned<signed T> { typedef unsigned T type; }; \
  template <> struct make_signed<unsigned T> { typedef signed T type; };
__INTEGERS(char)
__INTEGERS(short)
__INTEGERS(int)
__INTEGERS(long)
__INTEGERS(long long)
__KIND(bool, 1)
__KIND(char, 1)
__KIND(float, 2)
__KIND(double, 2)

template <typename T, typename U> struct is_same : false_type {};
template <typename T> struct is_same<T, T> : true_type {};
template <typename T, typename U> constexpr bool is_same_v = is_same<T, U>::value;

template <typename T> struct is_pointer : false_type {};
template <typename T> struct is_pointer<T*> : true_type {};
template <typename T> constexpr bool is_pointer_v = is_pointer<T>::value;

#define __TRAIT(name, holds) \
  template <typename T> struct name : bool_constant<(holds)> {}; \
  template <typename T> constexpr bool name##_v = name<T>::value;
__TRAIT(is_integral, __kind<remove_cv_t<T>>::value == 1)
__TRAIT(is_floating_point, __kind<remove_cv_t<T>>::value == 2)
__TRAIT(is_arithmetic, __kind<remove_cv_t<T>>::value != 0)
template <typename T> using __number_or_bool = conditional_t<is_arithmetic_v<T>, T, bool>;
__TRAIT(is_signed, __number_or_bool<T>(-1) < __number_or_bool<T>(0))
__TRAIT(is_unsigned, is_integral_v<T> && !is_signed_v<T>)

template <typename T> struct numeric_limits {
  static constexpr bool is_integer = true;
  static constexpr bool is_signed = T(-1) < T(0);
  static constexpr bool has_infinity = false;
  static constexpr int digits = T(2) == T(1) ? 1 : 8 * sizeof(T) - is_signed;
  static constexpr int digits10 = digits * 30103 / 100000;
  static constexpr T max() { return T(ULLONG_MAX >> (64 - digits)); }
  static constexpr T min() { return is_signed ? T(~max()) : T(0); }
  static constexpr T lowest() { return min(); }
  static constexpr T epsilon() { return 0; }
  static constexpr T infinity() { return 0; }
  static constexpr T quiet_NaN() { return 0; }
};

#define __FLOAT_LIMITS(T, bits, largest, leastNormal, spacing) \
  template <> struct numeric_limits<T> { \
    static constexpr bool is_integer = false; \
    static constexpr bool is_signed = true; \
    static constexpr bool has_infinity = true; \
    static constexpr int digits = bits; \
    static constexpr int digits10 = (bits - 1) * 30103 / 100000; \
    static constexpr int max_digits10 = bits * 30103 / 100000 + 2; \
    static constexpr T max() { return T(largest); } \
    static constexpr T min() { return T(leastNormal); } \
    static constexpr T lowest() { return T(-largest); } \
    static constexpr T epsilon() { return T(spacing); } \
    static constexpr T denorm_min() { return T(leastNormal * spacing); } \
    static constexpr T infinity() { return T(INFINITY); } \
    static constexpr T quiet_NaN() { return T(NAN); } \
  };
__FLOAT_LIMITS(half, 11, 65504.0f, 0x1p-14f, 0x1p-10f)
__FLOAT_LIMITS(__nv_bfloat16, 8, 0x1.fep127f, FLT_MIN, 0x1p-7f)
__FLOAT_LIMITS(float, 24, FLT_MAX, FLT_MIN, FLT_EPSILON)
__FLOAT_LIMITS(double, 53, DBL_MAX, DBL_MIN, DBL_EPSILON)

template <typename T> constexpr T min(T a, T b) { return b < a ? b : a; }
template <typename T> constexpr T max(T a, T b) { return a < b ? b : a; }
template <typename T> constexpr T clamp(T x, T low, T high) { return x < low ? low : high < x ? high : x; }

// The checker puts a cast in the place of a call of these.
template <typename T> constexpr remove_reference_t<T>&& move(T&& value);
template <typename T, typename Given> constexpr T&& forward(Given&& value);

template <typename T> __host__ __device__ void swap(T& a, T& b) {
  T first = std::move(a);
  a = std::move(b);
  b = std::move(first);
}

template <typename T, size_t N> __host__ __device__ void swap(T (&a)[N], T (&b)[N]) {
  for (size_t i = 0; i < N; i++) swap(a[i], b[i]);
}

template <typename T, size_t N> struct array {
  typedef T value_type;
  typedef size_t size_type;
  typedef T* iterator;
  typedef const T* const_iterator;

  T elements[N];

  static constexpr size_t size() { return N; }
  static constexpr bool empty() { return false; }
  constexpr T& operator[](size_t i) { return elements[i]; }
  constexpr T& front() { return elements[0]; }
  constexpr T& back() { return elements[N - 1]; }
  constexpr T* data() { return elements; }
  constexpr T* begin() { return elements; }
  constexpr T* end() { return elements + N; }
  constexpr const T& operator[](size_t i) const { return elements[i]; }
  constexpr const T& front() const { return elements[0]; }
  constexpr const T& back() const { return elements[N - 1]; }
  constexpr const T* data() const { return elements; }
  constexpr const T* begin() const { return elements; }
  constexpr const T* end() const { return elements + N; }
  constexpr const T* cbegin() const { return begin(); }
  constexpr const T* cend() const { return end(); }
  __device__ void fill(T value) {
    for (T& element : elements) element = value;
  }
  __device__ void swap(array& other) { std::swap(elements, other.elements); }

  // These need <array>, and so a whole program.
  T& at(size_t i) { return elements[__array_index(i, N)]; }
  const T& at(size_t i) const { return elements[__array_index(i, N)]; }
  auto rbegin() { return reverse_iterator<T*>(end()); }
  auto rend() { return reverse_iterator<T*>(begin()); }
};

template <typename A, typename B> struct pair {
  typedef A first_type;
  typedef B second_type;

  A first;
  B second;

  constexpr pair() : first(), second() {}
  constexpr pair(A a, B b) : first(std::forward<A>(a)), second(std::forward<B>(b)) {}
  template <typename C, typename D> constexpr pair(const pair<C, D>& other) : first(other.first), second(other.second) {}

  constexpr bool operator==(const pair& other) const { return first == other.first && second == other.second; }
  constexpr bool operator<(const pair& other) const {
    return first < other.first || (!(other.first < first) && second < other.second);
  }
  constexpr bool operator!=(const pair& other) const { return !(*this == other); }
  constexpr bool operator>(const pair& other) const { return other < *this; }
  constexpr bool operator<=(const pair& other) const { return !(other < *this); }
  constexpr bool operator>=(const pair& other) const { return !(*this < other); }
};
template <typename A, typename B> constexpr pair<A, B> make_pair(A first, B second) {
  return pair<A, B>(std::move(first), std::move(second));
}

}  // namespace std

namespace cuda {
namespace std {
using namespace ::std;
}
}
