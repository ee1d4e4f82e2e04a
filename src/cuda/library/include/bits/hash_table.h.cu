// The index of an unordered set or map. A bucket's elements are neighbours in the ring, and it points to the first.
#include <bits/hash.h>
#include <bits/keyed.h>
#include <vector>

namespace std {

struct __hashed_link : __link {
  size_t hash = 0;
};

// The numbers of buckets that g++'s tables grow through, on which the order of their elements depends.
inline size_t __buckets_for(size_t elements) {
  static const unsigned COUNTS[] = {13,    29,    59,    127,    257,    541,    1109,    2357,   5087,
                                    10273, 20753, 42043, 85229, 172933, 351061, 712697, 1447153, 2938679};
  for (unsigned count : COUNTS)
    if (count >= elements) return count;
  return 2 * elements + 1;
}

template <typename Key, typename T, typename Hash, typename Equal> class __hash_table : public __ring<T, __hashed_link> {
  vector<__link*> buckets;

 public:
  // All that a constructor can be told: how many elements to expect.
  typedef size_t Rule;
  typedef __node<T, __hashed_link> Node;
  typedef __ring_iterator<T, Node> iterator;

  explicit __hash_table(size_t expected) { reserve(expected); }

  size_t bucket_count() const { return std::max(buckets.size(), size_t(1)); }
  void reserve(size_t elements) {
    if (elements <= buckets.size()) return;
    buckets.assign(__buckets_for(elements), nullptr);
    for (__link* link = this->ends.next; !link->isEnd;) {
      __link* moved = std::exchange(link, link->next);
      __link* before = enter(moved);
      if (before == moved) continue;
      moved->unlink();
      moved->insertBefore(before);
    }
  }
  void clear() {
    this->dropAll();
    buckets.assign(buckets.size(), nullptr);
  }
  void swap(__hash_table& other) {
    this->swapRings(other);
    buckets.swap(other.buckets);
  }

  bool operator==(const __hash_table& other) const {
    for (const T& value : *this) {
      __link* link = other.locate(__key_of<Key>(value));
      if (link->isEnd || !(*iterator(link) == value)) return false;
    }
    return this->size() == other.size();
  }
  bool operator!=(const __hash_table& other) const { return !(*this == other); }

 protected:
  static constexpr size_t rule = 0;

  static const char* missingKey() { return "_Map_base::at"; }

  __link* locate(const Key& key) const {
    if (this->empty()) return this->end().link;
    size_t bucket = Hash()(key) % buckets.size();
    for (__link* link = buckets[bucket]; link && isIn(link, bucket); link = link->next)
      if (Equal()(key, __key_of<Key>(*iterator(link)))) return link;
    return this->end().link;
  }

  // From the last, since each goes to the front.
  void copy(const __hash_table& other) {
    buckets.resize(other.buckets.size());
    for (auto at = other.end(); at != other.begin();) attach(this->makeNode(*--at));
  }

  iterator attach(Node* node) {
    node->hash = Hash()(__key_of<Key>(node->value));
    reserve(this->length + 1);
    return this->add(node, enter(node));
  }

  void detach(__link* link) {
    size_t bucket = bucketOf(link);
    if (buckets[bucket] == link) buckets[bucket] = isIn(link->next, bucket) ? link->next : nullptr;
  }

 private:
  size_t bucketOf(__link* link) const { return static_cast<__hashed_link*>(link)->hash % buckets.size(); }
  bool isIn(__link* link, size_t bucket) const { return !link->isEnd && bucketOf(link) == bucket; }

  // Makes it the first of its bucket, and gives the link that it must go before. A new bucket goes before all others.
  __link* enter(__link* link) {
    __link* first = std::exchange(buckets[bucketOf(link)], link);
    return first ? first : this->ends.next;
  }
};

}  // namespace std
