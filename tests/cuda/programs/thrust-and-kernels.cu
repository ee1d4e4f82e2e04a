// Thrust on memory from cudaMalloc, and a kernel on a device_vector.
#include <thrust/copy.h>
#include <thrust/device_ptr.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/scan.h>
#include <thrust/transform.h>
#include <cstdio>
#include <vector>

__global__ void lengths(int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i % 7;
}

struct IsOdd {
  __host__ __device__ bool operator()(int x) const { return x % 2; }
};

int main() {
  const int n = 300;
  thrust::device_vector<int> sizes(n);
  lengths<<<3, 128>>>(thrust::raw_pointer_cast(&sizes[0]), n);
  int* starts;
  cudaMalloc(&starts, n * sizeof(int));
  thrust::device_ptr<int> wrapped(starts);
  thrust::exclusive_scan(sizes.begin(), sizes.end(), wrapped);
  thrust::for_each(thrust::device, starts, starts + n, [] __device__(int& x) { x += 1000; });
  thrust::transform(wrapped, wrapped + n, sizes.begin(), sizes.begin(), thrust::plus<int>());

  thrust::device_vector<int> odd(n, -1);
  int kept = thrust::copy_if(sizes.begin(), sizes.end(), odd.begin(), IsOdd()) - odd.begin();
  std::vector<int> ends(n);
  thrust::copy(odd.begin(), odd.end(), ends.begin());
  printf("%d odd ends, from %d to %d, then %d\n", kept, ends[0], ends[kept - 1], ends[kept]);
  cudaFree(starts);
}
