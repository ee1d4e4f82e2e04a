// Conjugate gradients on a small dense system, made of cuBLAS's calls.
#include <cublas_v2.h>
#include <cstdio>
#include <vector>

int main() {
  const int n = 20;
  std::vector<double> matrix(n * n), vector(n, 1.0);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) matrix[i + j * n] = i == j ? 4 : 1.0 / (1 + (i - j) * (i - j));
  double *a, *x;
  cudaMalloc(&a, n * n * sizeof(double));
  cudaMalloc(&x, 4 * n * sizeof(double));
  cudaMemset(x, 0, n * sizeof(double));
  double *r = x + n, *p = r + n, *q = p + n;
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSetMatrix(n, n, sizeof(double), matrix.data(), n, a, n);
  cublasSetVector(n, sizeof(double), vector.data(), 1, r, 1);
  cublasSetVector(n, sizeof(double), vector.data(), 1, p, 1);
  const double one = 1, zero = 0;
  double squared = n;
  for (int turn = 0; turn < 5; turn++) {
    double curvature, norm;
    cublasDgemv(handle, CUBLAS_OP_N, n, n, &one, a, n, p, 1, &zero, q, 1);
    cublasDdot(handle, n, p, 1, q, 1, &curvature);
    double step = squared / curvature, back = -step;
    cublasDaxpy(handle, n, &step, p, 1, x, 1);
    cublasDaxpy(handle, n, &back, q, 1, r, 1);
    cublasDnrm2(handle, n, r, 1, &norm);
    double ratio = norm * norm / squared;
    cublasDscal(handle, n, &ratio, p, 1);
    cublasDaxpy(handle, n, &one, r, 1, p, 1);
    squared = norm * norm;
    printf("residual %.5e\n", norm);
  }
  cublasGetVector(n, sizeof(double), x, 1, vector.data(), 1);
  printf("x starts %.6f %.6f\n", vector[0], vector[1]);
  cublasDestroy(handle);
  cudaFree(a);
  cudaFree(x);
}
