#include <algorithm>
#include <bits/ring.h>
#include <vector>

namespace std {

template <typename T> class list : public __ring<T, __link> {
 public:
  typedef typename __ring<T, __link>::iterator iterator;
  typedef typename __ring<T, __link>::const_iterator const_iterator;

  list() {}
  explicit list(size_t size, const T& value = T()) { resize(size, value); }
  template <typename I, typename = __if_iterator<I>> list(I first, I last) { insert(this->end(), first, last); }
  list(initializer_list<T> values) : list(values.begin(), values.end()) {}
  list(const list& other) : list(other.begin(), other.end()) {}
  list(list&& other) { swap(other); }
  list& operator=(list other) {
    swap(other);
    return *this;
  }
  void swap(list& other) { this->swapRings(other); }

  T& front() { return *outermost("front", this->ends.next); }
  T& back() { return *outermost("back", this->ends.previous); }
  const T& front() const { return *outermost("front", this->ends.next); }
  const T& back() const { return *outermost("back", this->ends.previous); }

  template <typename... Args> iterator emplace(const_iterator before, Args&&... args) {
    return this->add(this->makeNode(std::forward<Args>(args)...), before.link);
  }
  template <typename... Args> T& emplace_back(Args&&... args) { return *emplace(this->end(), std::forward<Args>(args)...); }
  template <typename... Args> T& emplace_front(Args&&... args) { return *emplace(this->begin(), std::forward<Args>(args)...); }
  void push_back(T value) { emplace_back(std::move(value)); }
  void push_front(T value) { emplace_front(std::move(value)); }
  iterator insert(const_iterator before, T value) { return emplace(before, std::move(value)); }
  template <typename I, typename = __if_iterator<I>> iterator insert(const_iterator before, I first, I last) {
    iterator kept = std::prev(before);
    for (; first != last; ++first) emplace(before, *first);
    return ++kept;
  }

  void pop_front() { erase(outermost("pop_front", this->ends.next)); }
  void pop_back() { erase(outermost("pop_back", this->ends.previous)); }
  iterator erase(const_iterator at) { return this->drop(at.node()); }
  iterator erase(const_iterator first, const_iterator last) {
    while (first != last) erase(first++);
    return last;
  }
  void clear() { this->dropAll(); }
  void resize(size_t size, const T& value = T()) {
    while (this->length > size) pop_back();
    while (this->length < size) push_back(value);
  }

  template <typename P> void remove_if(P holds) {
    for (iterator at = this->begin(); at != this->end();) at = holds(*at) ? erase(at) : std::next(at);
  }
  void remove(T value) {
    remove_if([&](const T& each) { return each == value; });
  }
  void unique() { erase(std::unique(this->begin(), this->end()), this->end()); }

  void splice(const_iterator before, list& other, const_iterator at) {
    if (before == at) return;
    at.link->unlink();
    other.length--;
    this->add(at.node(), before.link);
  }
  void splice(const_iterator before, list& other) {
    while (!other.empty()) splice(before, other, other.begin());
  }
  void reverse() {
    for (iterator at = this->begin(); at != this->end();) {
      iterator moved = at++;
      splice(this->begin(), *this, moved);
    }
  }
  template <typename C = less<>> void sort(C before = C()) {
    vector<iterator> order;
    for (iterator at = this->begin(); at != this->end(); ++at) order.push_back(at);
    std::stable_sort(order.begin(), order.end(), [&](iterator a, iterator b) { return before(*a, *b); });
    for (iterator at : order) splice(this->end(), *this, at);
  }

 private:
  iterator outermost(const char* method, __link* link) const {
    __require_element("list", method, this->length);
    return iterator(link);
  }
};

}  // namespace std
