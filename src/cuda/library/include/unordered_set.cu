#include <bits/hash_table.h>

namespace std {

template <typename Key, typename Hash = hash<Key>, typename Equal = equal_to<Key>>
struct unordered_set : __keyed<Key, __hash_table<Key, Key, Hash, Equal>, false> {
  using __keyed<Key, __hash_table<Key, Key, Hash, Equal>, false>::__keyed;
};

}  // namespace std
