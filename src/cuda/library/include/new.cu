// What `new` and `delete` call. The second argument says how a block was made, so that a mismatch can be named.
namespace std {
struct nothrow_t {};
constexpr nothrow_t nothrow{};
}  // namespace std

__device__ void* operator new(size_t bytes) { return __system<void*>("allocate", bytes, 1); }
__device__ void* operator new[](size_t bytes) { return __system<void*>("allocate", bytes, 2); }
__device__ void* operator new(size_t bytes, std::nothrow_t) { return operator new(bytes); }
__device__ void* operator new[](size_t bytes, std::nothrow_t) { return operator new[](bytes); }
__device__ void operator delete(void* block) { __system<void>("release", block, 1); }
__device__ void operator delete[](void* block) { __system<void>("release", block, 2); }
__device__ void operator delete(void* block, size_t bytes) { operator delete(block); }

// From this `delete[]` knows how many objects to destroy.
__device__ size_t __allocated_bytes(const void* block) { return __system<size_t>("allocatedBytes", block); }
