// cuRAND's generators for the host. One deals its numbers from many sequences in turn.
#include <bits/curand_states.h>
#include <bits/parallel.h>

#define CURAND_H_

typedef enum curandStatus {
  CURAND_STATUS_SUCCESS = 0, CURAND_STATUS_VERSION_MISMATCH = 100, CURAND_STATUS_NOT_INITIALIZED, CURAND_STATUS_ALLOCATION_FAILED,
  CURAND_STATUS_TYPE_ERROR, CURAND_STATUS_OUT_OF_RANGE, CURAND_STATUS_LENGTH_NOT_MULTIPLE, CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  CURAND_STATUS_LAUNCH_FAILURE = 201, CURAND_STATUS_PREEXISTING_FAILURE, CURAND_STATUS_INITIALIZATION_FAILED, CURAND_STATUS_ARCH_MISMATCH,
  CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus_t;

typedef enum curandRngType {
  CURAND_RNG_PSEUDO_DEFAULT = 100, CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A = 121, CURAND_RNG_PSEUDO_MTGP32 = 141,
  CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161, CURAND_RNG_QUASI_DEFAULT = 200, CURAND_RNG_QUASI_SOBOL32,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, CURAND_RNG_QUASI_SOBOL64, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64
} curandRngType_t;

constexpr long __CURAND_SEQUENCES = 4096;

typedef struct curandGenerator_st {
  bool isOnHost, isStarted;
  unsigned long long seed, offset;
  cudaStream_t stream;
  curandState* states;
  // The sequence whose turn it is.
  long next;
}* curandGenerator_t;

curandStatus_t __curand_create(curandGenerator_t* result, curandRngType_t type, bool isOnHost) {
  if (type >= CURAND_RNG_QUASI_DEFAULT) __system<void>("unsupported", "cuRAND’s quasirandom generators");
  if (type > CURAND_RNG_PSEUDO_XORWOW) __system<void>("note", "The simulator uses XORWOW for this generator, so a GPU gives other random numbers.");
  curandGenerator_t generator = *result = (curandGenerator_t)calloc(1, sizeof(curandGenerator_st));
  generator->isOnHost = isOnHost;
  if (isOnHost) generator->states = (curandState*)malloc(__CURAND_SEQUENCES * sizeof(curandState));
  else cudaMalloc(&generator->states, __CURAND_SEQUENCES * sizeof(curandState));
  return generator->states ? CURAND_STATUS_SUCCESS : CURAND_STATUS_ALLOCATION_FAILED;
}

curandStatus_t curandCreateGenerator(curandGenerator_t* result, curandRngType_t type) { return __curand_create(result, type, false); }
curandStatus_t curandCreateGeneratorHost(curandGenerator_t* result, curandRngType_t type) { return __curand_create(result, type, true); }

#define __CURAND_REQUIRE_GENERATOR \
  if (__CUDA("requireHandle", generator, "generator", "curandCreateGenerator")) return CURAND_STATUS_NOT_INITIALIZED

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  __CURAND_REQUIRE_GENERATOR;
  if (generator->isOnHost) free(generator->states);
  else cudaFree(generator->states);
  free(generator);
  return CURAND_STATUS_SUCCESS;
}

#define __CURAND_SETTER(name, T, member, restarts) \
  curandStatus_t name(curandGenerator_t generator, T value) { \
    __CURAND_REQUIRE_GENERATOR; \
    generator->member = value; \
    if (restarts) generator->isStarted = false; \
    return CURAND_STATUS_SUCCESS; \
  }
__CURAND_SETTER(curandSetPseudoRandomGeneratorSeed, unsigned long long, seed, true)
__CURAND_SETTER(curandSetGeneratorOffset, unsigned long long, offset, true)
__CURAND_SETTER(curandSetStream, cudaStream_t, stream, false)

// Calls draw(i, a state) for each i below `count`.
template <typename C, typename Draw> void __curand_deal(C call, curandGenerator_t generator, long count, Draw draw) {
  curandGenerator_st before = *generator;
  if (!before.isStarted) before.next = before.offset % __CURAND_SEQUENCES;
  call.forEach(__CURAND_SEQUENCES, [=](auto turn) {
    long sequence = (before.next + turn) % __CURAND_SEQUENCES;
    curandState state;
    if (before.isStarted) state = before.states[sequence];
    else curand_init(before.seed, sequence, (before.offset + turn) / __CURAND_SEQUENCES, &state);
    for (long i = turn; i < count; i += __CURAND_SEQUENCES) draw(i, &state);
    before.states[sequence] = state;
  });
  generator->isStarted = true;
  generator->next = (before.next + count) % __CURAND_SEQUENCES;
}

template <typename Draw> curandStatus_t __curand_generate(const char* name, curandGenerator_t generator, long count, Draw draw) {
  __CURAND_REQUIRE_GENERATOR;
  if (generator->isOnHost) __curand_deal(__parallel::Call<false>{name, 0}, generator, count, draw);
  else __curand_deal(__parallel::Call<true>{name, generator->stream}, generator, count, draw);
  return CURAND_STATUS_SUCCESS;
}

#define __CURAND_SINGLES(name, T, draw) \
  curandStatus_t name(curandGenerator_t generator, T* out, size_t count) { \
    return __curand_generate(#name, generator, count, [=](auto i, curandState* state) { out[i] = draw(state); }); \
  }
__CURAND_SINGLES(curandGenerate, unsigned, curand)
__CURAND_SINGLES(curandGenerateUniform, float, curand_uniform)
__CURAND_SINGLES(curandGenerateUniformDouble, double, curand_uniform_double)

#define __CURAND_PAIRS(name, T, draw, finish) \
  curandStatus_t name(curandGenerator_t generator, T* out, size_t count, T mean, T deviation) { \
    if (count % 2) { \
      __system<void>("libraryMisuse", #name " makes numbers in pairs, and refuses an odd count. It has written nothing."); \
      return CURAND_STATUS_LENGTH_NOT_MULTIPLE; \
    } \
    return __curand_generate(#name, generator, count / 2, [=](auto i, curandState* state) { \
      auto pair = draw(state); \
      out[2 * i] = finish(mean + deviation * pair.x); \
      out[2 * i + 1] = finish(mean + deviation * pair.y); \
    }); \
  }
__CURAND_PAIRS(curandGenerateNormal, float, curand_normal2, )
__CURAND_PAIRS(curandGenerateNormalDouble, double, curand_normal2_double, )
__CURAND_PAIRS(curandGenerateLogNormal, float, curand_normal2, exp)
__CURAND_PAIRS(curandGenerateLogNormalDouble, double, curand_normal2_double, exp)
