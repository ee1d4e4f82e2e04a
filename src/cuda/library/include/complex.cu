// Complex numbers by the textbook's formulas, with no special care for infinities.
#include <math.h>
#include <sstream>

namespace std {

// So that those for complex numbers do not hide them.
using ::abs;
using ::cos;
using ::exp;
using ::log;
using ::pow;
using ::sin;
using ::sqrt;

template <typename T> class complex {
  T re;
  T im;

 public:
  typedef T value_type;

  constexpr complex(T re = 0, T im = 0) : re(re), im(im) {}
  template <typename U> constexpr complex(const complex<U>& other) : re(other.real()), im(other.imag()) {}

  constexpr T real() const { return re; }
  constexpr T imag() const { return im; }
  constexpr void real(T value) { re = value; }
  constexpr void imag(T value) { im = value; }

  constexpr complex operator+() const { return *this; }
  constexpr complex operator-() const { return {-re, -im}; }
  friend constexpr complex operator+(complex a, complex b) { return {a.re + b.re, a.im + b.im}; }
  friend constexpr complex operator-(complex a, complex b) { return {a.re - b.re, a.im - b.im}; }
  friend constexpr complex operator*(complex a, complex b) { return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }
  friend constexpr complex operator*(complex a, T b) { return {a.re * b, a.im * b}; }
  friend constexpr complex operator*(T a, complex b) { return b * a; }
  friend constexpr complex operator/(complex a, T b) { return {a.re / b, a.im / b}; }
  // Smith's way, in which no square can overflow.
  friend constexpr complex operator/(complex a, complex b) {
    if (fabs(b.re) < fabs(b.im)) {
      T ratio = b.re / b.im;
      return complex(a.re * ratio + a.im, a.im * ratio - a.re) / (b.re * ratio + b.im);
    }
    T ratio = b.im / b.re;
    return complex(a.im * ratio + a.re, a.im - a.re * ratio) / (b.im * ratio + b.re);
  }
  friend constexpr bool operator==(complex a, complex b) { return a.re == b.re && a.im == b.im; }
  friend constexpr bool operator!=(complex a, complex b) { return !(a == b); }

  template <typename U> constexpr complex& operator+=(const U& other) { return *this = *this + other; }
  template <typename U> constexpr complex& operator-=(const U& other) { return *this = *this - other; }
  template <typename U> constexpr complex& operator*=(const U& other) { return *this = *this * other; }
  template <typename U> constexpr complex& operator/=(const U& other) { return *this = *this / other; }

  // The width is for the whole of it.
  friend ostream& operator<<(ostream& stream, complex z) {
    ostringstream text;
    text.copyfmt(stream).width(0);
    text << '(' << z.re << ',' << z.im << ')';
    return stream << text.str();
  }
};

template <typename T> constexpr T real(const complex<T>& z) { return z.real(); }
template <typename T> constexpr T imag(const complex<T>& z) { return z.imag(); }
template <typename T> constexpr T norm(const complex<T>& z) { return z.real() * z.real() + z.imag() * z.imag(); }
template <typename T> constexpr complex<T> conj(const complex<T>& z) { return {z.real(), -z.imag()}; }
template <typename T> T abs(const complex<T>& z) { return hypot(z.real(), z.imag()); }
template <typename T> T arg(const complex<T>& z) { return atan2(z.imag(), z.real()); }
template <typename T> complex<T> polar(T length, T angle = 0) { return {length * cos(angle), length * sin(angle)}; }
template <typename T> complex<T> exp(const complex<T>& z) { return std::polar<T>(exp(z.real()), z.imag()); }
template <typename T> complex<T> log(const complex<T>& z) { return {log(std::abs(z)), std::arg(z)}; }

template <typename T> complex<T> sin(const complex<T>& z) {
  return {sin(z.real()) * cosh(z.imag()), cos(z.real()) * sinh(z.imag())};
}
template <typename T> complex<T> cos(const complex<T>& z) {
  return {cos(z.real()) * cosh(z.imag()), -sin(z.real()) * sinh(z.imag())};
}

template <typename T> complex<T> sqrt(const complex<T>& z) {
  T larger = sqrt((std::abs(z) + fabs(z.real())) / 2);
  T smaller = larger == 0 ? 0 : fabs(z.imag()) / (2 * larger);
  if (z.real() >= 0) return {larger, copysign(smaller, z.imag())};
  return {smaller, copysign(larger, z.imag())};
}

template <typename T, typename Power> complex<T> pow(const complex<T>& z, Power power) {
  if constexpr (is_integral_v<Power>) {
    if (power < 0) return complex<T>(1) / std::pow(z, -power);
    if (power == 0) return 1;
    complex<T> rest = std::pow(z * z, power / 2);
    return power % 2 ? z * rest : rest;
  } else {
    return z == complex<T>() ? z : std::exp(std::log(z) * power);
  }
}

}  // namespace std
