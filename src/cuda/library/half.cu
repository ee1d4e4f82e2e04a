// What <cuda_fp16.h> has of its own. half-format.cu has the rest.

#define __T half
#define __T2 half2
#define __RAW __half_raw
#define __NAME(before, after) before##half##after

#define CUDART_ZERO_FP16 ((half)0.0f)
#define CUDART_ONE_FP16 ((half)1.0f)
#define CUDART_INF_FP16 ((half)INFINITY)
#define CUDART_NAN_FP16 ((half)NAN)
#define CUDART_MAX_NORMAL_FP16 ((half)65504.0f)

__device__ half2 __half2half2(half x) { return half2{x, x}; }
