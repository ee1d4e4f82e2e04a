#include <bits/treap.h>

namespace std {

template <typename Key, typename Compare = less<Key>>
struct set : __keyed<Key, __treap<Key, Key, Compare>, false> {
  using __keyed<Key, __treap<Key, Key, Compare>, false>::__keyed;
};

template <typename Key, typename Compare = less<Key>>
struct multiset : __keyed<Key, __treap<Key, Key, Compare>, true> {
  using __keyed<Key, __treap<Key, Key, Compare>, true>::__keyed;
};

}  // namespace std
