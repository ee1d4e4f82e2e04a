// Every call of CUDA's runtime returns an error code, which a program should read.
#pragma once
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) check(call, __FILE__, __LINE__)

inline void check(cudaError_t error, const char* file, int line) {
  if (error != cudaSuccess) {
    fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(error));
    exit(EXIT_FAILURE);
  }
}
