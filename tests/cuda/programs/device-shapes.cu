// As in a ray tracer: one kernel makes objects with `new`, another calls their virtual functions, and a third deletes them.
#include <cstdio>

class Shape {
 public:
  __device__ virtual bool contains(float x, float y) const = 0;
  __device__ virtual ~Shape() {}
};

class Disc : public Shape {
  float2 centre;
  float radius;

 public:
  __device__ Disc(float x, float y, float radius) : centre{x, y}, radius(radius) {}
  __device__ bool contains(float x, float y) const override {
    return (x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y) <= radius * radius;
  }
};

class Band : public Shape {
 public:
  __device__ bool contains(float x, float y) const override { return y == 7; }
};

class Scene : public Shape {
  Shape** parts;
  int count;

 public:
  __device__ Scene(Shape** parts, int count) : parts(parts), count(count) {}
  __device__ ~Scene() {
    for (int i = 0; i < count; i++) delete parts[i];
    delete[] parts;
    printf("deleted %d shapes\n", count);
  }
  __device__ bool contains(float x, float y) const override {
    for (int i = 0; i < count; i++)
      if (parts[i]->contains(x, y)) return true;
    return false;
  }
};

__global__ void render(char* picture, Shape** scene) {
  picture[threadIdx.y * blockDim.x + threadIdx.x] = (*scene)->contains(threadIdx.x, threadIdx.y) ? '#' : '.';
}

__global__ void create(Shape** scene) {
  *scene = new Scene(new Shape*[3]{new Disc(4, 3, 2.5f), new Disc(12, 2, 1), new Band}, 3);
}

__global__ void destroy(Shape** scene) { delete *scene; }

int main() {
  Shape** scene;
  char* picture;
  cudaMalloc(&scene, sizeof(Shape*));
  cudaMallocManaged(&picture, 16 * 8);
  create<<<1, 1>>>(scene);
  render<<<1, dim3(16, 8)>>>(picture, scene);
  destroy<<<1, 1>>>(scene);
  cudaDeviceSynchronize();
  for (int row = 0; row < 8; row++) printf("%.16s\n", picture + 16 * row);
  cudaFree(scene);
  cudaFree(picture);
}
