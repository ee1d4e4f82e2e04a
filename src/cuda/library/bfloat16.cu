// What <cuda_bf16.h> has of its own. half-format.cu has the rest.

#define __T __nv_bfloat16
#define __T2 __nv_bfloat162
#define __RAW __nv_bfloat16_raw
#define __NAME(before, after) before##bfloat16##after

#define CUDART_ZERO_BF16 ((__nv_bfloat16)0.0f)
#define CUDART_ONE_BF16 ((__nv_bfloat16)1.0f)
#define CUDART_INF_BF16 ((__nv_bfloat16)INFINITY)
#define CUDART_NAN_BF16 ((__nv_bfloat16)NAN)
#define CUDART_MAX_NORMAL_BF16 ((__nv_bfloat16)0x1.fep127f)

__device__ __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 x) { return __nv_bfloat162{x, x}; }
__device__ __nv_bfloat162 make_bfloat162(__nv_bfloat16 x, __nv_bfloat16 y) { return __nv_bfloat162{x, y}; }
