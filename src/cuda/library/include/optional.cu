#include <bits/faults.h>
#include <exception>
#include <utility>

namespace std {

struct nullopt_t {};
constexpr nullopt_t nullopt{};

struct bad_optional_access : exception {
  const char* what() const noexcept override { return "bad optional access"; }
};

template <typename T> class optional {
  alignas(T) char bytes[sizeof(T)];
  bool isSet = false;

 public:
  typedef T value_type;

  optional() {}
  optional(nullopt_t) {}
  template <typename U = T, typename = enable_if_t<is_convertible_v<U, T>>> optional(U&& value) { emplace(std::forward<U>(value)); }
  optional(const optional& other) {
    if (other) emplace(*other);
  }
  optional(optional&& other) {
    if (other) emplace(std::move(*other));
  }
  ~optional() { reset(); }

  optional& operator=(optional other) {
    if (other) emplace(std::move(*other));
    else reset();
    return *this;
  }
  template <typename... Args> T& emplace(Args&&... args) {
    reset();
    new (bytes) T(std::forward<Args>(args)...);
    isSet = true;
    return **this;
  }
  void reset() {
    if (isSet) held()->~T();
    isSet = false;
  }

  bool has_value() const { return isSet; }
  explicit operator bool() const { return isSet; }
  T& operator*() { return *held(); }
  T* operator->() { return held(); }
  T& value() { return *checked(); }
  const T& operator*() const { return *held(); }
  const T* operator->() const { return held(); }
  const T& value() const { return *checked(); }
  T value_or(T fallback) const { return isSet ? T(**this) : fallback; }

  bool operator==(const optional& other) const { return isSet == other.isSet && (!isSet || **this == *other); }
  bool operator!=(const optional& other) const { return !(*this == other); }

 private:
  T* held() const {
    __require_element("optional", "operator*", isSet);
    return (T*)bytes;
  }
  T* checked() const {
    if (!isSet) throw bad_optional_access();
    return (T*)bytes;
  }
};

template <typename T> optional<T> make_optional(T value) { return optional<T>(std::move(value)); }

}  // namespace std
