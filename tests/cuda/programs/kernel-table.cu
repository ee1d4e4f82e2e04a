// Versions of a transpose, chosen from a table of pointers to kernels, and checked by pointers to host functions.
#include <stdio.h>

const int SIDE = 16;

__global__ void copy(const int* in, int* out) {
  out[threadIdx.y * SIDE + threadIdx.x] = in[threadIdx.y * SIDE + threadIdx.x];
}

__global__ void naive(const int* in, int* out) {
  out[threadIdx.x * SIDE + threadIdx.y] = in[threadIdx.y * SIDE + threadIdx.x];
}

template <int PADDING> __global__ void tiled(const int* in, int* out) {
  __shared__ int tile[SIDE][SIDE + PADDING];
  tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * SIDE + threadIdx.x];
  __syncthreads();
  out[threadIdx.y * SIDE + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

int same(int row, int column) { return row * SIDE + column; }
int flipped(int row, int column) { return column * SIDE + row; }

typedef struct {
  const char* name;
  void (*kernel)(const int*, int*);
  int (*expected)(int, int);
} Version;

Version versions[] = {
    {"copy", copy, same},
    {"naive", &naive, flipped},
    {"tiled", tiled<0>, flipped},
    {"padded", tiled<1>, flipped},
    {"mislabelled", copy, flipped},
};

int host[SIDE][SIDE];

int main(void) {
  int *in, *out;
  cudaMalloc((void**)&in, sizeof host);
  cudaMalloc((void**)&out, sizeof host);
  for (int i = 0; i < SIDE * SIDE; i++) host[i / SIDE][i % SIDE] = i;
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  for (size_t v = 0; v < sizeof versions / sizeof versions[0]; v++) {
    auto kernel = versions[v].kernel;
    kernel<<<1, dim3(SIDE, SIDE)>>>(in, out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int row = 0; row < SIDE; row++)
      for (int column = 0; column < SIDE; column++)
        wrong += host[row][column] != versions[v].expected(row, column);
    printf("%-12s %d wrong\n", versions[v].name, wrong);
  }
  cudaFree(in);
  cudaFree(out);
  return 0;
}
