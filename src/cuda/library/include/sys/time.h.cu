// The clock in microseconds.
#include <time.h>

struct timeval {
  time_t tv_sec;
  suseconds_t tv_usec;
};

struct timezone {
  int tz_minuteswest, tz_dsttime;
};

int gettimeofday(timeval* result, void* zone) {
  timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  *result = {now.tv_sec, now.tv_nsec / 1000};
  if (zone) *(timezone*)zone = {0, 0};
  return 0;
}

void timersub(const timeval* a, const timeval* b, timeval* result) {
  bool borrows = a->tv_usec < b->tv_usec;
  *result = {a->tv_sec - b->tv_sec - borrows, a->tv_usec - b->tv_usec + 1000000 * borrows};
}

void timeradd(const timeval* a, const timeval* b, timeval* result) {
  long microseconds = a->tv_usec + b->tv_usec;
  *result = {a->tv_sec + b->tv_sec + microseconds / 1000000, microseconds % 1000000};
}
