// The host's side of CUDA. There is one memory, and everything is done at once.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <utility>

enum cudaError_t { cudaSuccess, cudaErrorInvalidValue, cudaErrorMemoryAllocation, cudaErrorInvalidConfiguration = 9 };
enum cudaMemcpyKind { cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault };
enum { cudaHostAllocDefault, cudaStreamNonBlocking, cudaEventDisableTiming, cudaHostRegisterMapped, cudaStreamCaptureModeGlobal };
using cudaEvent_t = struct ShimEvent*;
using cudaStream_t = struct ShimStream*;

namespace shim {
inline cudaError_t lastError;
using Graph = std::vector<std::function<void()>>;
inline Graph* capture;

// `k<<<grid, block>>>(a, b)` is rewritten as `shim::launcher([&](auto... args) { k(args...); }, grid, block)(a, b)`.
template <class Kernel> auto launcher(Kernel kernel, dim3 grid, dim3 block, size_t = 0, cudaStream_t = 0) {
  return [=](auto... args) {
    unsigned threads = block.x * block.y * block.z;
    if (threads == 0 || threads > 1024 || grid.x * grid.y * grid.z == 0) lastError = cudaErrorInvalidConfiguration;
    else if (capture) capture->push_back([=] { launch([&] { kernel(args...); }, grid, block); });
    else launch([&] { kernel(args...); }, grid, block);
  };
}
}  // namespace shim
using cudaGraph_t = shim::Graph*;
using cudaGraphExec_t = shim::Graph*;

inline cudaError_t cudaPeekAtLastError() { return shim::lastError; }
inline cudaError_t cudaGetLastError() { return std::exchange(shim::lastError, cudaSuccess); }
inline const char* cudaGetErrorName(cudaError_t error) { return error ? "cudaErrorInvalidConfiguration" : "cudaSuccess"; }
inline const char* cudaGetErrorString(cudaError_t error) { return error ? "invalid configuration argument" : "no error"; }

template <class T> cudaError_t cudaMalloc(T** at, size_t bytes, unsigned = 0) {
  *at = (T*)calloc(bytes, 1);
  return cudaSuccess;
}
#define cudaMallocManaged cudaMalloc
#define cudaMallocHost cudaMalloc
#define cudaHostAlloc cudaMalloc

inline cudaError_t cudaFree(void* at) {
  free(at);
  return cudaSuccess;
}
#define cudaFreeHost cudaFree

inline cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, int = 0, cudaStream_t = 0) {
  memcpy(to, from, bytes);
  return cudaSuccess;
}
#define cudaMemcpyAsync cudaMemcpy

inline cudaError_t cudaMemset(void* to, int byte, size_t bytes, cudaStream_t = 0) {
  memset(to, byte, bytes);
  return cudaSuccess;
}
#define cudaMemsetAsync cudaMemset

template <class T> cudaError_t cudaMemcpyToSymbol(T& symbol, const void* from, size_t bytes, size_t offset = 0, int = 0) {
  return cudaMemcpy((char*)&symbol + offset, from, bytes);
}
template <class T> cudaError_t cudaMemcpyFromSymbol(void* to, T& symbol, size_t bytes, size_t offset = 0, int = 0) {
  return cudaMemcpy(to, (char*)&symbol + offset, bytes);
}

template <class T> cudaError_t cudaGetSymbolAddress(void** at, T& symbol) {
  *at = &symbol;
  return cudaSuccess;
}
template <class T> cudaError_t cudaHostGetDevicePointer(T** at, void* host, unsigned) {
  *at = (T*)host;
  return cudaSuccess;
}

template <class T> cudaError_t cudaMallocPitch(T** at, size_t* pitch, size_t width, size_t height) {
  *pitch = width + 64;
  return cudaMalloc(at, *pitch * height);
}
inline cudaError_t cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height, int) {
  for (size_t y = 0; y < height; y++) memcpy((char*)to + y * toPitch, (const char*)from + y * fromPitch, width);
  return cudaSuccess;
}

inline cudaError_t cudaLaunchHostFunc(cudaStream_t, void (*function)(void*), void* data) {
  function(data);
  return cudaSuccess;
}

// A graph holds only launches.
inline cudaError_t cudaStreamBeginCapture(cudaStream_t, int) {
  shim::capture = new shim::Graph;
  return cudaSuccess;
}
inline cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t* graph) {
  *graph = std::exchange(shim::capture, nullptr);
  return cudaSuccess;
}
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* result, cudaGraph_t graph, int) {
  *result = graph;
  return cudaSuccess;
}
inline cudaError_t cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t) {
  for (auto& launch : *graph) launch();
  return cudaSuccess;
}

#define DOES_NOTHING(name) template <class... Args> cudaError_t name(Args...) { return cudaSuccess; }
DOES_NOTHING(cudaSetDevice) DOES_NOTHING(cudaDeviceSynchronize) DOES_NOTHING(cudaDeviceReset)
DOES_NOTHING(cudaStreamCreate) DOES_NOTHING(cudaStreamCreateWithFlags) DOES_NOTHING(cudaStreamDestroy)
DOES_NOTHING(cudaStreamSynchronize) DOES_NOTHING(cudaStreamWaitEvent)
DOES_NOTHING(cudaEventCreateWithFlags) DOES_NOTHING(cudaEventRecord) DOES_NOTHING(cudaEventSynchronize) DOES_NOTHING(cudaEventDestroy)
DOES_NOTHING(cudaHostRegister) DOES_NOTHING(cudaHostUnregister) DOES_NOTHING(cudaGraphDestroy) DOES_NOTHING(cudaGraphExecDestroy)
#undef DOES_NOTHING

inline cudaError_t cudaEventCreate(cudaEvent_t*) {
#ifdef SHIM_ENDS_AT_EVENTS
  // The playground's program has compared its results by now, and would only time the kernel.
  exit(0);
#endif
  return cudaSuccess;
}

inline cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t, cudaEvent_t) {
  *milliseconds = 1;
  return cudaSuccess;
}
