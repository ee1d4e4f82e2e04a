// Errors as exceptions: what is alive when one is thrown is destroyed on the way to its handler.
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

class CudaError : public std::runtime_error {
 public:
  CudaError(cudaError_t code, const std::string& step) : std::runtime_error(step + " failed"), code(code) {}
  const cudaError_t code;
};

void check(cudaError_t code, const char* step) {
  if (code != cudaSuccess) throw CudaError(code, step);
}

struct Allocation {
  int* data = nullptr;
  explicit Allocation(int count) {
    if (count <= 0) throw std::invalid_argument("a count of " + std::to_string(count));
    check(cudaMallocManaged(&data, count * sizeof(int)), "allocating");
  }
  ~Allocation() {
    cudaFree(data);
    std::cout << "  freed\n";
  }
};

struct Job {
  Allocation first, second;
  Job(int a, int b) : first(a), second(b) {}
};

__global__ void square(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

int run(int trial) {
  Job job(8, trial == 1 ? -2 : 8);
  square<<<1, 8>>>(job.first.data);
  check(cudaDeviceSynchronize(), "the kernel");
  std::vector<int> squares(job.first.data, job.first.data + 8);
  if (trial == 2) check(cudaErrorInvalidValue, "copying");
  if (trial == 3) throw trial;
  return squares.at(trial == 4 ? 8 : 7);
}

int main() {
  for (int trial = 0; trial < 5; trial++) {
    std::cout << "trial " << trial << "\n";
    try {
      try {
        int result = run(trial);
        std::cout << "  gives " << result << "\n";
      } catch (const CudaError& error) {
        std::cout << "  code " << error.code << "\n";
        throw;
      }
    } catch (const std::exception& error) {
      std::cout << "  " << error.what() << "\n";
    } catch (...) {
      std::cout << "  something else\n";
    }
  }
}
