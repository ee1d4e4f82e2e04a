// cuBLAS for real numbers. Matrices lie column by column. src/program/cuda/matrix-product.ts does the products.
#include <bits/parallel.h>

#define CUBLAS_API_H_

#define __CUBLAS_STATUSES(X) \
  X(SUCCESS, 0) X(NOT_INITIALIZED, 1) X(ALLOC_FAILED, 3) X(INVALID_VALUE, 7) X(ARCH_MISMATCH, 8) X(MAPPING_ERROR, 11) \
  X(EXECUTION_FAILED, 13) X(INTERNAL_ERROR, 14) X(NOT_SUPPORTED, 15) X(LICENSE_ERROR, 16)
#define __CUBLAS_ENUMERATOR(name, code) CUBLAS_STATUS_##name = code,
#define __CUBLAS_NAME(name, code) case code: return "CUBLAS_STATUS_" #name;

enum cublasStatus_t { __CUBLAS_STATUSES(__CUBLAS_ENUMERATOR) };
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasMath_t { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH };
enum cublasGemmAlgo_t { CUBLAS_GEMM_DFALT = -1, CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DFALT_TENSOR_OP = 99, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 };
typedef enum cudaDataType_t { CUDA_R_32F, CUDA_R_64F, CUDA_R_16F, CUDA_R_8I, CUDA_R_32I = 10, CUDA_R_16BF = 14 } cudaDataType, cublasDataType_t;
enum cublasComputeType_t {
  CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_16F_PEDANTIC, CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_64F_PEDANTIC, CUBLAS_COMPUTE_32I, CUBLAS_COMPUTE_32F_FAST_16F = 74, CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_TF32 = 77
};

const char* cublasGetStatusName(cublasStatus_t status) {
  switch ((int)status) { __CUBLAS_STATUSES(__CUBLAS_NAME) }
  return "<unknown>";
}
const char* cublasGetStatusString(cublasStatus_t status) { return cublasGetStatusName(status); }

typedef struct cublasContext {
  cudaStream_t stream;
  cublasPointerMode_t pointerMode;
  cublasMath_t mathMode;
}* cublasHandle_t;

#define __CUBLAS_REQUIRE_HANDLE \
  if (__CUDA("requireHandle", handle, "handle", "cublasCreate")) return CUBLAS_STATUS_NOT_INITIALIZED

cublasStatus_t cublasCreate(cublasHandle_t* result) {
  *result = (cublasHandle_t)calloc(1, sizeof(cublasContext));
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  __CUBLAS_REQUIRE_HANDLE;
  cudaDeviceSynchronize();
  free(handle);
  return CUBLAS_STATUS_SUCCESS;
}

#define __CUBLAS_SETTING(name, T, member) \
  cublasStatus_t cublasSet##name(cublasHandle_t handle, T value) { \
    __CUBLAS_REQUIRE_HANDLE; \
    handle->member = value; \
    return CUBLAS_STATUS_SUCCESS; \
  } \
  cublasStatus_t cublasGet##name(cublasHandle_t handle, T* result) { \
    __CUBLAS_REQUIRE_HANDLE; \
    *result = handle->member; \
    return CUBLAS_STATUS_SUCCESS; \
  }
__CUBLAS_SETTING(Stream, cudaStream_t, stream)
__CUBLAS_SETTING(PointerMode, cublasPointerMode_t, pointerMode)
__CUBLAS_SETTING(MathMode, cublasMath_t, mathMode)

// Copies. A vector is a matrix of one row.
#define __CUBLAS_COPIES(verb, suffix, kind, parameter, argument) \
  cublasStatus_t cublas##verb##Matrix##suffix(int rows, int columns, int bytes, const void* from, int fromLead, void* to, int toLead parameter) { \
    if (rows < 0 || columns < 0 || bytes <= 0 || fromLead <= 0 || toLead <= 0) return CUBLAS_STATUS_INVALID_VALUE; \
    size_t size = bytes; \
    cudaError_t error = cudaMemcpy2D##suffix(to, toLead * size, from, fromLead * size, rows * size, columns, kind argument); \
    return error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS; \
  } \
  cublasStatus_t cublas##verb##Vector##suffix(int n, int bytes, const void* from, int fromStep, void* to, int toStep parameter) { \
    return cublas##verb##Matrix##suffix(1, n, bytes, from, fromStep, to, toStep argument); \
  }
#define __CUBLAS_STREAM_PARAMETER , cudaStream_t stream
#define __CUBLAS_STREAM_ARGUMENT , stream
__CUBLAS_COPIES(Set, , cudaMemcpyDefault, , )
__CUBLAS_COPIES(Get, , cudaMemcpyDefault, , )
__CUBLAS_COPIES(Set, Async, cudaMemcpyDefault, __CUBLAS_STREAM_PARAMETER, __CUBLAS_STREAM_ARGUMENT)
__CUBLAS_COPIES(Get, Async, cudaMemcpyDefault, __CUBLAS_STREAM_PARAMETER, __CUBLAS_STREAM_ARGUMENT)

namespace __cublas {

typedef __parallel::Call<true> Call;

// With a negative step, it starts at the far end.
template <typename T> struct Vector {
  T* first;
  long step;

  Vector(T* data, long count, long step) : first(step < 0 ? data + (1 - count) * step : data), step(step) {}
  T& operator[](long i) const { return first[i * step]; }
};

// By the handle's pointer mode, the host reads it at the call, or the device when it gets there.
template <typename T> struct Scalar {
  T value;
  const T* onDevice;

  Scalar(cublasHandle_t handle, const T* given) : value(handle->pointerMode ? 0 : *given), onDevice(handle->pointerMode ? given : nullptr) {}
  T get() const { return onDevice ? *onDevice : value; }
};

template <typename Body> cublasStatus_t forEach(const char* name, cublasHandle_t handle, long count, Body body) {
  Call{name, handle->stream}.forEach(count, body);
  return __cuda_succeed() ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}

// Puts finish(the total) where the pointer mode says. The total of nothing gives 0.
template <typename Total, typename T, typename Get, typename Op, typename Finish>
cublasStatus_t reduce(const char* name, cublasHandle_t handle, long count, Get get, Op op, Finish finish, T* result) {
  __CUBLAS_REQUIRE_HANDLE;
  Call call{name, handle->stream};
  __parallel::Scratch<Total, Call> scratch(call, 1);
  Total* total = scratch.data;
  if (count > 0) __parallel::reduce(call, count, get, op, total);
  if (handle->pointerMode) return forEach(name, handle, 1, [=](auto) { *result = count > 0 ? finish(*total) : 0; });
  *result = count > 0 ? finish(call.fetch(total)) : 0;
  return __cuda_succeed() ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}

template <typename T, typename Get> cublasStatus_t sum(const char* name, cublasHandle_t handle, long count, Get get, T* result) {
  return reduce<double>(name, handle, count, get, __parallel::Add(), [](double total) { return total; }, result);
}

// The first index, counted from 1, at which sign × |x| is largest.
template <typename T> cublasStatus_t extreme(const char* name, cublasHandle_t handle, int n, const T* x, int incx, int sign, int* result) {
  typedef __parallel::Keyed<long, double> Entry;
  auto get = [=](auto i) { return Entry{i, sign * fabs((double)x[i * incx])}; };
  auto larger = [](Entry a, Entry b) { return b.value > a.value ? b : a; };
  return reduce<Entry>(name, handle, incx > 0 ? n : 0, get, larger, [](Entry best) { return best.key + 1; }, result);
}

// As matrix-product.ts reads it. Steps count elements.
struct Matrix {
  const void* first;
  long type, rowStep, columnStep;
};

Matrix matrix(const void* first, cudaDataType type, cublasOperation_t operation, long lead) {
  return operation == CUBLAS_OP_N ? Matrix{first, type, 1, lead} : Matrix{first, type, lead, 1};
}

bool refusesLead(const char* name, const char* parameter, int lead, int rows) {
  if (lead >= max(1, rows)) return false;
  __system<void>("refuseLead", name, parameter, lead, rows);
  return true;
}

cublasStatus_t product(const char* name, cublasHandle_t handle, int m, int n, int k, cudaDataType scalars, const void* alpha, Matrix a, Matrix b, const void* beta, Matrix c) {
  __CUBLAS_REQUIRE_HANDLE;
  if (m < 0 || n < 0 || k < 0) return CUBLAS_STATUS_INVALID_VALUE;
  Matrix operands[] = {a, b, c, {alpha, scalars}, {beta, scalars}};
  return __CUDA("matrixProduct", name, handle->stream, m, n, k, (void*)operands, (int)handle->pointerMode) ? CUBLAS_STATUS_EXECUTION_FAILED : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t gemm(const char* name, cublasHandle_t handle, cublasOperation_t opA, cublasOperation_t opB, int m, int n, int k, const void* alpha,
                    const void* a, cudaDataType typeA, int lda, const void* b, cudaDataType typeB, int ldb, const void* beta,
                    void* c, cudaDataType typeC, int ldc, cudaDataType scalars) {
  if (refusesLead(name, "lda", lda, opA ? k : m) || refusesLead(name, "ldb", ldb, opB ? n : k) || refusesLead(name, "ldc", ldc, m))
    return CUBLAS_STATUS_INVALID_VALUE;
  return product(name, handle, m, n, k, scalars, alpha, matrix(a, typeA, opA, lda), matrix(b, typeB, opB, ldb), beta, matrix(c, typeC, CUBLAS_OP_N, ldc));
}

cudaDataType scalarsFor(int compute) {
  if (compute < CUBLAS_COMPUTE_16F) return (cudaDataType)compute;
  if (compute == CUBLAS_COMPUTE_64F || compute == CUBLAS_COMPUTE_64F_PEDANTIC) return CUDA_R_64F;
  if (compute == CUBLAS_COMPUTE_32I) return CUDA_R_32I;
  return compute < CUBLAS_COMPUTE_32F ? CUDA_R_16F : CUDA_R_32F;
}

}  // namespace __cublas

#define __CUBLAS_GEMM(P, T, type) \
  cublasStatus_t cublas##P##gemm(cublasHandle_t handle, cublasOperation_t opA, cublasOperation_t opB, int m, int n, int k, \
                                 const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc) { \
    return __cublas::gemm("cublas" #P "gemm", handle, opA, opB, m, n, k, alpha, a, type, lda, b, type, ldb, beta, c, type, ldc, type); \
  } \
  cublasStatus_t cublas##P##gemmStridedBatched(cublasHandle_t handle, cublasOperation_t opA, cublasOperation_t opB, int m, int n, int k, \
                                               const T* alpha, const T* a, int lda, long long strideA, const T* b, int ldb, long long strideB, \
                                               const T* beta, T* c, int ldc, long long strideC, int count) { \
    cublasStatus_t status = CUBLAS_STATUS_SUCCESS; \
    for (int i = 0; i < count && !status; i++) \
      status = cublas##P##gemm(handle, opA, opB, m, n, k, alpha, a + i * strideA, lda, b + i * strideB, ldb, beta, c + i * strideC, ldc); \
    return status; \
  }

#define __CUBLAS_ROUTINES(P, p, T, type) \
  __CUBLAS_GEMM(P, T, type) \
  cublasStatus_t cublas##P##axpy(cublasHandle_t handle, int n, const T* alpha, const T* x, int incx, T* y, int incy) { \
    __CUBLAS_REQUIRE_HANDLE; \
    __cublas::Scalar<T> factor(handle, alpha); \
    __cublas::Vector<const T> in(x, n, incx); \
    __cublas::Vector<T> out(y, n, incy); \
    return __cublas::forEach("cublas" #P "axpy", handle, n, [=](auto i) { out[i] = fma(factor.get(), in[i], out[i]); }); \
  } \
  cublasStatus_t cublas##P##scal(cublasHandle_t handle, int n, const T* alpha, T* x, int incx) { \
    __CUBLAS_REQUIRE_HANDLE; \
    __cublas::Scalar<T> factor(handle, alpha); \
    return __cublas::forEach("cublas" #P "scal", handle, incx > 0 ? n : 0, [=](auto i) { x[i * incx] *= factor.get(); }); \
  } \
  cublasStatus_t cublas##P##copy(cublasHandle_t handle, int n, const T* x, int incx, T* y, int incy) { \
    __CUBLAS_REQUIRE_HANDLE; \
    __cublas::Vector<const T> in(x, n, incx); \
    __cublas::Vector<T> out(y, n, incy); \
    return __cublas::forEach("cublas" #P "copy", handle, n, [=](auto i) { out[i] = in[i]; }); \
  } \
  cublasStatus_t cublas##P##dot(cublasHandle_t handle, int n, const T* x, int incx, const T* y, int incy, T* result) { \
    __cublas::Vector<const T> a(x, n, incx); \
    __cublas::Vector<const T> b(y, n, incy); \
    return __cublas::sum("cublas" #P "dot", handle, n, [=](auto i) { return (double)a[i] * b[i]; }, result); \
  } \
  cublasStatus_t cublas##P##asum(cublasHandle_t handle, int n, const T* x, int incx, T* result) { \
    return __cublas::sum("cublas" #P "asum", handle, incx > 0 ? n : 0, [=](auto i) { return fabs(x[i * incx]); }, result); \
  } \
  cublasStatus_t cublas##P##nrm2(cublasHandle_t handle, int n, const T* x, int incx, T* result) { \
    auto get = [=](auto i) { return fabs(x[i * incx]); }; \
    auto length = [](double a, double b) { return hypot(a, b); }; \
    return __cublas::reduce<double>("cublas" #P "nrm2", handle, incx > 0 ? n : 0, get, length, [](double total) { return total; }, result); \
  } \
  cublasStatus_t cublasI##p##amax(cublasHandle_t handle, int n, const T* x, int incx, int* result) { \
    return __cublas::extreme("cublasI" #p "amax", handle, n, x, incx, 1, result); \
  } \
  cublasStatus_t cublasI##p##amin(cublasHandle_t handle, int n, const T* x, int incx, int* result) { \
    return __cublas::extreme("cublasI" #p "amin", handle, n, x, incx, -1, result); \
  } \
  cublasStatus_t cublas##P##gemv(cublasHandle_t handle, cublasOperation_t op, int m, int n, const T* alpha, const T* a, int lda, \
                                 const T* x, int incx, const T* beta, T* y, int incy) { \
    if (__cublas::refusesLead("cublas" #P "gemv", "lda", lda, m) || incx == 0 || incy == 0) return CUBLAS_STATUS_INVALID_VALUE; \
    int rows = op ? n : m; \
    int columns = op ? m : n; \
    __cublas::Matrix in{__cublas::Vector<const T>(x, columns, incx).first, type, incx, 0}; \
    __cublas::Matrix out{__cublas::Vector<T>(y, rows, incy).first, type, incy, 0}; \
    return __cublas::product("cublas" #P "gemv", handle, columns == 0 ? 0 : rows, 1, columns, type, alpha, __cublas::matrix(a, type, op, lda), in, beta, out); \
  } \
  cublasStatus_t cublas##P##geam(cublasHandle_t handle, cublasOperation_t opA, cublasOperation_t opB, int m, int n, const T* alpha, \
                                 const T* a, int lda, const T* beta, const T* b, int ldb, T* c, int ldc) { \
    __CUBLAS_REQUIRE_HANDLE; \
    const char* name = "cublas" #P "geam"; \
    if (__cublas::refusesLead(name, "lda", lda, opA ? n : m) || __cublas::refusesLead(name, "ldc", ldc, m)) return CUBLAS_STATUS_INVALID_VALUE; \
    __cublas::Scalar<T> first(handle, alpha); \
    __cublas::Scalar<T> second(handle, beta); \
    return __cublas::forEach(name, handle, (long)m * n, [=](auto i) { \
      long row = i % m; \
      long column = i / m; \
      T sum = first.get() == 0 ? 0 : first.get() * a[opA ? column + row * lda : row + column * lda]; \
      if (second.get() != 0) sum += second.get() * b[opB ? column + row * ldb : row + column * ldb]; \
      c[row + column * ldc] = sum; \
    }); \
  }

__CUBLAS_ROUTINES(S, s, float, CUDA_R_32F)
__CUBLAS_ROUTINES(D, d, double, CUDA_R_64F)
__CUBLAS_GEMM(H, half, CUDA_R_16F)

// `compute` is a cublasComputeType_t, or a cudaDataType as before CUDA 11.
cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t opA, cublasOperation_t opB, int m, int n, int k, const void* alpha,
                            const void* a, cudaDataType typeA, int lda, const void* b, cudaDataType typeB, int ldb, const void* beta,
                            void* c, cudaDataType typeC, int ldc, int compute, cublasGemmAlgo_t) {
  return __cublas::gemm("cublasGemmEx", handle, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c, typeC, ldc, __cublas::scalarsFor(compute));
}
