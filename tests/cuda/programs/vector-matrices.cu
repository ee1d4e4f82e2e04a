// A matrix's row sums, with its data in vectors.
#include <array>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

template <typename T> std::ostream& operator<<(std::ostream& out, const std::vector<T>& values) {
  out << '[';
  for (const auto& value : values) out << ' ' << value;
  return out << " ]";
}

template <typename T> struct ManagedAllocator {
  using value_type = T;
  T* allocate(size_t n) {
    T* elements;
    cudaMallocManaged(&elements, n * sizeof(T));
    return elements;
  }
  void deallocate(T* elements, size_t) { cudaFree(elements); }
};

struct Counted {
  static int alive;
  int id;
  Counted(int id = 0) : id(id) { alive++; }
  Counted(const Counted& other) : id(other.id) { alive++; }
  Counted& operator=(const Counted&) = default;
  ~Counted() { alive--; }
};
int Counted::alive = 0;

__global__ void rowSums(const float* matrix, int columns, float* sums) {
  float sum = 0;
  for (int j = 0; j < columns; j++) sum += matrix[threadIdx.x * columns + j];
  sums[threadIdx.x] = sum;
}

void matrices() {
  std::vector<std::vector<float>> rows(3, std::vector<float>(4, 0.5f));
  rows[1][2] = 7;
  rows.push_back({1, 2, 3, 4});
  std::vector<float> flat;
  for (auto& row : rows) flat.insert(flat.end(), row.begin(), row.end());

  float* matrix;
  std::vector<float, ManagedAllocator<float>> sums(rows.size());
  cudaMalloc(&matrix, flat.size() * sizeof(float));
  cudaMemcpy(matrix, &flat[0], flat.size() * sizeof(float), cudaMemcpyHostToDevice);
  rowSums<<<1, rows.size()>>>(matrix, 4, sums.data());
  cudaDeviceSynchronize();
  cudaFree(matrix);
  std::cout << rows << '\n' << std::vector<float>(sums.rbegin(), sums.rend()) << ' ' << flat.capacity() << '\n';
}

void edits() {
  std::vector<int> v(5, 3);
  std::vector<int> w{5, 3};
  v.insert(v.begin() + 1, 2, 9);
  v.erase(--v.end());
  v.push_back(v[1]);
  v.resize(9);
  w = v;
  w.pop_back();
  std::cout << v << w << (v == w) << (w < v) << v.front() << w.back() << (&v[v.size()] - &v[0]) << '\n';
  w = {1, 2};
  v.swap(w);
  for (std::vector<int>::const_iterator at = v.begin(); at != v.end(); ++at) std::cout << *at;
  std::vector<bool> seen(4, false);
  seen[2] = true;
  std::vector<std::string> names = {"a", "b"};
  names.emplace_back(3, 'c');
  std::vector<float*> pointers(2, nullptr);
  pointers.emplace_back(nullptr);
  std::cout << seen << names << pointers.size() << '\n';
  try {
    v.at(2) = 1;
  } catch (const std::out_of_range& error) {
    std::cout << error.what() << '\n';
  }
}

void lifetimes() {
  {
    std::vector<Counted> all(3);
    for (int i = 0; i < 10; i++) all.emplace_back(i);
    all.erase(all.begin(), all.begin() + 4);
    all.insert(all.begin(), Counted(50));
    std::vector<Counted> moved = std::move(all);
    std::cout << Counted::alive << ' ' << all.size() << ' ' << moved[0].id << ' ' << moved[1].id << '\n';
  }
  std::cout << Counted::alive << '\n';
}

void arrays() {
  std::array<int, 3> sizes = {4, 5, 6};
  const std::array<int, 3> copy = sizes;
  sizes.fill(1);
  auto [x, y, z] = copy;
  for (int size : copy) std::cout << size;
  std::cout << ' ' << x + y + z << sizes.back() << copy.at(1) << std::get<2>(copy) << (sizes != copy) << '\n';
}

int main() {
  matrices();
  edits();
  lifetimes();
  arrays();
}
