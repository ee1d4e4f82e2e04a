// Tries ever larger blocks, reads each launch's error, and gives up through a checking macro.
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t error = (call);                                                       \
    if (error != cudaSuccess) {                                                       \
      fprintf(stderr, "line %d: %s: %s\n", __LINE__, #call, cudaGetErrorName(error)); \
      exit(EXIT_FAILURE);                                                             \
    }                                                                                 \
  } while (0)

__global__ void countThreads(unsigned* count) { atomicAdd(count, 1u); }

int main() {
  unsigned* count;
  CHECK(cudaMalloc((void**)&count, sizeof(unsigned)));
  for (int side = 8; side <= 64; side *= 2) {
    unsigned threads;
    CHECK(cudaMemset(count, 0, sizeof(unsigned)));
    countThreads<<<1, dim3(side, side)>>>(count);
    cudaError_t launched = cudaGetLastError();
    CHECK(cudaMemcpy(&threads, count, sizeof(unsigned), cudaMemcpyDeviceToHost));
    printf("%2d x %2d: %4u threads, %s (%d)\n", side, side, threads, cudaGetErrorString(launched), launched);
  }
  countThreads<<<100 / 256, 256>>>(count);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaPeekAtLastError());
  printf("not reached\n");
}
