// The time that the program has used, all of which counts as its own.
#include <sys/time.h>

#define RUSAGE_SELF 0

struct rusage {
  timeval ru_utime, ru_stime;
};

int getrusage(int who, rusage* usage) {
  clock_t microseconds = clock();
  *usage = {{microseconds / 1000000, microseconds % 1000000}, {0, 0}};
  return 0;
}
