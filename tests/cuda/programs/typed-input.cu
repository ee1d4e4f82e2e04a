// Asks for its numbers, and reads records in several forms.
// Input: 4\n1.5 -2e1\n .25 0x1p3\nAda Lovelace,36;x\nrest
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

__global__ void square(float* x) { x[threadIdx.x] *= x[threadIdx.x]; }

int main() {
  int n;
  printf("How many? ");
  scanf("%d", &n);
  float* x;
  cudaMallocManaged(&x, n * sizeof(float));
  for (int i = 0; i < n; i++) scanf("%f", &x[i]);
  square<<<1, n>>>(x);
  cudaDeviceSynchronize();
  for (int i = 0; i < n; i++) printf("%g ", x[i]);
  cudaFree(x);

  char name[32], grade;
  int age;
  int found = scanf(" %31[^,],%d;%c", name, &age, &grade);
  printf("\n%d: %s|%d|%c\n", found, name, age, grade);
  printf("%d", scanf("%d", &age));
  printf(" %d", scanf("%2s%*s", name));
  printf(" %d %s\n", scanf("%d", &age), name);

  int a, b, c, used;
  long big;
  double real;
  found = sscanf("0x1f 017 12345 -9000000000 3.5e2% tail", "%i %i %3d%*d %ld %lf%%%n", &a, &b, &c, &big, &real, &used);
  printf("%d: %d %d %d %ld %g %d\n", found, a, b, c, big, real, used);
  printf("%d %d\n", sscanf("", "%d", &a), sscanf("640y480", "%dx%d", &a, &b));

  const char* texts[] = {"  42abc", "-0x1A", "0755", "0x", "+", "1e3", "1e+", "-.5", "99999999999999999999", "-inf", "1e999", "0x1.8p1"};
  for (const char* text : texts) {
    char *wholeEnd, *realEnd;
    errno = 0;
    long whole = strtol(text, &wholeEnd, 0);
    real = strtod(text, &realEnd);
    printf("%s: %ld (%ld) %g (%ld) %d", text, whole, wholeEnd - text, real, realEnd - text, errno == ERANGE);
    printf(" %d %lu\n", atoi(text), strtoul(text, NULL, 16));
  }
}
