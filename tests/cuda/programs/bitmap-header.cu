// Brightens the pixels of a bitmap in memory, whose header is packed as the file format has it.
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#pragma pack(push, 1)
struct Header {
  char magic[2];
  uint32_t bytes;
  uint8_t depth;
  uint16_t width, height;
};
#pragma pack(pop)

#define LARGER(a, b) ({ auto first = (a); auto second = (b); first > second ? first : second; })

__global__ void brighten(unsigned char* pixels, int count, int by) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) pixels[i] = min(255, pixels[i] + by);
}

int main() {
  unsigned char file[sizeof(Header) + 12] = {'B', 'M', 23, 0, 0, 0, 8, 4, 0, 3, 0};
  for (int i = 0; i < 12; i++) file[sizeof(Header) + i] = 20 * i;
  Header header = *(Header*)file;
  printf("%.2s: %u bytes, %d by %d, with the width at byte %zu\n", header.magic, header.bytes, header.width,
         header.height, offsetof(Header, width));
  int count = header.width * header.height;
  unsigned char* pixels;
  cudaMalloc(&pixels, count);
  cudaMemcpy(pixels, file + sizeof header, count, cudaMemcpyHostToDevice);
  brighten<<<2, 8>>>(pixels, count, 60);
  cudaMemcpy(file + sizeof header, pixels, count, cudaMemcpyDeviceToHost);
  int brightest = 0;
  for (int i = 0; i < count;) brightest = LARGER(brightest, (int)file[sizeof header + i++]);
  printf("From %d to %d\n", file[sizeof header], brightest);
  cudaFree(pixels);
}
