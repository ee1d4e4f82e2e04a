// What C++ leaves undefined in a container is a fault here, in the container's own terms.

namespace std {

// The trap is never reached. It tells the code around a hot v[i] that this does not return.
inline void __outside(const char* container, size_t index, size_t size) {
  __system<void>("outsideContainer", container, (long)index, size);
  __trap();
}

inline void __require_element(const char* container, const char* method, size_t size) {
  if (size == 0) __system<void>("emptyContainer", container, method);
}

// For an iterator, given as its distance from begin(). It may be `last` at most.
inline void __require_position(const char* container, const char* method, long position, long last) {
  if (position < 0 || position > last) __system<void>("strayIterator", container, method);
}

}  // namespace std
