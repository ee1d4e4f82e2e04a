// The standard fixes the engines' numbers. It leaves the distributions open, and these give what g++ 12 gives.
#include <bits/shuffle.h>
#include <bits/sorted.h>
#include <math.h>
#include <stdint.h>
#include <vector>

namespace std {

// Lehmer's generator.
template <unsigned long Multiplier> class __minimal_standard {
  static constexpr unsigned long MODULUS = 2147483647;
  unsigned long state;

 public:
  typedef unsigned long result_type;
  static constexpr result_type default_seed = 1;
  static constexpr result_type min() { return 1; }
  static constexpr result_type max() { return MODULUS - 1; }

  __minimal_standard(result_type value = default_seed) { seed(value); }
  void seed(result_type value = default_seed) { state = value % MODULUS ? value % MODULUS : 1; }
  result_type operator()() { return state = state * Multiplier % MODULUS; }
  void discard(unsigned long long count) {
    while (count--) (*this)();
  }
};
typedef __minimal_standard<16807> minstd_rand0;
typedef __minimal_standard<48271> minstd_rand;
typedef minstd_rand0 default_random_engine;

// Matsumoto and Nishimura's generator: N words of state, of which the one M ahead is mixed into each.
template <typename Word, int N, int M, Word Twist, Word Spread> class __mersenne_twister {
  static constexpr int BITS = 8 * sizeof(Word);
  Word state[N];
  int place;

 public:
  typedef unsigned long result_type;
  static constexpr result_type default_seed = 5489;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return Word(-1); }

  __mersenne_twister(result_type value = default_seed) { seed(value); }
  void seed(result_type value = default_seed) {
    state[0] = value;
    for (int i = 1; i < N; i++) state[i] = Spread * (state[i - 1] ^ (state[i - 1] >> (BITS - 2))) + i;
    place = 0;
  }

  result_type operator()() {
    constexpr Word LOWER = 0x7fffffff;
    int i = place;
    place = i + 1 < N ? i + 1 : 0;
    Word joined = (state[i] & ~LOWER) | (state[place] & LOWER);
    Word word = state[i + M < N ? i + M : i + M - N] ^ (joined >> 1) ^ (Twist * (joined & 1));
    state[i] = word;
    return tempered(word);
  }
  void discard(unsigned long long count) {
    while (count--) (*this)();
  }

 private:
  static Word tempered(Word y) {
    if constexpr (BITS == 32) {
      y ^= y >> 11;
      y ^= (y << 7) & 0x9d2c5680;
      y ^= (y << 15) & 0xefc60000;
      return y ^ (y >> 18);
    } else {
      y ^= (y >> 29) & 0x5555555555555555;
      y ^= (y << 17) & 0x71d67fffeda60000;
      y ^= (y << 37) & 0xfff7eee000000000;
      return y ^ (y >> 43);
    }
  }
};
typedef __mersenne_twister<uint32_t, 624, 397, 0x9908b0df, 1812433253> mt19937;
typedef __mersenne_twister<uint64_t, 312, 156, 0xb5026f5aa96619e9, 6364136223846793005> mt19937_64;

// Every run gets the same numbers. All devices share one sequence, so two of them differ.
struct random_device {
  typedef unsigned result_type;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT_MAX; }

  double entropy() const { return 0; }
  result_type operator()() {
    static mt19937 source;
    return source();
  }
};

// From 0 up to but not including 1, from as many of the engine's numbers as give that many bits.
template <typename Real, size_t Bits = 64, typename Engine> Real generate_canonical(Engine& engine) {
  constexpr double range = double(Engine::max() - Engine::min()) + 1;
  constexpr double wanted = 1ul << std::min<size_t>(Bits, numeric_limits<Real>::digits);
  Real sum = Real(engine() - Engine::min());
  Real scale = range;
  if constexpr (range < wanted)
    for (; scale < wanted; scale *= range) sum += Real(engine() - Engine::min()) * scale;
  Real fraction = sum / scale;
  return fraction < 1 ? fraction : 1 - numeric_limits<Real>::epsilon() / 2;
}

template <typename T> class __interval {
 protected:
  T low;
  T high;

 public:
  typedef T result_type;
  __interval(T low, T high) : low(low), high(high) {}
  T a() const { return low; }
  T b() const { return high; }
  T min() const { return low; }
  T max() const { return high; }
  void reset() {}
};

template <typename T = int> struct uniform_int_distribution : __interval<T> {
  uniform_int_distribution(T low = 0, T high = numeric_limits<T>::max()) : __interval<T>(low, high) {}
  template <typename Engine> T operator()(Engine& engine) const {
    return T(__up_to(engine, (unsigned long)this->high - (unsigned long)this->low) + this->low);
  }
};

template <typename T = double> struct uniform_real_distribution : __interval<T> {
  uniform_real_distribution(T low = 0, T high = 1) : __interval<T>(low, high) {}
  template <typename Engine> T operator()(Engine& engine) const {
    return std::generate_canonical<T>(engine) * (this->high - this->low) + this->low;
  }
};

class bernoulli_distribution {
  double chance;

 public:
  typedef bool result_type;
  bernoulli_distribution(double chance = 0.5) : chance(chance) {}
  double p() const { return chance; }
  template <typename Engine> bool operator()(Engine& engine) const { return std::generate_canonical<double>(engine) < chance; }
};

template <typename T = double> class exponential_distribution {
  T rate;

 public:
  typedef T result_type;
  exponential_distribution(T rate = 1) : rate(rate) {}
  T lambda() const { return rate; }
  template <typename Engine> T operator()(Engine& engine) const { return -log(1 - std::generate_canonical<T>(engine)) / rate; }
};

// Knuth's product of uniform numbers. For larger means g++ has another method, and other numbers.
template <typename T = int> class poisson_distribution {
  double rate;

 public:
  typedef T result_type;
  poisson_distribution(double rate = 1) : rate(rate) {
    if (rate >= 12) __system<void>("unsupported", "std::poisson_distribution with a mean of 12 or more");
  }
  double mean() const { return rate; }
  template <typename Engine> T operator()(Engine& engine) const {
    T events = 0;
    for (double product = 1; (product *= std::generate_canonical<double>(engine)) > exp(-rate);) events++;
    return events;
  }
};

template <typename T = int> class discrete_distribution {
  // The chance of each number or a smaller one, but for the last.
  vector<double> limits;

 public:
  typedef T result_type;
  discrete_distribution(initializer_list<double> weights) : discrete_distribution(weights.begin(), weights.end()) {}
  template <typename I> discrete_distribution(I first, I last) : limits(first, last) {
    double total = 0;
    for (double weight : limits) total += weight;
    double sum = 0;
    for (double& limit : limits) limit = sum += limit / total;
    if (!limits.empty()) limits.pop_back();
  }
  template <typename Engine> T operator()(Engine& engine) const {
    if (limits.empty()) return 0;
    return std::lower_bound(limits.begin(), limits.end(), std::generate_canonical<double>(engine)) - limits.begin();
  }
};

// Marsaglia's polar method, which makes two numbers at a time.
template <typename T = double> class normal_distribution {
  T centre;
  T deviation;
  T spare = 0;
  bool hasSpare = false;

 public:
  typedef T result_type;
  normal_distribution(T centre = 0, T deviation = 1) : centre(centre), deviation(deviation) {}
  T mean() const { return centre; }
  T stddev() const { return deviation; }
  void reset() { hasSpare = false; }

  template <typename Engine> T operator()(Engine& engine) {
    hasSpare = !hasSpare;
    if (!hasSpare) return spare * deviation + centre;
    for (;;) {
      T x = 2 * std::generate_canonical<T>(engine) - 1;
      T y = 2 * std::generate_canonical<T>(engine) - 1;
      T square = x * x + y * y;
      if (square > 1 || square == 0) continue;
      T factor = sqrt(-2 * log(square) / square);
      spare = x * factor;
      return y * factor * deviation + centre;
    }
  }
};

template <typename T = double> class lognormal_distribution {
  normal_distribution<T> exponent;

 public:
  typedef T result_type;
  lognormal_distribution(T m = 0, T s = 1) : exponent(m, s) {}
  template <typename Engine> T operator()(Engine& engine) { return exp(exponent(engine)); }
};

}  // namespace std
