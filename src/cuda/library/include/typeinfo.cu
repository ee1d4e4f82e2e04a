// What `typeid` gives: check/type-info.ts knows its one member.
#include <string.h>

namespace std {

struct type_info {
  const char* __name;

  const char* name() const { return __name; }
  bool operator==(const type_info& other) const { return strcmp(__name, other.__name) == 0; }
  bool operator!=(const type_info& other) const { return strcmp(__name, other.__name) != 0; }
};

}  // namespace std
