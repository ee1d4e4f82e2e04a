// What every file may use: the compiler's macros, the integer types, assertions, and hints to the caches.

#define __CUDACC__ 1
#define __NVCC__ 1
#define __linux__ 1
#define __unix__ 1
#define __LP64__ 1
#define __GNUC__ 11
#define __CUDA_ARCH__ 800
#define __CUDACC_VER_MAJOR__ 12
#define __cplusplus 201703L
#define __CUDACC_VER_MINOR__ 0
#define __DATE__ "Jan  1 1970"
#define __TIME__ "00:00:00"
#define NULL 0
#define __restrict __restrict__

// What changes no result.
#define __forceinline__
#define __noinline__
#define __inline__
#define __inline
#define __grid_constant__
#define __builtin_expect(value, likely) (value)
#define __builtin_assume(fact) ((void)0)
#define __builtin_assume_aligned(pointer, ...) ((void*)(pointer))
#define _Pragma(text)
#define register
#define __extension__

#define assert(...) ((__VA_ARGS__) ? (void)0 : __builtin_fail(#__VA_ARGS__))
#define __trap() __builtin_fail("__trap()")
#define __builtin_unreachable() __builtin_fail("__builtin_unreachable()")

typedef unsigned long size_t, uint64_t, uintptr_t, uintmax_t, ulong;
typedef long ptrdiff_t, ssize_t, int64_t, intptr_t, intmax_t;
typedef unsigned uint32_t, uint;
typedef int int32_t;
typedef unsigned short uint16_t, ushort;
typedef short int16_t;
typedef unsigned char uint8_t;
typedef signed char int8_t;
typedef half __half;
typedef half2 __half2;
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

constexpr int warpSize = 32;

template <typename T> __device__ T __ldg(const T* address) { return *address; }
template <typename T> __device__ T __ldca(const T* address) { return *address; }
template <typename T> __device__ T __ldcg(const T* address) { return *address; }
template <typename T> __device__ T __ldcs(const T* address) { return *address; }
template <typename T> __device__ T __ldlu(const T* address) { return *address; }
template <typename T> __device__ T __ldcv(const T* address) { return *(const volatile T*)address; }
template <typename T, typename V> __device__ void __stwb(T* address, V value) { *address = value; }
template <typename T, typename V> __device__ void __stcg(T* address, V value) { *address = value; }
template <typename T, typename V> __device__ void __stcs(T* address, V value) { *address = value; }
template <typename T, typename V> __device__ void __stwt(T* address, V value) { *address = value; }

// There is no clock to wait for. A loop that polls gives way to other threads without it.
__device__ void __nanosleep(unsigned nanoseconds) {}

__device__ void* memcpy(void* to, const void* from, size_t bytes) {
  for (size_t i = 0; i < bytes; i++) ((unsigned char*)to)[i] = ((const unsigned char*)from)[i];
  return to;
}

__device__ void* memset(void* to, int value, size_t bytes) {
  for (size_t i = 0; i < bytes; i++) ((unsigned char*)to)[i] = value;
  return to;
}
