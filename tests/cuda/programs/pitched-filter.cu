// Filters an image in pitched memory by a mask in constant memory, and copies back a window of it.
#include <stdio.h>

const int WIDTH = 21, HEIGHT = 13;

__constant__ int mask[3][3];

template <typename T> __device__ T* rowOf(T* image, size_t pitch, int y) { return (T*)((char*)image + y * pitch); }

__global__ void filter(const short* in, size_t inPitch, int* out, size_t outPitch) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= WIDTH - 1 || y >= HEIGHT - 1) return;
  int sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++) sum += mask[dy + 1][dx + 1] * rowOf(in, inPitch, y + dy)[x + dx];
  rowOf(out, outPitch, y)[x] = sum;
}

int main() {
  short image[HEIGHT][WIDTH];
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) image[y][x] = (x * x + 7 * y) % 31;
  const int edge[3] = {-1, 0, 1}, middle[3] = {-2, 0, 2};
  for (int row = 0; row < 3; row++) cudaMemcpyToSymbol(mask, row == 1 ? middle : edge, sizeof edge, row * sizeof edge);

  short* in;
  int* out;
  size_t inPitch, outPitch;
  cudaMallocPitch(&in, &inPitch, sizeof image[0], HEIGHT);
  cudaMallocPitch((void**)&out, &outPitch, WIDTH * sizeof(int), HEIGHT);
  cudaMemcpy2D(in, inPitch, image, sizeof image[0], sizeof image[0], HEIGHT, cudaMemcpyHostToDevice);
  filter<<<dim3(3, 2), dim3(8, 8)>>>(in, inPitch, out, outPitch);

  int window[4][6];
  cudaMemcpy2D(window, sizeof window[0], (char*)out + 5 * outPitch + 9 * sizeof(int), outPitch, sizeof window[0], 4, cudaMemcpyDeviceToHost);
  for (int y = 0; y < 4; y++)
    for (int x = 0; x < 6; x++) printf("%5d%s", window[y][x], x == 5 ? "\n" : "");
  cudaFree(in);
  cudaFree(out);
}
