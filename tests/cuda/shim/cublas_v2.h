// cuBLAS as the loops that define it.
#pragma once

typedef int cublasHandle_t;
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T };
enum { CUBLAS_STATUS_SUCCESS };

inline int cublasCreate(cublasHandle_t*) { return CUBLAS_STATUS_SUCCESS; }
inline void cublasDestroy(cublasHandle_t) {}
inline void cublasSetMatrix(int rows, int columns, int bytes, const void* from, int fromLead, void* to, int toLead) {
  for (int j = 0; j < columns; j++) memcpy((char*)to + j * toLead * bytes, (char*)from + j * fromLead * bytes, rows * bytes);
}
inline void cublasSetVector(int n, int bytes, const void* from, int fromStep, void* to, int toStep) { cublasSetMatrix(1, n, bytes, from, fromStep, to, toStep); }
#define cublasGetMatrix cublasSetMatrix
#define cublasGetVector cublasSetVector

template <class T> void cublasSgemm(int, int opA, int opB, int m, int n, int k, const T* alpha, T* a, int lda, T* b, int ldb, const T* beta, T* c, int ldc) {
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      T sum = 0;
      for (int l = 0; l < k; l++) sum += a[opA ? l + i * lda : i + l * lda] * b[opB ? j + l * ldb : l + j * ldb];
      c[i + j * ldc] = *alpha * sum + (*beta ? *beta * c[i + j * ldc] : 0);
    }
}

// Vectors have no gaps here.
inline void cublasDgemv(int, int op, int m, int n, const double* alpha, double* a, int lda, double* x, int, const double* beta, double* y, int) {
  cublasSgemm(0, op, 0, op ? n : m, 1, op ? m : n, alpha, a, lda, x, 0, beta, y, 0);
}
inline void cublasDaxpy(int, int n, const double* alpha, double* x, int, double* y, int) { for (int i = 0; i < n; i++) y[i] += *alpha * x[i]; }
inline void cublasDscal(int, int n, const double* alpha, double* x, int) { for (int i = 0; i < n; i++) x[i] *= *alpha; }
inline void cublasDdot(int, int n, double* x, int, double* y, int, double* result) {
  *result = 0;
  for (int i = 0; i < n; i++) *result += x[i] * y[i];
}
inline void cublasDnrm2(int, int n, double* x, int, double* result) {
  cublasDdot(0, n, x, 1, x, 1, result);
  *result = sqrt(*result);
}
