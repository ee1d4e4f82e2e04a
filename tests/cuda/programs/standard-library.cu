// The members of C++'s headers that the other programs leave out. Their bodies are checked only when they are used.
#include <algorithm>
#include <array>
#include <bitset>
#include <chrono>
#include <complex>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <sstream>
#include <unordered_map>
using namespace std;

#define ALL(values) values.begin(), values.end()

template <typename... T> void say(const T&... values) {
  ((cout << values << ' '), ...);
  cout << '\n';
}
template <typename C> void show(const C& values) {
  for (const auto& value : values) cout << value << ' ';
  cout << '\n';
}

struct Base {
  virtual ~Base() {}
};
struct Derived : Base {};

void algorithms() {
  vector<int> v = {3, 1, 4, 4, 5, 9, 2, 6}, w(8), part = {4, 5}, out;
  say(adjacent_find(ALL(v)) - v.begin(), search(ALL(v), ALL(part)) - v.begin(), *mismatch(ALL(v), w.begin()).first);
  copy_n(v.begin(), 3, w.begin());
  copy_backward(w.begin(), w.begin() + 3, w.end());
  generate_n(w.begin() + 3, 2, [] { return 7; });
  replace_if(ALL(w), [](int x) { return x == 1; }, 8);
  swap_ranges(ALL(part), w.begin());
  for_each_n(w.begin(), 2, [](int& x) { x *= 10; });
  w.erase(remove(ALL(w), 7), w.end());
  show(w);
  reverse_copy(ALL(v), back_inserter(out));
  say(is_permutation(ALL(v), out.begin()), equal(ALL(v), ALL(out)), none_of(ALL(v), [](int x) { return x > 9; }));
  prev_permutation(ALL(out));
  random_shuffle(ALL(out));
  show(out);
  make_heap(ALL(v));
  sort_heap(ALL(v));
  sort(ALL(part));
  out.clear();
  set_union(ALL(v), ALL(part), back_inserter(out));
  set_difference(ALL(v), ALL(part), back_inserter(out));
  set_symmetric_difference(ALL(v), ALL(part), back_inserter(out));
  show(out);
  set<int> odd;
  copy_if(ALL(v), inserter(odd, odd.end()), [](int x) { return x % 2; });
  show(odd);
  inclusive_scan(ALL(v), out.begin());
  say(equal_range(ALL(v), 4).second - v.begin(), minmax(5, 2).first, min({4, 2}), max(1, 2, greater<int>()), clamp(7, 0, 5));
  say(out[3], transform_reduce(ALL(v), v.begin(), 0), transform_reduce(ALL(v), 0, plus<>(), negate<int>()));
}

void sequences() {
  vector<int> v;
  v.assign({1, 2});
  v.emplace(v.begin(), 0);
  v.insert(v.end(), {3, 4});
  v.shrink_to_fit();
  const vector<int> fixed = v;
  say(v.capacity(), fixed.at(1), fixed.front(), fixed.back(), *fixed.crbegin(), fixed.rbegin()[1], v != fixed, v >= fixed);
  array<int, 2> a = {1, 2}, b = {1, 3};
  a.swap(b);
  say(*a.rbegin(), b < a, a.at(0));
  deque<int> d(3, 7), e = {2, 9, 1};
  d = e;
  d.insert(d.begin() + 1, 5);
  d.resize(5);
  sort(ALL(d));
  say(d.at(1), d.front(), d.back(), *d.rbegin());
  list<int> l(2, 4), m = {8};
  l.splice(l.begin(), m);
  l.insert(l.end(), 6);
  l.pop_front();
  m = l;
  say(m.front(), m.back(), m.size(), m == l);
  priority_queue<int> heap(ALL(v));
  say(heap.top(), heap.size());
}

void tables() {
  map<int, string> names;
  names.try_emplace(1, 2, 'a');
  names.insert_or_assign(1, "b");
  names.insert_or_assign(2, "c");
  const auto& fixed = names;
  say(fixed.at(1), fixed.find(2)->second, names.upper_bound(1)->first);
  multimap<int, int> pairs = {{1, 1}, {1, 2}, {0, 3}};
  pairs.erase(pairs.begin(), pairs.equal_range(1).first);
  unordered_map<float, int> a = {{0.5f, 1}, {2, 2}, {3, 3}}, b = a;
  say(pairs.rbegin()->second, pairs.size(), b.begin()->first, a == b, a.bucket_count());
  b.clear();
  try {
    b.at(1);
  } catch (const out_of_range&) {
    say(b.empty());
  }
}

void text() {
  string s = {'a', 'b'}, t(string("a path"), 2);
  s.assign(3, 'x').insert(1, 2, 'y').append(t, 1, 2).push_back('!');
  s.insert(s.begin(), '[');
  s.insert(s.end(), ALL(t));
  s.replace(s.begin(), s.begin() + 2, "<");
  s.resize(s.size() + 1, '>');
  s.at(1) = s.front();
  t = std::move(s);
  say('-' + t, s.size(), t.find_first_of("ap"), t.find_last_not_of('>'), t.rfind("at"), t.compare(0, 2, "<<"), t <= s);
  say(stol("-7"), stoull("8"), stof("0.25"), to_string(5u) + to_string(6l) + to_string(7ull));

  stringstream in("one;two true 077 1e 5");
  char word[8];
  bool flag;
  int number;
  double real = 1;
  in.getline(word, 8, ';');
  say(word, in.gcount());
  in.get(word[0]).putback('t') >> setw(8) >> word >> boolalpha >> flag >> setbase(8) >> number >> real;
  say(word, flag, number, real, in.fail());
  ostringstream out("abc", ios::ate);
  out << setiosflags(ios::fixed) << setprecision(70) << 0.1 << resetiosflags(ios::fixed) << ' ' << hexfloat << 0.5;
  out.seekp(1).put('B');
  streambuf* saved = cout.rdbuf(out.rdbuf());
  cout << 'C';
  cout.rdbuf(saved);
  say(out.str(), long(out.tellp()));
  ofstream first, second("moved.txt");
  first = std::move(second);
  say(first.is_open(), second.is_open());
}

void values() {
  shared_ptr<Base> base = make_unique<Derived>();
  auto derived = dynamic_pointer_cast<Derived>(base);
  say(bool(derived), static_pointer_cast<Derived>(base).use_count());
  base.reset(new Base);
  int total = 1;
  ref(total).get() += invoke(plus<int>(), 2, 3);
  optional<int> some = make_optional(total), none;
  say(base != nullptr, some.value(), none == nullopt, some == 6, exchange(total, 0), get<1>(pair(1, 2)));
  say(is_const_v<const int>, is_array_v<int[2]>, is_base_of_v<Base, Derived>, is_reference_v<int&>, tuple_size_v<tuple<int>>);
  bitset<4> bits;
  bits.set().reset(0) <<= 1;
  say(bits | bitset<4>(1), bits ^ bits, bits.any(), bits.all(), bits != ~bits);
  complex<float> z(1, 2);
  z *= 2.0f * z - 1.0f;
  z /= 2;
  say(z, norm(z), arg(z), log(z), sin(z), cos(z), pow(z, 0.5f));
  mt19937 engine;
  chrono::duration<double> time = 1min;
  time += 500ms;
  auto epoch = chrono::time_point_cast<chrono::seconds>(chrono::system_clock::time_point() + 90min);
  say(lognormal_distribution<>(0, 1)(engine), (2 * time).count(), 1h / 7min, (1h % 7min).count(), epoch.time_since_epoch().count());
}

int main() {
  algorithms();
  sequences();
  tables();
  text();
  values();
}
