// The rest of Thrust's algorithms and iterators. It compiles against the real library too, with its serial back end.
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/device_vector.h>
#include <thrust/equal.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/reverse.h>
#include <thrust/sort.h>
#include <iostream>

template <typename V> void show(const V& values) {
  for (size_t i = 0; i < values.size(); i++) std::cout << values[i] << " ";
  std::cout << "\n";
}

struct Multiply {
  template <typename T> __host__ __device__ void operator()(T all) { thrust::get<1>(all) *= thrust::get<0>(all); }
};
struct Product {
  __host__ __device__ int operator()(const thrust::tuple<int, int>& both) const { return thrust::get<0>(both) * thrust::get<1>(both); }
};
struct IsSmall {
  __host__ __device__ bool operator()(int x) const { return x < 10; }
};

int main() {
  thrust::default_random_engine engine(5);
  engine.discard(1000);
  thrust::uniform_int_distribution<int> digit(0, 9);
  thrust::device_vector<int> x;
  for (int i = 0; i < 20; i++) x.push_back(digit(engine));
  std::cout << thrust::uniform_real_distribution<float>(1, 2)(engine) << "\n";
  thrust::device_vector<int> y = x, keys(20), counts(20);
  thrust::sort(x.begin(), x.end());
  auto ends = thrust::reduce_by_key(x.begin(), x.end(), thrust::constant_iterator<int>(1), keys.begin(), counts.begin());
  counts.resize(ends.second - counts.begin());
  show(counts);
  std::cout << thrust::upper_bound(x.begin(), x.end(), 4) - x.begin() << "\n";
  auto pairs = thrust::make_zip_iterator(thrust::make_tuple(x.begin(), y.begin()));
  thrust::for_each(pairs, pairs + 20, Multiply());
  auto products = thrust::make_transform_iterator(pairs, Product());
  std::cout << thrust::reduce(products, products + 20) << "\n";
  thrust::stable_partition(y.begin(), y.end(), IsSmall());
  show(y);
  thrust::copy_n(thrust::make_permutation_iterator(y.rbegin(), x.begin()), 20, keys.begin());
  thrust::adjacent_difference(keys.begin(), keys.end(), keys.begin());
  keys.erase(thrust::remove(keys.begin(), keys.end(), 0), keys.end());
  thrust::host_vector<double> wide = keys;
  show(wide);
}
