// Sums n numbers in passes. n is the argument.
#include "check.h"
#include "sum.cuh"

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 1000;
  if (n < 1) {
    fprintf(stderr, "The argument must be 1 or more.\n");
    return EXIT_FAILURE;
  }

  int* numbers = new int[n];
  int expected = 0;
  for (int i = 0; i < n; i++) {
    numbers[i] = i % 10;
    expected += numbers[i];
  }

  int *input, *sums;
  CHECK(cudaMalloc(&input, n * sizeof(int)));
  CHECK(cudaMalloc(&sums, n * sizeof(int)));
  CHECK(cudaMemcpy(input, numbers, n * sizeof(int), cudaMemcpyHostToDevice));

  // A pass's sums are the next one's input.
  while (n > 1) {
    int blocks = (n + THREADS - 1) / THREADS;
    sumBlocks<<<blocks, THREADS>>>(input, sums, n);
    CHECK(cudaGetLastError());
    int* used = input;
    input = sums;
    sums = used;
    n = blocks;
  }

  int sum;
  CHECK(cudaMemcpy(&sum, input, sizeof(int), cudaMemcpyDeviceToHost));
  printf("The sum is %d.\n", sum);
  printf("Test %s\n", sum == expected ? "PASSED" : "FAILED");

  CHECK(cudaFree(input));
  CHECK(cudaFree(sums));
  delete[] numbers;
  return sum == expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
