// The little of POSIX that a program without processes can use. To sleep only moves the clock.
#include <sys/types.h>
#include <bits/getopt.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define F_OK 0
#define W_OK 2
#define R_OK 4
#define _SC_PAGESIZE 30
#define _SC_PAGE_SIZE 30
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84

unsigned sleep(unsigned seconds) { return __system<int>("sleep", 1e9 * seconds); }
int usleep(useconds_t microseconds) { return __system<int>("sleep", 1e3 * microseconds); }
void _exit(int status) { __system<void>("exit", status); }
int access(const char* path, int mode) { return __system<long>("fileSize", path) < 0 ? -1 : 0; }
int unlink(const char* path) { return __system<int>("remove", path); }
int isatty(int descriptor) { return 0; }
pid_t getpid() { return 1000; }
int getpagesize() { return 4096; }

long sysconf(int name) {
  if (name == _SC_PAGESIZE) return getpagesize();
  return name == _SC_NPROCESSORS_CONF || name == _SC_NPROCESSORS_ONLN ? 1 : -1;
}

int gethostname(char* to, size_t room) {
  snprintf(to, room, "simulator");
  return 0;
}
