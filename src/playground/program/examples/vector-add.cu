// Adds two vectors on the GPU, and checks the sums.
#include <stdio.h>
#include <stdlib.h>

__global__ void add(const float* a, const float* b,
                    float* sum, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    sum[i] = a[i] + b[i];
  }
}

void check(cudaError_t error) {
  if (error != cudaSuccess) {
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
    exit(EXIT_FAILURE);
  }
}

int main() {
  const int n = 1000;
  const size_t bytes = n * sizeof(float);

  // The host's vectors.
  float* a = (float*)malloc(bytes);
  float* b = (float*)malloc(bytes);
  float* sum = (float*)malloc(bytes);
  for (int i = 0; i < n; i++) {
    a[i] = i;
    b[i] = 2 * i;
  }

  // The device has a memory of its own.
  float *d_a, *d_b, *d_sum;
  check(cudaMalloc(&d_a, bytes));
  check(cudaMalloc(&d_b, bytes));
  check(cudaMalloc(&d_sum, bytes));
  check(cudaMemcpy(d_a, a, bytes, cudaMemcpyHostToDevice));
  check(cudaMemcpy(d_b, b, bytes, cudaMemcpyHostToDevice));

  // Enough blocks for a thread an entry.
  int threads = 256;
  int blocks = (n + threads - 1) / threads;
  add<<<blocks, threads>>>(d_a, d_b, d_sum, n);
  check(cudaGetLastError());

  // This copy waits for the kernel.
  check(cudaMemcpy(sum, d_sum, bytes, cudaMemcpyDeviceToHost));
  for (int i = 0; i < n; i++) {
    if (sum[i] != a[i] + b[i]) {
      printf("Test FAILED: sum[%d] is %g\n", i, sum[i]);
      return EXIT_FAILURE;
    }
  }
  printf("Test PASSED\n");

  check(cudaFree(d_a));
  check(cudaFree(d_b));
  check(cudaFree(d_sum));
  free(a);
  free(b);
  free(sum);
  return EXIT_SUCCESS;
}
