// Memory, the program's start and end, numbers from text, random numbers and sorting.
#include <sys/types.h>
#include <new>
#include <bits/throw.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1

// These serve the host and kernels alike, from a heap for each.
__device__ void* malloc(size_t bytes) { return __system<void*>("allocate", bytes, 0); }
__device__ void free(void* pointer) { __system<void>("release", pointer, 0); }

// What malloc gives holds zeros, and as an address has no low bits it has every alignment.
void* calloc(size_t count, size_t size) { return malloc(size > 0 && count > SIZE_MAX / size ? SIZE_MAX : count * size); }

// The memory of a local array whose length is no constant.
struct __VariableArray {
  void* data;
  __VariableArray(size_t bytes) : data(malloc(bytes)) {
    __builtin_require_aligned(data, "declares an array of %lld bytes, for which there is no room.", bytes);
  }
  ~__VariableArray() { free(data); }
};

void* realloc(void* pointer, size_t bytes) { return __system<void*>("realloc", pointer, bytes); }
void* aligned_alloc(size_t alignment, size_t bytes) { return malloc(bytes); }
void* valloc(size_t bytes) { return malloc(bytes); }

int posix_memalign(void** pointer, size_t alignment, size_t bytes) {
  const int invalid = 22, noMemory = 12;
  if (alignment < sizeof(void*) || (alignment & (alignment - 1))) return invalid;
  *pointer = malloc(bytes);
  return *pointer ? 0 : noMemory;
}

int __argument_count() { return __system<int>("argumentCount"); }
char** __arguments() { return __system<char**>("arguments"); }

struct __ExitHandlers {
  void (*all[1024])();
  int count;
};
__ExitHandlers __exit_handlers;

int atexit(void (*handler)()) {
  if (__exit_handlers.count == 1024) return -1;
  __exit_handlers.all[__exit_handlers.count++] = handler;
  return 0;
}

// Is given what `main` returns.
int __finish(int status) {
  while (__exit_handlers.count > 0) __exit_handlers.all[--__exit_handlers.count]();
  return status;
}

void _Exit(int status) { __system<void>("exit", status); }
void exit(int status) { _Exit(__finish(status)); }
void quick_exit(int status) { _Exit(status); }
void abort() { __system<void>("fail", "The program called abort()."); }

char* getenv(const char* name) { return __system<char*>("getenv", name); }
int unsetenv(const char* name) { return __system<int>("unsetenv", name); }
int setenv(const char* name, const char* value, int replaces) { return replaces || !getenv(name) ? __system<int>("setenv", name, value) : 0; }

// There is no shell.
int system(const char* command) { return command ? __system<int>("system", command) : 0; }

long strtol(const char* text, char** end, int base) { return __system<long>("strtol", "strtol", text, end, base); }
long long strtoll(const char* text, char** end, int base) { return __system<long>("strtol", "strtoll", text, end, base); }
unsigned long strtoul(const char* text, char** end, int base) { return __system<size_t>("strtoul", "strtoul", text, end, base); }
unsigned long long strtoull(const char* text, char** end, int base) { return __system<size_t>("strtoul", "strtoull", text, end, base); }
double strtod(const char* text, char** end) { return __system<double>("strtod", "strtod", text, end, 8); }
float strtof(const char* text, char** end) { return __system<double>("strtod", "strtof", text, end, 4); }
int atoi(const char* text) { return __system<long>("strtol", "atoi", text, (char**)nullptr, 10); }
long atol(const char* text) { return __system<long>("strtol", "atol", text, (char**)nullptr, 10); }
long long atoll(const char* text) { return __system<long>("strtol", "atoll", text, (char**)nullptr, 10); }
double atof(const char* text) { return __system<double>("strtod", "atof", text, (char**)nullptr, 8); }

struct div_t { int quot, rem; };
struct ldiv_t { long quot, rem; };
struct lldiv_t { long long quot, rem; };
div_t div(int a, int b) { return {a / b, a % b}; }
ldiv_t ldiv(long a, long b) { return {a / b, a % b}; }
lldiv_t lldiv(long long a, long long b) { return {a / b, a % b}; }

// Programs print what rand() gave, so it has the sequence of Linux's: r[i] = r[i − 31] + r[i − 3], less its last bit.
unsigned __rand_history[32];
unsigned __rand_count;
bool __rand_is_seeded;

unsigned __rand_step() {
  unsigned i = __rand_count++;
  return __rand_history[i % 32] = __rand_history[(i - 31) % 32] + __rand_history[(i - 3) % 32];
}

void srand(unsigned seed) {
  long value = seed == 0 ? 1 : (int)seed;
  for (int i = 0; i < 31; i++) {
    __rand_history[i] = value;
    value = 16807 * value % INT_MAX;
    if (value < 0) value += INT_MAX;
  }
  for (int i = 31; i < 34; i++) __rand_history[i % 32] = __rand_history[i - 31];
  __rand_count = 34;
  while (__rand_count < 344) __rand_step();
  __rand_is_seeded = true;
}

int rand() {
  if (!__rand_is_seeded) srand(1);
  return __rand_step() >> 1;
}

void srandom(unsigned seed) { srand(seed); }
long random() { return rand(); }

// 11, 10 and 10 bits, from three steps of the generator that the C standard gives as an example.
int rand_r(unsigned* seed) {
  int result = 0;
  for (int i = 0; i < 3; i++) {
    *seed = *seed * 1103515245 + 12345;
    result = result << 10 ^ *seed >> 16 & (i == 0 ? 2047 : 1023);
  }
  return result;
}

// POSIX's generator of 48 bits.
unsigned long __rand48_state;
unsigned long __rand48_after(unsigned long state) { return (state * 0x5deece66dul + 11) & 0xfffffffffffful; }
unsigned long __rand48_step() { return __rand48_state = __rand48_after(__rand48_state); }
void srand48(long seed) { __rand48_state = (unsigned long)(unsigned)seed << 16 | 0x330e; }
double drand48() { return __rand48_step() * 0x1p-48; }
long lrand48() { return __rand48_step() >> 17; }
long mrand48() { return (int)(__rand48_step() >> 16); }

double erand48(unsigned short* parts) {
  unsigned long state = __rand48_after((unsigned long)parts[2] << 32 | (unsigned long)parts[1] << 16 | parts[0]);
  for (int i = 0; i < 3; i++) parts[i] = state >> 16 * i;
  return state * 0x1p-48;
}

typedef int (*__compar_fn_t)(const void*, const void*);

template <typename Unit> void __copy_units(Unit* to, const Unit* from, size_t count) {
  for (size_t i = 0; i < count; i++) to[i] = from[i];
}

// A merge sort, as on Linux, so that equal entries keep their order. An entry is `size` units.
template <typename Unit> void __merge_sort(Unit* entries, Unit* spare, size_t count, size_t size, __compar_fn_t compare) {
  if (count < 2) return;
  Unit* left = entries;
  Unit* middle = entries + count / 2 * size;
  Unit* right = middle;
  Unit* end = entries + count * size;
  __merge_sort(left, spare, count / 2, size, compare);
  __merge_sort(right, spare, count - count / 2, size, compare);
  size_t merged = 0;
  for (; left < middle; merged += size) {
    if (right == end || compare(left, right) <= 0) {
      __copy_units(spare + merged, left, size);
      left += size;
    } else {
      __copy_units(spare + merged, right, size);
      right += size;
    }
  }
  __copy_units(entries, spare, merged);
}

void qsort(void* entries, size_t count, size_t size, __compar_fn_t compare) {
  void* spare = malloc(count * size);
  if (size % 4 == 0) __merge_sort((unsigned*)entries, (unsigned*)spare, count, size / 4, compare);
  else __merge_sort((char*)entries, (char*)spare, count, size, compare);
  free(spare);
}

void* bsearch(const void* key, const void* entries, size_t count, size_t size, __compar_fn_t compare) {
  size_t low = 0;
  while (low < count) {
    size_t middle = (low + count) / 2;
    char* entry = (char*)entries + middle * size;
    int order = compare(key, entry);
    if (order == 0) return entry;
    if (order < 0) count = middle;
    else low = middle + 1;
  }
  return nullptr;
}
