// The intrinsics that name a rounding: to the nearest (_rn), toward zero (_rz), up (_ru) and down (_rd).
// check/builtins/maths.ts has the last three of sums, products, quotients, roots and fused multiply-adds.

__device__ float __fadd_rn(float x, float y) { return x + y; }
__device__ float __fmul_rn(float x, float y) { return x * y; }
__device__ float __fdiv_rn(float x, float y) { return x / y; }
__device__ float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
__device__ float __fsqrt_rn(float x) { return sqrtf(x); }
__device__ float __frsqrt_rn(float x) { return rsqrtf(x); }
__device__ double __dadd_rn(double x, double y) { return x + y; }
__device__ double __dmul_rn(double x, double y) { return x * y; }
__device__ double __ddiv_rn(double x, double y) { return x / y; }
__device__ double __fma_rn(double x, double y, double z) { return fma(x, y, z); }
__device__ double __dsqrt_rn(double x) { return sqrt(x); }

// Above zero if `nearest` lies above x, and below zero if below. An integer is compared as an integer,
// but the float nearest to a large one may lie past its type's end, where converting back saturates.
__device__ int __excess(float nearest, double x) { return (nearest > x) - (nearest < x); }
template <typename Float, typename Integer> __device__ int __excess(Float nearest, Integer x) {
  Integer back = nearest;
  bool isPastEnd = (double)nearest == 2.0 * ((Integer)INFINITY / 2 + 1);
  return isPastEnd ? 1 : (back > x) - (back < x);
}

// Each takes the nearest, and steps to its neighbour if that lies on the wrong side.
template <typename Float, typename T> __device__ Float __to_float_rn(T x) { return x; }
template <typename Float, typename T> __device__ Float __to_float_ru(T x) {
  Float nearest = x;
  return __excess(nearest, x) < 0 ? nextafter(nearest, (Float)INFINITY) : nearest;
}
template <typename Float, typename T> __device__ Float __to_float_rd(T x) {
  Float nearest = x;
  return __excess(nearest, x) > 0 ? nextafter(nearest, (Float)-INFINITY) : nearest;
}
template <typename Float, typename T> __device__ Float __to_float_rz(T x) {
  return x < 0 ? __to_float_ru<Float>(x) : __to_float_rd<Float>(x);
}

#define __CONVERSIONS(Float, name, Integer, mode, whole) \
  __device__ Integer __##Float##2##name##mode(Float x) { return whole(x); } \
  __device__ Float __##name##2##Float##mode(Integer x) { return __to_float##mode<Float>(x); }

#define __ROUNDED(mode, whole) \
  __device__ float __fsub##mode(float x, float y) { return __fadd##mode(x, -y); } \
  __device__ float __frcp##mode(float x) { return __fdiv##mode(1, x); } \
  __device__ double __dsub##mode(double x, double y) { return __dadd##mode(x, -y); } \
  __device__ double __drcp##mode(double x) { return __ddiv##mode(1, x); } \
  __device__ float __double2float##mode(double x) { return __to_float##mode<float>(x); } \
  __CONVERSIONS(float, int, int, mode, whole) \
  __CONVERSIONS(float, uint, unsigned, mode, whole) \
  __CONVERSIONS(float, ll, long long, mode, whole) \
  __CONVERSIONS(float, ull, unsigned long long, mode, whole) \
  __CONVERSIONS(double, int, int, mode, whole) \
  __CONVERSIONS(double, uint, unsigned, mode, whole) \
  __CONVERSIONS(double, ll, long long, mode, whole) \
  __CONVERSIONS(double, ull, unsigned long long, mode, whole)

__ROUNDED(_rn, rint)
__ROUNDED(_rz, trunc)
__ROUNDED(_ru, ceil)
__ROUNDED(_rd, floor)
