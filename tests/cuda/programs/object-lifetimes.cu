// When objects are made, copied, moved and destroyed, on the host and in a kernel.
#include <cstdio>
#include <utility>

struct Noisy {
  int id;
  const Noisy* self = this;

  __host__ __device__ Noisy(int id = 0) : id(id) { printf(" +%d", id); }
  __host__ __device__ Noisy(const Noisy& other) : id(other.id + 100) { printf(" copy%d", id); }
  __host__ __device__ Noisy(Noisy&& other) : id(other.id) {
    other.id = -1;
    printf(" move%d", id);
  }
  __host__ __device__ Noisy& operator=(Noisy other) {
    id = other.id;
    return *this;
  }
  __host__ __device__ ~Noisy() { printf(self == this ? " -%d" : " displaced%d", id); }
};

struct Team : Noisy {
  Noisy members[2];
  int score;
};

__host__ __device__ int leave(int way) {
  Noisy outer(1);
  for (Noisy turn(2); way < 4; way++) {
    Noisy inner(3);
    if (way == 0) continue;
    if (way == 1) break;
    if (way == 2) return inner.id;
    goto end;
  }
  { Noisy last(4); }
end:
  return outer.id;
}

Noisy named(int id) {
  Noisy result(id);
  return result;
}

Noisy either(bool isFirst) {
  Noisy first(5), second(6);
  if (isFirst) return first;
  return second;
}

int idOf(const Noisy& noisy) { return noisy.id; }
const char* kindOf(const Noisy&) { return " lvalue"; }
const char* kindOf(Noisy&&) { return " rvalue"; }
template <typename T> const char* forwarded(T&& value) { return kindOf(std::forward<T>(value)); }

Noisy& shared() {
  static Noisy instance(91);
  return instance;
}

Noisy global(90);

__global__ void inKernel(int* result) { *result = leave(2) + Noisy(7).id; }

int main() {
  for (int way = 0; way < 4; way++) {
    printf("\nway %d:", way);
    leave(way);
  }
  printf("\nresults:");
  Noisy a = named(10), b = either(false);
  a = b;
  a = std::move(b);
  printf("\ntemporaries:");
  const Noisy& extended = named(11);
  bool isSmall = idOf(12) < 20 || idOf(13) < 20;
  Noisy chosen = isSmall ? a : Noisy(14);
  printf("%s", forwarded(a));
  printf("%s", forwarded(Noisy(15)));
  printf("\nmembers:");
  Team team{{20}, {21}, 5};
  Team copy = team, moved = std::move(team);
  printf("\nstatics:");
  shared().id += shared().id;
  printf("\nkernel:");
  int* result;
  cudaMallocManaged(&result, sizeof(int));
  inKernel<<<1, 1>>>(result);
  cudaDeviceSynchronize();
  printf(" gives %d\nend:", *result);
  cudaFree(result);
}
