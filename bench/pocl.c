// Runs tiled-product.cl on an OpenCL device that is the CPU, and prints the seconds of the launch.
// Usage: pocl KERNEL_FILE N
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

int main(int argc, char** argv) {
  static char text[1 << 16];
  const char* source = text;
  FILE* file = argc == 3 ? fopen(argv[1], "r") : NULL;
  if (!file || fread(text, 1, sizeof text - 1, file) == 0) return 2;
  int n = atoi(argv[2]);

  cl_platform_id platform;
  cl_device_id device;
  if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL)) return 3;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  if (clBuildProgram(program, 1, &device, "", NULL, NULL)) return 4;
  cl_kernel kernel = clCreateKernel(program, "product", NULL);

  size_t bytes = sizeof(float) * n * n;
  float* matrix = malloc(bytes);
  for (int i = 0; i < n * n; i++) matrix[i] = 1;
  cl_mem buffers[3];
  for (int i = 0; i < 3; i++) {
    buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, matrix, NULL);
    clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]);
  }
  clSetKernelArg(kernel, 3, sizeof n, &n);

  // The first launch of a shape compiles it.
  size_t block[] = {16, 16}, grid[] = {n, n};
  clEnqueueNDRangeKernel(queue, kernel, 2, NULL, block, block, 0, NULL, NULL);
  clFinish(queue);
  double start = now();
  clEnqueueNDRangeKernel(queue, kernel, 2, NULL, grid, block, 0, NULL, NULL);
  clFinish(queue);
  printf("%f\n", now() - start);
  clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, bytes, matrix, 0, NULL, NULL);
  return matrix[n * n - 1] != n;
}
