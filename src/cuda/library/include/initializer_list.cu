// The checker makes one from a list in braces: check/lists.ts knows its two members.
namespace std {

template <typename T> struct initializer_list {
  typedef T value_type;
  typedef const T* iterator;
  typedef const T* const_iterator;

  const T* __first;
  size_t __count;

  __host__ __device__ const T* begin() const { return __first; }
  __host__ __device__ const T* end() const { return __first + __count; }
  __host__ __device__ size_t size() const { return __count; }
};

}  // namespace std
