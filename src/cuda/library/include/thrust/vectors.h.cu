// host_vector and device_vector, each of which can be made from the other.
#include <thrust/algorithms.h>
#include <vector>

namespace thrust {

template <typename T> class device_vector;

template <typename T, typename Allocator = std::allocator<T>> struct host_vector : std::vector<T, Allocator> {
  host_vector() {}
  explicit host_vector(size_t size) : std::vector<T, Allocator>(size) {}
  host_vector(size_t size, const T& value) : std::vector<T, Allocator>(size, value) {}
  host_vector(std::initializer_list<T> values) : std::vector<T, Allocator>(values) {}
  template <typename I, typename = std::__if_iterator<I>> host_vector(I first, I last) { assign(first, last); }
  template <typename U, typename A> host_vector(const std::vector<U, A>& other) { assign(other.begin(), other.end()); }
  template <typename U> host_vector(const device_vector<U>& other) { assign(other.begin(), other.end()); }

  void assign(size_t size, const T& value) { std::vector<T, Allocator>::assign(size, value); }
  template <typename I, typename = std::__if_iterator<I>> void assign(I first, I last) {
    this->resize(std::distance(first, last));
    thrust::copy(first, last, this->begin());
  }
  // The elements stay where they are if they fit.
  template <typename U> host_vector& operator=(const device_vector<U>& other) {
    assign(other.begin(), other.end());
    return *this;
  }
};

template <typename T> device_ptr<T> device_malloc(size_t count) {
  T* raw = nullptr;
  if (cudaMalloc(&raw, count * sizeof(T)) != cudaSuccess) throw std::bad_alloc();
  return device_ptr<T>(raw);
}
template <typename T> void device_free(device_ptr<T> pointer) { cudaFree(pointer.get()); }

template <typename T> class device_vector {
  device_ptr<T> elements;
  size_t count = 0;
  size_t room = 0;

 public:
  typedef T value_type;
  typedef size_t size_type;
  typedef ptrdiff_t difference_type;
  typedef device_ptr<T> pointer;
  typedef device_ptr<T> iterator;
  typedef device_ptr<const T> const_iterator;
  typedef device_reference<T> reference;

  device_vector() {}
  explicit device_vector(size_t size) { resize(size); }
  device_vector(size_t size, const T& value) { resize(size, value); }
  device_vector(std::initializer_list<T> values) { assign(values.begin(), values.end()); }
  template <typename I, typename = std::__if_iterator<I>> device_vector(I first, I last) { assign(first, last); }
  template <typename U, typename A> device_vector(const std::vector<U, A>& other) { *this = other; }
  template <typename U> device_vector(const device_vector<U>& other) { assign(other.begin(), other.end()); }
  device_vector(const device_vector& other) { *this = other; }
  device_vector(device_vector&& other) { swap(other); }
  ~device_vector() {
    if (room > 0) device_free(elements);
  }

  template <typename U, typename A> device_vector& operator=(const std::vector<U, A>& other) {
    assign(other.begin(), other.end());
    return *this;
  }
  device_vector& operator=(const device_vector& other) {
    if (this != &other) assign(other.begin(), other.end());
    return *this;
  }
  device_vector& operator=(device_vector&& other) {
    device_vector taken(std::move(other));
    swap(taken);
    return *this;
  }

  size_t size() const { return count; }
  size_t capacity() const { return room; }
  bool empty() const { return count == 0; }
  iterator data() { return elements; }
  iterator begin() { return elements; }
  iterator end() { return elements + count; }
  const_iterator data() const { return elements; }
  const_iterator begin() const { return elements; }
  const_iterator end() const { return elements + count; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  auto rbegin() { return thrust::make_reverse_iterator(end()); }
  auto rend() { return thrust::make_reverse_iterator(begin()); }

  // Element 0 of an empty vector may be named, for its address.
  reference operator[](size_t i) const {
    if (i > count) std::__outside("device_vector", i, count);
    return elements[i];
  }
  reference front() const { return (*this)[0]; }
  reference back() const { return (*this)[count - 1]; }

  void reserve(size_t size) {
    if (size <= room) return;
    device_ptr<T> larger = device_malloc<T>(size);
    cudaMemcpy(larger.get(), elements.get(), count * sizeof(T), cudaMemcpyDeviceToDevice);
    if (room > 0) device_free(elements);
    elements = larger;
    room = size;
  }
  void resize(size_t size, const T& value) {
    if (size > room) reserve(max(size, 2 * count));
    if (size > count) thrust::fill(end(), begin() + size, value);
    count = size;
  }
  void resize(size_t size) {
    if constexpr (std::__is_plain<T>) {
      if (size > room) reserve(max(size, 2 * count));
      if (size > count) cudaMemset(end().get(), 0, (size - count) * sizeof(T));
      if (size > count) detail::finish(0);
      count = size;
    } else {
      resize(size, T());
    }
  }
  void assign(size_t size, const T& value) {
    clear();
    resize(size, value);
  }
  template <typename I, typename = std::__if_iterator<I>> void assign(I first, I last) {
    clear();
    reserve(std::distance(first, last));
    count = thrust::copy(first, last, begin()) - begin();
  }
  void push_back(const T& value) {
    if (count == room) reserve(2 * count + 1);
    elements[count++] = value;
  }
  void pop_back() {
    std::__require_element("device_vector", "pop_back", count);
    count--;
  }
  iterator erase(iterator first, iterator last) {
    device_vector rest(last, end());
    count = thrust::copy(rest.begin(), rest.end(), first) - begin();
    return first;
  }
  iterator erase(iterator at) { return erase(at, at + 1); }
  void clear() { count = 0; }
  void shrink_to_fit() { *this = device_vector(*this); }
  void swap(device_vector& other) {
    std::swap(elements, other.elements);
    std::swap(count, other.count);
    std::swap(room, other.room);
  }

  bool operator==(const device_vector& other) const { return count == other.count && thrust::equal(begin(), end(), other.begin()); }
  bool operator!=(const device_vector& other) const { return !(*this == other); }
};

template <typename T> bool operator==(const host_vector<T>& a, const device_vector<T>& b) { return a == host_vector<T>(b); }
template <typename T> bool operator==(const device_vector<T>& a, const host_vector<T>& b) { return b == a; }

}  // namespace thrust
