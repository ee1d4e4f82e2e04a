// Graphs, captured from streams or built node by node.

struct CUgraph_st {};
struct CUgraphExec_st {};
struct CUgraphNode_st {};
typedef CUgraph_st* cudaGraph_t;
typedef CUgraphExec_st* cudaGraphExec_t;
typedef CUgraphNode_st* cudaGraphNode_t;

enum cudaStreamCaptureMode { cudaStreamCaptureModeGlobal, cudaStreamCaptureModeThreadLocal, cudaStreamCaptureModeRelaxed };

struct cudaKernelNodeParams { void* func; dim3 gridDim, blockDim; unsigned sharedMemBytes; void** kernelParams; void** extra; };

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) { return __CUDA("cudaStreamBeginCapture", stream); }
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) { return __CUDA("cudaStreamEndCapture", stream, graph); }
cudaError_t cudaGraphInstantiate(cudaGraphExec_t* result, cudaGraph_t graph, unsigned long long flags = 0) { return __CUDA("cudaGraphInstantiate", result, graph); }
cudaError_t cudaGraphInstantiate(cudaGraphExec_t* result, cudaGraph_t graph, cudaGraphNode_t* failed, char* log, size_t bytes) { return cudaGraphInstantiate(result, graph); }
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* result, cudaGraph_t graph, unsigned long long flags = 0) { return cudaGraphInstantiate(result, graph); }
cudaError_t cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t stream) { return __CUDA("cudaGraphLaunch", graph, stream); }
cudaError_t cudaGraphDestroy(cudaGraph_t graph) { return __CUDA("cudaGraphDestroy", graph); }
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graph) { return __CUDA("cudaGraphDestroy", graph); }
cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) { return __CUDA("cudaGraphCreate", graph); }

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  if (nodes) __system<void>("unsupported", "listing the nodes of a graph");
  return __CUDA("cudaGraphSize", count, graph);
}

// A node can depend only on earlier ones, so they run in the order in which they were added.
#define __CUDA_NODE cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count
// What is done in this stream goes to the graph that was last given a node.
#define __CUDA_BUILDER ((cudaStream_t)3)

cudaError_t cudaGraphAddEmptyNode(__CUDA_NODE) {
  *node = (cudaGraphNode_t)graph;
  return __CUDA("cudaBuildGraph", graph);
}

cudaError_t cudaGraphAddKernelNode(__CUDA_NODE, const cudaKernelNodeParams* p) {
  if (cudaError_t error = cudaGraphAddEmptyNode(node, graph, dependencies, count)) return error;
  return cudaLaunchKernel(p->func, p->gridDim, p->blockDim, p->kernelParams, p->sharedMemBytes, __CUDA_BUILDER);
}

cudaError_t cudaGraphAddMemcpyNode1D(__CUDA_NODE, void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  if (cudaError_t error = cudaGraphAddEmptyNode(node, graph, dependencies, count)) return error;
  return cudaMemcpyAsync(to, from, bytes, kind, __CUDA_BUILDER);
}

cudaError_t cudaGraphAddChildGraphNode(__CUDA_NODE, cudaGraph_t child) {
  if (cudaError_t error = cudaGraphAddEmptyNode(node, graph, dependencies, count)) return error;
  return __CUDA("cudaGraphLaunch", child, __CUDA_BUILDER);
}
