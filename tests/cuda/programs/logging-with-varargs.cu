// A vector sum that reports through a logger of its own, with C's varying number of arguments.
#include <stdarg.h>
#include <stdio.h>

enum Level { QUIET, INFO, DETAIL };
static Level level = INFO;

static void report(Level own, const char* format, ...) {
  static int lines = 0;
  if (own > level) return;
  va_list args;
  va_start(args, format);
  printf("[%d] ", ++lines);
  vprintf(format, args);
  va_end(args);
}

static double mean(int count, ...) {
  va_list args;
  va_start(args, count);
  double sum = 0;
  for (int i = 0; i < count; i++) sum += va_arg(args, double);
  va_end(args);
  return sum / count;
}

#define TRACE(...) report(INFO, __VA_ARGS__)

__global__ void add(const float* a, const float* b, float* c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

int main() {
  const int n = 100;
  float *a, *b, *c;
  cudaMallocManaged(&a, n * sizeof *a);
  cudaMallocManaged(&b, n * sizeof *b);
  cudaMallocManaged(&c, n * sizeof *c);
  for (int i = 0; i < n; i++) {
    a[i] = i;
    b[i] = 0.5f * i;
  }
  TRACE("%s adds %d numbers of %zu bytes\n", __func__, n, sizeof(float));
  report(DETAIL, "This is not shown\n");
  add<<<(n + 31) / 32, 32>>>(a, b, c, n);
  cudaDeviceSynchronize();
  TRACE("The mean of three is %.2f, %c %lld\n", mean(3, c[0], c[50], c[99]), '&', -1ll << 40);
  cudaFree(a);
  cudaFree(b);
  cudaFree(c);
}
