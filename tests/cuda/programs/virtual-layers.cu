// A small network whose layers derive from an abstract class, and each launch their own kernel.
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

__global__ void affine(float* x, int n, float weight, float bias) {
  int i = threadIdx.x;
  if (i < n) x[i] = weight * x[i] + bias;
}

__global__ void clampBelow(float* x, int n, float slope) {
  int i = threadIdx.x;
  if (i < n && x[i] < 0) x[i] *= slope;
}

class Layer {
 public:
  explicit Layer(std::string name) : name(std::move(name)) {}
  virtual ~Layer() { printf("%s ends with %d parameters\n", name.c_str(), parameters()); }
  virtual void forward(float* x, int n) const = 0;
  virtual int parameters() const { return 0; }

 protected:
  std::string name;
};

class Dense : public Layer {
  float weight, bias;

 public:
  Dense(float weight, float bias) : Layer("dense"), weight(weight), bias(bias) {}
  ~Dense() override { printf("weights released\n"); }
  void forward(float* x, int n) const override;
  int parameters() const override { return 2; }
};

void Dense::forward(float* x, int n) const { affine<<<1, 32>>>(x, n, weight, bias); }

struct Relu : Layer {
  using Layer::Layer;
  virtual float slope() const { return 0; }
  void forward(float* x, int n) const final { clampBelow<<<1, 32>>>(x, n, slope()); }
};

struct LeakyRelu final : Relu {
  LeakyRelu() : Relu("leaky") {}
  float slope() const override { return Relu::slope() + 0.25f; }
};

int main() {
  std::vector<std::unique_ptr<Layer>> layers;
  layers.push_back(std::make_unique<Dense>(2.0f, -5.0f));
  layers.emplace_back(new LeakyRelu);
  layers.push_back(std::make_unique<Dense>(-1.0f, 0.5f));
  layers.push_back(std::make_unique<Relu>("relu"));
  const int n = 5;
  float* x;
  cudaMallocManaged(&x, n * sizeof(float));
  for (int i = 0; i < n; i++) x[i] = i;
  int parameters = 0, activations = 0;
  for (const auto& layer : layers) {
    layer->forward(x, n);
    parameters += layer->parameters();
    if (dynamic_cast<const Relu*>(layer.get())) activations++;
  }
  cudaDeviceSynchronize();
  for (int i = 0; i < n; i++) printf("%.2f ", x[i] + 0.0f);
  printf("\n%d parameters, %d activations\n", parameters, activations);
  cudaFree(x);
}
