// Each block's sum and running sums, and each warp's largest value, with CUB's collectives.
#include <cub/cub.cuh>
#include <cstdio>

constexpr int THREADS = 96;

struct Larger {
  __device__ int operator()(int a, int b) const { return a < b ? b : a; }
};

__global__ void summarise(int* sums, int* before, int* largest) {
  typedef cub::BlockReduce<int, THREADS> Reduce;
  using Scan = cub::BlockScan<int, THREADS>;
  __shared__ typename Reduce::TempStorage reduceStorage;
  __shared__ Scan::TempStorage scanStorage;
  __shared__ cub::WarpReduce<int>::TempStorage warpStorage[THREADS / 32];
  int i = blockIdx.x * THREADS + threadIdx.x;
  int value = i * i % 89;
  int sum = Reduce(reduceStorage).Sum(value);
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
  Scan(scanStorage).ExclusiveSum(value, before[i]);
  int most = cub::WarpReduce<int>(warpStorage[threadIdx.x / 32]).Reduce(value, Larger());
  if (i % 32 == 0) largest[i / 32] = most;
}

int main() {
  int *sums, *before, *largest;
  cudaMallocManaged(&sums, 2 * sizeof(int));
  cudaMallocManaged(&before, 2 * THREADS * sizeof(int));
  cudaMallocManaged(&largest, 6 * sizeof(int));
  summarise<<<2, THREADS>>>(sums, before, largest);
  cudaDeviceSynchronize();
  printf("sums %d %d\n", sums[0], sums[1]);
  for (int warp = 0; warp < 6; warp++) printf("warp %d: largest %d, %d before it\n", warp, largest[warp], before[32 * warp]);
  cudaFree(sums);
  cudaFree(before);
  cudaFree(largest);
}
