// A file's size. Folders are only parts of files' names, so there is nothing to make.
#include <sys/types.h>

#define S_IFMT 0170000
#define S_IFREG 0100000
#define S_IFDIR 0040000
#define S_IRWXU 0700
#define S_IRWXG 070
#define S_IRWXO 07
#define S_ISREG(mode) (((mode) & S_IFMT) == S_IFREG)
#define S_ISDIR(mode) (((mode) & S_IFMT) == S_IFDIR)

struct stat {
  mode_t st_mode;
  off_t st_size;
};

// The function has the struct's name.
#define stat(path, result) __stat(path, result)
int __stat(const char* path, struct stat* result) {
  off_t bytes = __system<long>("fileSize", path);
  if (bytes < 0) return -1;
  *result = {S_IFREG | 0644, bytes};
  return 0;
}

int mkdir(const char* path, mode_t mode) { return 0; }
