// Launches of templates whose arguments are deduced, of overloads, and with structs and functors by value.
#include <stdio.h>

template <typename T> struct View {
  T* data;
  int length;
  __host__ __device__ T& operator[](int i) const { return data[i]; }
};

struct Affine {
  char name;
  double slope, offsets[2];
  __host__ __device__ double operator()(int i) const { return slope * i + offsets[i % 2]; }
};

template <typename T, typename Function> __global__ void tabulate(View<T> out, Function f) {
  if ((int)threadIdx.x < out.length) out[threadIdx.x] = f(threadIdx.x);
}

__global__ void scale(int* x, int by = 2) { x[threadIdx.x] *= by; }
__global__ void scale(float* x, float by) { x[threadIdx.x] /= by; }

template <typename T> View<T> allocate(int length) {
  View<T> view = {nullptr, length};
  cudaMallocManaged(&view.data, length * sizeof(T));
  return view;
}

template <typename T> void show(const char* title, View<T> view) {
  cudaDeviceSynchronize();
  printf("%s:", title);
  for (int i = 0; i < view.length; i++) printf(" %g", (double)view[i]);
  printf("\n");
}

int main() {
  auto whole = allocate<int>(6);
  auto real = allocate<float>(6);
  Affine line = {'f', 1.5, {0.25, 100}};
  tabulate<<<1, 32>>>(whole, line);
  tabulate<float><<<1, 32, 0, 0>>>(real, line);
  show("ints", whole);
  show("floats", real);
  scale<<<1, whole.length>>>(whole.data);
  scale<<<1, real.length>>>(real.data, 4);
  show("doubled", whole);
  show("quartered", real);
  printf("On the host, %c(3) is %g\n", line.name, line(3));
  cudaFree(whole.data);
  cudaFree(real.data);
}
