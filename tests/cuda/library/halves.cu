// Each kernel asserts values that were worked out by hand.
#include <cassert>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__device__ bool same(half2 pair, float x, float y) { return __low2float(pair) == x && __high2float(pair) == y; }

__global__ void conversions(int* out) {
  assert(__half_as_ushort(__float2half(1)) == 0x3c00 && __half2float(__ushort_as_half(1)) == 0x1p-24f);
  assert(__half2float(__float2half_rn(2049)) == 2048 && __half2float(__float2half_ru(2049)) == 2050);
  assert(__half2float(__float2half_rd(-2049)) == -2050 && __half2float(__int2half_rz(-2051)) == -2050);
  assert(__half2float(__float2half_rz(1e9f)) == 65504 && __hisinf(__float2half(-1e9f)) == -1);
  assert(__half_as_ushort(__float2half_ru(1e-20f)) == 1 && __half_as_ushort(__float2half_rd(0)) == 0);
  assert(__half2int_rn(__float2half(2.5f)) == 2 && __half2short_rz(__float2half(60000)) == 32767);
  assert(__bfloat162float(__float2bfloat16(259)) == 260 && __bfloat162float(__float2bfloat16_rz(259)) == 258);
  assert(__bfloat16_as_ushort(__float2bfloat16(1)) == 0x3f80);
  __half_raw raw = __float2half(1);
  raw.x++;
  assert(__half2float(raw) == 1 + 0x1p-10f);
  float2 both = __bfloat1622float2(__floats2bfloat162_rn(1, 1e30f));
  assert(both.x == 1 && both.y == 0x1.94p99f);
}

__global__ void arithmetic(int* out) {
  half one = __float2half(1), big = __float2half(2048);
  assert(__hadd(big, one) == big && __hlt(one, big) && __hmax(one, CUDART_NAN_FP16) == one);
  half near = __float2half(1 + 0x1p-10f);
  assert(__half2float(__hfma(near, near, __float2half(-1 - 0x1p-9f))) == 0x1p-20f);
  assert(__half2float(hsqrt(__float2half(2))) == 1.4140625f && __half2float(hrcp(big)) == 0x1p-11f);
  assert(!__hne(one, CUDART_NAN_FP16) && __hneu(one, CUDART_NAN_FP16) && __hisnan(__hmax_nan(one, CUDART_NAN_FP16)));
  __nv_bfloat16 sum = __float2bfloat16(256);
  sum += __float2bfloat16(1);
  assert(__bfloat162float(sum) == 256);
}

__global__ void pairs(int* out) {
  half2 a = __floats2half2_rn(1, -2), b = make_half2(__float2half(3), __float2half(4));
  assert(same(__hfma2(a, b, b), 6, -4) && same(a * b - a, 2, -6) && same(-a, -1, 2) && same(__habs2(a), 1, 2));
  assert(same(__lowhigh2highlow(a), -2, 1) && same(__highs2half2(a, b), -2, 4) && same(__half2half2(a.y), -2, -2));
  assert(same(__hgt2(a, __float2half2_rn(0)), 1, 0) && __hblt2(a, b) && __hlt2_mask(b, a * a + b) == ~0u);
  assert(same(__hcmadd(a, b, a), 12, -4) && same(h2exp2(a), 2, 0.25f) && same(__hfma2_relu(a, b, a), 4, 0));
  a += b;
  assert(same(a, 4, 2) && *reinterpret_cast<unsigned*>(&a) == 0x40004400);
  __nv_bfloat162 c = __hmul2(__float2bfloat162_rn(3), __floats2bfloat162_rn(1, 2));
  assert(__high2float(c + c) == 12);
}
