// The mean, spread and extremes of some readings, with Thrust's reductions.
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/functional.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>
#include <cstdio>
#include <iostream>

struct SquaredDistance {
  double mean;
  __host__ __device__ double operator()(int x) const { return (x - mean) * (x - mean); }
};

int main() {
  thrust::host_vector<int> readings(1000);
  for (int i = 0; i < 1000; i++) readings[i] = i * 37 % 101;
  thrust::device_vector<int> x = readings;
  x[500] = -7;
  x[501] += 200;
  double mean = thrust::reduce(x.begin(), x.end()) / 1000.0;
  double spread = thrust::transform_reduce(x.begin(), x.end(), SquaredDistance{mean}, 0.0, thrust::plus<double>());
  printf("mean %.3f, variance %.3f\n", mean, spread / x.size());
  auto least = thrust::min_element(x.begin(), x.end());
  std::cout << "least " << *least << " at " << least - x.begin() << ", most " << *thrust::max_element(x.begin(), x.end()) << "\n";
  std::cout << thrust::count_if(x.begin(), x.end(), [] __device__(int v) { return v > 50; }) << " above 50\n";
  std::cout << "moment " << thrust::inner_product(x.begin(), x.end(), thrust::counting_iterator<int>(0), 0L) << "\n";
  if (x[0] + x[1] == 37) std::cout << "first two: " << x[0] << " " << x[1] << "\n";
}
