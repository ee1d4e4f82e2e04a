// Captures two steps of diffusion as a graph, and replays it. A host function reports after each round.
#include <stdio.h>

const int N = 48;

__global__ void diffuse(const float* from, float* to) {
  int i = threadIdx.x;
  to[i] = 0.5f * from[i] + 0.25f * (from[(i + 1) % N] + from[(i + N - 1) % N]);
}

void report(void* data) {
  const float* heat = (const float*)data;
  printf("%.4f %.4f %.4f\n", heat[0], heat[2], heat[8]);
}

int main() {
  float *heat, *even, *odd;
  cudaMallocHost(&heat, N * sizeof(float));
  cudaMalloc(&even, N * sizeof(float));
  cudaMalloc(&odd, N * sizeof(float));
  for (int i = 0; i < N; i++) heat[i] = i == 0 ? 1024 : 0;

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t steps;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  diffuse<<<1, N, 0, stream>>>(even, odd);
  diffuse<<<1, N, 0, stream>>>(odd, even);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&steps, graph, 0);
  cudaGraphDestroy(graph);

  cudaMemcpyAsync(even, heat, N * sizeof(float), cudaMemcpyHostToDevice, stream);
  for (int round = 0; round < 4; round++) {
    for (int i = 0; i <= round; i++) cudaGraphLaunch(steps, stream);
    cudaMemcpyAsync(heat, even, N * sizeof(float), cudaMemcpyDeviceToHost, stream);
    cudaLaunchHostFunc(stream, report, heat);
  }
  cudaStreamSynchronize(stream);
  cudaGraphExecDestroy(steps);
  cudaStreamDestroy(stream);
  cudaFree(even);
  cudaFree(odd);
  cudaFreeHost(heat);
}
