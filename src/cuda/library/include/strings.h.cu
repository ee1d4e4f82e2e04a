// POSIX's additions to string.h.

int __lower_case(unsigned char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; }

int strncasecmp(const char* a, const char* b, size_t most) {
  for (size_t i = 0; i < most; i++) {
    int order = __lower_case(a[i]) - __lower_case(b[i]);
    if (order != 0 || !a[i]) return order;
  }
  return 0;
}
int strcasecmp(const char* a, const char* b) { return strncasecmp(a, b, SIZE_MAX); }

void bzero(void* to, size_t bytes) { __system<void*>("memset", to, 0, bytes); }
void bcopy(const void* from, void* to, size_t bytes) { __system<void*>("memmove", to, from, bytes); }
int ffs(int bits) { return __ffs(bits); }
