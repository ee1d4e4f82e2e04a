// What helper_math.h, of NVIDIA's samples, adds to the vector types. CUDA itself gives them no arithmetic.

// Each applies `each` to the components of a vector of its size.
#define __EACH2(each, ...) each(x, __VA_ARGS__), each(y, __VA_ARGS__)
#define __EACH3(each, ...) __EACH2(each, __VA_ARGS__), each(z, __VA_ARGS__)
#define __EACH4(each, ...) __EACH3(each, __VA_ARGS__), each(w, __VA_ARGS__)
#define __VECTOR(T, n, each, ...) make_##T##n(__EACH##n(each, __VA_ARGS__))

#define __SAME(part, value) value
#define __OF_A(part, function) function(a.part)
#define __OF_BOTH(part, function) function(a.part, b.part)
#define __OF_ALL(part, function) function(a.part, b.part, c.part)
#define __BETWEEN(part, symbol) a.part symbol b.part

#define __VECTOR_OPERATOR(T, n, symbol, update) \
  __device__ T##n operator symbol(T##n a, T##n b) { return __VECTOR(T, n, __BETWEEN, symbol); } \
  __device__ T##n operator symbol(T##n a, T b) { return a symbol make_##T##n(b); } \
  __device__ T##n operator symbol(T a, T##n b) { return make_##T##n(a) symbol b; } \
  __device__ void operator update(T##n& a, T##n b) { a = a symbol b; } \
  __device__ void operator update(T##n& a, T b) { a = a symbol b; }

#define __VECTORS_OF_SIZE(T, n) \
  __device__ T##n make_##T##n(T a) { return __VECTOR(T, n, __SAME, a); } \
  __VECTOR_OPERATOR(T, n, +, +=) \
  __VECTOR_OPERATOR(T, n, -, -=) \
  __VECTOR_OPERATOR(T, n, *, *=) \
  __device__ T##n operator-(T##n a) { return __VECTOR(T, n, __OF_A, -); } \
  __device__ T##n clamp(T##n a, T##n b, T##n c) { return __VECTOR(T, n, __OF_ALL, clamp); } \
  __device__ T##n clamp(T##n a, T b, T c) { return clamp(a, make_##T##n(b), make_##T##n(c)); }

#define __VECTORS_OF(T) \
  __device__ T clamp(T x, T low, T high) { return max(low, min(x, high)); } \
  __VECTORS_OF_SIZE(T, 2) \
  __VECTORS_OF_SIZE(T, 3) \
  __VECTORS_OF_SIZE(T, 4) \
  __device__ T##2 make_##T##2(T##3 a) { return make_##T##2(a.x, a.y); } \
  __device__ T##3 make_##T##3(T##4 a) { return make_##T##3(a.x, a.y, a.z); } \
  __device__ T##3 make_##T##3(T##2 a, T z = 0) { return make_##T##3(a.x, a.y, z); } \
  __device__ T##4 make_##T##4(T##3 a, T w = 0) { return make_##T##4(a.x, a.y, a.z, w); } \
  __device__ T dot(T##2 a, T##2 b) { return a.x * b.x + a.y * b.y; } \
  __device__ T dot(T##3 a, T##3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; } \
  __device__ T dot(T##4 a, T##4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
__VECTORS_OF(float)
__VECTORS_OF(int)
__VECTORS_OF(uint)

__device__ float fracf(float x) { return x - floorf(x); }
__device__ float lerp(float a, float b, float t) { return a + t * (b - a); }
__device__ float smoothstep(float a, float b, float x) {
  float t = clamp((x - a) / (b - a), 0.0f, 1.0f);
  return t * t * (3 - 2 * t);
}

#define __UNARY(T, n, name) __device__ T##n name(T##n a) { return __VECTOR(T, n, __OF_A, name); }
#define __BINARY(T, n, name) __device__ T##n name(T##n a, T##n b) { return __VECTOR(T, n, __OF_BOTH, name); }
#define __FROM(T, n, Other) __device__ T##n make_##T##n(Other##n a) { return __VECTOR(T, n, __OF_A, (T)); }

#define __FUNCTIONS_OF_SIZE(n) \
  __VECTOR_OPERATOR(float, n, /, /=) \
  __FROM(float, n, int) \
  __FROM(float, n, uint) \
  __FROM(int, n, float) \
  __FROM(int, n, uint) \
  __FROM(uint, n, int) \
  __UNARY(float, n, floorf) \
  __UNARY(float, n, fracf) \
  __UNARY(float, n, fabs) \
  __UNARY(int, n, abs) \
  __BINARY(float, n, fminf) \
  __BINARY(float, n, fmaxf) \
  __BINARY(float, n, fmodf) \
  __BINARY(int, n, min) \
  __BINARY(int, n, max) \
  __BINARY(uint, n, min) \
  __BINARY(uint, n, max) \
  __device__ float length(float##n a) { return sqrtf(dot(a, a)); } \
  __device__ float##n normalize(float##n a) { return a * rsqrtf(dot(a, a)); } \
  __device__ float##n lerp(float##n a, float##n b, float t) { return a + t * (b - a); } \
  __device__ float##n smoothstep(float##n a, float##n b, float##n c) { return __VECTOR(float, n, __OF_ALL, smoothstep); }
__FUNCTIONS_OF_SIZE(2)
__FUNCTIONS_OF_SIZE(3)
__FUNCTIONS_OF_SIZE(4)

__device__ float3 cross(float3 a, float3 b) {
  return make_float3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
__device__ float3 reflect(float3 incoming, float3 normal) { return incoming - 2.0f * normal * dot(normal, incoming); }
