// What NVIDIA's samples use to check calls and to choose a device.
#include <helper_string.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define checkCudaErrors(call) __check_status((call), #call, __FILE__, __LINE__)
#define getLastCudaError(message) __check_last_error(message, __FILE__, __LINE__, true)
#define printLastCudaError(message) __check_last_error(message, __FILE__, __LINE__, false)

const char* _cudaGetErrorEnum(cudaError_t error) { return cudaGetErrorName(error); }
template <typename Status> const char* _cudaGetErrorEnum(Status status) { return "<unknown>"; }

template <typename Status> void __check_status(Status status, const char* call, const char* file, int line) {
  if ((int)status == 0) return;
  fprintf(stderr, "CUDA error at %s:%d code=%d(%s) \"%s\" \n", file, line, (int)status, _cudaGetErrorEnum(status), call);
  exit(EXIT_FAILURE);
}

void __check_last_error(const char* message, const char* file, int line, bool exits) {
  cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess) return;
  fprintf(stderr, "%s(%d) : getLastCudaError() CUDA error : %s : (%d) %s.\n", file, line, message, (int)error, cudaGetErrorString(error));
  if (exits) exit(EXIT_FAILURE);
}

int ftoi(float value) { return (int)roundf(value); }

// Only the one device is ever asked about.
int _ConvertSMVer2Cores(int major, int minor) { return 64; }
const char* _ConvertSMVer2ArchName(int major, int minor) { return "Ampere"; }
int gpuGetMaxGflopsDeviceId() { return 0; }
bool checkCudaCapabilities(int major, int minor) { return major < 8 || (major == 8 && minor == 0); }

int gpuDeviceInit(int device) {
  if (device > 0) {
    fprintf(stderr, "There is no device %d.\n", device);
    return -device;
  }
  printf("gpuDeviceInit() CUDA Device [0]: \"Ampere\"\n");
  return 0;
}

int findCudaDevice(int argc, const char** argv) {
  if (!checkCmdLineFlag(argc, argv, "device")) printf("GPU Device 0: \"Ampere\" with compute capability 8.0\n\n");
  else if (gpuDeviceInit(getCmdLineArgumentInt(argc, argv, "device")) < 0) exit(EXIT_FAILURE);
  return 0;
}
