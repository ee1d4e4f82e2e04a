// Courses include this for the runtime API, which they get anyway. The driver's API, cuInit and its kin, is lacking.
#define CUDA_VERSION CUDART_VERSION
