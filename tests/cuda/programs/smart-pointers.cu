// Device memory that frees itself, and the small types of <functional>, <tuple> and <optional>.
#include <functional>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

struct CudaFree {
  void operator()(void* pointer) const { std::cout << "freed " << cudaFree(pointer) << '\n'; }
};

template <typename T> std::unique_ptr<T[], CudaFree> deviceArray(size_t n) {
  static_assert(std::is_arithmetic<T>::value, "numbers only");
  T* pointer = nullptr;
  cudaMalloc(&pointer, n * sizeof(T));
  return std::unique_ptr<T[], CudaFree>(pointer);
}

struct Layer {
  virtual int width() const = 0;
  virtual ~Layer() { std::cout << "~Layer "; }
};

struct Dense : Layer {
  int units;
  explicit Dense(int units) : units(units) {}
  int width() const override { return units; }
};

__global__ void ramp(float* x) { x[threadIdx.x] = 0.5f * threadIdx.x; }

int twice(int x) { return 2 * x; }
void add(int& total, int more) { total += more; }
std::tuple<int, float, std::string> describe() { return {4, 0.5f, "tile"}; }

std::optional<int> half_of(int x) {
  if (x % 2) return std::nullopt;
  return x / 2;
}

void owners() {
  auto device = deviceArray<float>(8);
  auto host = std::make_unique<float[]>(8);
  ramp<<<1, 8>>>(device.get());
  cudaMemcpy(host.get(), device.get(), 8 * sizeof(float), cudaMemcpyDeviceToHost);
  auto moved = std::move(device);
  std::cout << host[7] << ' ' << (device == nullptr) << bool(moved) << '\n';

  std::vector<std::unique_ptr<Layer>> layers;
  layers.push_back(std::make_unique<Dense>(3));
  layers.emplace_back(new Dense(5));
  for (const auto& layer : layers) std::cout << layer->width();
  layers[0] = nullptr;

  float* raw;
  cudaMalloc(&raw, 4);
  std::unique_ptr<float, decltype(&cudaFree)> guard(raw, cudaFree);
}

void sharers() {
  std::weak_ptr<Layer> watcher;
  {
    std::shared_ptr<Layer> first = std::make_shared<Dense>(7);
    auto second = first;
    watcher = second;
    std::cout << first.use_count() << watcher.lock()->width() << (first == second);
    first.reset();
    std::cout << second.use_count() << ' ';
  }
  std::shared_ptr<int> counted(new int(3), [](int* p) { delete p; });
  std::cout << watcher.expired() << *counted << '\n';
}

void functions() {
  int offset = 10;
  std::vector<std::function<int(int)>> steps = {twice, [offset](int x) { return x + offset; }, std::negate<int>()};
  int value = 1;
  for (auto& step : steps) value = step(value);
  std::function<long(int)> factorial = [&](int n) { return n < 2 ? 1 : n * factorial(n - 1); };
  std::function<void()> later;
  std::cout << value << ' ' << factorial(10) << ' ' << bool(later);
  later = [&] { add(value, 5); };
  later();
  auto bound = std::bind(twice, 21);
  std::cout << ' ' << value << ' ' << bound() << '\n';
}

void tuples() {
  auto [size, scale, name] = describe();
  int first;
  std::string last;
  std::tie(first, std::ignore, last) = describe();
  auto both = std::make_tuple(1, 2.5);
  std::get<0>(both) = 6;
  std::pair<std::string, int> entry("x", 1);
  std::cout << size << scale << name << first << last << std::apply([](int a, double b) { return a * b; }, both);
  std::cout << (both < std::make_tuple(6, 3.0)) << (entry < std::make_pair(std::string("x"), 2)) << '\n';
}

void optionals() {
  std::optional<std::string> name;
  std::cout << name.value_or("none") << half_of(3).has_value();
  name = "set";
  if (auto found = half_of(8)) std::cout << *found << name->size() << '\n';
}

int main() {
  owners();
  sharers();
  functions();
  tuples();
  optionals();
}
