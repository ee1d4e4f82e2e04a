// A histogram of rand(), and the other generators of stdlib.h.
#include <cstdio>
#include <cstdlib>

__global__ void histogram(const int* values, int* bins, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[values[i] % 8], 1);
}

int main() {
  const int n = 1000;
  int* values = (int*)std::malloc(n * sizeof(int));
  for (int i = 0; i < n; i++) values[i] = std::rand();
  int bins[8], *deviceValues, *deviceBins;
  cudaMalloc(&deviceValues, n * sizeof(int));
  cudaMalloc(&deviceBins, sizeof bins);
  cudaMemcpy(deviceValues, values, n * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(deviceBins, 0, sizeof bins);
  histogram<<<(n + 255) / 256, 256>>>(deviceValues, deviceBins, n);
  cudaMemcpy(bins, deviceBins, sizeof bins, cudaMemcpyDeviceToHost);
  std::printf("first %d, last %d, bins", values[0], values[n - 1]);
  for (int count : bins) std::printf(" %d", count);
  std::printf("\nunseeded %.15f\n", drand48());

  const unsigned seeds[] = {0, 42, 2006, 2147483647, 4000000000u};
  for (unsigned seed : seeds) {
    srand(seed);
    srand48(seed);
    printf("%u: %d", seed, rand());
    printf(" %f", rand() / (float)RAND_MAX);
    printf(" %ld", random());
    printf(" %.15f", drand48());
    printf(" %ld", lrand48());
    printf(" %ld", mrand48());
    printf(" %d\n", rand_r(&seed));
  }
  unsigned short state[3] = {1, 2, 3};
  for (int i = 0; i < 2; i++) printf("%.15f\n", erand48(state));
  cudaFree(deviceValues);
  cudaFree(deviceBins);
  free(values);
  return EXIT_SUCCESS;
}
