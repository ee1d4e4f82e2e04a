// The integer intrinsics. They wrap as the hardware does, so they are worked out unsigned.

__device__ int __popc(unsigned x) { return __builtin_popcount32(x); }
__device__ int __popcll(unsigned long long x) { return __builtin_popcount64(x); }
__device__ int __clz(int x) { return __builtin_clz32(x); }
__device__ int __clzll(long long x) { return __builtin_clz64(x); }
__device__ int __ffs(int x) { return 32 - __builtin_clz32(x & (0u - x)); }
__device__ int __ffsll(long long x) { return 64 - __builtin_clz64(x & (0ull - x)); }

__device__ unsigned __brev(unsigned x) {
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
  x = (x & 0x00ff00ff) << 8 | (x >> 8 & 0x00ff00ff);
  return x << 16 | x >> 16;
}
__device__ unsigned long long __brevll(unsigned long long x) {
  return (unsigned long long)__brev(x) << 32 | __brev(x >> 32);
}

// The place of the n-th set bit from `base` on: upward, or for a negative n downward.
__device__ unsigned __fns(unsigned mask, unsigned base, int n) {
  if (n == 0) return mask >> (base & 31) & 1 ? base : ~0u;
  unsigned left = abs(n);
  for (unsigned bit = base; bit < 32; bit += n < 0 ? -1 : 1)
    if ((mask >> bit & 1) && --left == 0) return bit;
  return ~0u;
}

__device__ unsigned __byte_perm(unsigned x, unsigned y, unsigned selectors) {
  unsigned result = 0;
  for (unsigned i = 0; i < 4; i++) {
    unsigned selector = selectors >> 4 * i;
    result |= ((selector & 4 ? y : x) >> 8 * (selector & 3) & 0xff) << 8 * i;
  }
  return result;
}

// Each shifts the 64 bits of high and low. The amount wraps at 32, or with a "c" is clamped there.
__device__ unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return high << (shift & 31) | low >> 1 >> (~shift & 31);
}
__device__ unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return low >> (shift & 31) | high << 1 << (~shift & 31);
}
__device__ unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_l(low, high, shift) : low;
}
__device__ unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_r(low, high, shift) : high;
}

// So many bits from the given place, extended with zeros or with their sign.
__device__ unsigned __bits(unsigned x, unsigned place, unsigned count) {
  return x << (32 - place - count) >> (32 - count);
}
__device__ unsigned __signed_bits(unsigned x, unsigned place, unsigned count) {
  return (int)(x << (32 - place - count)) >> (32 - count);
}

__device__ unsigned __umul24(unsigned x, unsigned y) { return __bits(x, 0, 24) * __bits(y, 0, 24); }
__device__ int __mul24(int x, int y) { return __signed_bits(x, 0, 24) * __signed_bits(y, 0, 24); }

// Long multiplication by halves, so that it needs no wider type.
template <typename T> __device__ T __high_product(T x, T y) {
  unsigned shift = 4 * sizeof(T);
  T low = ~T(0) >> shift;
  T first = (x >> shift) * (y & low) + ((x & low) * (y & low) >> shift);
  T second = (x & low) * (y >> shift) + (first & low);
  return (x >> shift) * (y >> shift) + (first >> shift) + (second >> shift);
}
__device__ unsigned __umulhi(unsigned x, unsigned y) { return __high_product(x, y); }
__device__ unsigned long long __umul64hi(unsigned long long x, unsigned long long y) { return __high_product(x, y); }
__device__ int __mulhi(int x, int y) { return __umulhi(x, y) - (x < 0 ? y : 0) - (y < 0 ? x : 0); }
__device__ long long __mul64hi(long long x, long long y) { return __umul64hi(x, y) - (x < 0 ? y : 0) - (y < 0 ? x : 0); }

// Averages that cannot overflow, rounded down, or with an "r" up.
__device__ int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
__device__ int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
__device__ unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
__device__ unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }

__device__ unsigned __sad(int x, int y, unsigned sum) { return sum + max(x, y) - min(x, y); }
__device__ unsigned __usad(unsigned x, unsigned y, unsigned sum) { return sum + max(x, y) - min(x, y); }

// Dot products of four bytes, and of two shorts with two bytes.
__device__ int __dp4a(int a, int b, int sum) {
  for (unsigned place = 0; place < 32; place += 8) sum += __signed_bits(a, place, 8) * __signed_bits(b, place, 8);
  return sum;
}
__device__ unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
  for (unsigned place = 0; place < 32; place += 8) sum += __bits(a, place, 8) * __bits(b, place, 8);
  return sum;
}
__device__ int __dp4a(char4 a, char4 b, int sum) { return (unsigned)sum + (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w); }
__device__ unsigned __dp4a(uchar4 a, uchar4 b, unsigned sum) { return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
__device__ int __dp2a_lo(int a, int b, int sum) {
  return sum + __signed_bits(a, 0, 16) * __signed_bits(b, 0, 8) + __signed_bits(a, 16, 16) * __signed_bits(b, 8, 8);
}
__device__ unsigned __dp2a_lo(unsigned a, unsigned b, unsigned sum) {
  return sum + __bits(a, 0, 16) * __bits(b, 0, 8) + __bits(a, 16, 16) * __bits(b, 8, 8);
}
__device__ int __dp2a_hi(int a, int b, int sum) { return __dp2a_lo(a, b >> 16, sum); }
__device__ unsigned __dp2a_hi(unsigned a, unsigned b, unsigned sum) { return __dp2a_lo(a, b >> 16, sum); }
