// Kernels whose results a C++ compiler can give. Each runs as one block of 16 threads, on 32 random
// integers below 256. A thread has 64 words of `out`, which a Log fills in turn.
struct Log {
  unsigned* next;
  __device__ Log(unsigned* out) : next(out + 64 * threadIdx.x) {}
  __device__ void put(long long x) { *next++ = x; *next++ = x >> 32; }
  __device__ void real(double x) { union { double x; long long bits; } both = {x}; put(both.bits); }
};

__global__ void wideIntegers(const int* in, unsigned* out) {
  Log log(out);
  int v = in[threadIdx.x];
  log.put(100000LL * (100000 + v) / 1000000);
  unsigned long long state = v + 0x2545f4914f6cdd1dULL;
  for (int i = 0; i < 3; i++) { state ^= state << 13; state ^= state >> 7; state *= 6364136223846793005ULL; }
  log.put(state);
  log.put(state % 1000003);
  log.put((long long)state / -977);
  log.put((long long)state >> (v & 63));
  log.put(-v + 0u);
  log.put(-v + 0u + 0L);
  log.put((-1L < 1u) + 2 * (-1LL < 1ul) + 4 * (-v < sizeof(int)));
  log.put(sizeof(1 + 1L) + 10 * sizeof(2147483648) + 100 * sizeof(0x80000000) + 1000 * sizeof('a' + 'b'));
  log.put((signed char)v * (unsigned char)~v + (short)(v << 9) + (unsigned short)-v);
  unsigned char wraps = 250;
  wraps += v;
  log.put(wraps++);
  log.put(1ULL << (v % 64) | 1u << 31);
}

__global__ void reals(const int* in, unsigned* out) {
  Log log(out);
  double sum = 0, squares = 0;
  float single = 0;
  for (int i = 0; i < 32; i++) { double x = 1e9 + in[i]; sum += x; squares += x * x; single += 0.1 * in[i]; }
  log.real(squares / 32 - (sum / 32) * (sum / 32));
  log.real(single);
  int v = in[threadIdx.x];
  log.real(v / 3.0f);
  log.real(v / 3.0);
  log.real((float)(0x1000001000000001LL + v));
  log.real((float)0x1000001000000001LL);
  log.real((double)(~0ULL - v));
  log.put((unsigned long long)(1.5e19 + 4096.0 * v));
  log.put((long long)(-v * 1e10 - 0.9));
  log.real(-(v * 0.0));
  log.real((float)(half)(v * 9.01f));
  log.real((float)(half)(v * 1e-7f));
  log.real((float)(__nv_bfloat16)(v * 9.01f));
  log.put((bool)0.25 + (bool)(v * 0.001f) + !0.0);
}

__device__ int identity(int x) { return x; }
__global__ void order(const int* in, unsigned* out) {
  Log log(out);
  int a = in[threadIdx.x], b = 3, s[4] = {};
  int i = 0;
  s[i++] = i;
  s[i] = b = a;
  // g++ 12 reads a bare `i` too late here, against C++17.
  s[i++] += identity(i);
  log.put(s[0] + 10 * s[1] + 10000 * i);
  log.put(a << (a = 2));
  log.put((a++, a++, a));
  log.put(b-- && b-- ? b : -b);
  float3 p = {1, 2, (float)a};
  p = {p.z, p.x, p.y};
  log.real(p.x + 10 * p.y + 100 * p.z);
  int pair[2] = {a++, a++};
  log.put(100 * pair[0] + pair[1]);
  int x = a, y = b;
  x ^= y ^= x ^= y;
  log.put(1000 * x + y);
}

struct Padded { char tag; double real; short level; int rows[2][3]; bool isLast; };
struct __align__(16) Aligned { float x; char c; };
__global__ void layouts(const int* in, unsigned* out) {
  Log log(out);
  __shared__ Padded all[16];
  int t = threadIdx.x;
  all[t] = {(char)in[t], in[t] / 4.0, (short)-t, {{1, 2}, {t}}, t == 15};
  __syncthreads();
  Padded other = all[15 - t];
  log.put(sizeof(Padded) + 100 * sizeof(Aligned) + 10000 * sizeof(double2));
  log.put((char*)&other.level - (char*)&other);
  log.put(other.tag + other.level + other.rows[1][0] + other.rows[t % 2][t % 3] + other.isLast);
  log.real(other.real);
  uchar4 pixel = ((const uchar4*)in)[t];
  log.put(pixel.x + pixel.y + pixel.w);
  float f = in[t];
  ((unsigned char*)&f)[3] ^= 0x80;
  log.real(f);
  union { double2 pair; unsigned words[4]; short low; } both = {{1.0 / (t + 1), 2}};
  auto copy = both;
  copy.low = 5;
  log.put(copy.words[0] ^ copy.words[t & 3] ^ both.words[0]);
}

struct Node { int value; Node* next; };
__device__ int& larger(int& a, int& b) { if (a > b) return a; return b; }
__global__ void pointers(const int* in, unsigned* out) {
  Log log(out);
  unsigned t = threadIdx.x;
  const int* last = in + 31;
  log.put(*(last - t) + last[-(int)t] + (last - t)[0]);
  log.put(in + t - last);
  log.put(*(const int*)((size_t)in + 4 * t));
  log.put((size_t)(in + t) % 4 + (in + t < in + 8));
  Node nodes[3];
  for (int i = 0; i < 3; i++) nodes[i] = {in[t + i], i < 2 ? &nodes[i + 1] : nullptr};
  long total = 0;
  for (Node* at = nodes; at; at = at->next) total = 1000 * total + at->value;
  log.put(total);
  __shared__ const int* rows[16];
  rows[t] = in + 2 * t;
  __syncthreads();
  const int** mine = rows + (t ^ 1);
  log.put((*mine)[1]);
  int a = in[t], b = in[t + 1];
  larger(a, b) = -1;
  log.put(1000 * a + b);
  const int(*grid)[8] = (const int(*)[8])in;
  log.put(grid[t / 8 + 1][t % 8]);
  log.put("break-even"[t % 11]);
}

struct Large { int at[100]; double2 more[40]; char end; };
__device__ Large doubled(Large large, int times) {
  for (int i = 0; i < 100; i++) large.at[i] *= 2;
  return times > 1 ? doubled(large, times - 1) : large;
}
__global__ void largeValues(const int* in, unsigned* out) {
  Log log(out);
  Large a = {{in[threadIdx.x], 2}, {{1, 2}}, 'e'};
  a.at[99] = threadIdx.x;
  a.more[39].y = 0.5;
  Large b = doubled(a, 3);
  log.put(a.at[0] + b.at[0] + b.at[99] + b.at[50] + b.end);
  a = threadIdx.x % 2 ? b : doubled(b, 1);
  log.put(a.at[99] + doubled(a, 1).at[threadIdx.x % 2]);
  log.real(a.more[39].y + a.more[0].y);
}

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ bool isOdd(unsigned n);
__device__ bool isEven(unsigned n) { return n == 0 || isOdd(n - 1); }
__device__ bool isOdd(unsigned n) { return n != 0 && isEven(n - 1); }
__device__ int depthSum(const int* above, int n) { int own[2] = {n, *above}; return n ? depthSum(own, n - 1) + own[1] : 0; }
__global__ void control(const int* in, unsigned* out) {
  Log log(out);
  int t = threadIdx.x;
  log.put(fibonacci(t % 11) + 1000 * isOdd(t) + 10000 * depthSum(in, t % 5));
  int total = 0;
  for (int i = 0; i < 5; i++) {
    switch ((long long)(in[t] + i) % 6) {
      default: total += 1;
      case 0: total *= 3; break;
      case 1: int late; late = 4; total += late;
      case 2: if (total & 1) continue; do { total += 5; if (total % 3) break; } while (total < 40);
      case 4: ;
    }
    total += 100;
  }
  log.put(total);
  int turns = 0;
again:
  for (int i = 0; i < 4; i++)
    if (i + turns > t) goto done;
  turns += 2;
  goto again;
done:
  log.put(turns);
}

__device__ const short PRIMES[2][3] = {{2, 3, 5}, {7}};
__constant__ Padded SETTINGS = {'s', 2.5, -3, {{4}}, true};
__device__ unsigned long long visits = 1ULL << 40;
__global__ void globals(const int* in, unsigned* out) {
  Log log(out);
  int t = threadIdx.x;
  log.put(PRIMES[t % 2][t % 3] + SETTINGS.tag + SETTINGS.level + SETTINGS.rows[0][t % 3]);
  log.real(SETTINGS.real);
  atomicAdd(&visits, (unsigned long long)in[t]);
  __syncthreads();
  log.put(visits);
}
