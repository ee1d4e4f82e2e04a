// HIP's own names. A warp has 32 lanes, as on NVIDIA's GPUs and AMD's RDNA.

// The checker looks for this, to take the calls that HIP has and CUDA lacks.
constexpr bool __is_hip = true;

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...) kernel<<<grid, block, bytes, stream>>>(__VA_ARGS__)
#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
#define unsafeAtomicAdd atomicAdd
#define safeAtomicAdd atomicAdd

typedef __nv_bfloat16 hip_bfloat16, __hip_bfloat16;
typedef __nv_bfloat162 __hip_bfloat162;

__device__ unsigned __lane_id() { return __builtin_lane(); }

// With no mask, the lanes that make the call together take part.
#define __SHUFFLE_WITHOUT_MASK(name, sourceOf) \
  template <typename T> __device__ auto name(T value, unsigned where, int width = 32) { \
    return __builtin_shuffle(#name, value, sourceOf(where, width)); \
  }
__SHUFFLE_WITHOUT_MASK(__shfl, __lane_at)
__SHUFFLE_WITHOUT_MASK(__shfl_up, __lane_below)
__SHUFFLE_WITHOUT_MASK(__shfl_down, __lane_above)
__SHUFFLE_WITHOUT_MASK(__shfl_xor, __lane_across)

__device__ unsigned long long __ballot(int holds) { return __builtin_ballot("__ballot", holds); }
__device__ int __any(int holds) { return __builtin_ballot("__any", holds) != 0; }
__device__ int __all(int holds) { return __builtin_ballot("__all", !holds) == 0; }
