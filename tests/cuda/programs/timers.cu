// Times a kernel whose threads build lists with malloc, by each of C's clocks.
#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

struct Node {
  int value;
  Node* next;
};

__global__ void sumLists(int* sums) {
  Node* head = NULL;
  for (int i = 0; i <= threadIdx.x; i++) {
    Node* node = (Node*)malloc(sizeof(Node));
    node->value = i;
    node->next = head;
    head = node;
  }
  int sum = 0;
  while (head) {
    Node* next = head->next;
    sum += head->value;
    free(head);
    head = next;
  }
  sums[threadIdx.x] = sum;
}

double seconds() {
  struct timeval now;
  gettimeofday(&now, NULL);
  return now.tv_sec + 1e-6 * now.tv_usec;
}

int main() {
  int *sums, *onDevice;
  assert(posix_memalign((void**)&sums, 64, 8 * sizeof(int)) == 0 && (size_t)sums % 64 == 0);
  cudaMalloc(&onDevice, 8 * sizeof(int));
  struct timespec before, after;
  clock_gettime(CLOCK_MONOTONIC, &before);
  clock_t ticks = clock();
  double start = seconds();
  sumLists<<<1, 8>>>(onDevice);
  cudaMemcpy(sums, onDevice, 8 * sizeof(int), cudaMemcpyDeviceToHost);
  usleep(20000);
  clock_gettime(CLOCK_MONOTONIC, &after);
  for (int i = 0; i < 8; i++) printf("%d ", sums[i]);
  double elapsed = after.tv_sec - before.tv_sec + 1e-9 * (after.tv_nsec - before.tv_nsec);
  printf("\n%d %d %d\n", elapsed >= 0.02 && elapsed < 60, seconds() - start > 0.019, clock() >= ticks);

  time_t leapDay = 951827696;
  char text[80];
  struct tm* date = gmtime(&leapDay);
  strftime(text, sizeof text, "%F %T, %A %d %B, day %j, %I %p", date);
  printf("%s\n%s%d\n", text, asctime(date), difftime(time(NULL), leapDay) > 0);
  printf("%d %d %d %g\n", fpclassify(FLT_MIN / 2) == FP_SUBNORMAL, isnormal(0.0), DBL_MAX_10_EXP, fmod(div(47, 5).quot, 4));
  cudaFree(onDevice);
  free(sums);
}
