// Numbers from each of cuRAND's generators. With ON_HOST it compiles against the real library, with no GPU.
#include <curand_kernel.h>
#include <stdio.h>

#ifdef ON_HOST
#define CREATE curandCreateGeneratorHost
#else
#define CREATE curandCreateGenerator
#endif

template <typename State> __device__ void draw(unsigned long long seed, unsigned long long sequence, unsigned long long offset) {
  State state;
  curand_init(seed, sequence, offset, &state);
  for (int i = 0; i < 3; i++) printf("%u ", curand(&state));
  printf("%.9g ", curand_uniform(&state));
  printf("%.17g ", curand_uniform_double(&state));
  for (int i = 0; i < 3; i++) printf("%.3f ", curand_normal(&state));
  printf("%.3f\n", curand_log_normal(&state, 1.0f, 0.5f));
  curand_init(seed, sequence, offset, &state);
  for (int i = 0; i < 3; i++) printf("%.9f ", curand_normal_double(&state));
  printf("\n");
}

__global__ void drawAll() {
  for (unsigned long long sequence : {0ULL, 1ULL, 1000003ULL, 0xfedcba9876543210ULL}) {
    draw<curandState>(1234 + sequence * 77, sequence, sequence / 3);
    draw<curandStatePhilox4_32_10_t>(1234 + sequence * 77, sequence, sequence / 3);
  }
}

template <typename T> void show(const char* format, T* values, int count) {
#ifndef ON_HOST
  cudaDeviceSynchronize();
#endif
  for (int i : {0, 1, 2, count - 1}) printf(format, values[i]);
  printf("\n");
}

int main() {
  void* out;
#ifdef ON_HOST
  drawAll();
  out = malloc(80000);
#else
  drawAll<<<1, 1>>>();
  cudaMallocManaged(&out, 80000);
#endif
  curandGenerator_t generator;
  CREATE(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(generator, 1234);
  for (int count : {10, 5000}) {
    curandGenerateUniform(generator, (float*)out, count);
    show("%.9g ", (float*)out, count);
  }
  curandSetGeneratorOffset(generator, 5001);
  curandGenerate(generator, (unsigned*)out, 4000);
  show("%u ", (unsigned*)out, 4000);
  curandSetGeneratorOffset(generator, 0);
  curandGenerateNormal(generator, (float*)out, 9000, 1, 2);
  show("%.3f ", (float*)out, 9000);
  curandSetGeneratorOffset(generator, 0);
  curandGenerateUniformDouble(generator, (double*)out, 5000);
  show("%.17g ", (double*)out, 5000);
  curandDestroyGenerator(generator);
#ifndef ON_HOST
  cudaFree(out);
#endif
}
