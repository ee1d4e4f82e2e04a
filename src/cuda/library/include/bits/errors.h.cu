#include <exception>

namespace std {

class __error : public exception {
  string message;

 public:
  explicit __error(string_view message) : message(message) {}
  const char* what() const noexcept override { return message.c_str(); }
};

#define __ERROR(Name, Base) \
  struct Name : Base { \
    explicit Name(string_view message) : Base(message) {} \
  };
__ERROR(logic_error, __error)
__ERROR(invalid_argument, logic_error)
__ERROR(domain_error, logic_error)
__ERROR(length_error, logic_error)
__ERROR(out_of_range, logic_error)
__ERROR(runtime_error, __error)
__ERROR(range_error, runtime_error)
__ERROR(overflow_error, runtime_error)
__ERROR(underflow_error, runtime_error)

// The formats are worded as g++'s are, since programs print what().
inline void __throw_out_of_range(const char* format, size_t index, size_t size) {
  char message[160];
  snprintf(message, sizeof message, format, index, size);
  throw out_of_range(message);
}

}  // namespace std
