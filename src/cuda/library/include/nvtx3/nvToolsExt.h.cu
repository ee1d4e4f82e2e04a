// Names and ranges for a profiler. With none attached they do nothing, as on a GPU.

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE sizeof(nvtxEventAttributes_t)

typedef uint64_t nvtxRangeId_t;
enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum nvtxMessageType_t { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII };
struct nvtxMessageValue_t { const char* ascii; };
struct nvtxEventAttributes_t {
  uint16_t version, size;
  uint32_t category, color;
  int32_t colorType, messageType;
  nvtxMessageValue_t message;
};

int nvtxRangePushA(const char* name) { return 0; }
int nvtxRangePush(const char* name) { return 0; }
int nvtxRangePushEx(const nvtxEventAttributes_t* attributes) { return 0; }
int nvtxRangePop() { return 0; }
nvtxRangeId_t nvtxRangeStartA(const char* name) { return 0; }
nvtxRangeId_t nvtxRangeStart(const char* name) { return 0; }
nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t* attributes) { return 0; }
void nvtxRangeEnd(nvtxRangeId_t range) {}
void nvtxMarkA(const char* name) {}
void nvtxMark(const char* name) {}
void nvtxNameCudaStreamA(cudaStream_t stream, const char* name) {}
void nvtxNameCudaEventA(cudaEvent_t event, const char* name) {}
