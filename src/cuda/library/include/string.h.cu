// Bytes and C's strings, for the host. Kernels have memcpy and memset of their own.
#include <strings.h>

void* memcpy(void* to, const void* from, size_t bytes) { return __system<void*>("memcpy", to, from, bytes); }
void* memmove(void* to, const void* from, size_t bytes) { return __system<void*>("memmove", to, from, bytes); }
void* memset(void* to, int byte, size_t bytes) { return __system<void*>("memset", to, byte, bytes); }
int memcmp(const void* a, const void* b, size_t bytes) { return __system<int>("memcmp", a, b, bytes); }

size_t strlen(const char* text) { return __system<size_t>("strlen", text); }
int strcmp(const char* a, const char* b) { return __system<int>("strcmp", a, b); }
int strcoll(const char* a, const char* b) { return strcmp(a, b); }
int strncmp(const char* a, const char* b, size_t most) { return __system<int>("strncmp", a, b, most); }
char* strcpy(char* to, const char* from) { return __system<char*>("strcpy", to, from); }
char* stpcpy(char* to, const char* from) { return strcpy(to, from) + strlen(from); }
char* strncpy(char* to, const char* from, size_t bytes) { return __system<char*>("strncpy", to, from, bytes); }
char* strcat(char* to, const char* from) { return __system<char*>("strcat", "strcat", to, from, SIZE_MAX); }
char* strncat(char* to, const char* from, size_t most) { return __system<char*>("strcat", "strncat", to, from, most); }
char* strerror(int code) { return __system<char*>("strerror", code); }

size_t strnlen(const char* text, size_t most) {
  size_t length = 0;
  while (length < most && text[length]) length++;
  return length;
}

// What malloc gives holds zeros, so the copy has its closing one.
char* strndup(const char* text, size_t most) {
  size_t length = strnlen(text, most);
  return (char*)memcpy(__system<void*>("allocate", length + 1, 0), text, length);
}
char* strdup(const char* text) { return strndup(text, strlen(text)); }

void* memchr(const void* bytes, int byte, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (((const char*)bytes)[i] == (char)byte) return (char*)bytes + i;
  return nullptr;
}

char* strchr(const char* text, int character) {
  for (; *text != (char)character; text++)
    if (!*text) return nullptr;
  return (char*)text;
}

char* strrchr(const char* text, int character) {
  for (long i = strlen(text); i >= 0; i--)
    if (text[i] == (char)character) return (char*)text + i;
  return nullptr;
}

char* strstr(const char* text, const char* part) {
  for (;; text++) {
    size_t same = 0;
    while (part[same] && text[same] == part[same]) same++;
    if (!part[same]) return (char*)text;
    if (!*text) return nullptr;
  }
}

size_t strspn(const char* text, const char* set) {
  size_t length = 0;
  while (text[length] && strchr(set, text[length])) length++;
  return length;
}

size_t strcspn(const char* text, const char* set) {
  size_t length = 0;
  while (!strchr(set, text[length])) length++;
  return length;
}

char* strpbrk(const char* text, const char* set) {
  text += strcspn(text, set);
  return *text ? (char*)text : nullptr;
}

char* strsep(char** rest, const char* separators) {
  char* token = *rest;
  if (!token) return nullptr;
  *rest = strpbrk(token, separators);
  if (*rest) *(*rest)++ = 0;
  return token;
}

char* strtok_r(char* text, const char* separators, char** rest) {
  if (text) *rest = text;
  if (*rest) *rest += strspn(*rest, separators);
  return *rest && **rest ? strsep(rest, separators) : nullptr;
}

char* __strtok_rest;
char* strtok(char* text, const char* separators) { return strtok_r(text, separators, &__strtok_rest); }
