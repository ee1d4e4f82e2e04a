// Iterators that insert into a container, or read and write a stream.
#include <istream>

namespace std {

// `*at++ = value` gives the value to `put`.
template <typename Put> struct __output_iterator {
  Put put;

  template <typename T, typename = enable_if_t<!is_same_v<decay_t<T>, __output_iterator>>>
  __output_iterator& operator=(T&& value) {
    put(std::forward<T>(value));
    return *this;
  }
  __output_iterator& operator*() { return *this; }
  __output_iterator& operator++() { return *this; }
  __output_iterator& operator++(int) { return *this; }
};

template <typename C> struct __push_back {
  C* container;
  void operator()(typename C::value_type value) { container->push_back(std::move(value)); }
};
template <typename C> using back_insert_iterator = __output_iterator<__push_back<C>>;
template <typename C> back_insert_iterator<C> back_inserter(C& container) { return {{&container}}; }

template <typename C> struct __insert {
  C* container;
  typename C::iterator at;
  void operator()(const typename C::value_type& value) { at = std::next(container->insert(at, value)); }
};
template <typename C> using insert_iterator = __output_iterator<__insert<C>>;
template <typename C> insert_iterator<C> inserter(C& container, typename C::iterator at) { return {{&container, at}}; }

template <typename T> class ostream_iterator {
  ostream* stream;
  const char* separator;

 public:
  ostream_iterator(ostream& stream, const char* separator = "") : stream(&stream), separator(separator) {}
  ostream_iterator& operator=(const T& value) {
    *stream << value << separator;
    return *this;
  }
  ostream_iterator& operator*() { return *this; }
  ostream_iterator& operator++() { return *this; }
  ostream_iterator& operator++(int) { return *this; }
};

// It reads one value ahead, and has no stream once that fails.
template <typename T, bool IsRaw = false> class istream_iterator {
  istream* stream;
  T value;

 public:
  istream_iterator() : stream(nullptr), value() {}
  istream_iterator(istream& from) : stream(&from), value() { ++*this; }

  const T& operator*() const { return value; }
  const T* operator->() const { return &value; }
  istream_iterator& operator++() {
    if constexpr (IsRaw) {
      int c = stream->rdbuf()->sbumpc();
      value = c;
      if (c == EOF) stream = nullptr;
    } else if (!(*stream >> value)) {
      stream = nullptr;
    }
    return *this;
  }
  istream_iterator operator++(int) {
    istream_iterator before = *this;
    ++*this;
    return before;
  }
  bool operator==(const istream_iterator& other) const { return stream == other.stream; }
  bool operator!=(const istream_iterator& other) const { return stream != other.stream; }
};
template <typename T> using istreambuf_iterator = istream_iterator<T, true>;

}  // namespace std
