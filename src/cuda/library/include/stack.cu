#include <deque>

namespace std {

template <typename T, typename Container = deque<T>> class stack {
  Container elements;

 public:
  typedef T value_type;

  size_t size() const { return elements.size(); }
  bool empty() const { return elements.empty(); }
  T& top() {
    __require_element("stack", "top", size());
    return elements.back();
  }
  const T& top() const { return ((stack*)this)->top(); }

  void push(T value) { elements.push_back(std::move(value)); }
  template <typename... Args> void emplace(Args&&... args) { elements.emplace_back(std::forward<Args>(args)...); }
  void pop() {
    __require_element("stack", "pop", size());
    elements.pop_back();
  }
};

}  // namespace std
