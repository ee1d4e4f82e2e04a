// A sort, a scan and a sum by CUB, each of which is first asked for the storage that it needs.
#include <cub/cub.cuh>
#include <cstdio>

template <typename Call> void withStorage(Call call) {
  void* storage = nullptr;
  size_t bytes = 0;
  call(storage, bytes);
  cudaMalloc(&storage, bytes);
  if (call(storage, bytes) != cudaSuccess) printf("failed\n");
  cudaFree(storage);
}

int main() {
  const int n = 200;
  float *keys, *sorted, *total;
  cudaMallocManaged(&keys, n * sizeof(float));
  cudaMallocManaged(&sorted, n * sizeof(float));
  cudaMallocManaged(&total, sizeof(float));
  for (int i = 0; i < n; i++) keys[i] = (i * 73 % 199 - 90) / 4.0f;
  withStorage([&](void* storage, size_t& bytes) { return cub::DeviceRadixSort::SortKeys(storage, bytes, keys, sorted, n); });
  withStorage([&](void* storage, size_t& bytes) { return cub::DeviceScan::InclusiveSum(storage, bytes, sorted, keys, n); });
  withStorage([&](void* storage, size_t& bytes) { return cub::DeviceReduce::Sum(storage, bytes, sorted, total, n); });
  cudaDeviceSynchronize();
  for (int i = 0; i < n; i += 33) printf("%g %g\n", sorted[i], keys[i]);
  printf("total %g\n", *total);
  cudaFree(keys);
  cudaFree(sorted);
  cudaFree(total);
}
