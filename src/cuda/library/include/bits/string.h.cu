#include <ctype.h>
#include <bits/allocator.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

namespace std {

// Its characters always end in a null. While it has no room, that is a literal's.
class string : public string_view {
  size_t room = 0;

 public:
  typedef char* iterator;
  typedef std::reverse_iterator<char*> reverse_iterator;

  string() : string_view("", 0) {}
  explicit string(string_view text) : string() { append(text); }
  string(const char* text) : string() { append(text); }
  string(const char* text, size_t size) : string() { append(text, size); }
  string(const string& other, size_t start, size_t size = npos) : string() { append(other, start, size); }
  string(size_t copies, char c) : string() { append(copies, c); }
  template <typename I, typename = __if_iterator<I>> string(I first, I last) : string() { append(first, last); }
  string(initializer_list<char> text) : string() { append(text.begin(), text.size()); }
  string(const string& other) : string() { append(other); }
  string(string&& other) : string() { swap(other); }
  ~string() {
    if (room) allocator<char>().deallocate(characters, room + 1);
  }

  string& operator=(const string& other) { return assign(other); }
  string& operator=(string&& other) {
    string taken(std::move(other));
    swap(taken);
    return *this;
  }
  string& operator=(const char* text) { return assign(text); }
  string& operator=(string_view text) { return assign(text); }
  string& operator=(char c) { return assign(1, c); }
  string& assign(string_view text) { return replace(0, count, text); }
  string& assign(const char* text, size_t size) { return assign(string_view(text, size)); }
  string& assign(const string& text, size_t start, size_t size) { return assign(text.substr(start, size)); }
  string& assign(size_t copies, char c) { return assign(string(copies, c)); }
  template <typename I, typename = __if_iterator<I>> string& assign(I first, I last) { return assign(string(first, last)); }

  size_t capacity() const { return room; }
  const char* c_str() const { return characters; }
  char* data() { return characters; }
  char* begin() { return characters; }
  char* end() { return characters + count; }
  auto rbegin() { return reverse_iterator(end()); }
  auto rend() { return reverse_iterator(begin()); }
  char& at(size_t i) { return (char&)string_view::at(i); }
  char& front() { return (char&)string_view::front(); }
  char& back() { return (char&)string_view::back(); }
  using string_view::at;
  using string_view::back;
  using string_view::begin;
  using string_view::data;
  using string_view::end;
  using string_view::front;
  using string_view::rbegin;
  using string_view::rend;

  char& operator[](size_t i) {
    if (i > count) __outside("string", i, count);
    return characters[i];
  }
  const char& operator[](size_t i) const {
    if (i > count) __outside("string", i, count);
    return characters[i];
  }
  string substr(size_t start = 0, size_t size = npos) const { return string(string_view::substr(start, size)); }

  void reserve(size_t size) {
    if (size <= room) return;
    size = std::max(size, std::max(2 * room, size_t(15)));
    char* fresh = allocator<char>().allocate(size + 1);
    memcpy(fresh, characters, count + 1);
    if (room) allocator<char>().deallocate(characters, room + 1);
    characters = fresh;
    room = size;
  }
  void shrink_to_fit() {}
  void resize(size_t size, char c = '\0') {
    reserve(size);
    if (size > count) memset(characters + count, c, size - count);
    endAt(size);
  }
  void clear() { endAt(0); }

  string& replace(size_t start, size_t size, string_view text) {
    if (start > count)
      __throw_out_of_range("basic_string::replace: __pos (which is %zu) > this->size() (which is %zu)", start, count);
    if (room && text.data() >= characters && text.data() < characters + count) return replace(start, size, string(text));
    size_t kept = count - start - std::min(size, count - start);
    size_t total = start + text.size() + kept;
    reserve(total);
    if (kept) memmove(characters + total - kept, characters + count - kept, kept);
    if (text.size()) memcpy(characters + start, text.data(), text.size());
    endAt(total);
    return *this;
  }
  string& replace(size_t start, size_t size, size_t copies, char c) { return replace(start, size, string(copies, c)); }
  template <typename C> string& replace(C* first, const char* last, string_view text) {
    return replace(first - characters, last - first, text);
  }

  void push_back(char c) {
    if (count == room) reserve(count + 1);
    characters[count] = c;
    characters[++count] = '\0';
  }
  void pop_back() {
    __require_element("string", "pop_back", count);
    endAt(count - 1);
  }
  string& append(string_view text) { return replace(count, 0, text); }
  string& append(const char* text, size_t size) { return append(string_view(text, size)); }
  string& append(string_view text, size_t start, size_t size) { return append(text.substr(start, size)); }
  string& append(size_t copies, char c) {
    resize(count + copies, c);
    return *this;
  }
  template <typename I, typename = __if_iterator<I>> string& append(I first, I last) {
    for (; first != last; ++first) push_back(*first);
    return *this;
  }
  string& operator+=(string_view text) { return append(text); }
  string& operator+=(char c) {
    push_back(c);
    return *this;
  }

  // Those that take an iterator are templates, so that a 0 is an index and no null pointer.
  string& insert(size_t start, string_view text) { return replace(start, 0, text); }
  string& insert(size_t start, size_t copies, char c) { return replace(start, 0, copies, c); }
  template <typename C> char* insert(C* before, char c) { return insert(before, 1, c); }
  template <typename C> char* insert(C* before, size_t copies, char c) {
    size_t start = before - characters;
    return insert(start, copies, c).characters + start;
  }
  template <typename C, typename I, typename = __if_iterator<I>> char* insert(C* before, I first, I last) {
    size_t start = before - characters;
    return insert(start, string(first, last)).characters + start;
  }
  string& erase(size_t start = 0, size_t size = npos) { return replace(start, size, string_view()); }
  template <typename C> char* erase(C* at) { return erase(at, at + 1); }
  template <typename C> char* erase(C* first, const char* last) {
    __require_position("string", "erase", last - characters, count);
    erase(first - characters, last - first);
    return (char*)first;
  }

  void swap(string& other) {
    std::swap(characters, other.characters);
    std::swap(count, other.count);
    std::swap(room, other.room);
  }

  friend string operator+(string_view a, string_view b) {
    string sum;
    sum.reserve(a.size() + b.size());
    sum.append(a).append(b);
    return sum;
  }
  friend string operator+(const string& a, char b) { return a + string_view(&b, 1); }
  friend string operator+(char a, const string& b) { return string_view(&a, 1) + b; }

 private:
  void endAt(size_t size) {
    count = size;
    if (room) characters[size] = '\0';
  }
};

inline namespace literals {
inline namespace string_literals {
inline string operator""s(const char* text, size_t size) { return string(text, size); }
}
}

template <typename T> string __printed(const char* format, T value) {
  // The largest double has 309 digits.
  char text[320];
  return string(text, snprintf(text, sizeof text, format, value));
}
inline string to_string(int value) { return __printed("%d", value); }
inline string to_string(unsigned value) { return __printed("%u", value); }
inline string to_string(long value) { return __printed("%ld", value); }
inline string to_string(unsigned long value) { return __printed("%lu", value); }
inline string to_string(long long value) { return __printed("%lld", value); }
inline string to_string(unsigned long long value) { return __printed("%llu", value); }
inline string to_string(double value) { return __printed("%f", value); }

// Sets errno to ERANGE where the number does not fit a T.
template <typename T> T __parse_number(const char* text, char** end, int base) {
  errno = 0;
  if constexpr (is_same_v<T, float>) {
    return strtof(text, end);
  } else if constexpr (is_same_v<T, double>) {
    return strtod(text, end);
  } else if constexpr (is_signed_v<T>) {
    long value = strtol(text, end, base);
    if (value == T(value)) return T(value);
    errno = ERANGE;
    return value < 0 ? numeric_limits<T>::min() : numeric_limits<T>::max();
  } else {
    unsigned long value = strtoul(text, end, base);
    if ((*text == '-' ? -value : value) <= numeric_limits<T>::max()) return T(value);
    errno = ERANGE;
    return numeric_limits<T>::max();
  }
}

template <typename T> T __string_to(const char* name, const string& text, size_t* used, int base = 10) {
  char* end;
  T value = __parse_number<T>(text.c_str(), &end, base);
  if (end == text.c_str()) throw invalid_argument(name);
  if (errno == ERANGE) throw out_of_range(name);
  if (used) *used = end - text.c_str();
  return value;
}

#define __STRING_TO_INTEGER(name, T) \
  inline T name(const string& text, size_t* used = nullptr, int base = 10) { return __string_to<T>(#name, text, used, base); }
__STRING_TO_INTEGER(stoi, int)
__STRING_TO_INTEGER(stol, long)
__STRING_TO_INTEGER(stoll, long long)
__STRING_TO_INTEGER(stoul, unsigned long)
__STRING_TO_INTEGER(stoull, unsigned long long)
inline float stof(const string& text, size_t* used = nullptr) { return __string_to<float>("stof", text, used); }
inline double stod(const string& text, size_t* used = nullptr) { return __string_to<double>("stod", text, used); }

}  // namespace std
