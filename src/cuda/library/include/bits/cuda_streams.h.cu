// Streams, events and host functions.

struct CUstream_st {};
struct CUevent_st {};
typedef CUstream_st* cudaStream_t;
typedef CUevent_st* cudaEvent_t;
typedef void (*cudaHostFn_t)(void*);
typedef void (*cudaStreamCallback_t)(cudaStream_t, cudaError_t, void*);

#define CUDART_CB
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaEventWaitDefault 0

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) { return __CUDA("cudaStreamCreate", stream, (int)!(flags & cudaStreamNonBlocking)); }
cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, 0); }
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) { return cudaStreamCreateWithFlags(stream, flags); }
cudaError_t cudaStreamDestroy(cudaStream_t stream) { return __CUDA("cudaStreamDestroy", stream); }
cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return __CUDA("cudaStreamSynchronize", stream); }
cudaError_t cudaStreamQuery(cudaStream_t stream) { return __CUDA("cudaStreamQuery", stream); }
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0) { return __CUDA("cudaStreamWaitEvent", stream, event); }

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = 0;
  if (greatest) *greatest = -5;
  return __cuda_succeed();
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  cudaError_t error = __CUDA("cudaEnterHostFunction", stream);
  if (error != cudaSuccess) return error;
  function(data);
  return __CUDA("cudaLeaveHostFunction");
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned flags) {
  cudaError_t error = __CUDA("cudaEnterHostFunction", stream);
  if (error != cudaSuccess) return error;
  callback(stream, cudaSuccess, data);
  return __CUDA("cudaLeaveHostFunction");
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) { return __CUDA("cudaEventCreate", event, (int)!(flags & cudaEventDisableTiming)); }
cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = 0) { return cudaEventCreateWithFlags(event, flags); }
cudaError_t cudaEventDestroy(cudaEvent_t event) { return __CUDA("cudaEventDestroy", event); }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0) { return __CUDA("cudaEventRecord", event, stream); }
cudaError_t cudaEventSynchronize(cudaEvent_t event) { return __CUDA("cudaEventSynchronize", event); }
cudaError_t cudaEventQuery(cudaEvent_t event) { return __CUDA("cudaEventQuery", event); }
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) { return __CUDA("cudaEventElapsedTime", milliseconds, start, end); }
