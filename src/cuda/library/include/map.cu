#include <bits/treap.h>

namespace std {

template <typename Key, typename Value, typename Compare = less<Key>>
struct map : __keyed<Key, __treap<Key, pair<const Key, Value>, Compare>, false> {
  typedef Value mapped_type;
  using __keyed<Key, __treap<Key, pair<const Key, Value>, Compare>, false>::__keyed;
};

template <typename Key, typename Value, typename Compare = less<Key>>
struct multimap : __keyed<Key, __treap<Key, pair<const Key, Value>, Compare>, true> {
  typedef Value mapped_type;
  using __keyed<Key, __treap<Key, pair<const Key, Value>, Compare>, true>::__keyed;
};

}  // namespace std
