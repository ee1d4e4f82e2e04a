// The part of <iterator> that every container needs. The iterators of a vector, a string and an array are pointers.
#include <utility>

namespace std {

struct input_iterator_tag {};
struct output_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};

template <typename I> using __value_of = decay_t<decltype(*declval<I&>())>;

template <typename I> struct iterator_traits {
  typedef __value_of<I> value_type;
  typedef ptrdiff_t difference_type;
  typedef decltype(*declval<I&>()) reference;
  typedef remove_reference_t<reference>* pointer;
};

template <typename I, typename = void> struct __can_jump : false_type {};
template <typename I> struct __can_jump<I, void_t<decltype(declval<I&>() - declval<I&>())>> : true_type {};

template <typename I> constexpr ptrdiff_t distance(I first, I last) {
  if constexpr (__can_jump<I>::value) {
    return last - first;
  } else {
    ptrdiff_t steps = 0;
    for (; first != last; ++first) steps++;
    return steps;
  }
}

template <typename I> constexpr I next(I at, ptrdiff_t steps = 1) {
  if constexpr (__can_jump<I>::value) {
    return at + steps;
  } else {
    for (; steps > 0; steps--) ++at;
    for (; steps < 0; steps++) --at;
    return at;
  }
}
template <typename I> constexpr I prev(I at, ptrdiff_t steps = 1) { return std::next(at, -steps); }
template <typename I> constexpr void advance(I& at, ptrdiff_t steps) { at = std::next(at, steps); }

template <typename C> constexpr auto begin(C& container) { return container.begin(); }
template <typename C> constexpr auto end(C& container) { return container.end(); }
template <typename C> constexpr auto data(C& container) { return container.data(); }
template <typename C> constexpr size_t size(const C& container) { return container.size(); }
template <typename T, size_t N> constexpr T* begin(T (&elements)[N]) { return elements; }
template <typename T, size_t N> constexpr T* end(T (&elements)[N]) { return elements + N; }
template <typename T, size_t N> constexpr T* data(T (&elements)[N]) { return elements; }
template <typename T, size_t N> constexpr size_t size(const T (&)[N]) { return N; }

// It holds the place after the element that it stands for.
template <typename I> class reverse_iterator {
  I after;

 public:
  reverse_iterator() : after() {}
  explicit reverse_iterator(I after) : after(after) {}
  template <typename J> reverse_iterator(const reverse_iterator<J>& other) : after(other.base()) {}

  I base() const { return after; }
  auto& operator*() const { return *std::prev(after); }
  auto* operator->() const { return &**this; }
  auto& operator[](ptrdiff_t i) const { return *(after - i - 1); }

  reverse_iterator& operator++() { --after; return *this; }
  reverse_iterator& operator--() { ++after; return *this; }
  reverse_iterator operator++(int) { return reverse_iterator(after--); }
  reverse_iterator operator--(int) { return reverse_iterator(after++); }
  reverse_iterator& operator+=(ptrdiff_t steps) { after -= steps; return *this; }
  reverse_iterator& operator-=(ptrdiff_t steps) { after += steps; return *this; }
  reverse_iterator operator+(ptrdiff_t steps) const { return reverse_iterator(after - steps); }
  reverse_iterator operator-(ptrdiff_t steps) const { return reverse_iterator(after + steps); }
  ptrdiff_t operator-(const reverse_iterator& other) const { return std::distance(after, other.after); }

  bool operator==(const reverse_iterator& other) const { return after == other.after; }
  bool operator!=(const reverse_iterator& other) const { return after != other.after; }
  bool operator<(const reverse_iterator& other) const { return other.after < after; }
};

template <typename I, typename J> constexpr bool equal(I first, I last, J other) {
  for (; first != last; ++first, ++other)
    if (!(*first == *other)) return false;
  return true;
}

template <typename I, typename J> constexpr bool lexicographical_compare(I a, I aLast, J b, J bLast) {
  for (; a != aLast && b != bLast; ++a, ++b) {
    if (*a < *b) return true;
    if (*b < *a) return false;
  }
  return b != bLast;
}

}  // namespace std

// The members that a container has alike once it has begin(), end() and size(), and its two kinds of iterator.
#define __CONTAINER_MEMBERS(Container) \
  typedef size_t size_type; \
  typedef ptrdiff_t difference_type; \
  typedef value_type& reference; \
  typedef const value_type& const_reference; \
  typedef std::reverse_iterator<iterator> reverse_iterator; \
  typedef std::reverse_iterator<const_iterator> const_reverse_iterator; \
  const_iterator cbegin() const { return begin(); } \
  const_iterator cend() const { return end(); } \
  auto rbegin() { return reverse_iterator(end()); } \
  auto rend() { return reverse_iterator(begin()); } \
  auto rbegin() const { return const_reverse_iterator(end()); } \
  auto rend() const { return const_reverse_iterator(begin()); } \
  auto crbegin() const { return rbegin(); } \
  auto crend() const { return rend(); } \
  bool empty() const { return size() == 0; } \
  bool operator==(const Container& other) const { \
    return size() == other.size() && std::equal(begin(), end(), other.begin()); \
  } \
  bool operator<(const Container& other) const { \
    return std::lexicographical_compare(begin(), end(), other.begin(), other.end()); \
  } \
  bool operator!=(const Container& other) const { return !(*this == other); } \
  bool operator>(const Container& other) const { return other < *this; } \
  bool operator<=(const Container& other) const { return !(other < *this); } \
  bool operator>=(const Container& other) const { return !(*this < other); }
