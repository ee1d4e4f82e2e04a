// <mma.h>: a warp multiplies matrices on the tensor cores. lower/primitives-matrices.ts says which lane
// holds what.

namespace nvcuda {
namespace wmma {

struct matrix_a { static constexpr char letter = 'a'; };
struct matrix_b { static constexpr char letter = 'b'; };
struct accumulator { static constexpr char letter = 'c'; };
struct row_major { static constexpr bool isColumnMajor = false; };
struct col_major { static constexpr bool isColumnMajor = true; };
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32 {};
}

// How an element is stored, and the `depth`, or K, of the products that take it as a factor.
template <typename T> struct __element {
  typedef T type;
  static constexpr int depth = sizeof(T) == 8 ? 4 : sizeof(T) <= 2 ? 16 : 0;
};
template <> struct __element<precision::tf32> {
  typedef float type;
  static constexpr int depth = 8;
};

constexpr bool __is_shape(int m, int n, int k) {
  return k == 16 ? m * n == 256 && m >= 8 && n >= 8 : m == 2 * k && n == m && (k == 8 || k == 4);
}

template <typename Use, int M, int N, int K, typename T, typename Layout = void> struct fragment {
  static_assert(__is_shape(M, N, K), "A fragment’s shape is 16×16×16, 32×8×16 or 8×32×16, for tf32 16×16×8, and for double 8×8×4.");
  static_assert(Use::letter == 'c' || __element<T>::depth == K,
                "A and B hold half, __nv_bfloat16 or chars with K = 16, precision::tf32 with K = 8, or double with K = 4.");
  typedef typename __element<T>::type element_type;
  typedef element_type storage_element_type;
  static constexpr int rows = Use::letter == 'b' ? K : M;
  static constexpr int columns = Use::letter == 'a' ? K : N;
  static constexpr int num_elements = rows * columns / 32;
  static constexpr int num_storage_elements = num_elements;
  element_type x[num_elements];
};

template <typename Fragment, typename V> __device__ void fill_fragment(Fragment& own, V value) {
  for (int i = 0; i < Fragment::num_elements; i++) own.x[i] = value;
}

// The lanes must agree on a matrix that the hardware can reach. Lines of 16 bytes may start at any
// multiple of 16, which is all that a step along K gives a matrix of chars.
template <typename T> __device__ void __require_tile(const T* matrix, unsigned ldm, unsigned lineLength) {
  size_t align = min(32ul, lineLength * sizeof(T));
  __builtin_require(__builtin_ballot("wmma", true, 0xffffffff) == 0xffffffff,
                    "loads or stores a fragment with only part of a warp. All 32 lanes must make the call.");
  __builtin_require(__builtin_match("wmma", (size_t)matrix + ldm, 0xffffffff) == 0xffffffff,
                    "loads or stores a fragment at an address or an ldm that is not its whole warp’s. "
                    "Work out the tile from the warp’s number, threadIdx.x / 32.");
  __builtin_require_aligned((size_t)matrix % align == 0,
                            "loads or stores a fragment at an address that is %llu bytes past a multiple of %llu. "
                            "A tile must start at such a multiple.",
                            (size_t)matrix % align, align);
  __builtin_require_aligned(ldm * sizeof(T) % 16 == 0,
                            "loads or stores a fragment with an ldm of %u, which must be a multiple of %u elements (16 bytes).",
                            ldm, 16 / sizeof(T));
}

// The lanes meet before and after, since the reader cannot know which of them touches what.
#define __TRANSFER(verb, lines, lineLength, isAccumulator, isTransposed) \
  { \
    __builtin_sync_warp(#verb "_matrix_sync", 0xffffffff); \
    __require_tile(matrix, ldm, lineLength); \
    __builtin_##verb##_matrix(own, matrix, ldm, lines, lineLength, isAccumulator, isTransposed); \
    __builtin_sync_warp(#verb "_matrix_sync", 0xffffffff); \
  }

template <typename Use, int M, int N, int K, typename T, typename Layout>
__device__ void load_matrix_sync(fragment<Use, M, N, K, T, Layout>& own, const typename __element<T>::type* matrix, unsigned ldm) {
  typedef fragment<Use, M, N, K, T, Layout> Own;
  if constexpr (Use::letter == 'c') __builtin_refuse("To load an accumulator, say how it lies in memory: mem_row_major or mem_col_major.");
  else if constexpr (Layout::isColumnMajor) __TRANSFER(load, Own::columns, Own::rows, false, false)
  else __TRANSFER(load, Own::rows, Own::columns, false, false)
}

template <int M, int N, int K, typename T>
__device__ void load_matrix_sync(fragment<accumulator, M, N, K, T>& own, const T* matrix, unsigned ldm, layout_t layout) {
  if (layout == mem_col_major) __TRANSFER(load, N, M, true, true)
  else __TRANSFER(load, M, N, true, false)
}

template <int M, int N, int K, typename T>
__device__ void store_matrix_sync(T* matrix, fragment<accumulator, M, N, K, T> own, unsigned ldm, layout_t layout) {
  if (layout == mem_col_major) __TRANSFER(store, N, M, true, true)
  else __TRANSFER(store, M, N, true, false)
}

// Whether the tensor cores can sum products of T in a Sum.
template <typename T, typename Sum> struct __sums { static constexpr bool value = false; };
#define __SUMS(T, Sum) template <> struct __sums<T, Sum> { static constexpr bool value = true; };
__SUMS(half, half)
__SUMS(half, float)
__SUMS(__nv_bfloat16, float)
__SUMS(precision::tf32, float)
__SUMS(double, double)
__SUMS(signed char, int)
__SUMS(unsigned char, int)

// d = a · b + c
template <int M, int N, int K, typename T, typename LayoutA, typename LayoutB, typename C, typename D>
__device__ void mma_sync(fragment<accumulator, M, N, K, D>& d, fragment<matrix_a, M, N, K, T, LayoutA> a,
                         fragment<matrix_b, M, N, K, T, LayoutB> b, fragment<accumulator, M, N, K, C> c) {
  if constexpr (!__sums<T, C>::value || !__sums<T, D>::value)
    __builtin_refuse("mma_sync sums half in half or float, __nv_bfloat16 and tf32 in float, chars in int, and double in double.");
  __builtin_matrix_product(d, a, b, c, M, N, K, LayoutA::isColumnMajor, LayoutB::isColumnMajor);
}

// To the nearest, with halves away from zero.
__device__ float __float_to_tf32(float x) {
  return isfinite(x) ? __uint_as_float((__float_as_uint(x) + 0x1000) & 0xffffe000) : x;
}

}  // namespace wmma
}  // namespace nvcuda
