// Splits a text into words on the host, counts their vowels on the device, and sorts them.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  char text[13];
  char vowels;
} Word;

__global__ void countVowels(Word* words) {
  Word* word = words + threadIdx.x;
  word->vowels = 0;
  for (char* c = word->text; *c; c++) word->vowels += *c == 'a' || *c == 'e' || *c == 'i' || *c == 'o' || *c == 'u';
}

int byVowels(const void* a, const void* b) { return ((const Word*)b)->vowels - ((const Word*)a)->vowels; }
int rising(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }
int sign(int x) { return (x > 0) - (x < 0); }

int main() {
  char* text = strdup("  Threads, warps and BLOCKS: a Queue of 32 evaluations.");
  Word* words = NULL;
  int count = 0;
  for (char* token = strtok(text, " ,:."); token; token = strtok(NULL, " ,:.")) {
    if (!isalpha(token[0])) continue;
    words = (Word*)realloc(words, ++count * sizeof(Word));
    memset(&words[count - 1], 0, sizeof(Word));
    for (size_t i = 0; i < strlen(token); i++) words[count - 1].text[i] = tolower(token[i]);
  }
  Word* onDevice;
  cudaMalloc(&onDevice, count * sizeof(Word));
  cudaMemcpy(onDevice, words, count * sizeof(Word), cudaMemcpyHostToDevice);
  countVowels<<<1, count>>>(onDevice);
  cudaMemcpy(words, onDevice, count * sizeof(Word), cudaMemcpyDeviceToHost);
  qsort(words, count, sizeof(Word), byVowels);

  char joined[80];
  strcpy(joined, "by vowels:");
  for (int i = 0; i < count; i++) strncat(strcat(joined, " "), words[i].text, 6);
  puts(joined);
  printf("%s|%s|%s|%s\n", strchr(joined, ':') + 27, strrchr(joined, 'w'), strstr(joined, "blocks"), strpbrk(joined, "kp"));
  printf("%zu %zu %d\n", strspn(joined, "yb "), strcspn(joined, ":"), strstr(joined, "grid") == NULL);
  printf("%d %d %d %d %d\n", sign(strcmp("ab", "abc")), sign(strcmp("é", "z")), strncmp("warp", "ward", 3), strcasecmp("GPU", "gpu"), sign(memcmp("b", "a", 1)));
  memmove(joined + 3, joined, 9);
  strncpy(joined, "no", 3);
  printf("%s %.9s\n", joined, joined + 3);

  int numbers[] = {9, -4, 7, 0, 7, 31, 2}, wanted = 9;
  qsort(numbers, 7, sizeof(int), rising);
  printf("9 is at %ld\n", (int*)bsearch(&wanted, numbers, 7, sizeof(int), rising) - numbers);
  int kinds[4] = {};
  for (int c = -1; c < 256; c++) {
    kinds[0] += !!ispunct(c);
    kinds[1] += !!isspace(c);
    kinds[2] += !!isxdigit(c);
    kinds[3] += !!iscntrl(c);
  }
  printf("%d %d %d %d\n", kinds[0], kinds[1], kinds[2], kinds[3]);
  cudaFree(onDevice);
  free(words);
  free(text);
}
