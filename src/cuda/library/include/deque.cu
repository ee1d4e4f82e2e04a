// Its elements lie in blocks that never move, so a reference to one lasts while others come and go at the ends.
#include <algorithm>
#include <vector>

namespace std {

template <typename Deque> struct __deque_iterator {
  Deque* owner;
  // Counted from where the first element ever was, so that it outlasts a change at the front.
  long place;

  __deque_iterator(Deque* owner = nullptr, long place = 0) : owner(owner), place(place) {}
  template <typename Other> __deque_iterator(const __deque_iterator<Other>& other) : owner(other.owner), place(other.place) {}

  auto& operator[](long i) const { return (*owner)[place + i - owner->begin().place]; }
  auto& operator*() const { return (*this)[0]; }
  auto* operator->() const { return &(*this)[0]; }
  __deque_iterator& operator+=(long steps) { place += steps; return *this; }
  __deque_iterator& operator-=(long steps) { return *this += -steps; }
  __deque_iterator& operator++() { return *this += 1; }
  __deque_iterator& operator--() { return *this -= 1; }
  __deque_iterator operator++(int) { return {owner, place++}; }
  __deque_iterator operator--(int) { return {owner, place--}; }
  __deque_iterator operator+(long steps) const { return {owner, place + steps}; }
  __deque_iterator operator-(long steps) const { return {owner, place - steps}; }
  long operator-(__deque_iterator other) const { return place - other.place; }
  bool operator==(__deque_iterator other) const { return place == other.place; }
  bool operator!=(__deque_iterator other) const { return place != other.place; }
  bool operator<(__deque_iterator other) const { return place < other.place; }
};

template <typename T> class deque {
  static constexpr size_t BLOCK = 512;
  vector<T*> blocks;
  // The place of the first element, which lies in the first block.
  long first = 0;
  size_t count = 0;

 public:
  typedef T value_type;
  typedef __deque_iterator<deque> iterator;
  typedef __deque_iterator<const deque> const_iterator;
  __CONTAINER_MEMBERS(deque)

  deque() {}
  explicit deque(size_t size, const T& value = T()) { resize(size, value); }
  template <typename I, typename = __if_iterator<I>> deque(I from, I last) {
    for (; from != last; ++from) emplace_back(*from);
  }
  deque(initializer_list<T> values) : deque(values.begin(), values.end()) {}
  deque(const deque& other) : deque(other.begin(), other.end()) {}
  deque(deque&& other) { swap(other); }
  ~deque() {
    clear();
    for (T* block : blocks) allocator<T>().deallocate(block, BLOCK);
  }
  deque& operator=(deque other) {
    swap(other);
    return *this;
  }
  void swap(deque& other) {
    blocks.swap(other.blocks);
    std::swap(first, other.first);
    std::swap(count, other.count);
  }

  size_t size() const { return count; }
  iterator begin() { return iterator(this, first); }
  iterator end() { return iterator(this, first + count); }
  const_iterator begin() const { return const_iterator(this, first); }
  const_iterator end() const { return const_iterator(this, first + count); }

  T& operator[](size_t i) { return *element(i); }
  T& at(size_t i) { return *checked(i); }
  T& front() { return *outermost("front", 0); }
  T& back() { return *outermost("back", count - 1); }
  const T& operator[](size_t i) const { return *element(i); }
  const T& at(size_t i) const { return *checked(i); }
  const T& front() const { return *outermost("front", 0); }
  const T& back() const { return *outermost("back", count - 1); }

  template <typename... Args> T& emplace_back(Args&&... args) {
    if (offset() + count == blocks.size() * BLOCK) blocks.push_back(allocator<T>().allocate(BLOCK));
    return *new (slot(count++)) T(std::forward<Args>(args)...);
  }
  template <typename... Args> T& emplace_front(Args&&... args) {
    if (offset() == 0) blocks.insert(blocks.begin(), allocator<T>().allocate(BLOCK));
    first--;
    count++;
    return *new (slot(0)) T(std::forward<Args>(args)...);
  }
  void push_back(T value) { emplace_back(std::move(value)); }
  void push_front(T value) { emplace_front(std::move(value)); }
  iterator insert(iterator before, T value) {
    emplace_back(std::move(value));
    std::rotate(before, end() - 1, end());
    return before;
  }

  void pop_back() {
    outermost("pop_back", count - 1)->~T();
    count--;
  }
  void pop_front() {
    outermost("pop_front", 0)->~T();
    first++;
    count--;
    if (offset() > 0) return;
    allocator<T>().deallocate(blocks[0], BLOCK);
    blocks.erase(blocks.begin());
  }
  iterator erase(iterator at) { return erase(at, at + 1); }
  iterator erase(iterator from, iterator last) {
    if (from != last) std::move(last, end(), from);
    for (long i = last - from; i > 0; i--) pop_back();
    return from;
  }
  void clear() {
    while (count > 0) pop_back();
  }
  void resize(size_t size, const T& value = T()) {
    while (count > size) pop_back();
    while (count < size) emplace_back(value);
  }

 private:
  size_t offset() const { return size_t(first) % BLOCK; }
  T* slot(size_t i) const { return blocks[(offset() + i) / BLOCK] + (offset() + i) % BLOCK; }
  T* element(size_t i) const {
    if (i >= count) __outside("deque", i, count);
    return slot(i);
  }
  T* checked(size_t i) const {
    if (i >= count) __throw_out_of_range("deque::_M_range_check: __n (which is %zu)>= this->size() (which is %zu)", i, count);
    return slot(i);
  }
  T* outermost(const char* method, size_t i) const {
    __require_element("deque", method, count);
    return slot(i);
  }
};

}  // namespace std
