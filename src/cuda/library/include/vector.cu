// A vector<bool> is one like any other, with a byte for each element.
#include <bits/allocator.h>
#include <bits/faults.h>
#include <bits/iterators.h>
#include <stdexcept>
#include <string.h>

namespace std {

// Its alignment makes a copy of it one load, and so one check of the vector's own address.
template <typename T> struct alignas(16) __elements {
  T* elements = nullptr;
  size_t count = 0;
};

// An allocator is made afresh for each use, so none can be given to a constructor.
template <typename T, typename Allocator = allocator<T>> class vector : __elements<T> {
  size_t room = 0;

 public:
  typedef T value_type;
  typedef T* pointer;
  typedef T* iterator;
  typedef const T* const_iterator;
  __CONTAINER_MEMBERS(vector)

  vector() {}
  explicit vector(size_t size) { resize(size); }
  vector(size_t size, const T& value) { assign(size, value); }
  template <typename I, typename = __if_iterator<I>> vector(I first, I last) { append(first, last); }
  vector(initializer_list<T> values) { append(values.begin(), values.end()); }
  vector(const vector& other) { append(other.begin(), other.end()); }
  vector(vector&& other) { swap(other); }
  ~vector() {
    clear();
    if (elements) Allocator().deallocate(elements, room);
  }

  vector& operator=(const vector& other) {
    if (this != &other) assign(other.begin(), other.end());
    return *this;
  }
  vector& operator=(vector&& other) {
    vector taken(std::move(other));
    swap(taken);
    return *this;
  }

  size_t size() const { return count; }
  size_t capacity() const { return room; }
  size_t max_size() const { return LONG_MAX / sizeof(T); }
  T* data() { return elements; }
  T* begin() { return elements; }
  T* end() { return elements + count; }
  const T* data() const { return elements; }
  const T* begin() const { return elements; }
  const T* end() const { return elements + count; }

  T& operator[](size_t i) { return *element(*this, i); }
  const T& operator[](size_t i) const { return *element(*this, i); }
  // What &v[i] becomes: programs write &v[0] of an empty vector, and &v[n] for its end.
  T* __address(size_t i) { return elements + i; }
  const T* __address(size_t i) const { return elements + i; }

  T& at(size_t i) { return elements[checked(i)]; }
  T& front() { return *outermost("front", 0); }
  T& back() { return *outermost("back", count - 1); }
  const T& at(size_t i) const { return elements[checked(i)]; }
  const T& front() const { return *outermost("front", 0); }
  const T& back() const { return *outermost("back", count - 1); }

  void reserve(size_t size) {
    if (size > room) moveTo(Allocator().allocate(size), size);
  }
  void shrink_to_fit() {
    if (count < room) moveTo(count ? Allocator().allocate(count) : nullptr, count);
  }
  void clear() { truncate(0); }

  void resize(size_t size) {
    if (size <= count) return truncate(size);
    makeRoom(size - count);
    if constexpr (__is_plain<T>) {
      memset(elements + count, 0, (size - count) * sizeof(T));
    } else {
      for (size_t i = count; i < size; i++) new (elements + i) T();
    }
    count = size;
  }
  void resize(size_t size, T value) {
    if (size <= count) return truncate(size);
    makeRoom(size - count);
    for (T *at = end(), *last = elements + size; at != last; at++) new (at) T(value);
    count = size;
  }

  void assign(size_t size, T value) {
    clear();
    resize(size, value);
  }
  template <typename I, typename = __if_iterator<I>> void assign(I first, I last) {
    clear();
    append(first, last);
  }
  void assign(initializer_list<T> values) { assign(values.begin(), values.end()); }

  template <typename... Args> T& emplace_back(Args&&... args) {
    if (count < room) {
      new (elements + count) T(std::forward<Args>(args)...);
    } else {
      // An argument may be one of the elements, so those move only afterwards.
      size_t size = count ? 2 * count : 1;
      T* fresh = Allocator().allocate(size);
      new (fresh + count) T(std::forward<Args>(args)...);
      moveTo(fresh, size);
    }
    return elements[count++];
  }
  void push_back(const T& value) { emplace_back(value); }
  void push_back(T&& value) { emplace_back(std::move(value)); }
  void pop_back() {
    __require_element("vector", "pop_back", count);
    truncate(count - 1);
  }

  T* insert(const T* before, T value) {
    T* gap = open(before, 1);
    new (gap) T(std::move(value));
    return gap;
  }
  T* insert(const T* before, size_t copies, T value) {
    T* gap = open(before, copies);
    for (size_t i = 0; i < copies; i++) new (gap + i) T(value);
    return gap;
  }
  template <typename I, typename = __if_iterator<I>> T* insert(const T* before, I first, I last) {
    vector added(first, last);
    T* gap = open(before, added.count);
    for (size_t i = 0; i < added.count; i++) new (gap + i) T(std::move(added.elements[i]));
    return gap;
  }
  T* insert(const T* before, initializer_list<T> values) { return insert(before, values.begin(), values.end()); }
  template <typename... Args> T* emplace(const T* before, Args&&... args) {
    return insert(before, T(std::forward<Args>(args)...));
  }

  T* erase(const T* at) { return erase(at, at + 1); }
  T* erase(const T* first, const T* last) {
    __require_position("vector", "erase", last - elements, count);
    __require_position("vector", "erase", first - elements, last - elements);
    T* to = (T*)first;
    if (first == last) return to;
    for (T* from = (T*)last; from != end(); from++) *to++ = std::move(*from);
    truncate(to - elements);
    return (T*)first;
  }

  void swap(vector& other) {
    std::swap(elements, other.elements);
    std::swap(count, other.count);
    std::swap(room, other.room);
  }

 private:
  static T* element(__elements<T> all, size_t i) {
    if (i >= all.count) __outside("vector", i, all.count);
    return all.elements + i;
  }

  size_t checked(size_t i) const {
    if (i >= count) __throw_out_of_range("vector::_M_range_check: __n (which is %zu) >= this->size() (which is %zu)", i, count);
    return i;
  }

  T* outermost(const char* method, size_t i) const {
    __require_element("vector", method, count);
    return elements + i;
  }

  void truncate(size_t size) {
    if constexpr (!__is_plain<T>)
      for (size_t i = size; i < count; i++) elements[i].~T();
    count = size;
  }

  void moveTo(T* fresh, size_t size) {
    if constexpr (__is_plain<T>) {
      if (count) memcpy(fresh, elements, count * sizeof(T));
    } else {
      for (size_t i = 0; i < count; i++) new (fresh + i) T(std::move(elements[i]));
      for (size_t i = 0; i < count; i++) elements[i].~T();
    }
    if (elements) Allocator().deallocate(elements, room);
    elements = fresh;
    room = size;
  }

  void makeRoom(size_t more) {
    if (more > room - count) reserve(count + (more > count ? more : count));
  }

  template <typename I> void append(I first, I last) {
    if constexpr (__can_jump<I>::value) {
      size_t more = last - first;
      makeRoom(more);
      for (T *at = end(), *stop = at + more; at != stop; ++at, ++first) new (at) T(*first);
      count += more;
    } else {
      for (; first != last; ++first) emplace_back(*first);
    }
  }

  // Leaves a gap in which no element has been constructed.
  T* open(const T* before, size_t width) {
    size_t start = before - elements;
    __require_position("vector", "insert", start, count);
    makeRoom(width);
    for (size_t i = count; width > 0 && i-- > start;) {
      new (elements + i + width) T(std::move(elements[i]));
      elements[i].~T();
    }
    count += width;
    return elements + start;
  }
};

}  // namespace std
