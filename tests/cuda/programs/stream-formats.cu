// A report on a reduction, laid out with <iomanip>.
// Input: 3 0x1f 2.5e2 word\nthe rest of a line\n7 eight
#include <bitset>
#include <iomanip>
#include <iostream>
#include <limits>
#include <string>
using namespace std;

struct Point {
  float x, y;
};

ostream& operator<<(ostream& out, const Point& p) { return out << '(' << p.x << ", " << p.y << ')'; }
ostream& tab(ostream& out) { return out << '\t'; }

__global__ void sum(const float* x, int n, float* total) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, x[i]);
}

void reduction() {
  float *x, *total;
  cudaMallocManaged(&x, 100 * sizeof(float));
  cudaMallocManaged(&total, sizeof(float));
  for (int i = 0; i < 100; i++) x[i] = 0.25f * i;
  *total = 0;
  sum<<<4, 32>>>(x, 100, total);
  cout << "status " << cudaDeviceSynchronize() << tab << "total " << *total << endl;
  cudaFree(x);
  cudaFree(total);
}

void reals() {
  const double values[] = {0, -1.5, 1e-5, 123456.789, 1234567.0, 1e100, INFINITY};
  for (double v : values) {
    cout << defaultfloat << setprecision(6) << v << ' ' << setprecision(3) << v << ' ' << showpoint << v << noshowpoint;
    cout << ' ' << scientific << v << ' ' << uppercase << v << nouppercase << ' ' << fixed << setw(12) << v << '\n';
  }
  cout.unsetf(ios::floatfield);
  cout.precision(numeric_limits<float>::max_digits10);
  cout << 0.1f << ' ' << Point{1.5f, -2} << setprecision(6) << endl;
}

void integers() {
  cout << setw(6) << 42 << '|' << left << setw(6) << 42 << '|' << internal << setfill('0') << setw(6) << -42 << '|';
  cout << right << setfill('.') << setw(8) << "name" << setw(3) << 'c' << setw(7) << string("text") << setfill(' ') << '\n';
  ios::fmtflags before = cout.flags();
  cout << hex << 255 << ' ' << -1 << ' ' << short(-2) << ' ' << showbase << uppercase << 255ul << ' ' << oct << 8 << '\n';
  cout.flags(before);
  cout << showpos << 5 << ' ' << 5u << noshowpos << ' ' << true << ' ' << boolalpha << false << ' ' << (unsigned char)65;
  cout << ' ' << numeric_limits<long long>::min() << ' ' << sizeof(Point) << ' ' << (void*)0 << flush << '\n';
}

void masks() {
  bitset<8> mask(0x2c);
  mask.set(0).flip(2);
  mask[7] = mask.test(3);
  cout << mask << ' ' << mask.count() << ' ' << (~mask >> 1 & bitset<8>("1111")) << ' ' << mask.to_ulong() << endl;
}

void input() {
  int count, mask;
  double scale;
  string word, line;
  cin >> count >> hex >> mask >> dec >> scale >> word >> ws;
  getline(cin, line);
  cout << count << ' ' << mask << ' ' << scale << ' ' << word << " [" << line << "]\n";
  while (cin >> count) cout << "read " << count << '\n';
  cerr << "stopped: " << cin.fail() << cin.eof() << count << endl;
  cin.clear();
  cin.ignore(2);
  cout << char(cin.peek()) << char(cin.get()) << endl;
}

int main() {
  reduction();
  reals();
  integers();
  masks();
  input();
}
