#include <bits/hash.h>
#include <bits/operations.h>
#include <tuple>

namespace std {

template <typename T> class reference_wrapper {
  T* target;

 public:
  constexpr reference_wrapper(T& target) : target(&target) {}
  constexpr T& get() const { return *target; }
  constexpr operator T&() const { return *target; }
  template <typename... Args> auto operator()(Args&&... args) const { return (*target)(std::forward<Args>(args)...); }
};
template <typename T> constexpr reference_wrapper<T> ref(T& target) { return target; }
template <typename T> constexpr reference_wrapper<const T> cref(const T& target) { return target; }

template <typename F, typename... Args> auto invoke(F&& callee, Args&&... args) { return callee(std::forward<Args>(args)...); }

// Without placeholders: a call passes only what was bound.
template <typename F, typename... Args> auto bind(F callee, Args... args) {
  return [callee, all = std::make_tuple(args...)]() mutable { return std::apply(callee, all); };
}

struct bad_function_call : exception {
  const char* what() const noexcept override { return "bad_function_call"; }
};

template <typename Result, typename... Args> struct __callable {
  virtual Result call(Args... args) = 0;
  virtual __callable* copy() const = 0;
  virtual ~__callable() {}
};

template <typename F, typename Result, typename... Args> struct __callable_of : __callable<Result, Args...> {
  F callee;
  __callable_of(const F& callee) : callee(callee) {}
  Result call(Args... args) override {
    if constexpr (is_void_v<Result>) callee(std::forward<Args>(args)...);
    else return callee(std::forward<Args>(args)...);
  }
  __callable<Result, Args...>* copy() const override { return new __callable_of(callee); }
};

template <typename Signature> class function;

template <typename Result, typename... Args> class function<Result(Args...)> {
  __callable<Result, Args...>* held = nullptr;

 public:
  typedef Result result_type;

  function() {}
  function(nullptr_t) {}
  template <typename F, typename = invoke_result_t<F&, Args...>, typename = enable_if_t<!is_same_v<F, function>>>
  function(F callee) : held(new __callable_of<F, Result, Args...>(callee)) {}
  function(const function& other) : held(other.held ? other.held->copy() : nullptr) {}
  function(function&& other) { swap(other); }
  ~function() { delete held; }

  function& operator=(function other) {
    swap(other);
    return *this;
  }
  void swap(function& other) { std::swap(held, other.held); }

  explicit operator bool() const { return held != nullptr; }
  bool operator==(nullptr_t) const { return held == nullptr; }
  bool operator!=(nullptr_t) const { return held != nullptr; }
  Result operator()(Args... args) const {
    if (!held) throw bad_function_call();
    return held->call(std::forward<Args>(args)...);
  }
};

}  // namespace std
