// Every header of Thrust's stands for this one.
#include <iostream>
#include <iterator>
#include <thrust/random.h>
#include <thrust/vectors.h>

#define THRUST_MAJOR_VERSION 2
#define THRUST_MINOR_VERSION 0
#define THRUST_SUBMINOR_VERSION 1
#define THRUST_VERSION 200001

namespace thrust {

template <typename T> std::ostream& operator<<(std::ostream& out, const device_reference<T>& element) {
  std::remove_const_t<T> value = element;
  return out << value;
}

}  // namespace thrust
