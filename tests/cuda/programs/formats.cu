// A table of a kernel's results, in most of printf's formats.
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__global__ void powers(double* x) {
  double value = 1.0 / 3000000;
  for (int i = 0; i < threadIdx.x; i++) value *= -37.5;
  x[threadIdx.x] = value;
}

void report(const char* level, const char* format, ...) {
  va_list list;
  va_start(list, format);
  fprintf(stderr, "[%-5s] ", level);
  vfprintf(stderr, format, list);
  va_end(list);
}

int main() {
  const int n = 12;
  double x[n], *onDevice;
  cudaMalloc(&onDevice, sizeof x);
  powers<<<1, n>>>(onDevice);
  cudaMemcpy(x, onDevice, sizeof x, cudaMemcpyDeviceToHost);
  cudaFree(onDevice);
  for (int i = 0; i < n; i++) printf("%2d|%f|%+.2e|%-14g|%#.3G|%012.3lf|%a\n", i, x[i], x[i], x[i], x[i], x[i], x[i]);

  printf("%.0f %.0f %.1f %.2f %.20f %5.1f%%\n", 0.5, 1.5, 0.25, 1.005, 0.1f, 99.95);
  printf("%f %5.1F %g %e\n", INFINITY, -INFINITY, -0.0, 1e300);
  printf("%5d|%-5d|%05d|%+d|% d|%.3d|%x|%#X|%#o|%c|%hhd|%hu\n", 42, 42, -42, 42, 42, 7, -1, 255, 8, 'z', 200, -1);
  printf("%zu %lld %llu %" PRIX64 " %d %ld\n", sizeof x, -(1ll << 62), ~0ull, UINT64_C(3) << 40, sizeof(int), n);
  char letters[3] = {'a', 'b', 'c'};
  printf("%8s|%-8s|%.2s|%.*s|%*d|%-*d|%6s|%p\n", "right", "left", "cut", 3, letters, 4, 1, 4, 2, "µs", nullptr);

  static char page[3000];
  memset(page, '-', sizeof page);
  printf("%018p %d\n", (void*)0xbeef, snprintf(NULL, 0, "%.*s", 2500, page));

  char small[8];
  int wanted = snprintf(small, sizeof small, "%d-%s", 12345, "six");
  int printed = printf("%s wanted %d, ", small, wanted);
  printf("after %d\n", printed + snprintf(NULL, 0, "%g", 1e-5));
  for (const char* c = "3 × 4\n"; *c; c++) putchar(*c);
  report("info", "%d rows, the last %.3e\n", n, x[n - 1]);
}
