// There is no profiler to tell.
cudaError_t cudaProfilerStart() { return __cuda_succeed(); }
cudaError_t cudaProfilerStop() { return __cuda_succeed(); }
