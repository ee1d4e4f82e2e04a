// Lists, maps and sets keep their elements in order in a ring of links, and so have one kind of iterator.
#include <bits/allocator.h>
#include <bits/faults.h>
#include <bits/iterators.h>

namespace std {

struct __link {
  __link* previous = this;
  __link* next = this;
  // The ring's own link, at which end() stands. It has no element.
  bool isEnd = false;

  void insertBefore(__link* other) {
    previous = other->previous;
    next = other;
    previous->next = this;
    next->previous = this;
  }
  void unlink() {
    previous->next = next;
    next->previous = previous;
  }
};

// `Link` is __link, or what derives from it.
template <typename T, typename Link> struct __node : Link {
  T value;
  template <typename... Args> __node(int, Args&&... args) : value(std::forward<Args>(args)...) {}
};

template <typename T, typename Node> struct __ring_iterator {
  __link* link;

  __ring_iterator() : link(nullptr) {}
  explicit __ring_iterator(__link* link) : link(link) {}
  template <typename U> __ring_iterator(const __ring_iterator<U, Node>& other) : link(other.link) {}

  Node* node() const {
    if (link->isEnd) __system<void>("elementAtEnd");
    return static_cast<Node*>(link);
  }
  T& operator*() const { return node()->value; }
  T* operator->() const { return &node()->value; }
  __ring_iterator& operator++() { link = link->next; return *this; }
  __ring_iterator& operator--() { link = link->previous; return *this; }
  __ring_iterator operator++(int) { return __ring_iterator(std::exchange(link, link->next)); }
  __ring_iterator operator--(int) { return __ring_iterator(std::exchange(link, link->previous)); }
  template <typename U> bool operator==(const __ring_iterator<U, Node>& other) const { return link == other.link; }
  template <typename U> bool operator!=(const __ring_iterator<U, Node>& other) const { return link != other.link; }
};

template <typename T, typename Link> class __ring {
 protected:
  typedef __node<T, Link> Node;
  __link ends;
  size_t length = 0;

 public:
  typedef T value_type;
  typedef __ring_iterator<T, Node> iterator;
  typedef __ring_iterator<const T, Node> const_iterator;
  __CONTAINER_MEMBERS(__ring)

  __ring() { ends.isEnd = true; }
  __ring(const __ring&) = delete;
  ~__ring() { dropAll(); }

  size_t size() const { return length; }
  iterator begin() { return iterator(ends.next); }
  iterator end() { return iterator(&ends); }
  const_iterator begin() const { return const_iterator(ends.next); }
  const_iterator end() const { return const_iterator((__link*)&ends); }

 protected:
  template <typename... Args> static Node* makeNode(Args&&... args) {
    return new (allocator<Node>().allocate(1)) Node(0, std::forward<Args>(args)...);
  }
  static void destroy(Node* node) {
    node->~Node();
    allocator<Node>().deallocate(node, 1);
  }

  iterator add(Node* node, __link* before) {
    node->insertBefore(before);
    length++;
    return iterator(node);
  }
  iterator drop(Node* node) {
    iterator after(node->next);
    node->unlink();
    length--;
    destroy(node);
    return after;
  }
  void dropAll() {
    while (length > 0) drop(begin().node());
  }

  // Each ring's own link takes the other's place.
  void swapRings(__ring& other) {
    __link marker;
    marker.insertBefore(&ends);
    ends.unlink();
    ends.insertBefore(&other.ends);
    other.ends.unlink();
    other.ends.insertBefore(&marker);
    marker.unlink();
    std::swap(length, other.length);
  }
};

}  // namespace std
