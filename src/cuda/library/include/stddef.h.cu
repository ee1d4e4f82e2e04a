// size_t, ptrdiff_t and NULL are built in.

struct alignas(16) max_align_t {
  long parts[4];
};
