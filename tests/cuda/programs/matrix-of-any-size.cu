// A matrix product in the old style of C: arrays whose lengths are variables, prototypes in main, and goto.
#include <stdio.h>

__global__ void multiply(const int* a, const int* b, int* c, int n) {
  int row = threadIdx.y;
  int column = threadIdx.x;
  int sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

int main() {
  int trace(int);
  for (int n = 2; n <= 8; n *= 2) printf("n = %d: the trace is %d\n", n, trace(n));
}

int trace(int n) {
  int a[n][n], c[n][n];
  int diagonal[n];
  int *deviceA, *deviceC;
  int sum = -1;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) a[i][j] = i + 2 * j;
  printf("%zu, %zu and %zu bytes\n", sizeof a, sizeof a[0], sizeof(diagonal));
  cudaMalloc(&deviceA, sizeof a);
  cudaMalloc(&deviceC, sizeof c);
  cudaMemcpy(deviceA, a, sizeof a, cudaMemcpyHostToDevice);
  multiply<<<1, dim3(n, n)>>>(deviceA, deviceA, deviceC, n);
  if (cudaMemcpy(c, deviceC, sizeof c, cudaMemcpyDeviceToHost) != cudaSuccess) goto done;
  for (int i = 0; i < n; i++) diagonal[i] = c[i][i];
  sum = 0;
  while (n-- > 0) sum += diagonal[n];
done:
  cudaFree(deviceA);
  cudaFree(deviceC);
  return sum;
}
