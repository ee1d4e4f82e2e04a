// Smart pointers. There is one thread, so their counts are plain numbers.
#include <bits/allocator.h>
#include <utility>

namespace std {

template <typename T> struct default_delete {
  default_delete() = default;
  template <typename U> default_delete(const default_delete<U>&) {}
  void operator()(remove_extent_t<T>* pointer) const {
    if constexpr (is_array_v<T>) delete[] pointer;
    else delete pointer;
  }
};

// What the smart pointers have alike.
template <typename T> class __pointer {
 protected:
  T* target = nullptr;

 public:
  typedef T element_type;
  T* get() const { return target; }
  T* operator->() const { return target; }
  auto& operator*() const { return *target; }
  auto& operator[](size_t i) const { return target[i]; }
  explicit operator bool() const { return target != nullptr; }

  template <typename U> bool operator==(const __pointer<U>& other) const { return target == other.get(); }
  template <typename U> bool operator!=(const __pointer<U>& other) const { return target != other.get(); }
  template <typename U> bool operator<(const __pointer<U>& other) const { return target < other.get(); }
  bool operator==(nullptr_t) const { return target == nullptr; }
  bool operator!=(nullptr_t) const { return target != nullptr; }
};

template <typename T, typename Deleter = default_delete<T>> class unique_ptr : public __pointer<remove_extent_t<T>> {
  Deleter deleter;

 public:
  typedef remove_extent_t<T>* pointer;

  unique_ptr() : deleter() {}
  unique_ptr(nullptr_t) : deleter() {}
  explicit unique_ptr(pointer owned) : deleter() { this->target = owned; }
  unique_ptr(pointer owned, Deleter deleter) : deleter(deleter) { this->target = owned; }
  unique_ptr(unique_ptr&& other) : deleter(other.deleter) { this->target = other.release(); }
  template <typename U, typename D, typename = enable_if_t<is_convertible_v<U*, pointer>>>
  unique_ptr(unique_ptr<U, D>&& other) : deleter(other.get_deleter()) { this->target = other.release(); }
  unique_ptr(const unique_ptr&) = delete;
  ~unique_ptr() { reset(); }

  unique_ptr& operator=(const unique_ptr&) = delete;
  unique_ptr& operator=(unique_ptr&& other) {
    unique_ptr taken(std::move(other));
    swap(taken);
    return *this;
  }

  Deleter& get_deleter() { return deleter; }
  pointer release() { return std::exchange(this->target, nullptr); }
  void reset(pointer fresh = nullptr) {
    if (pointer old = std::exchange(this->target, fresh)) deleter(old);
  }
  void swap(unique_ptr& other) {
    std::swap(this->target, other.target);
    std::swap(deleter, other.deleter);
  }
};

template <typename T, typename... Args> unique_ptr<T> make_unique(Args&&... args) {
  if constexpr (is_array_v<T>) return unique_ptr<T>(new remove_extent_t<T>[(args + ...)]());
  else return unique_ptr<T>(new T(std::forward<Args>(args)...));
}

// The object goes with its last shared_ptr, and this with the last pointer of either kind.
struct __owners {
  long shared = 1;
  long all = 1;
  virtual void dispose() = 0;
  virtual ~__owners() {}
};

template <typename T, typename Deleter> struct __owners_of : __owners {
  T* owned;
  Deleter deleter;
  __owners_of(T* owned, Deleter deleter) : owned(owned), deleter(deleter) {}
  void dispose() override { deleter(owned); }
};

template <typename T, bool IsWeak> class __counted_pointer : public __pointer<remove_extent_t<T>> {
 public:
  __owners* owners = nullptr;

  __counted_pointer() {}
  __counted_pointer(const __counted_pointer& other) { join(other.owners, other.get()); }
  __counted_pointer(__counted_pointer&& other) { swap(other); }
  ~__counted_pointer() { reset(); }
  __counted_pointer& operator=(__counted_pointer other) {
    swap(other);
    return *this;
  }

  long use_count() const { return owners ? owners->shared : 0; }
  void swap(__counted_pointer& other) {
    std::swap(this->target, other.target);
    std::swap(owners, other.owners);
  }
  void reset() {
    __owners* old = std::exchange(owners, nullptr);
    this->target = nullptr;
    if (old && !IsWeak && --old->shared == 0) old->dispose();
    if (old && --old->all == 0) delete old;
  }

 protected:
  void join(__owners* others, remove_extent_t<T>* pointer) {
    owners = others;
    this->target = pointer;
    if (owners && !IsWeak) owners->shared++;
    if (owners) owners->all++;
  }
};

template <typename T> struct shared_ptr : __counted_pointer<T, false> {
  shared_ptr() {}
  shared_ptr(nullptr_t) {}
  template <typename U, typename Deleter> shared_ptr(U* owned, Deleter deleter) {
    this->target = owned;
    this->owners = new __owners_of<U, Deleter>(owned, deleter);
  }
  template <typename U> explicit shared_ptr(U* owned) : shared_ptr(owned, default_delete<conditional_t<is_array_v<T>, T, U>>()) {}
  template <typename U, typename D> shared_ptr(unique_ptr<U, D>&& other) : shared_ptr(other.release(), other.get_deleter()) {}
  template <typename U, typename = enable_if_t<is_convertible_v<U*, T*>>> shared_ptr(const shared_ptr<U>& other) {
    this->join(other.owners, other.get());
  }
  // It shares the other's object, and points elsewhere.
  template <typename U, bool IsWeak> shared_ptr(const __counted_pointer<U, IsWeak>& other, remove_extent_t<T>* pointer) {
    this->join(other.owners, pointer);
  }

  void reset() { __counted_pointer<T, false>::reset(); }
  template <typename U, typename... Deleter> void reset(U* owned, Deleter... deleter) { *this = shared_ptr(owned, deleter...); }
};

template <typename T> struct weak_ptr : __counted_pointer<T, true> {
  weak_ptr() {}
  template <typename U> weak_ptr(const shared_ptr<U>& other) { this->join(other.owners, other.get()); }
  bool expired() const { return this->use_count() == 0; }
  shared_ptr<T> lock() const { return expired() ? shared_ptr<T>() : shared_ptr<T>(*this, this->target); }
};

template <typename T, typename... Args> shared_ptr<T> make_shared(Args&&... args) {
  return shared_ptr<T>(new T(std::forward<Args>(args)...));
}
template <typename T, typename U> shared_ptr<T> static_pointer_cast(const shared_ptr<U>& other) {
  return shared_ptr<T>(other, static_cast<T*>(other.get()));
}
template <typename T, typename U> shared_ptr<T> dynamic_pointer_cast(const shared_ptr<U>& other) {
  T* pointer = dynamic_cast<T*>(other.get());
  return pointer ? shared_ptr<T>(other, pointer) : shared_ptr<T>();
}

}  // namespace std
