// CUDA's two 16-bit floats, from their definitions: work the result out widely, and round it once.
#pragma once
#include <cmath>
#include <type_traits>

namespace shim {
template <int fraction, int bias> struct Float16 {
  static constexpr int infinity = (2 * bias + 1) << fraction;
  unsigned short bits;

  Float16() = default;
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>> Float16(T value) : bits(nearest(value)) {}

  static unsigned short nearest(long double value) {
    if (std::isnan(value)) return 0x7fff;
    int sign = std::signbit(value) ? 0x8000 : 0;
    long double size = std::fabs(value);
    if (size >= std::ldexp(1.0L, bias + 1)) return sign | infinity;
    int exponent = size < std::ldexp(1.0L, 1 - bias) ? 1 - bias : std::ilogb(size);
    int significand = std::nearbyint(std::ldexp(size, fraction - exponent));
    return sign | (((exponent + bias - 1) << fraction) + significand);
  }

  operator float() const {
    int field = (bits & 0x7fff) >> fraction, rest = bits & ((1 << fraction) - 1);
    float size = field == 2 * bias + 1 ? (rest ? NAN : INFINITY)
                 : field == 0          ? std::ldexp(float(rest), 1 - bias - fraction)
                                       : std::ldexp(float(rest + (1 << fraction)), field - bias - fraction);
    return bits & 0x8000 ? -size : size;
  }

#define ARITHMETIC(op) \
  friend Float16 operator op(Float16 a, Float16 b) { return (long double)float(a) op (long double)float(b); } \
  Float16& operator op##=(Float16 b) { return *this = *this op b; }
  ARITHMETIC(+) ARITHMETIC(-) ARITHMETIC(*) ARITHMETIC(/)
#undef ARITHMETIC
  Float16 operator-() const { return -float(*this); }
};
}  // namespace shim

using half = shim::Float16<10, 15>;
using __half = half;
using __nv_bfloat16 = shim::Float16<7, 127>;
inline half __float2half(float x) { return x; }
inline float __half2float(half x) { return x; }
inline __nv_bfloat16 __float2bfloat16(float x) { return x; }
inline float __bfloat162float(__nv_bfloat16 x) { return x; }
