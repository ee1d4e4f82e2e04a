// Thrust's function objects.
#include <bits/operations.h>

namespace thrust {

using std::bit_and;
using std::bit_or;
using std::bit_xor;
using std::divides;
using std::equal_to;
using std::greater;
using std::greater_equal;
using std::less;
using std::less_equal;
using std::logical_and;
using std::logical_or;
using std::max;
using std::min;
using std::minus;
using std::modulus;
using std::multiplies;
using std::negate;
using std::not_equal_to;
using std::plus;

#define __THRUST_FUNCTOR(name, result, ...) \
  template <typename T = void> struct name { \
    constexpr T operator()(__VA_ARGS__) const { return result; } \
  }; \
  template <> struct name<void> { \
    template <typename T> constexpr T operator()(__VA_ARGS__) const { return result; } \
  };
__THRUST_FUNCTOR(minimum, b < a ? b : a, const T& a, const T& b)
__THRUST_FUNCTOR(maximum, a < b ? b : a, const T& a, const T& b)
__THRUST_FUNCTOR(identity, a, const T& a)
__THRUST_FUNCTOR(square, a * a, const T& a)

template <typename T> struct logical_not {
  constexpr bool operator()(const T& a) const { return !a; }
};

template <typename A, typename Result> struct unary_function {
  typedef A argument_type;
  typedef Result result_type;
};

template <typename A, typename B, typename Result> struct binary_function {
  typedef A first_argument_type;
  typedef B second_argument_type;
  typedef Result result_type;
};

}  // namespace thrust
