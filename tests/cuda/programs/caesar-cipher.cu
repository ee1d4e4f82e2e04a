// Shifts the letters of a text, which is bytes: in arrays, in literals, and in escapes.
#include <stdio.h>
#include <string.h>

__host__ __device__ char shifted(char letter, int by) {
  if (letter >= 'a' && letter <= 'z') return 'a' + (letter - 'a' + by) % 26;
  if (letter >= 'A' && letter <= 'Z') return 'A' + (letter - 'A' + by) % 26;
  return letter;
}

__global__ void encode(char* text, int length, int by) {
  for (int i = threadIdx.x; i < length; i += blockDim.x) text[i] = shifted(text[i], by);
}

int main() {
  char texts[][32] = {"Hello, World!", "caf\xc3\xa9 " "au lait", "tab\there \"q\" \101\x42"};
  const char marker[] = "\xff\0end";
  printf("%zu bytes, the first %d, and %zu before the zero\n", sizeof marker, marker[0], strlen(marker));
  char* device;
  cudaMalloc(&device, sizeof texts[0]);
  for (char* text : texts) {
    char result[sizeof texts[0]] = "";
    int length = strlen(text);
    cudaMemcpy(device, text, length, cudaMemcpyHostToDevice);
    encode<<<1, 8>>>(device, length, 3);
    cudaMemcpy(result, device, length, cudaMemcpyDeviceToHost);
    printf("%2d %s", length, result);
    for (char* at = result; *at; at++) *at = shifted(*at, 23);
    puts(strcmp(result, text) == 0 ? ": decoded" : ": lost");
  }
  cudaFree(device);
}
