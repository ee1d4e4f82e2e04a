// Reads an image, inverts it, writes it in binary, and reads that back.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__global__ void invert(unsigned char* pixels) { pixels[threadIdx.x] = 255 - pixels[threadIdx.x]; }

int main() {
  if (!fopen("missing.pgm", "r")) perror("missing.pgm");
  printf("%d: %s\n", errno == ENOENT, strerror(errno));

  FILE* in = fopen("./ramp.pgm", "r");
  char line[64];
  fgets(line, sizeof line, in);
  int c;
  while ((c = getc(in)) == '#') printf("comment:%s", fgets(line, sizeof line, in));
  ungetc(c, in);
  int width, height, most;
  printf("%d numbers\n", fscanf(in, "%d %d %d", &width, &height, &most));
  int count = 0;
  unsigned char *pixels = (unsigned char*)calloc(width * height, 1), *onDevice;
  while (fscanf(in, "%hhu", pixels + count) == 1) count++;
  printf("%d of %dx%d, at the end: %d\n", count, width, height, feof(in) != 0);
  fclose(in);

  cudaMalloc(&onDevice, count);
  cudaMemcpy(onDevice, pixels, count, cudaMemcpyHostToDevice);
  invert<<<1, count>>>(onDevice);
  cudaMemcpy(pixels, onDevice, count, cudaMemcpyDeviceToHost);

  FILE* out = fopen("inverted.pgm", "wb");
  fprintf(out, "P5\n%d %d\n%d\n", width, height, most);
  printf("%zu rows written\n", fwrite(pixels, width, height, out));
  fclose(out);
  out = fopen("inverted.pgm", "a");
  fputs("end", out);
  fclose(out);

  rename("inverted.pgm", "kept.pgm");
  in = fopen("kept.pgm", "r+b");
  fseek(in, 0, SEEK_END);
  printf("%ld bytes\n", ftell(in));
  fseek(in, -4, SEEK_CUR);
  fputc(7, in);
  rewind(in);
  char* text = NULL;
  size_t room = 0;
  for (int i = 0; i < 3; i++) {
    long length = getline(&text, &room, in);
    printf("%ld %s", length, text);
  }
  unsigned char back[20];
  printf("%zu whole rows:", fread(back, width, 5, in));
  for (int i = 0; i < count; i++) printf(" %d", back[i]);
  printf("\n%d\n", fgetc(in));
  fclose(in);
  printf("%d", remove("kept.pgm"));
  printf(" %d\n", remove("inverted.pgm"));
  free(text);
  free(pixels);
  cudaFree(onDevice);
}
