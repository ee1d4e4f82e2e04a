// numeric_limits is in library/standard.cu, since kernels use it too.
#include <type_traits>
