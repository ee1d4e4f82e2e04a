// A byte for each bit, so that a reference to one is a bool&.
#include <ostream>

namespace std {

template <size_t N> class bitset {
  bool bits[N];

 public:
  bitset(unsigned long long value = 0) {
    for (size_t i = 0; i < N; i++) bits[i] = i < 64 && (value >> i & 1);
  }
  explicit bitset(const string& digits) : bitset() {
    size_t size = std::min(N, digits.size());
    if (digits.find_first_not_of("01") < size) throw invalid_argument("bitset::_M_copy_from_ptr");
    for (size_t i = 0; i < size; i++) bits[i] = digits[size - 1 - i] == '1';
  }

  static constexpr size_t size() { return N; }
  bool& operator[](size_t i) { return bits[i]; }
  bool operator[](size_t i) const { return bits[i]; }
  bool test(size_t i) const { return bits[checked(i)]; }

  size_t count() const {
    size_t ones = 0;
    for (bool bit : bits) ones += bit;
    return ones;
  }
  bool all() const { return count() == N; }
  bool any() const { return count() > 0; }
  bool none() const { return count() == 0; }

  bitset& set(size_t i, bool value = true) {
    bits[checked(i)] = value;
    return *this;
  }
  bitset& reset(size_t i) { return set(i, false); }
  bitset& flip(size_t i) { return set(i, !test(i)); }
  bitset& set() { return each([](size_t) { return true; }); }
  bitset& reset() { return each([](size_t) { return false; }); }
  bitset& flip() { return each([&](size_t i) { return !bits[i]; }); }

  bitset& operator&=(const bitset& other) { return each([&](size_t i) { return bits[i] && other[i]; }); }
  bitset& operator|=(const bitset& other) { return each([&](size_t i) { return bits[i] || other[i]; }); }
  bitset& operator^=(const bitset& other) { return each([&](size_t i) { return bits[i] != other[i]; }); }
  bitset& operator<<=(size_t places) { return *this = *this << places; }
  bitset& operator>>=(size_t places) { return *this = *this >> places; }
  bitset operator~() const { return bitset(*this).flip(); }
  bitset operator&(bitset other) const { return other &= *this; }
  bitset operator|(bitset other) const { return other |= *this; }
  bitset operator^(bitset other) const { return other ^= *this; }
  bitset operator<<(size_t places) const { return bitset().each([&](size_t i) { return i >= places && bits[i - places]; }); }
  bitset operator>>(size_t places) const { return bitset().each([&](size_t i) { return places < N - i && bits[i + places]; }); }
  bool operator==(const bitset& other) const { return (*this ^ other).none(); }
  bool operator!=(const bitset& other) const { return (*this ^ other).any(); }

  unsigned long long to_ullong() const {
    if ((*this >> 64).any()) throw overflow_error("_Base_bitset::_M_do_to_ulong");
    unsigned long long value = 0;
    for (size_t i = 0; i < N && i < 64; i++) value |= (unsigned long long)bits[i] << i;
    return value;
  }
  unsigned long to_ulong() const { return to_ullong(); }
  string to_string(char zero = '0', char one = '1') const {
    string digits;
    for (size_t i = N; i-- > 0;) digits.push_back(bits[i] ? one : zero);
    return digits;
  }
  friend ostream& operator<<(ostream& stream, const bitset& value) { return stream << value.to_string(); }

 private:
  template <typename F> bitset& each(F bitAt) {
    for (size_t i = 0; i < N; i++) bits[i] = bitAt(i);
    return *this;
  }
  static size_t checked(size_t i) {
    if (i >= N) __throw_out_of_range("bitset::test: __position (which is %zu) >= _Nb (which is %zu)", i, N);
    return i;
  }
};

}  // namespace std
