// A convolution whose filter the host works out before main, with variables of every kind outside any function.
#include <math.h>
#include <stdio.h>

#define RADIUS 2
const int WIDTH = 2 * RADIUS + 1;
const int N = 64;
const float SHARPEN[3] = {-1, 3, -1};

__constant__ float filter[WIDTH];
__device__ int launches = 10;
__managed__ float peak;

static float weights[WIDTH];
static float fillWeights() {
  float sum = 0;
  for (int i = 0; i < WIDTH; i++) sum += weights[i] = 1.0f / (1 + abs(i - RADIUS));
  return sum;
}
const float total = fillWeights();
const dim3 block(N / 2);

int nextTicket() {
  static int ticket = (int)(100 * total);
  return ticket++;
}

__global__ void convolve(const float* in, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = -RADIUS; k <= RADIUS; k++)
    if (i + k >= 0 && i + k < N) sum += filter[k + RADIUS] * in[i + k];
  out[i] = sum;
  if (i == N / 2) {
    launches++;
    peak = sum;
  }
}

int main() {
  static float signal[N];
  signal[N / 2] = 4;
  float *in, *out;
  cudaMalloc(&in, sizeof signal);
  cudaMalloc(&out, sizeof signal);
  cudaMemcpy(in, signal, sizeof signal, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(filter, weights, sizeof weights);
  for (int pass = 0; pass < 2; pass++) {
    convolve<<<2, block>>>(pass ? out : in, pass ? in : out);
    cudaDeviceSynchronize();
    printf("Ticket %d: the peak is %.3f, and %g\n", nextTicket(), peak, SHARPEN[pass]);
  }
  int count;
  cudaMemcpyFromSymbol(&count, launches, sizeof count);
  printf("The weights sum to %.4f, and the counter is at %d\n", total, count);
  cudaFree(in);
  cudaFree(out);
}
