// Estimates π from the host's random points, and times it.
#include <algorithm>
#include <chrono>
#include <complex>
#include <iostream>
#include <random>
#include <thread>
#include <vector>

__global__ void countInside(const float2* points, int n, int* inside) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && points[i].x * points[i].x + points[i].y * points[i].y < 1) atomicAdd(inside, 1);
}

template <typename Distribution, typename Engine> void draw(Distribution distribution, Engine& engine) {
  for (int i = 0; i < 3; i++) std::cout << distribution(engine) << ' ';
}

template <typename Engine> void sample(Engine engine) {
  engine.discard(700);
  std::cout << engine() << ' ';
  draw(std::uniform_int_distribution<int>(-5, 100), engine);
  draw(std::uniform_int_distribution<long>(0, 1L << 40), engine);
  draw(std::uniform_real_distribution<float>(-1, 1), engine);
  draw(std::uniform_real_distribution<>(0, 10), engine);
  draw(std::normal_distribution<float>(5, 2), engine);
  draw(std::exponential_distribution<double>(2), engine);
  draw(std::poisson_distribution<int>(4), engine);
  draw(std::discrete_distribution<>({1, 0, 3, 2}), engine);
  draw(std::bernoulli_distribution(0.5), engine);
  std::vector<int> order = {0, 1, 2, 3, 4, 5, 6, 7};
  std::shuffle(order.begin(), order.end(), engine);
  std::shuffle(order.begin() + 1, order.end(), engine);
  for (int i : order) std::cout << i;
  std::cout << '\n';
}

void estimate() {
  const int n = 1000;
  std::mt19937 engine(42);
  std::uniform_real_distribution<float> unit(0.0f, 1.0f);
  float2* points;
  int* inside;
  cudaMallocManaged(&points, n * sizeof(float2));
  cudaMallocManaged(&inside, sizeof(int));
  for (int i = 0; i < n; i++) points[i] = {unit(engine), unit(engine)};
  *inside = 0;

  auto start = std::chrono::high_resolution_clock::now();
  countInside<<<(n + 127) / 128, 128>>>(points, n, inside);
  cudaDeviceSynchronize();
  std::chrono::duration<double, std::milli> taken = std::chrono::high_resolution_clock::now() - start;
  std::cout << "pi is about " << 4.0 * *inside / n << (taken.count() > 0 ? ", and took time\n" : "\n");
  cudaFree(points);
  cudaFree(inside);
}

void engines() {
  sample(std::mt19937(1));
  sample(std::mt19937_64(2));
  sample(std::default_random_engine());
  std::random_device device;
  std::minstd_rand seeded(device());
  std::cout << (seeded() <= seeded.max()) << '\n';
}

void durations() {
  using namespace std::chrono;
  steady_clock::time_point start = steady_clock::now();
  std::this_thread::sleep_for(2ms);
  auto end = steady_clock::now();
  auto total = 2s + milliseconds(1500) * 3;
  std::cout << (end - start >= microseconds(2000)) << (start < end) << ' ' << total.count() << ' ';
  std::cout << duration_cast<seconds>(total).count() << ' ' << duration<float>(total / 2).count() << '\n';
}

void roots() {
  std::complex<double> z(3, -4), sum;
  for (int k = 0; k < 3; k++) sum += std::polar(1.0, 0.5 * k) * z;
  std::cout << sum << std::abs(z) << std::conj(z) / (z + 1.0) << std::sqrt(z) << std::pow(z, 3) << std::exp(z).real() << '\n';
}

int main() {
  estimate();
  engines();
  durations();
  roots();
}
