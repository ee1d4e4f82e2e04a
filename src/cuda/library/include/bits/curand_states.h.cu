// cuRAND's generators: Marsaglia's XORWOW, and Philox 4×32-10 of Salmon, Moraes, Dror and Shaw.

// Box and Muller's transform makes normal numbers in pairs. The second waits here.
#define __CURAND_SPARES \
  int boxmuller_flag, boxmuller_flag_double; \
  float boxmuller_extra; \
  double boxmuller_extra_double;

typedef struct curandStateXORWOW {
  unsigned d, v[5];
  __CURAND_SPARES
} curandStateXORWOW_t, curandState_t, curandState;

typedef struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned STATE;
  __CURAND_SPARES
} curandStatePhilox4_32_10_t;

constexpr unsigned __XORWOW_STEP = 362437;

__device__ unsigned curand(curandState* state) {
  unsigned* v = state->v;
  unsigned t = v[0] ^ (v[0] >> 2);
  v[0] = v[1];
  v[1] = v[2];
  v[2] = v[3];
  v[3] = v[4];
  v[4] ^= (v[4] << 4) ^ t ^ (t << 1);
  state->d += __XORWOW_STEP;
  return v[4] + state->d;
}

// Takes the five words on by steps × 2^shift.
__device__ void __xorwow_skip(unsigned* v, unsigned long long steps, int shift) {
  if (steps == 0) return;
  unsigned a = v[0], b = v[1], c = v[2], d = v[3], e = v[4];
  for (int i = 0; i < 5; i++) v[i] = __system<unsigned>("xorwowWord", i, steps, shift, a, b, c, d, e);
}

__device__ void skipahead_sequence(unsigned long long sequences, curandState* state) { __xorwow_skip(state->v, sequences, 67); }
__device__ void skipahead(unsigned long long steps, curandState* state) {
  __xorwow_skip(state->v, steps, 0);
  state->d += __XORWOW_STEP * (unsigned)steps;
}

__device__ void curand_init(unsigned long long seed, unsigned long long sequence, unsigned long long offset, curandState* state) {
  unsigned low = 1099087573u * ((unsigned)seed ^ 0xaad26b49u);
  unsigned high = 2591861531u * ((unsigned)(seed >> 32) ^ 0xf7dcefddu);
  *state = curandState{6615241 + high + low, {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
  skipahead_sequence(sequence, state);
  skipahead(offset, state);
}

// Adds to the counter's two halves, and works out its four numbers.
__device__ void __philox_advance(curandStatePhilox4_32_10_t* state, unsigned long long blocks, unsigned long long sequences) {
  uint4 x = state->ctr;
  unsigned long long low = ((unsigned long long)x.y << 32 | x.x) + blocks;
  unsigned long long high = ((unsigned long long)x.w << 32 | x.z) + sequences + (low < blocks);
  state->ctr = x = make_uint4(low, low >> 32, high, high >> 32);
  uint2 key = state->key;
  for (int round = 0; round < 10; round++) {
    x = make_uint4(__umulhi(0xCD9E8D57u, x.z) ^ x.y ^ key.x, 0xCD9E8D57u * x.z, __umulhi(0xD2511F53u, x.x) ^ x.w ^ key.y, 0xD2511F53u * x.x);
    key = make_uint2(key.x + 0x9E3779B9u, key.y + 0xBB67AE85u);
  }
  state->output = x;
}

__device__ void skipahead_sequence(unsigned long long sequences, curandStatePhilox4_32_10_t* state) { __philox_advance(state, 0, sequences); }
__device__ void skipahead(unsigned long long steps, curandStatePhilox4_32_10_t* state) {
  unsigned place = state->STATE + steps % 4;
  state->STATE = place % 4;
  if (steps / 4 + place / 4 > 0) __philox_advance(state, steps / 4 + place / 4, 0);
}

__device__ void curand_init(unsigned long long seed, unsigned long long sequence, unsigned long long offset, curandStatePhilox4_32_10_t* state) {
  *state = curandStatePhilox4_32_10_t{};
  state->key = make_uint2(seed, seed >> 32);
  state->STATE = offset % 4;
  __philox_advance(state, offset / 4, sequence);
}

__device__ unsigned curand(curandStatePhilox4_32_10_t* state) {
  unsigned place = state->STATE;
  unsigned bits = place == 0 ? state->output.x : place == 1 ? state->output.y : place == 2 ? state->output.z : state->output.w;
  skipahead(1, state);
  return bits;
}

// Uniform numbers lie in (0, 1].
template <typename S> __device__ float curand_uniform(S* state) { return curand(state) * 0x1p-32f + 0x1p-33f; }

template <typename S> __device__ double __curand_53_bits(S* state) {
  unsigned long long low = curand(state);
  return (low ^ (unsigned long long)curand(state) << 21) * 0x1p-53 + 0x1p-54;
}
__device__ double curand_uniform_double(curandState* state) { return __curand_53_bits(state); }
__device__ double curand_uniform_double(curandStatePhilox4_32_10_t* state) { return curand(state) * 0x1p-32 + 0x1p-32; }

template <typename S> __device__ float2 curand_normal2(S* state) {
  float radius = sqrtf(-2 * logf(curand_uniform(state)));
  float angle = curand_uniform(state) * 6.2831855f;
  return make_float2(radius * sinf(angle), radius * cosf(angle));
}

template <typename S> __device__ double2 curand_normal2_double(S* state) {
  double radius = sqrt(-2 * log(__curand_53_bits(state)));
  double halfTurns = 2 * __curand_53_bits(state);
  return make_double2(radius * sinpi(halfTurns), radius * cospi(halfTurns));
}

// The flag says which of the two functions left the spare number, for only that one takes it.
#define __CURAND_NORMAL(T, suffix) \
  template <typename S> __device__ T __curand_normal##suffix(S* state, int flag) { \
    state->boxmuller_flag##suffix = state->boxmuller_flag##suffix == flag ? 0 : flag; \
    if (!state->boxmuller_flag##suffix) return state->boxmuller_extra##suffix; \
    auto pair = curand_normal2##suffix(state); \
    state->boxmuller_extra##suffix = pair.y; \
    return pair.x; \
  } \
  template <typename S> __device__ T curand_normal##suffix(S* state) { return __curand_normal##suffix(state, 1); } \
  template <typename S> __device__ T curand_log_normal##suffix(S* state, T mean, T deviation) { \
    return exp(mean + deviation * __curand_normal##suffix(state, 2)); \
  }
__CURAND_NORMAL(float, )
__CURAND_NORMAL(double, _double)

__device__ uint4 curand4(curandStatePhilox4_32_10_t* state) { return {curand(state), curand(state), curand(state), curand(state)}; }
__device__ float4 curand_uniform4(curandStatePhilox4_32_10_t* state) {
  return {curand_uniform(state), curand_uniform(state), curand_uniform(state), curand_uniform(state)};
}
__device__ double2 curand_uniform2_double(curandStatePhilox4_32_10_t* state) { return {__curand_53_bits(state), __curand_53_bits(state)}; }
__device__ float4 curand_normal4(curandStatePhilox4_32_10_t* state) {
  float2 first = curand_normal2(state);
  float2 second = curand_normal2(state);
  return {first.x, first.y, second.x, second.y};
}
