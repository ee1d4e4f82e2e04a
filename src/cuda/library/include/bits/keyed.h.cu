// What sets and maps do alike, over a tree or a hash table. That `Index` has locate, attach, detach, clear and swap.
#include <bits/operations.h>
#include <bits/ring.h>
#include <stdexcept>

namespace std {

// A set's element is its key, and a map's is a pair that starts with it.
template <typename Key, typename T> const Key& __key_of(const T& element) {
  if constexpr (is_same_v<const Key, const T>) return element;
  else return element.first;
}

template <typename Key, typename Index, bool AllowsRepeats> class __keyed : public Index {
 public:
  typedef Key key_type;
  typedef typename Index::value_type value_type;
  typedef typename Index::iterator iterator;
  typedef typename Index::const_iterator const_iterator;
  typedef typename Index::Rule Rule;

  __keyed() : Index(Rule()) {}
  explicit __keyed(const Rule& rule) : Index(rule) {}
  template <typename I, typename = __if_iterator<I>> __keyed(I first, I last) : __keyed() { insert(first, last); }
  __keyed(initializer_list<value_type> values) : __keyed() { insert(values); }
  __keyed(const __keyed& other) : Index(other.rule) { this->copy(other); }
  __keyed(__keyed&& other) : Index(other.rule) { this->swap(other); }
  __keyed& operator=(__keyed other) {
    this->swap(other);
    return *this;
  }

  iterator find(const Key& key) { return iterator(this->locate(key)); }
  const_iterator find(const Key& key) const { return const_iterator(this->locate(key)); }
  bool contains(const Key& key) const { return !this->locate(key)->isEnd; }
  size_t count(const Key& key) const {
    if constexpr (AllowsRepeats) return std::distance(this->lower_bound(key), this->upper_bound(key));
    else return contains(key);
  }

  template <typename... Args> auto emplace(Args&&... args) {
    auto* node = this->makeNode(std::forward<Args>(args)...);
    if constexpr (AllowsRepeats) {
      return this->attach(node);
    } else {
      iterator found = find(__key_of<Key>(node->value));
      if (found == this->end()) return pair<iterator, bool>(this->attach(node), true);
      this->destroy(node);
      return pair<iterator, bool>(found, false);
    }
  }
  auto insert(value_type value) { return emplace(std::move(value)); }
  iterator insert(const_iterator, value_type value) {
    if constexpr (AllowsRepeats) return emplace(std::move(value));
    else return emplace(std::move(value)).first;
  }
  template <typename I, typename = __if_iterator<I>> void insert(I first, I last) {
    for (; first != last; ++first) emplace(*first);
  }
  void insert(initializer_list<value_type> values) { insert(values.begin(), values.end()); }

  iterator erase(const_iterator at) {
    this->detach(at.node());
    return this->drop(at.node());
  }
  iterator erase(const_iterator first, const_iterator last) {
    while (first != last) erase(first++);
    return last;
  }
  size_t erase(const Key& key) {
    size_t found = count(key);
    iterator at = find(key);
    for (size_t i = 0; i < found; i++) at = erase(at);
    return found;
  }

  // The rest is for maps.

  template <typename... Args> pair<iterator, bool> try_emplace(const Key& key, Args&&... args) {
    iterator found = find(key);
    if (found != this->end()) return {found, false};
    return {this->attach(this->makeNode(key, typename value_type::second_type(std::forward<Args>(args)...))), true};
  }
  template <typename V> pair<iterator, bool> insert_or_assign(const Key& key, V&& value) {
    iterator found = find(key);
    if (found == this->end()) return try_emplace(key, std::forward<V>(value));
    found->second = std::forward<V>(value);
    return {found, false};
  }
  auto& operator[](const Key& key) { return try_emplace(key).first->second; }
  auto& at(const Key& key) { return iterator(existing(key))->second; }
  auto& at(const Key& key) const { return const_iterator(existing(key))->second; }

 private:
  __link* existing(const Key& key) const {
    __link* link = this->locate(key);
    if (link->isEnd) throw out_of_range(this->missingKey());
    return link;
  }
};

}  // namespace std
