// The generators for kernels come with those for the host, which are made of them.
#include <curand.h>
