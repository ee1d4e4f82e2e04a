// Streams and formatted text. src/program/libc/ does the work: a FILE* is only a number.
#include <stdarg.h>

struct FILE {};
typedef long fpos_t;

#define stdin ((FILE*)1)
#define stdout ((FILE*)2)
#define stderr ((FILE*)3)
#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

FILE* fopen(const char* path, const char* mode) { return __system<FILE*>("fopen", path, mode); }
FILE* freopen(const char* path, const char* mode, FILE* file) { return __system<FILE*>("freopen", path, mode, file); }
int fclose(FILE* file) { return __system<int>("fclose", file); }
int remove(const char* path) { return __system<int>("remove", path); }
int rename(const char* from, const char* to) { return __system<int>("rename", from, to); }
int fileno(FILE* file) { return (long)file - 1; }

// Nothing is buffered.
int fflush(FILE* file) { return 0; }
void setbuf(FILE* file, char* buffer) {}
void setlinebuf(FILE* file) {}
int setvbuf(FILE* file, char* buffer, int mode, size_t bytes) { return 0; }

int printf(const char* format, ...) { return __system<int>("fprintf", "printf", stdout, format, __variadic); }
int fprintf(FILE* file, const char* format, ...) { return __system<int>("fprintf", "fprintf", file, format, __variadic); }
int vprintf(const char* format, va_list list) { return __system<int>("fprintf", "vprintf", stdout, format, list); }
int vfprintf(FILE* file, const char* format, va_list list) { return __system<int>("fprintf", "vfprintf", file, format, list); }
int sprintf(char* to, const char* format, ...) { return __system<int>("snprintf", "sprintf", to, SIZE_MAX, format, __variadic); }
int vsprintf(char* to, const char* format, va_list list) { return __system<int>("snprintf", "vsprintf", to, SIZE_MAX, format, list); }
int snprintf(char* to, size_t room, const char* format, ...) { return __system<int>("snprintf", "snprintf", to, room, format, __variadic); }
int vsnprintf(char* to, size_t room, const char* format, va_list list) { return __system<int>("snprintf", "vsnprintf", to, room, format, list); }

int asprintf(char** to, const char* format, ...) {
  size_t room = vsnprintf(nullptr, 0, format, __variadic) + 1;
  *to = __system<char*>("allocate", room, 0);
  return vsnprintf(*to, room, format, __variadic);
}

int scanf(const char* format, ...) { return __system<int>("fscanf", "scanf", stdin, format, __variadic); }
int fscanf(FILE* file, const char* format, ...) { return __system<int>("fscanf", "fscanf", file, format, __variadic); }
int sscanf(const char* text, const char* format, ...) { return __system<int>("sscanf", text, format, __variadic); }
int vscanf(const char* format, va_list list) { return __system<int>("fscanf", "vscanf", stdin, format, list); }
int vfscanf(FILE* file, const char* format, va_list list) { return __system<int>("fscanf", "vfscanf", file, format, list); }
int vsscanf(const char* text, const char* format, va_list list) { return __system<int>("sscanf", text, format, list); }

int fputc(int byte, FILE* file) { return __system<int>("fputc", byte, file); }
int putc(int byte, FILE* file) { return fputc(byte, file); }
int putchar(int byte) { return fputc(byte, stdout); }
int fputs(const char* text, FILE* file) { return __system<int>("fputs", "fputs", text, file) == EOF ? EOF : 1; }

int puts(const char* text) {
  int length = __system<int>("fputs", "puts", text, stdout);
  return putchar('\n') == EOF ? EOF : length + 1;
}

size_t fwrite(const void* from, size_t size, size_t count, FILE* file) {
  return __system<int>("fwrite", from, size * count, file) && size > 0 ? count : 0;
}

int fgetc(FILE* file) { return __system<int>("fgetc", file); }
int getc(FILE* file) { return fgetc(file); }
int getchar() { return fgetc(stdin); }
int ungetc(int byte, FILE* file) { return __system<int>("ungetc", byte, file); }
char* fgets(char* to, int room, FILE* file) { return __system<char*>("fgets", to, room, file); }

size_t fread(void* to, size_t size, size_t count, FILE* file) {
  return size > 0 ? __system<size_t>("fread", to, size * count, file) / size : 0;
}

ssize_t getdelim(char** line, size_t* room, int delimiter, FILE* file) {
  size_t length = 0;
  for (;;) {
    if (!*line || length + 2 > *room) {
      *room = 2 * length + 120;
      *line = __system<char*>("realloc", (void*)*line, *room);
    }
    int byte = fgetc(file);
    if (byte != EOF) (*line)[length++] = byte;
    if (byte == EOF || byte == delimiter) break;
  }
  (*line)[length] = 0;
  return length > 0 ? (ssize_t)length : -1;
}
ssize_t getline(char** line, size_t* room, FILE* file) { return getdelim(line, room, '\n', file); }

int fseek(FILE* file, long offset, int whence) { return __system<int>("fseek", file, offset, whence); }
long ftell(FILE* file) { return __system<long>("ftell", file); }
int fseeko(FILE* file, long offset, int whence) { return fseek(file, offset, whence); }
long ftello(FILE* file) { return ftell(file); }
int fsetpos(FILE* file, const fpos_t* position) { return fseek(file, *position, SEEK_SET); }
int feof(FILE* file) { return __system<int>("feof", file); }
int ferror(FILE* file) { return __system<int>("ferror", file); }
void clearerr(FILE* file) { __system<void>("clearerr", file); }

int fgetpos(FILE* file, fpos_t* position) {
  *position = ftell(file);
  return 0;
}

void rewind(FILE* file) {
  fseek(file, 0, SEEK_SET);
  clearerr(file);
}

void perror(const char* prefix) {
  if (prefix && *prefix) fprintf(stderr, "%s: ", prefix);
  fprintf(stderr, "%s\n", __system<char*>("strerror", *__system<int*>("errno")));
}
