// What a lab's host code spends its time on: filling arrays, a reference result, and a comparison.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

void multiply(const float* a, const float* b, float* c, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

int main() {
  const int n = 600;
  std::vector<float> a(n * n), b(n * n), c(n * n);
  for (float& each : a) each = rand() / (float)RAND_MAX;
  for (float& each : b) each = rand() / (float)RAND_MAX;
  for (int repeat = 0; repeat < 2; repeat++) multiply(a.data(), b.data(), c.data(), n);

  for (int step = 0; step < 500; step++) {
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++)
        b[y * n + x] = 0.25f * (c[y * n + x - 1] + c[y * n + x + 1] + c[(y - 1) * n + x] + c[(y + 1) * n + x]);
    b.swap(c);
  }

  int bins[256] = {};
  double error = 0;
  for (int repeat = 0; repeat < 200; repeat++)
    for (int i = 0; i < n * n; i++) {
      bins[(int)(a[i] * 255)]++;
      error += fabs(c[i] - b[i]);
    }
  printf("%d %.3f\n", bins[7], error);
}
