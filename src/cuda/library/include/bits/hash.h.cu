// g++'s hashes, so that an unordered container lists its elements in the same order.
#include <string>

namespace std {

// Appleby's MurmurHash64A.
inline size_t __hash_bytes(const void* start, size_t size) {
  constexpr size_t MIX = 0xc6a4a7935bd1e995;
  const unsigned char* bytes = (const unsigned char*)start;
  size_t hash = 0xc70f6907 ^ (size * MIX);
  for (size_t i = 0; i < size; i += 8) {
    size_t word = 0;
    for (size_t j = 0; j < 8 && i + j < size; j++) word |= size_t(bytes[i + j]) << (8 * j);
    if (i + 8 <= size) {
      word *= MIX;
      word = (word ^ (word >> 47)) * MIX;
    }
    hash = (hash ^ word) * MIX;
  }
  hash = (hash ^ (hash >> 47)) * MIX;
  return hash ^ (hash >> 47);
}

template <typename T> struct hash {
  size_t operator()(const T& value) const {
    if constexpr (is_floating_point_v<T>) return value == 0 ? 0 : __hash_bytes(&value, sizeof value);
    else if constexpr (is_same_v<T, string> || is_same_v<T, string_view>) return __hash_bytes(value.data(), value.size());
    else return (size_t)value;
  }
};

}  // namespace std
