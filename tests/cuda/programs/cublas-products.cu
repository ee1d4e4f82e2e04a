// Matrix products with each transpose, in matrices that have spare rows.
#include <cublas_v2.h>
#include <cstdio>

int main() {
  const int lead = 9, m = 7, n = 5, k = 6;
  float given[lead * lead], result[lead * lead];
  for (int i = 0; i < lead * lead; i++) given[i] = i * 5 % 13 - 6;
  float *a, *c;
  cudaMalloc(&a, sizeof given);
  cudaMalloc(&c, sizeof given);
  cublasHandle_t handle;
  if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS) return 1;
  cublasSetMatrix(lead, lead, sizeof(float), given, lead, a, lead);
  const float alpha = 2, beta = -1;
  for (cublasOperation_t first : {CUBLAS_OP_N, CUBLAS_OP_T})
    for (cublasOperation_t second : {CUBLAS_OP_N, CUBLAS_OP_T}) {
      cublasSetMatrix(lead, lead, sizeof(float), given, lead, c, lead);
      cublasSgemm(handle, first, second, m, n, k, &alpha, a, lead, a + 1, lead, &beta, c, lead);
      cublasGetMatrix(lead, lead, sizeof(float), c, lead, result, lead);
      for (int i = 0; i < lead * (n + 1); i++) printf("%g ", result[i]);
      printf("\n");
    }
  cublasDestroy(handle);
  cudaFree(a);
  cudaFree(c);
}
