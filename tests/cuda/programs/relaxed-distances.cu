// Bellman and Ford's shortest paths. The host launches rounds until a flag on the device stays down.
#include <stdio.h>

const int NODES = 40, EDGES = 120, FAR = 1 << 20;

struct Edge {
  short from, to;
  int length;
};

__device__ bool hasChanged;
__device__ int distances[NODES];

__global__ void relax(const Edge* edges, const int* before) {
  int e = blockIdx.x * blockDim.x + threadIdx.x;
  if (e >= EDGES) return;
  int through = before[edges[e].from] + edges[e].length;
  if (through < atomicMin(&distances[edges[e].to], through)) hasChanged = true;
}

int main() {
  Edge edges[EDGES];
  for (int e = 0; e < EDGES; e++) edges[e] = {short(e / 3), short((e * e + 1) % NODES), 1 + e * 7 % 10};
  int result[NODES];
  for (int i = 0; i < NODES; i++) result[i] = i == 0 ? 0 : FAR;

  Edge* deviceEdges;
  int *before, *current;
  cudaMalloc(&deviceEdges, sizeof edges);
  cudaMalloc(&before, sizeof result);
  cudaMemcpy(deviceEdges, edges, sizeof edges, cudaMemcpyDefault);
  cudaMemcpyToSymbol(distances, result, sizeof result);
  cudaGetSymbolAddress((void**)&current, distances);

  int rounds = 0;
  for (bool goesOn = true; goesOn; rounds++) {
    goesOn = false;
    cudaMemcpyToSymbol(hasChanged, &goesOn, sizeof goesOn);
    cudaMemcpy(before, current, sizeof result, cudaMemcpyDeviceToDevice);
    relax<<<(EDGES + 31) / 32, 32>>>(deviceEdges, before);
    cudaMemcpyFromSymbol(&goesOn, hasChanged, sizeof goesOn);
  }
  cudaMemcpyFromSymbol(result, distances, sizeof result);
  printf("%d rounds\n", rounds);
  for (int i = 0; i < NODES; i++)
    if (result[i] < FAR) printf("%d:%d ", i, result[i]);
  printf("\n");
  cudaFree(deviceEdges);
  cudaFree(before);
}
