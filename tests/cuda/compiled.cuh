// Kernels whose loads and stores are compared with those that nvcc leaves. Each runs as one warp, with
// n = 5, and takes every branch that holds an access. A loop that is left rolled makes n turns.
// The comment above a kernel is what `nvcc -arch=sm_80 -ptx` gave: requests × bytes, and "local" if
// it keeps a variable in local memory. The drill `counts` checks these comments against nvcc.
#include <cuda_fp16.h>
#define KERNEL extern "C" __global__ void
#define I int i = threadIdx.x;
typedef const float* In;
typedef float* Out;

// Repeated loads.

//= ld.global 1×4, st.global 1×4
KERNEL repeated(In a, Out out) { I out[i] = a[i] * a[i] + a[i]; }
//= ld.global 2×4, st.global 1×4
KERNEL sameIndex(In a, Out out, int n) { I int j = i + n; out[i] = a[j + 1] * a[n + 1 + i] + a[j]; }
//= ld.global 2×4, st.global 2×4
KERNEL storeBetween(In a, Out out) { I out[i] = a[i]; out[i + 32] = a[i]; }
//= ld.global 2×4, st.global 2×4
KERNEL otherTypeBetween(const int* a, Out out) { I out[i] = a[i]; out[i + 32] = a[i]; }
//= ld.global 1×4, st.global 2×4
KERNEL restrictedInput(const float* __restrict__ a, Out out) { I out[i] = a[i]; out[i + 32] = a[i]; }
//= ld.global 1×4, st.global 2×4
KERNEL restrictedOutput(In a, float* __restrict__ out) { I out[i] = a[i]; out[i + 32] = a[i]; }
//= ld.global 1×4, st.global 2×4
KERNEL neighbourBetween(Out out) { I out[i + 32] = out[i]; out[i + 64] = out[i]; }
//= ld.global 2×4, st.global 1×4
KERNEL barrierBetween(In a, Out out) { I float x = a[i]; __syncthreads(); out[i] = a[i] + x; }
//= ld.global 1×4, st.global 1×4
KERNEL restrictedBarrier(const float* __restrict__ a, Out out) { I float x = a[i]; __syncthreads(); out[i] = a[i] + x; }
//= ld.global 1×4, st.global 1×4
KERNEL restrictedAndWritten(float* __restrict__ out) { I float x = out[i]; __syncthreads(); out[i + 32] = out[i] + x; }
//= ld.global 2×4, st.global 1×4
KERNEL shuffleBetween(In a, Out out) { I float x = __shfl_xor_sync(~0u, a[i], 1); out[i] = a[i] + x; }
//= ld.global 2×4, st.global 1×4
KERNEL fenceBetween(In a, Out out) { I float x = a[i]; __threadfence(); out[i] = a[i] + x; }
//= ld.global 2×4, st.global 1×4
KERNEL atomicBetween(In a, Out out, int* count) { I float x = a[i]; atomicAdd(count, 1); out[i] = a[i] + x; }
//= ld.global 1×4, ld.shared 1×4, st.global 1×4, st.shared 2×4
KERNEL sharedBetween(In a, Out out) {
  __shared__ float s[64];
  I s[i] = a[i]; s[i + 32] = a[i];
  __syncthreads();
  out[i] = s[63 - i];
}
//= ld.global 1×4, ld.shared 2×4, st.global 1×4, st.shared 2×4
KERNEL twoSharedArrays(In a, Out out) {
  __shared__ float s[32], t[32];
  I s[i] = a[i];
  __syncthreads();
  t[i] = s[31 - i];
  float x = s[31 - i];
  __syncthreads();
  out[i] = x + t[i ^ 1];
}
//= ld.global 1×4, st.global 1×4
KERNEL underItsTest(In a, Out out, int n) { I if (i < n && a[i] >= 0) out[i] = a[i]; }
//= ld.global 1×4, st.global 1×4
KERNEL afterEitherArm(In a, Out out) { I float x = a[i]; if (i & 1) x = sqrtf(x); out[i] = x + a[i]; }
//= ld.global 2×4, st.global 1×4
KERNEL indirect(const int* index, In a, Out out) { I out[i] = a[index[i]] * a[index[i]]; }
//= ld.global 2×4, st.global 2×4
KERNEL isVolatile(const volatile float* a, volatile float* out) { I out[i] = a[i] * a[i]; out[i] = 1; }
__constant__ float taps[8] = {1, 2, 3};
//= ld.const 1×4, st.global 2×4
KERNEL constantAcrossStores(Out out) { I out[i] = taps[i & 7]; out[i + 32] = taps[i & 7]; }

// Forwarded, unused and overwritten.

//= ld.global 1×4, st.global 2×4
KERNEL forwarded(In a, Out out) { I out[i] = a[i]; out[i + 32] = out[i] * 2; }
//= ld.global 1×4, st.global 1×4
KERNEL unused(In a, In b, Out out) { I float x = a[i], y = b[i] * 2; out[i] = x; }
//= st.global 1×4
KERNEL unusedIndex(const int* index, In a, Out out) { I float x = a[index[i]]; out[i] = i; }
//= st.global 1×4
KERNEL unusedSum(In a, Out out, int n) { I float sum = 0; for (int k = 0; k < n; k++) sum += a[k]; out[i] = i; }
//= st.global 1×4
KERNEL overwritten(Out out) { I out[i] = 1; out[i] += i; }
//= ld.global 1×4, st.global 2×4
KERNEL readBeforeOverwritten(In a, Out out) { I out[i] = 1; out[i] += a[i]; }

// Wide accesses.

//= ld.global 1×16, st.global 1×16
KERNEL whole(const float4* a, float4* out) { I out[i] = a[i]; }
//= ld.global 1×16, st.global 1×16
KERNEL fourMembers(const float4* a, float4* out) { I out[i] = make_float4(3 * a[i].x, 3 * a[i].y, 3 * a[i].z, 3 * a[i].w); }
//= ld.global 4×4, st.global 1×4
KERNEL fourFloats(In a, Out out) { I out[i] = a[4 * i] + a[4 * i + 1] + a[4 * i + 2] + a[4 * i + 3]; }
//= ld.global 3×4, st.global 3×4
KERNEL threeMembers(const float3* a, float3* out) { I out[i] = a[i]; }
//= ld.global 1×8, st.global 1×4
KERNEL xAndY(const float4* a, Out out) { I out[i] = a[i].x + a[i].y; }
//= ld.global 2×4, st.global 1×4
KERNEL yAndZ(const float4* a, Out out) { I out[i] = a[i].z + a[i].y; }
//= ld.global 1×16, st.global 1×4
KERNEL xAndW(const float4* a, Out out) { I out[i] = a[i].w + a[i].x; }
//= ld.global 1×4, ld.global 1×8, st.global 1×4
KERNEL allButX(const float4* a, Out out) { I out[i] = a[i].z + a[i].w + a[i].y; }
//= ld.global 1×4, st.global 1×4
KERNEL oneOfAWhole(const float4* a, Out out) { I float4 v = a[i]; out[i] = v.y; }
//= st.global 1×4, st.global 1×8
KERNEL threeStores(float4* out) { I out[i].x = 1; out[i].y = 2; out[i].z = i; }
//= ld.global 1×16, st.global 1×16
KERNEL memberByMember(const float4* a, float4* out) { I out[i].x = a[i].x; out[i].y = a[i].y; out[i].z = a[i].z; out[i].w = a[i].w; }
//= ld.global 1×16, st.global 1×16
KERNEL choicesBetweenMembers(const float4* a, float4* out) {
  I out[i].x = a[i].x > 0 ? a[i].x : 0; out[i].y = a[i].y > 0 ? a[i].y : 0;
  out[i].z = a[i].z > 0 && a[i].z < 6 ? a[i].z : 0; out[i].w = a[i].w > 0 ? a[i].w : 0;
}
//= ld.global 1×16, st.global 1×4
KERNEL branchesBetweenMembers(const float4* a, Out out) {
  I float most = a[i].x;
  if (a[i].y > most) most = a[i].y;
  if (a[i].z > most) most = a[i].z;
  if (a[i].w > most) most = a[i].w;
  out[i] = most;
}
//= ld.global 2×4, st.global 2×4
KERNEL guardedMembers(const float2* a, Out out, int n) { I out[i] = a[i].x; if (i < n) out[i + 32] = a[i].y; }
//= ld.global 1×8, st.global 1×8
KERNEL inPlace(float2* out) { I float2& v = out[i]; v.x *= 2; v.y *= 3; }
//= ld.global 1×16, st.global 1×4
KERNEL castFirst(In a, Out out) { I auto v = reinterpret_cast<const float4*>(a + 4 * i); out[i] = v->x + v->y + v->z + v->w; }
//= ld.global 1×4, st.global 1×4
KERNEL bytes(const uchar4* a, int* out) { I out[i] = a[i].x + a[i].y + a[i].z + a[i].w; }
//= ld.global 1×16, st.global 1×8
KERNEL doubles(const double2* a, double* out) { I out[i] = a[i].x * a[i].y; }
struct Plain { float x, y, z, w; };
struct __align__(8) Pair { int key; float value; };
struct __align__(16) Pack { float v[4]; };
//= ld.global 4×4, st.global 4×4
KERNEL plainStruct(const Plain* a, Plain* out) { I out[i] = a[i]; }
//= ld.global 1×8, st.global 1×4
KERNEL alignedPair(const Pair* a, Out out) { I out[i] = a[i].key + a[i].value; }
//= ld.global 4×4, st.global 1×4
KERNEL packInALoop(const Pack* a, Out out) { I float sum = 0; for (int k = 0; k < 4; k++) sum += a[i].v[k]; out[i] = sum; }
//= ld.global 1×16, st.global 1×4
KERNEL packByConstants(const Pack* a, Out out) { I out[i] = a[i].v[0] + a[i].v[1] + a[i].v[2] + a[i].v[3]; }
//= ld.shared 2×16, st.global 1×4, st.shared 1×4
KERNEL alignedShared(Out out) {
  __shared__ __align__(16) float s[32];
  I s[i] = i;
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 8; k++) sum += s[i / 8 * 8 + k];
  out[i] = sum;
}

// Loops.

//= ld.global 6×4, st.global 1×4
KERNEL invariant(In a, In scale, Out out, int n) {
  I float sum = 0;
#pragma unroll 1
  for (int k = 0; k < n; k++) sum += a[k] * scale[i];
  out[i] = sum;
}
//= ld.global 10×4, st.global 1×4
KERNEL invariantUnderATest(In a, In scale, Out out, int n) {
  I float sum = 0;
#pragma unroll 1
  for (int k = 0; k < n; k++) if (i < 8 * n) sum += a[k] * scale[i];
  out[i] = sum;
}
//= ld.global 5×4, st.global 5×4
KERNEL invariantBesideAStore(In scale, Out out, int n) {
#pragma unroll 1
  for (int k = 0; k < n; k++) out[32 * k + threadIdx.x] = scale[0];
}
//= ld.global 1×4, st.global 5×4
KERNEL invariantAndRestricted(const float* __restrict__ scale, Out out, int n) {
#pragma unroll 1
  for (int k = 0; k < n; k++) out[32 * k + threadIdx.x] = scale[0];
}
//= ld.global 7×4, st.global 1×4
KERNEL invariantThroughAnIndex(const int* index, In a, Out out, int n) {
  I float sum = 0;
#pragma unroll 1
  for (int k = 0; k < n; k++) sum += a[k] * a[index[i]];
  out[i] = sum;
}
//= ld.global 6×4, st.global 5×4
KERNEL sumInMemory(In a, Out out, int n) {
#pragma unroll 1
  for (int k = 0; k < n; k++) out[threadIdx.x] += a[k];
}
//= ld.global 5×4, st.global 6×4
KERNEL sumInMemoryFromZero(In a, Out out, int n) {
  out[threadIdx.x] = 0;
#pragma unroll 1
  for (int k = 0; k < n; k++) out[threadIdx.x] += a[k];
}
//= ld.global 6×4, st.global 1×4
KERNEL sumInRestrictedMemory(const float* __restrict__ a, float* __restrict__ out, int n) {
#pragma unroll 1
  for (int k = 0; k < n; k++) out[threadIdx.x] += a[k];
}
//= ld.global 5×4, st.global 1×4
KERNEL barrierInTheLoop(In a, Out out, int n) {
  float sum = 0;
#pragma unroll 1
  for (int k = 0; k < n; k++) { sum = sum * sum + a[0]; __syncthreads(); }
  out[threadIdx.x] = sum;
}
//= ld.global 5×4, st.global 1×4
KERNEL movingPointer(In a, Out out, int n) {
  float sum = 0;
#pragma unroll 1
  for (int k = 0; k < n; k++, a += 32) sum += *a * *a;
  out[threadIdx.x] = sum;
}
//= ld.global 6×4, st.global 4×4
KERNEL slidingWindow(In a, Out out) {
  I float sums[4] = {};
  for (int j = 0; j < 4; j++) for (int k = 0; k < 3; k++) sums[j] += a[4 * i + j + k] * (k + 2);
  for (int j = 0; j < 4; j++) out[4 * i + j] = sums[j];
}
//= ld.global 40×4, st.global 16×4
KERNEL registerTile(In a, In b, Out out, int n) {
  I float sums[4][4] = {};
#pragma unroll 1
  for (int k = 0; k < n; k++)
    for (int row = 0; row < 4; row++)
      for (int column = 0; column < 4; column++) sums[row][column] += a[(i + row) * n + k] * b[32 * k + i + column];
  for (int row = 0; row < 4; row++)
    for (int column = 0; column < 4; column++) out[32 * (4 * row + column) + i] = sums[row][column];
}
//= ld.global 10×4, ld.shared 80×4, st.global 1×4, st.shared 10×4
KERNEL sharedTiles(In a, In b, Out out, int n) {
  __shared__ float as[4][8], bs[8][4];
  I float sum = 0;
#pragma unroll 1
  for (int tile = 0; tile < n; tile++) {
    as[i / 8][i % 8] = a[32 * tile + i];
    bs[i / 4][i % 4] = b[32 * tile + i];
    __syncthreads();
    for (int k = 0; k < 8; k++) sum += as[i / 8][k] * bs[k][i % 4];
    __syncthreads();
  }
  out[i] = sum;
}

// Local arrays.

//= ld.global 2×4, st.global 1×4
KERNEL constantIndices(In a, Out out) { I float v[2] = {a[i], a[i + 32]}; out[i] = v[0] * v[1]; }
//= ld.global 1×4, st.global 1×4, local
KERNEL varyingIndex(In a, Out out, int n) { I float v[16] = {}; v[i & 7] = a[i]; v[n] += 1; out[i] = v[i & 15]; }
//= ld.global 5×4, st.global 1×4, local
KERNEL loopOfUnknownLength(In a, Out out, int n) {
  I float v[16];
#pragma unroll 1
  for (int k = 0; k < n; k++) v[k] = a[32 * k + i];
  out[i] = v[0] + v[4];
}
//= ld.global 5×4, st.global 1×4, local
KERNEL toldNotToUnroll(In a, Out out) {
  I float v[6];
  v[0] = i;
#pragma unroll 1
  for (int k = 0; k < 5; k++) v[k + 1] = v[k / 2] * a[32 * k + i];
  out[i] = v[5];
}
//= ld.global 10×4, st.global 1×4, local
KERNEL unrolledInPart(In a, Out out) {
  I float v[11];
  v[0] = i;
#pragma unroll 2
  for (int k = 0; k < 10; k++) v[k + 1] = v[k / 2] * a[32 * k + i];
  out[i] = v[10];
}
//= ld.global 100×4, st.global 100×4
KERNEL manyTurns(In a, Out out) {
  I float v[100];
  for (int k = 0; k < 100; k++) v[k] = a[k + i];
  __syncthreads();
  for (int k = 0; k < 100; k++) out[32 * k + i] = v[99 - k];
}
//= ld.global 4×4, st.global 1×4
KERNEL triangle(In a, Out out) {
  I float v[4];
  for (int k = 0; k < 4; k++) v[k] = a[4 * i + k];
  for (int k = 1; k < 4; k++) for (int j = k; j > 0; j--) v[j - 1] = fminf(v[j - 1], v[j] * 2);
  out[i] = v[0];
}
//= ld.global 8×4, st.global 1×4
KERNEL halving(In a, Out out) {
  I float v[8];
  for (int k = 0; k < 8; k++) v[k] = a[32 * k + i];
  for (int step = 4; step; step >>= 1) for (int k = 0; k < step; k++) v[k] += v[k + step];
  out[i] = v[0];
}
//= ld.global 4×4, st.global 1×4
KERNEL leavesEarly(In a, Out out, int n) {
  I float v[4] = {};
  for (int k = 0; k < 4 && k < n; k++) v[k] = a[32 * k + i];
  out[i] = v[0] * v[1] + v[2] * v[3];
}
__device__ void fill(float* v, int count, In from) { while (count--) *v++ = *from++; }
__device__ void order(float& a, float& b) { if (b < a) { float old = a; a = b; b = old; } }
//= ld.global 3×4, st.global 1×4
KERNEL throughPointers(In a, Out out) { I float v[3]; fill(v, 3, a + i); order(v[0], v[1]); order(v[1], v[2]); out[i] = v[0] * v[1] - v[2]; }
__device__ const float& larger(const float& a, const float& b) { return a < b ? b : a; }
//= ld.global 2×4, st.global 1×4
KERNEL chosenReference(In a, Out out) { I float x = a[i], y = a[i + 32]; out[i] = larger(x, y); }
//= ld.global 1×4, st.global 1×4, local
KERNEL storeThroughAChoice(In a, Out out, int n) { I float x = a[i], y = i; float* p = n & i ? &x : &y; *p += 1; out[i] = x * y; }
struct Row {
  In first; int stride;
  __device__ float at(int k) const { return first[k * stride]; }
};
//= ld.global 2×4, st.global 1×4
KERNEL throughAMethod(In a, Out out) { I Row row{a + i, 32}; out[i] = row.at(1) * row.at(1) + row.at(2); }
//= ld.global 4×4, st.global 1×4
KERNEL throughALambda(In a, Out out) {
  I float v[4];
  auto fetch = [&](int k) { v[k] = a[32 * k + i] * a[i]; };
  for (int k = 0; k < 4; k++) fetch(k);
  out[i] = v[0] + v[1] + v[2] + v[3];
}
//= ld.global 1×16, st.global 4×4
KERNEL castOfALocal(In a, Out out) {
  I __align__(16) float v[4];
  *reinterpret_cast<float4*>(v) = reinterpret_cast<const float4*>(a)[i];
  for (int k = 0; k < 4; k++) out[32 * k + i] = v[k];
}

// As courses write them.

//= ld.global 7×16, st.global 1×4, st.global 1×8
KERNEL bodies(const float4* p, float4* out, int n) {
  I float fx = 0, fy = 0, fz = 0;
#pragma unroll 1
  for (int j = 0; j < n; j++) {
    float dx = p[j].x - p[i].x, dy = p[j].y - p[i].y, dz = p[j].z - p[i].z;
    float weight = p[j].w * rsqrtf(dx * dx + dy * dy + dz * dz + 1);
    fx += dx * weight; fy += dy * weight; fz += dz * weight;
  }
  out[i].x += fx; out[i].y += fy; out[i].z += fz;
}
//= ld.global 1×16, ld.global 1×4, ld.shared 8×16, st.global 1×4, st.shared 1×16
KERNEL tileOfBodies(const float4* p, Out out) {
  __shared__ float4 tile[32];
  I tile[i] = p[i];
  __syncthreads();
  float sum = 0;
  for (int j = 0; j < 8; j++) sum += tile[j].x * tile[j].y + tile[j].z * p[i].x;
  out[i] = sum;
}
//= ld.global 1×4, ld.shared 11×4, st.global 1×4, st.shared 6×4
KERNEL treeOfSums(In a, Out out) {
  __shared__ float s[32];
  I s[i] = a[i];
  __syncthreads();
  for (int step = 16; step > 0; step >>= 1) { if (i < step) s[i] += s[i + step]; __syncthreads(); }
  if (i == 0) *out = s[0];
}
//= ld.global 5×4, st.global 1×4
KERNEL fivePoints(In a, Out out, int n) {
  int x = threadIdx.x + 1, y = threadIdx.y + 1;
  out[y * n + x] = a[y * n + x] + 0.1f * (a[y * n + x - 1] + a[y * n + x + 1] + a[(y - 1) * n + x] + a[(y + 1) * n + x] - 4 * a[y * n + x]);
}
//= ld.global 2×4, st.global 2×4
KERNEL compareAndSwap(Out keys) { I if (keys[i] >= keys[i + 32]) { float old = keys[i]; keys[i] = keys[i + 32]; keys[i + 32] = old; } }
//= ld.global 3×1, st.global 1×1
KERNEL grey(const uchar3* in, unsigned char* out) { I out[i] = 0.3f * in[i].x + 0.6f * in[i].y + 0.1f * in[i].z; }
//= ld.global 1×16, st.global 1×4
KERNEL readOnlyCache(const float4* a, Out out) { I float4 v = __ldg(&a[i]); out[i] = v.x + v.y + v.z + v.w; }
//= ld.global 2×4, st.global 1×4
KERNEL pairsOfHalves(const half2* a, half2* out) { I out[i] = __hadd2(a[i], __hmul2(a[i], a[i + 32])); }
//= ld.global 5×4, st.global 1×4
KERNEL unpacked(const int* a, int* out) {
  I int sum = 0;
  for (int k = 0; k < 4; k++) sum += (a[i] >> 8 * k & 255) * a[32 + k];
  out[i] = sum;
}
//= ld.global 1×4, st.global 1×4
KERNEL bytesOfAWord(const int* a, int* out) { I int word = a[i]; char4 c = *(char4*)&word; out[i] = c.x * c.y + c.z * c.w; }
//= ld.global 1×4, st.global 1×4
KERNEL resultsByPointer(In a, Out out) { I float whole; float rest = modff(a[i], &whole); out[i] = whole * rest; }
struct Particle { float x, y, vx, vy; };
//= ld.global 4×4, st.global 2×4
KERNEL particles(Particle* p) { I Particle own = p[i]; own.x += own.vx; own.y += own.vy; p[i] = own; }
//= ld.global 7×4, st.global 1×4
KERNEL rowByItsEnds(const int* start, In a, Out out, int n) {
  I float sum = 0;
#pragma unroll 1
  for (int k = start[i]; k < start[i + 1] + n; k++) sum += a[k];
  out[i] = sum;
}
