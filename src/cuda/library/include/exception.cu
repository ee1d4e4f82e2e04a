#include <stdlib.h>
#include <typeinfo>

namespace std {

class exception {
 public:
  virtual ~exception() {}
  virtual const char* what() const noexcept { return "std::exception"; }
};

class bad_alloc : public exception {
 public:
  const char* what() const noexcept override { return "std::bad_alloc"; }
};

void terminate() { __system<void>("fail", "The program called std::terminate()."); }

}  // namespace std
