#include <deque>

namespace std {

template <typename T, typename Container = deque<T>> class queue {
  Container elements;

 public:
  typedef T value_type;

  size_t size() const { return elements.size(); }
  bool empty() const { return elements.empty(); }
  T& front() {
    __require_element("queue", "front", size());
    return elements.front();
  }
  T& back() {
    __require_element("queue", "back", size());
    return elements.back();
  }
  const T& front() const { return ((queue*)this)->front(); }
  const T& back() const { return ((queue*)this)->back(); }

  void push(T value) { elements.push_back(std::move(value)); }
  template <typename... Args> void emplace(Args&&... args) { elements.emplace_back(std::forward<Args>(args)...); }
  void pop() {
    __require_element("queue", "pop", size());
    elements.pop_front();
  }
  void swap(queue& other) { elements.swap(other.elements); }
};

template <typename T, typename Container = vector<T>, typename Compare = less<T>> class priority_queue {
  Container heap;
  Compare before;

 public:
  typedef T value_type;

  priority_queue() : before() {}
  explicit priority_queue(const Compare& before) : before(before) {}
  template <typename I> priority_queue(I first, I last, const Compare& before = Compare()) : heap(first, last), before(before) {
    std::make_heap(heap.begin(), heap.end(), before);
  }

  size_t size() const { return heap.size(); }
  bool empty() const { return heap.empty(); }
  const T& top() const {
    __require_element("priority_queue", "top", size());
    return heap.front();
  }

  void push(T value) { emplace(std::move(value)); }
  template <typename... Args> void emplace(Args&&... args) {
    heap.emplace_back(std::forward<Args>(args)...);
    std::push_heap(heap.begin(), heap.end(), before);
  }
  void pop() {
    __require_element("priority_queue", "pop", size());
    std::pop_heap(heap.begin(), heap.end(), before);
    heap.pop_back();
  }
};

}  // namespace std
