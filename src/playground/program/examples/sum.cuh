// Each block sums its part by a tree, and stores one number.
#pragma once

const int THREADS = 128;

__global__ void sumBlocks(const int* input, int* sums, int n) {
  __shared__ int partial[THREADS];
  int t = threadIdx.x;
  int i = blockIdx.x * THREADS + t;
  partial[t] = i < n ? input[i] : 0;
  __syncthreads();
  for (int stride = THREADS / 2; stride > 0; stride /= 2) {
    if (t < stride) {
      partial[t] += partial[t + stride];
    }
    __syncthreads();
  }
  if (t == 0) {
    sums[blockIdx.x] = partial[0];
  }
}
