// Checks a kernel's scan against the host's, and goes through <algorithm> and <numeric>.
#include <algorithm>
#include <functional>
#include <iostream>
#include <iterator>
#include <numeric>
#include <vector>
using namespace std;

void show(const vector<int>& values) {
  copy(values.begin(), values.end(), ostream_iterator<int>(cout, " "));
  cout << endl;
}

__global__ void scan(int* x) {
  for (int step = 1; step < blockDim.x; step *= 2) {
    int before = threadIdx.x >= step ? x[threadIdx.x - step] : 0;
    __syncthreads();
    x[threadIdx.x] += before;
    __syncthreads();
  }
}

bool isOdd(int x) { return x % 2 != 0; }

void scans() {
  const int n = 16;
  int* x;
  cudaMallocManaged(&x, n * sizeof(int));
  iota(x, x + n, 1);
  vector<int> expected(n);
  partial_sum(x, x + n, expected.begin());
  scan<<<1, n>>>(x);
  cudaDeviceSynchronize();
  cout << (equal(x, x + n, expected.begin()) ? "PASSED" : "FAILED") << endl;
  adjacent_difference(x, x + n, expected.begin());
  exclusive_scan(expected.begin(), expected.end(), expected.begin(), 0);
  show(expected);
  cout << accumulate(x, x + 4, 1.0, multiplies<double>()) << ' ' << inner_product(x, x + n, x, 0L) << ' ' << reduce(x, x + n);
  cout << ' ' << gcd(12, 18) << ' ' << lcm(4, 6) << ' ' << max({3, 9, 4}) << ' ' << min(2.5, 1.5) << endl;
  cudaFree(x);
}

void sorts() {
  vector<int> values(60);
  generate(values.begin(), values.end(), [] { return rand() % 100; });
  auto byTens = [](int a, int b) { return a / 10 < b / 10; };
  vector<int> a = values, b = values, c = values;
  sort(a.begin(), a.end(), byTens);
  stable_sort(b.begin(), b.end(), byTens);
  partial_sort(c.begin(), c.begin() + 5, c.end(), greater<int>());
  show(a);
  show(b);
  show(c);
  nth_element(c.begin(), c.begin() + 30, c.end());
  sort(a.rbegin(), a.rend());
  reverse(a.begin(), a.end());
  a.erase(unique(a.begin(), a.end()), a.end());
  cout << c[30] << ' ' << is_sorted(a.begin(), a.end()) << binary_search(a.begin(), a.end(), 50) << ' ';
  cout << lower_bound(a.begin(), a.end(), 50) - a.begin() << ' ' << *upper_bound(a.begin(), a.end(), 62) << endl;
}

void searches() {
  int values[] = {4, 9, 1, 9, 6, 1, 7};
  auto [least, most] = minmax_element(begin(values), end(values));
  cout << least - values << most - values << distance(values, max_element(values, values + size(values)));
  cout << count(values, values + 7, 9) << count_if(values, values + 7, isOdd) << *find_if(values, values + 7, isOdd);
  cout << all_of(values, values + 7, isOdd) << any_of(values, values + 7, isOdd) << (find(values, values + 7, 5) == end(values));
  cout << endl;
}

void changes() {
  vector<int> v = {1, 2, 3, 4, 5, 6, 7, 8}, w;
  transform(v.begin(), v.end(), back_inserter(w), [](int x) { return x * x; });
  transform(v.begin(), v.end(), w.begin(), w.begin(), plus<>());
  vector<int> common;
  set_intersection(v.begin(), v.end(), w.begin(), w.end(), back_inserter(common));
  merge(v.begin(), v.end(), w.begin(), w.end(), back_inserter(common));
  show(common);
  rotate(v.begin(), v.begin() + 3, v.end());
  partition(v.begin(), v.end(), isOdd);
  next_permutation(v.begin(), v.end());
  replace(v.begin(), v.end(), 7, 70);
  show(v);
  stable_partition(v.begin(), v.end(), [](int x) { return x > 4; });
  v.erase(remove_if(v.begin(), v.end(), isOdd), v.end());
  fill_n(v.begin(), 1, 0);
  for_each(v.begin(), v.end(), [](int& x) { x++; });
  show(v);
}

int main() {
  scans();
  sorts();
  searches();
  changes();
}
