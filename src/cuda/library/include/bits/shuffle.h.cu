// Uniform integers from any engine, for <random> and <algorithm>. They are those that g++ 12 gives.
#include <utility>

namespace std {

// From 0 to `most`, inclusive.
template <typename Engine> unsigned long __up_to(Engine& engine, unsigned long most) {
  constexpr unsigned long span = Engine::max() - Engine::min();
  unsigned long choices = most + 1;
  if (most == span) return engine() - Engine::min();
  if (most > span) {
    for (;;) {
      unsigned long high = (span + 1) * __up_to(engine, most / (span + 1));
      unsigned long value = high + (engine() - Engine::min());
      if (value <= most && value >= high) return value;
    }
  }
  for (;;) {
    unsigned long bits = engine() - Engine::min();
    // For an engine of whole words, Lemire's method: the upper half of a product, unless its lower half shows a bias.
    if constexpr (span == UINT_MAX) {
      unsigned lower = bits * choices;
      if (lower >= choices || lower >= unsigned(-choices) % choices) return bits * choices >> 32;
    } else if constexpr (span == ULONG_MAX) {
      if (bits * choices >= -choices % choices) return __umul64hi(bits, choices);
    } else {
      unsigned long share = span / choices;
      if (bits < share * choices) return bits / share;
    }
  }
}

// Fisher and Yates's. Where the engine has the range, one number serves two swaps.
template <typename I, typename Engine> void shuffle(I first, I last, Engine&& engine) {
  unsigned long size = last - first;
  if (size == 0) return;
  bool inPairs = (engine.max() - engine.min()) / size >= size;
  for (unsigned long i = 1; i < size; i++) {
    if (inPairs && (size - i) % 2 == 0) {
      unsigned long both = __up_to(engine, (i + 1) * (i + 2) - 1);
      swap(first[i], first[both / (i + 2)]);
      swap(first[i + 1], first[both % (i + 2)]);
      i++;
    } else {
      swap(first[i], first[__up_to(engine, i)]);
    }
  }
}

}  // namespace std
