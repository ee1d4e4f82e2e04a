#include <bits/hash_table.h>

namespace std {

template <typename Key, typename Value, typename Hash = hash<Key>, typename Equal = equal_to<Key>>
struct unordered_map : __keyed<Key, __hash_table<Key, pair<const Key, Value>, Hash, Equal>, false> {
  typedef Value mapped_type;
  using __keyed<Key, __hash_table<Key, pair<const Key, Value>, Hash, Equal>, false>::__keyed;
};

}  // namespace std
