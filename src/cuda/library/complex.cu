// <cuComplex.h>. The functions for floats end in an "f".

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __COMPLEX(Complex, T, f) \
  __device__ Complex make_##Complex(T real, T imaginary) { return Complex{real, imaginary}; } \
  __device__ T cuCreal##f(Complex z) { return z.x; } \
  __device__ T cuCimag##f(Complex z) { return z.y; } \
  __device__ T cuCabs##f(Complex z) { return hypot(z.x, z.y); } \
  __device__ Complex cuConj##f(Complex z) { return Complex{z.x, -z.y}; } \
  __device__ Complex cuCadd##f(Complex a, Complex b) { return Complex{a.x + b.x, a.y + b.y}; } \
  __device__ Complex cuCsub##f(Complex a, Complex b) { return Complex{a.x - b.x, a.y - b.y}; } \
  __device__ Complex cuCmul##f(Complex a, Complex b) { return Complex{a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
  __device__ Complex cuCfma##f(Complex a, Complex b, Complex c) { return cuCadd##f(cuCmul##f(a, b), c); } \
  __device__ Complex cuCdiv##f(Complex a, Complex b) { \
    T size = cuCabs##f(b); \
    Complex turned = cuCmul##f(a, Complex{b.x / size, -b.y / size}); \
    return Complex{turned.x / size, turned.y / size}; \
  }
__COMPLEX(cuFloatComplex, float, f)
__COMPLEX(cuDoubleComplex, double, )

__device__ cuComplex make_cuComplex(float real, float imaginary) { return cuComplex{real, imaginary}; }
__device__ cuDoubleComplex cuComplexFloatToDouble(cuComplex z) { return cuDoubleComplex{z.x, z.y}; }
__device__ cuComplex cuComplexDoubleToFloat(cuDoubleComplex z) { return cuComplex{(float)z.x, (float)z.y}; }
