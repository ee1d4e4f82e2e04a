// Takes its size and its factor from options, and leaves by exit().
// Arguments: first -vn5 --scale 2.5 second -x --quiet --off=1 -- -n
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

float* values;

__global__ void fill(float* x, float scale, int offset) { x[threadIdx.x] = scale * threadIdx.x + offset; }

void release() {
  cudaFree(values);
  puts("released");
}
void sayGoodbye() { puts("goodbye"); }

int main(int argc, char* argv[]) {
  int n = 1, offset = 0, isQuiet = 0, status = 0, letter;
  float scale = 1;
  static struct option known[] = {
      {"scale", required_argument, 0, 's'}, {"offset", required_argument, 0, 'o'}, {"quiet", no_argument, &isQuiet, 1}, {0, 0, 0, 0}};
  while ((letter = getopt_long(argc, argv, "vn:s:", known, NULL)) != -1) {
    switch (letter) {
      case 'n': n = atoi(optarg); break;
      case 's': scale = atof(optarg); break;
      case 'o': offset = strtol(optarg, NULL, 10); break;
      case 'v': puts("verbose"); break;
      case '?': status = 3; break;
    }
  }
  for (int i = optind; i < argc; i++) printf("%s: word %d is %s\n", argv[0], i, argv[i]);
  printf("quiet %d, %s\n", isQuiet, getenv("NO_SUCH_SETTING") ? "set" : "unset");

  cudaMallocManaged(&values, n * sizeof(float));
  atexit(release);
  atexit(sayGoodbye);
  fill<<<1, n>>>(values, scale, offset);
  cudaDeviceSynchronize();
  for (int i = 0; i < n; i++) printf("%.1f\n", values[i]);
  exit(status);
}
