namespace std {

constexpr long __common_factor(long a, long b) { return b == 0 ? a : __common_factor(b, a % b); }

template <long Numerator, long Denominator = 1> struct ratio {
  static constexpr long num = Numerator / __common_factor(Numerator, Denominator);
  static constexpr long den = Denominator / __common_factor(Numerator, Denominator);
};

typedef ratio<1, 1000000000> nano;
typedef ratio<1, 1000000> micro;
typedef ratio<1, 1000> milli;
typedef ratio<1, 100> centi;
typedef ratio<1, 10> deci;
typedef ratio<1000> kilo;
typedef ratio<1000000> mega;
typedef ratio<1000000000> giga;

}  // namespace std
