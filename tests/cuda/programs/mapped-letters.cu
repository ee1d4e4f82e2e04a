// Two streams count the letters of a text that stays in the host's memory, into one histogram.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__global__ void countLetters(const char* text, int length, unsigned* counts) {
  for (int i = threadIdx.x; i < length; i += blockDim.x)
    if (text[i] >= 'a' && text[i] <= 'z') atomicAdd(&counts[text[i] - 'a'], 1u);
}

int main() {
  const char* line = "pack my box with five dozen liquor jugs. ";
  int length = 20 * strlen(line);
  char* text = (char*)calloc(length + 1, 1);
  for (int i = 0; i < 20; i++) strcat(text, line);

  char* mapped;
  unsigned *deviceCounts, counts[26];
  cudaHostRegister(text, length, cudaHostRegisterMapped);
  cudaHostGetDevicePointer((void**)&mapped, text, 0);
  cudaMalloc(&deviceCounts, sizeof counts);

  // These streams wait for the default stream, and it waits for them.
  cudaStream_t streams[2];
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  cudaMemset(deviceCounts, 0, sizeof counts);
  for (int half = 0; half < 2; half++) {
    cudaStreamCreate(&streams[half]);
    countLetters<<<1, 96, 0, streams[half]>>>(mapped + half * length / 2, length / 2, deviceCounts);
  }
  printf("Counting in \"%.11s...\"\n", text);
  cudaEventRecord(stop);
  cudaMemcpy(counts, deviceCounts, sizeof counts, cudaMemcpyDeviceToHost);

  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);
  for (int i = 0; i < 26; i++) printf("%c%u ", 'a' + i, counts[i]);
  printf("\nIt took %s time.\n", milliseconds > 0 ? "some" : "no");
  cudaHostUnregister(text);
  free(text);
  cudaFree(deviceCounts);
}
