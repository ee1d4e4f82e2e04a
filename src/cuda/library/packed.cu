// The SIMD intrinsics, which treat an unsigned as two shorts or as four bytes.

// `result` is worked out from each part x of a, and y of b. It may use `least` and `most`, a part's limits.
#define __PACKED(name, width, isSigned, result) \
  __device__ unsigned name(unsigned a, unsigned b = 0) { \
    int least = isSigned ? -(1 << (width - 1)) : 0; \
    int most = least + (1 << width) - 1; \
    unsigned parts = 0; \
    for (unsigned place = 0; place < 32; place += width) { \
      int x = isSigned ? __signed_bits(a, place, width) : __bits(a, place, width); \
      int y = isSigned ? __signed_bits(b, place, width) : __bits(b, place, width); \
      parts |= __bits(result, 0, width) << place; \
    } \
    return parts; \
  }
#define __PACKED_BOTH(stem, isSigned, result) \
  __PACKED(stem##2, 16, isSigned, result) \
  __PACKED(stem##4, 8, isSigned, result)
#define __PACKED_ALL(stem, result) \
  __PACKED_BOTH(stem##s, true, result) \
  __PACKED_BOTH(stem##u, false, result)

__PACKED_BOTH(__vadd, false, x + y)
__PACKED_BOTH(__vsub, false, x - y)
__PACKED_BOTH(__vneg, true, -x)
__PACKED_BOTH(__vabs, true, abs(x))
__PACKED_BOTH(__vaddss, true, max(least, min(most, x + y)))
__PACKED_BOTH(__vaddus, false, min(most, x + y))
__PACKED_BOTH(__vsubss, true, max(least, min(most, x - y)))
__PACKED_BOTH(__vsubus, false, max(least, x - y))
__PACKED_BOTH(__vavgu, false, (x + y + 1) / 2)
__PACKED_BOTH(__vhaddu, false, (x + y) / 2)
__PACKED_BOTH(__vcmpeq, false, -(x == y))
__PACKED_BOTH(__vcmpne, false, -(x != y))
__PACKED_ALL(__vcmplt, -(x < y))
__PACKED_ALL(__vcmpgt, -(x > y))
__PACKED_ALL(__vcmple, -(x <= y))
__PACKED_ALL(__vcmpge, -(x >= y))
__PACKED_ALL(__vmin, min(x, y))
__PACKED_ALL(__vmax, max(x, y))
__PACKED_ALL(__vabsdiff, abs(x - y))

__device__ unsigned __vsadu4(unsigned a, unsigned b) { return __dp4a(__vabsdiffu4(a, b), 0x01010101u, 0u); }
__device__ unsigned __vsads4(unsigned a, unsigned b) { return __dp4a(__vabsdiffs4(a, b), 0x01010101u, 0u); }
__device__ unsigned __vsadu2(unsigned a, unsigned b) { return __dp2a_lo(__vabsdiffu2(a, b), 0x0101u, 0u); }
__device__ unsigned __vsads2(unsigned a, unsigned b) { return __dp2a_lo(__vabsdiffs2(a, b), 0x0101u, 0u); }
