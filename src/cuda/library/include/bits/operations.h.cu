// The operators as function objects. Without a type, as in greater<>, one takes any.
#include <utility>

namespace std {

#define __OPERATION(name, Result, symbol) \
  template <typename T = void> struct name { \
    constexpr Result operator()(const T& a, const T& b) const { return a symbol b; } \
  }; \
  template <> struct name<void> { \
    template <typename A, typename B> constexpr auto operator()(const A& a, const B& b) const { return a symbol b; } \
  };
__OPERATION(plus, T, +)
__OPERATION(minus, T, -)
__OPERATION(multiplies, T, *)
__OPERATION(divides, T, /)
__OPERATION(modulus, T, %)
__OPERATION(bit_and, T, &)
__OPERATION(bit_or, T, |)
__OPERATION(bit_xor, T, ^)
__OPERATION(equal_to, bool, ==)
__OPERATION(not_equal_to, bool, !=)
__OPERATION(less, bool, <)
__OPERATION(greater, bool, >)
__OPERATION(less_equal, bool, <=)
__OPERATION(greater_equal, bool, >=)
__OPERATION(logical_and, bool, &&)
__OPERATION(logical_or, bool, ||)

template <typename T> struct negate {
  constexpr T operator()(const T& value) const { return -value; }
};

}  // namespace std
