// Device memory that frees itself: a buffer that can be moved but not copied, kept in a vector.
#include <cstdio>
#include <utility>
#include <vector>

template <typename T> class DeviceBuffer {
 public:
  explicit DeviceBuffer(size_t count);
  DeviceBuffer(const std::vector<T>& values) : DeviceBuffer(values.size()) {
    cudaMemcpy(data_, values.data(), bytes(), cudaMemcpyHostToDevice);
  }
  DeviceBuffer(const DeviceBuffer&) = delete;
  DeviceBuffer& operator=(const DeviceBuffer&) = delete;
  DeviceBuffer(DeviceBuffer&& other) noexcept : data_(std::exchange(other.data_, nullptr)), count_(other.count_) {}
  DeviceBuffer& operator=(DeviceBuffer&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(count_, other.count_);
    return *this;
  }
  ~DeviceBuffer();

  T* get() const { return data_; }
  size_t size() const { return count_; }
  size_t bytes() const { return count_ * sizeof(T); }
  explicit operator bool() const { return data_ != nullptr; }

  std::vector<T> download() const {
    std::vector<T> values(count_);
    cudaMemcpy(values.data(), data_, bytes(), cudaMemcpyDeviceToHost);
    return values;
  }

  static int live;

 private:
  T* data_ = nullptr;
  size_t count_;
};

template <typename T> int DeviceBuffer<T>::live = 0;

template <typename T> DeviceBuffer<T>::DeviceBuffer(size_t count) : count_(count) {
  cudaMalloc(&data_, bytes());
  printf("allocated %zu, %d live\n", count, ++live);
}

template <typename T> DeviceBuffer<T>::~DeviceBuffer() {
  if (!data_) return;
  cudaFree(data_);
  printf("freed %zu, %d live\n", count_, --live);
}

__global__ void addPairs(const int* in, int* out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = in[2 * i] + in[2 * i + 1];
}

DeviceBuffer<int> halved(const DeviceBuffer<int>& in) {
  DeviceBuffer<int> out(in.size() / 2);
  addPairs<<<1, 32>>>(in.get(), out.get(), (int)out.size());
  return out;
}

int main() {
  DeviceBuffer<int> level(std::vector<int>{3, 1, 4, 1, 5, 9, 2, 6});
  while (level.size() > 2) level = halved(level);
  std::vector<DeviceBuffer<int>> kept;
  kept.push_back(std::move(level));
  kept.push_back(halved(kept[0]));
  printf("the first is %s\n", level ? "still there" : "moved");
  for (const auto& buffer : kept)
    for (int value : buffer.download()) printf("%d\n", value);
  printf("from a temporary: %d\n", halved(std::vector<int>{20, 22}).download()[0]);
}
