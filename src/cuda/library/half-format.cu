// The functions of <cuda_fp16.h> and <cuda_bf16.h>, which are the same but for their names. half.cu and
// bfloat16.cu each define `__T`, `__T2` and `__RAW`, the number, its pair and its bits, and `__NAME`, which
// puts the format's name between two words. This file is read after each.

// Conversions.

struct __RAW {
  unsigned short x;
  __device__ __RAW() {}
  __device__ __RAW(unsigned short bits) : x(bits) {}
  __device__ __RAW(__T number) : x(__NAME(__, _as_ushort)(number)) {}
  __device__ operator __T() const { return __NAME(__ushort_as_, )(x); }
};

__device__ __T __NAME(__float2, )(float x) { return x; }
__device__ __T __NAME(__double2, )(double x) { return x; }
__device__ float __NAME(__, 2float)(__T x) { return x; }
__device__ __T2 __NAME(__float2, 2_rn)(float x) { return __T2{(__T)x, (__T)x}; }
__device__ __T2 __NAME(__floats2, 2_rn)(float x, float y) { return __T2{(__T)x, (__T)y}; }
__device__ __T2 __NAME(__float22, 2_rn)(float2 v) { return __T2{(__T)v.x, (__T)v.y}; }
__device__ float2 __NAME(__, 22float2)(__T2 v) { return float2{(float)v.x, (float)v.y}; }
__device__ float __low2float(__T2 v) { return v.x; }
__device__ float __high2float(__T2 v) { return v.y; }
__device__ __T __NAME(__low2, )(__T2 v) { return v.x; }
__device__ __T __NAME(__high2, )(__T2 v) { return v.y; }
__device__ __T2 __NAME(__low2, 2)(__T2 v) { return __T2{v.x, v.x}; }
__device__ __T2 __NAME(__high2, 2)(__T2 v) { return __T2{v.y, v.y}; }
__device__ __T2 __NAME(__lows2, 2)(__T2 a, __T2 b) { return __T2{a.x, b.x}; }
__device__ __T2 __NAME(__highs2, 2)(__T2 a, __T2 b) { return __T2{a.y, b.y}; }
__device__ __T2 __NAME(__halves2, 2)(__T x, __T y) { return __T2{x, y}; }
__device__ __T2 __lowhigh2highlow(__T2 v) { return __T2{v.y, v.x}; }

// A directed rounding takes the nearest, and steps to its neighbour if that lies on the wrong side.
__device__ __T __stepped(__T x, int outward) { return __NAME(__short_as_, )(__NAME(__, _as_short)(x) + outward); }
template <typename V> __device__ __T __NAME(__to_, _rn)(V x) { return x; }
template <typename V> __device__ __T __NAME(__to_, _rz)(V x) {
  return fabs((double)(__T)x) > fabs((double)x) ? __stepped((__T)x, -1) : (__T)x;
}
template <typename V> __device__ __T __NAME(__to_, _ru)(V x) {
  return (double)(__T)x < (double)x ? __stepped((__T)x, x < 0 ? -1 : 1) : (__T)x;
}
template <typename V> __device__ __T __NAME(__to_, _rd)(V x) { return -__NAME(__to_, _ru)(-(double)x); }

#define __HALF_INTEGERS(name, Integer, least, most, mode, whole) \
  __device__ __T __NAME(__##name##2, mode)(Integer x) { return __NAME(__to_, mode)(x); } \
  __device__ Integer __NAME(__, 2##name##mode)(__T x) { \
    if (isnan((float)x)) return sizeof(Integer) == 8 ? (Integer)LLONG_MIN : 0; \
    return fminf(fmaxf(whole((float)x), least), most); \
  }
#define __HALF_ROUNDED(mode, whole) \
  __device__ __T __NAME(__float2, mode)(float x) { return __NAME(__to_, mode)(x); } \
  __HALF_INTEGERS(short, short, SHRT_MIN, SHRT_MAX, mode, whole) \
  __HALF_INTEGERS(ushort, unsigned short, 0, USHRT_MAX, mode, whole) \
  __HALF_INTEGERS(int, int, INT_MIN, INT_MAX, mode, whole) \
  __HALF_INTEGERS(uint, unsigned, 0, UINT_MAX, mode, whole) \
  __HALF_INTEGERS(ll, long long, LLONG_MIN, LLONG_MAX, mode, whole) \
  __HALF_INTEGERS(ull, unsigned long long, 0, ULLONG_MAX, mode, whole)
__HALF_ROUNDED(_rn, rintf)
__HALF_ROUNDED(_rz, truncf)
__HALF_ROUNDED(_ru, ceilf)
__HALF_ROUNDED(_rd, floorf)

// Arithmetic. Each macro gives a function of numbers, and its twin for pairs.

#define __HALF_UNARY(one, pair, result) \
  __device__ __T one(__T x) { return result; } \
  __device__ __T2 pair(__T2 a) { return __T2{one(a.x), one(a.y)}; }
#define __HALF_BINARY(one, pair, result) \
  __device__ __T one(__T x, __T y) { return result; } \
  __device__ __T2 pair(__T2 a, __T2 b) { return __T2{one(a.x, b.x), one(a.y, b.y)}; }
#define __HALF_TERNARY(one, pair, result) \
  __device__ __T one(__T x, __T y, __T z) { return result; } \
  __device__ __T2 pair(__T2 a, __T2 b, __T2 c) { return __T2{one(a.x, b.x, c.x), one(a.y, b.y, c.y)}; }

__device__ bool __hisnan(__T x) { return isnan((float)x); }
__device__ int __hisinf(__T x) { return isinf((float)x) ? ((float)x < 0 ? -1 : 1) : 0; }
__device__ __T2 __hisnan2(__T2 a) { return __T2{(__T)(float)__hisnan(a.x), (__T)(float)__hisnan(a.y)}; }

__HALF_UNARY(__hneg, __hneg2, -x)
__HALF_UNARY(__habs, __habs2, __builtin_half_abs(x))
__HALF_BINARY(__hadd, __hadd2, x + y)
__HALF_BINARY(__hsub, __hsub2, x - y)
__HALF_BINARY(__hmul, __hmul2, x * y)
__HALF_BINARY(__hdiv, __h2div, x / y)
__HALF_BINARY(__hadd_rn, __hadd2_rn, x + y)
__HALF_BINARY(__hsub_rn, __hsub2_rn, x - y)
__HALF_BINARY(__hmul_rn, __hmul2_rn, x * y)
__HALF_BINARY(__hadd_sat, __hadd2_sat, __saturatef(x + y))
__HALF_BINARY(__hsub_sat, __hsub2_sat, __saturatef(x - y))
__HALF_BINARY(__hmul_sat, __hmul2_sat, __saturatef(x * y))
__HALF_BINARY(__hmin, __hmin2, __builtin_half_min(x, y))
__HALF_BINARY(__hmax, __hmax2, __builtin_half_max(x, y))
__HALF_BINARY(__hmin_nan, __hmin2_nan, __hisnan(x) || x < y ? x : y)
__HALF_BINARY(__hmax_nan, __hmax2_nan, __hisnan(x) || x > y ? x : y)
__HALF_TERNARY(__hfma, __hfma2, __builtin_half_fma(x, y, z))
__HALF_TERNARY(__hfma_sat, __hfma2_sat, __saturatef(__hfma(x, y, z)))
__HALF_TERNARY(__hfma_relu, __hfma2_relu, __hmax_nan(__hfma(x, y, z), (__T)0.0f))

// The pairs are complex numbers.
__device__ __T2 __hcmadd(__T2 a, __T2 b, __T2 c) {
  return __T2{__hfma(-a.y, b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define __HALF_MATHS(name) __HALF_UNARY(h##name, h2##name, name##f((float)x))
__HALF_MATHS(sqrt)
__HALF_MATHS(rsqrt)
__HALF_MATHS(exp)
__HALF_MATHS(exp2)
__HALF_MATHS(exp10)
__HALF_MATHS(log)
__HALF_MATHS(log2)
__HALF_MATHS(log10)
__HALF_MATHS(sin)
__HALF_MATHS(cos)
__HALF_MATHS(tanh)
__HALF_MATHS(floor)
__HALF_MATHS(ceil)
__HALF_MATHS(trunc)
__HALF_MATHS(rint)
__HALF_UNARY(hrcp, h2rcp, 1 / (float)x)

// Comparisons: of numbers, of pairs as 1 or 0 and as a mask, and of both halves. With a "u", NaN passes.

#define __HALF_COMPARISON(name, holds) \
  __device__ bool __h##name(__T x, __T y) { return holds; } \
  __device__ __T2 __h##name##2(__T2 a, __T2 b) { \
    return __T2{(__T)(float)__h##name(a.x, b.x), (__T)(float)__h##name(a.y, b.y)}; \
  } \
  __device__ unsigned __h##name##2_mask(__T2 a, __T2 b) { \
    return 0xffffu * __h##name(a.x, b.x) + 0xffff0000u * __h##name(a.y, b.y); \
  } \
  __device__ bool __hb##name##2(__T2 a, __T2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }
__HALF_COMPARISON(eq, x == y)
__HALF_COMPARISON(ne, x < y || x > y)
__HALF_COMPARISON(lt, x < y)
__HALF_COMPARISON(le, x <= y)
__HALF_COMPARISON(gt, x > y)
__HALF_COMPARISON(ge, x >= y)
__HALF_COMPARISON(equ, !__hne(x, y))
__HALF_COMPARISON(neu, x != y)
__HALF_COMPARISON(ltu, !(x >= y))
__HALF_COMPARISON(leu, !(x > y))
__HALF_COMPARISON(gtu, !(x <= y))
__HALF_COMPARISON(geu, !(x < y))

// The operators of pairs.

#define __HALF_OPERATOR(symbol, update, function) \
  __device__ __T2 operator symbol(__T2 a, __T2 b) { return function(a, b); } \
  __device__ void operator update(__T2& a, __T2 b) { a = function(a, b); }
__HALF_OPERATOR(+, +=, __hadd2)
__HALF_OPERATOR(-, -=, __hsub2)
__HALF_OPERATOR(*, *=, __hmul2)
__HALF_OPERATOR(/, /=, __h2div)
__device__ __T2 operator+(__T2 a) { return a; }
__device__ __T2 operator-(__T2 a) { return __hneg2(a); }
__device__ bool operator==(__T2 a, __T2 b) { return __hbeq2(a, b); }
__device__ bool operator!=(__T2 a, __T2 b) { return __hbneu2(a, b); }
__device__ bool operator<(__T2 a, __T2 b) { return __hblt2(a, b); }
__device__ bool operator<=(__T2 a, __T2 b) { return __hble2(a, b); }
__device__ bool operator>(__T2 a, __T2 b) { return __hbgt2(a, b); }
__device__ bool operator>=(__T2 a, __T2 b) { return __hbge2(a, b); }

#undef __T
#undef __T2
#undef __RAW
#undef __NAME
