// Thrust's default engine and its distributions, for both sides.

namespace thrust {
namespace random {

// Park and Miller's generator.
template <unsigned Multiplier> class __lehmer {
  static constexpr unsigned long MODULUS = 2147483647;
  unsigned state;

 public:
  typedef unsigned result_type;
  static constexpr unsigned min = 1;
  static constexpr unsigned max = MODULUS - 1;

  __device__ explicit __lehmer(unsigned value = 1) { seed(value); }
  __device__ void seed(unsigned value = 1) { state = value % MODULUS == 0 ? 1 : value % MODULUS; }
  __device__ unsigned operator()() { return state = (unsigned long)state * Multiplier % MODULUS; }
  __device__ void discard(unsigned long long steps) {
    for (unsigned long factor = Multiplier; steps > 0; steps /= 2) {
      if (steps % 2) state = state * factor % MODULUS;
      factor = factor * factor % MODULUS;
    }
  }
};

typedef __lehmer<16807> minstd_rand0;
typedef __lehmer<48271> minstd_rand;
typedef minstd_rand default_random_engine;

template <typename T = double> struct uniform_real_distribution {
  T low, high;

  __device__ explicit uniform_real_distribution(T low = 0, T high = 1) : low(low), high(high) {}
  template <typename Engine> __device__ T operator()(Engine& engine) const {
    T share = T(engine() - Engine::min) / (T(1) + T(Engine::max - Engine::min));
    return share * (high - low) + low;
  }
};

template <typename T = int> struct uniform_int_distribution {
  T low, high;

  __device__ explicit uniform_int_distribution(T low = 0, T high = std::numeric_limits<T>::max()) : low(low), high(high) {}
  template <typename Engine> __device__ T operator()(Engine& engine) const {
    return (T)uniform_real_distribution<double>(low, high + 1.0)(engine);
  }
};

// By Box and Muller's transform, so its numbers are not Thrust's.
template <typename T = double> struct normal_distribution {
  T mean, deviation;

  __device__ explicit normal_distribution(T mean = 0, T deviation = 1) : mean(mean), deviation(deviation) {}
  template <typename Engine> __device__ T operator()(Engine& engine) const {
    uniform_real_distribution<double> uniform;
    double radius = sqrt(-2 * log(1 - uniform(engine)));
    return mean + deviation * T(radius * cospi(2 * uniform(engine)));
  }
};

}  // namespace random

using namespace random;

}  // namespace thrust
