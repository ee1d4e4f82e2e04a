// POSIX's limits. Those of the integer types are built in.

#define PATH_MAX 4096
#define NAME_MAX 255
#define LINE_MAX 2048
#define SSIZE_MAX LONG_MAX
