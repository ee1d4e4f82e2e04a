// Each kernel asserts values that were worked out by hand.
#include <cassert>
#include <cfloat>
#include <climits>
#include <cstdint>
#include <cuComplex.h>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#include <math_constants.h>

// Keeps a call from being worked out as a constant.
template <typename T> __device__ T late(T x) { return x; }

__global__ void specialValues(int* out) {
  assert(fmodf(late(6.0f), 0.2f) == 0.19999991f);
  assert(isnan(tanhf(late(NAN))));
  assert(hypotf(late(1e20f), 1e20f) == 1.4142136e20f);
  assert(atan2f(late(0.0f), -0.0f) == CUDART_PI_F);
  assert(erfcf(late(5.0f)) == 1.5374597944e-12f);
  assert(powf(late(-2.0f), 3) == -8 && isnan(__powf(late(-2.0f), 3)));
  assert(fmaf(late(1 + 0x1p-12f), 1 + 0x1p-12f, 0x1p-60f) == 1 + 0x1p-11f + 0x1p-23f);
  assert(fma(late(1 + 0x1p-30), 1 - 0x1p-30, -1.0) == -0x1p-60);
  assert(fmaxf(late(NAN), 2) == 2 && fmin(late(3.0), (double)NAN) == 3);
  assert(nextafterf(late(1.0f), 2) == 1 + FLT_EPSILON && nextafter(late(1.0), 2.0) == 1 + DBL_EPSILON);
  assert(roundf(late(-2.5f)) == -3 && rintf(late(2.5f)) == 2 && llround(late(1e15 + 0.5)) == 1000000000000001);
  assert(signbit(copysign(late(0.0), -1.0)) && !isfinite(late(HUGE_VAL)) && isfinite(late(1e300)));
  assert(__saturatef(late(NAN)) == 0 && __saturatef(late(7.0f)) == 1);
}

__global__ void overloads(int* out) {
  assert(sizeof(sqrt(2.0f)) == 4 && sizeof(sqrt(2)) == 8 && sizeof(pow(2.0f, 2)) == 8 && sizeof(ldexp(1.0f, 2)) == 4);
  assert(sqrt(late(2.0)) == M_SQRT2 && exp(late(1.0)) == M_E && std::log(late(2.0)) == M_LN2);
  assert(min(late(-1), 1u) == 1 && max(late(1ll << 40), 5ll) == 1ll << 40 && abs(late(-3.5f)) == 3.5f);
  assert(llabs(late(-(1ll << 40))) == 1ll << 40 && umax(late(-1), 2) == UINT_MAX);
}

__global__ void severalResults(int* out) {
  int exponent, quotient;
  float whole, sine, cosine;
  assert(frexpf(late(-48.0f), &exponent) == -0.75f && exponent == 6);
  assert(frexp(late(5e-324), &exponent) == 0.5 && exponent == -1073);
  assert(modff(late(-2.25f), &whole) == -0.25f && whole == -2);
  assert(remquo(late(-29.0), 2.0, &quotient) == -1 && quotient == -6);
  sincospif(late(1.5f), &sine, &cosine);
  assert(sine == -1 && cosine == 0);
  assert(ilogbf(late(0.2f)) == -3 && ilogb(late(0.0)) == INT_MIN && scalbnf(late(3.0f), 4) == 48);
  assert(norm3df(late(2.0f), 3, 6) == 7 && norm4d(late(1.0), 1, 3, 5) == 6);
}

__global__ void roundings(int* out) {
  assert(__fadd_ru(late(1.0f), 1e-30f) == 1 + FLT_EPSILON && __fsub_rd(1, 1e-30f) == 1 - FLT_EPSILON / 2);
  assert(__fdiv_rd(late(1.0f), 3) == 0x1.555554p-2f && __frcp_ru(3) == 0x1.555556p-2f);
  assert(__dmul_rz(late(DBL_MAX), 2) == DBL_MAX && __dsqrt_rd(late(2.0)) == 0x1.6a09e667f3bccp0);
  assert(__float2int_rn(2.5f) == 2 && __float2int_ru(-2.5f) == -2 && __float2int_rd(-2.5f) == -3);
  assert(__float2uint_rz(-1) == 0 && __double2int_rn(1e20) == INT_MAX && __double2ll_rd(-0.5) == -1);
  assert(__int2float_rz(INT_MAX) == 2147483520.0f && __int2float_ru(16777217) == 16777218.0f);
  assert(__int2float_rd(-16777217) == -16777218.0f && __int2float_rz(-16777219) == -16777218.0f);
  assert(__int2float_rz(1 << 30) == 0x1p30f && __int2float_rd((1 << 30) + 1) == 0x1p30f);
  assert(__int2float_ru((1 << 30) + 1) == 0x1.000002p30f && __int2float_rd(INT_MIN) == -0x1p31f);
  assert(__ull2double_rd(ULLONG_MAX) == 0x1.fffffffffffffp63 && __ull2float_ru(ULLONG_MAX) == 0x1p64f);
  assert(__double2float_rd(0.1) == 0x1.999998p-4f && __double2float_rz(1e300) == FLT_MAX);
  assert(__hiloint2double(0x3ff00000, 1) == 1 + DBL_EPSILON && __double2hiint(-2) == (int)0xc0000000);
}

__global__ void integers(int* out) {
  assert(__popc(0xf0f1) == 9 && __popcll(~0ull) == 64 && __clz(0) == 32 && __clzll(1) == 63);
  assert(__ffs(0) == 0 && __ffs(INT_MIN) == 32 && __ffsll(1ll << 40) == 41);
  assert(__brev(0x12345678) == 0x1e6a2c48 && __brevll(6) == 3ull << 61);
  assert(__fns(0b101100, 0, 2) == 3 && __fns(0b101100, 4, -2) == 2 && __fns(1, 0, 2) == ~0u);
  assert(__byte_perm(0x33221100, 0x77665544, 0x7250) == 0x77225500);
  assert(__funnelshift_l(0xab000000, 0x12345678, 8) == 0x345678ab && __funnelshift_l(1, 2, 32) == 2);
  assert(__funnelshift_r(0x12345678, 0xab, 8) == 0xab123456 && __funnelshift_rc(1, 2, 40) == 2);
  assert(__umulhi(~0u, ~0u) == ~1u && __mulhi(INT_MIN, 3) == -2 && __mul24(0x1ffffff, 5) == -5);
  assert(__umul64hi(~0ull, 1ull << 40) == (1ull << 40) - 1 && __mul64hi(-1, -1) == 0);
  assert(__hadd(INT_MAX, INT_MAX - 1) == INT_MAX - 1 && __rhadd(-3, 0) == -1 && __urhadd(~0u, 0) == 1u << 31);
  assert(__sad(INT_MIN, INT_MAX, 0) == ~0u && __usad(3, 10, 1) == 8);
  assert(__dp4a(0x01ff0280, 0x02030401, 10) == 2 - 3 + 8 - 128 + 10 && __dp4a(0xffu, 2u, 0u) == 510);
  assert(__dp4a(make_char4(1, -2, 3, 4), make_char4(5, 6, 7, -8), 0) == -18);
  assert(__dp2a_hi(0x0002ffff, 0x03040000, 0) == 2);
  assert(__vadd4(0x01ff0203, 0x01020101) == 0x02010304 && __vaddus4(0x01ff0203, 0x01020101) == 0x02ff0304);
  assert(__vsubss2(0x80000005, 0x00010007) == 0x8000fffe && __vcmpgts4(0x01ff0000, 0) == 0xff000000);
  assert(__vsadu4(0x0a000005, 0x00030001) == 17 && __vabs4(0x000000fe) == 2);
}

__global__ void limits(int* out) {
  using cuda::std::numeric_limits;
  assert(numeric_limits<double>::max() == DBL_MAX && DBL_MAX > 1e308 && numeric_limits<float>::lowest() == -FLT_MAX);
  assert(numeric_limits<int64_t>::min() == INT64_MIN && numeric_limits<uint64_t>::max() == SIZE_MAX);
  assert(numeric_limits<short>::min() == -32768 && numeric_limits<unsigned char>::max() == 255);
  assert(numeric_limits<double>::epsilon() == 0x1p-52 && isinf(numeric_limits<float>::infinity()));
  static_assert(cuda::std::is_same_v<cuda::std::make_unsigned_t<long>, size_t>);
  static_assert(cuda::std::is_floating_point<const float>::value && !cuda::std::is_integral_v<float2>);
  static_assert(cuda::std::is_signed_v<int> && cuda::std::is_unsigned_v<uint8_t>);
  static_assert(sizeof(cuda::std::conditional_t<false, char, double>) == 8);
}

__global__ void bytes(int* out) {
  float one = 1;
  unsigned bits;
  memcpy(&bits, &one, sizeof bits);
  assert(bits == 0x3f800000);
  memset(&bits, 1, 2);
  assert(bits == 0x3f800101);
}

__global__ void complexNumbers(int* out) {
  cuComplex product = cuCmulf(make_cuComplex(1, 2), cuConjf(make_cuFloatComplex(3, 4)));
  assert(cuCrealf(product) == 11 && cuCimagf(product) == 2);
  cuDoubleComplex quotient = cuCdiv(cuComplexFloatToDouble(product), make_cuDoubleComplex(3, -4));
  assert(cuCabs(cuCsub(quotient, make_cuDoubleComplex(1, 2))) < 1e-15);
}
