#include <stdlib.h>

void* memalign(size_t alignment, size_t bytes) { return aligned_alloc(alignment, bytes); }
