// A string is a string_view that owns its characters, so all that only reads them is here.
#include <bits/faults.h>
#include <bits/iterators.h>
#include <string.h>

namespace std {

class string_view {
 protected:
  char* characters;
  size_t count;

 public:
  typedef char value_type;
  typedef size_t size_type;
  typedef const char* iterator;
  typedef const char* const_iterator;
  static constexpr size_t npos = size_t(-1);

  constexpr string_view() : characters(nullptr), count(0) {}
  constexpr string_view(const char* text, size_t size) : characters((char*)text), count(size) {}
  constexpr string_view(const char* text) : characters((char*)text), count(0) {
    while (text[count]) count++;
  }

  constexpr size_t size() const { return count; }
  constexpr size_t length() const { return count; }
  constexpr bool empty() const { return count == 0; }
  constexpr const char* data() const { return characters; }
  const char* begin() const { return characters; }
  const char* end() const { return characters + count; }
  const char* cbegin() const { return begin(); }
  const char* cend() const { return end(); }
  auto rbegin() const { return std::reverse_iterator<const char*>(end()); }
  auto rend() const { return std::reverse_iterator<const char*>(begin()); }

  const char& operator[](size_t i) const {
    if (i >= count) __outside("string_view", i, count);
    return characters[i];
  }
  const char& at(size_t i) const {
    if (i >= count) __throw_out_of_range("basic_string::at: __n (which is %zu) >= this->size() (which is %zu)", i, count);
    return characters[i];
  }
  const char& front() const {
    __require_element("string", "front", count);
    return characters[0];
  }
  const char& back() const {
    __require_element("string", "back", count);
    return characters[count - 1];
  }

  string_view substr(size_t start = 0, size_t size = npos) const {
    if (start > count)
      __throw_out_of_range("basic_string::substr: __pos (which is %zu) > this->size() (which is %zu)", start, count);
    return string_view(characters + start, std::min(size, count - start));
  }
  void remove_prefix(size_t size) {
    characters += size;
    count -= size;
  }
  void remove_suffix(size_t size) { count -= size; }
  size_t copy(char* to, size_t size, size_t start = 0) const {
    string_view part = substr(start, size);
    memcpy(to, part.characters, part.count);
    return part.count;
  }

  int compare(string_view other) const {
    for (size_t i = 0; i < count && i < other.count; i++)
      if (characters[i] != other.characters[i]) return (unsigned char)characters[i] - (unsigned char)other.characters[i];
    return int(count - other.count);
  }
  int compare(size_t start, size_t size, string_view other) const { return substr(start, size).compare(other); }
  bool starts_with(string_view part) const { return part.count <= count && has(part, 0); }
  bool ends_with(string_view part) const { return part.count <= count && has(part, count - part.count); }

  size_t find(string_view part, size_t from = 0) const {
    for (size_t i = from; i <= count && part.count <= count - i; i++)
      if (has(part, i)) return i;
    return npos;
  }
  size_t rfind(string_view part, size_t from = npos) const {
    if (part.count > count) return npos;
    size_t i = std::min(from, count - part.count);
    while (i != npos && !has(part, i)) i--;
    return i;
  }
  size_t find_first_of(string_view set, size_t from = 0) const { return scan(set, true, from, 1); }
  size_t find_first_not_of(string_view set, size_t from = 0) const { return scan(set, false, from, 1); }
  size_t find_last_of(string_view set, size_t from = npos) const { return scan(set, true, std::min(from, count - 1), -1); }
  size_t find_last_not_of(string_view set, size_t from = npos) const { return scan(set, false, std::min(from, count - 1), -1); }

  size_t find(const char* part, size_t from, size_t size) const { return find(string_view(part, size), from); }
  size_t find(char c, size_t from = 0) const { return find(string_view(&c, 1), from); }
  size_t rfind(char c, size_t from = npos) const { return rfind(string_view(&c, 1), from); }
  size_t find_first_of(char c, size_t from = 0) const { return find(c, from); }
  size_t find_last_of(char c, size_t from = npos) const { return rfind(c, from); }
  size_t find_first_not_of(char c, size_t from = 0) const { return find_first_not_of(string_view(&c, 1), from); }
  size_t find_last_not_of(char c, size_t from = npos) const { return find_last_not_of(string_view(&c, 1), from); }

  friend bool operator==(string_view a, string_view b) { return a.count == b.count && a.has(b, 0); }
  friend bool operator!=(string_view a, string_view b) { return !(a == b); }
  friend bool operator<(string_view a, string_view b) { return a.compare(b) < 0; }
  friend bool operator>(string_view a, string_view b) { return a.compare(b) > 0; }
  friend bool operator<=(string_view a, string_view b) { return a.compare(b) <= 0; }
  friend bool operator>=(string_view a, string_view b) { return a.compare(b) >= 0; }

 private:
  bool has(string_view part, size_t start) const {
    for (size_t i = 0; i < part.count; i++)
      if (characters[start + i] != part.characters[i]) return false;
    return true;
  }

  // Going down, the index wraps round to npos.
  size_t scan(string_view set, bool isWanted, size_t from, long step) const {
    for (size_t i = from; i < count; i += step)
      if ((set.find(characters[i]) != npos) == isWanted) return i;
    return npos;
  }
};

}  // namespace std
