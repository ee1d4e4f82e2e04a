// Sends an array through three streams in chunks, and sums it in a fourth, which waits for their events.
#include <math.h>
#include <stdio.h>

const int STREAMS = 3, CHUNK = 256, CHUNKS = 6, N = CHUNK * CHUNKS;

__global__ void root(const float* in, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = sqrtf(in[i]);
}

__global__ void sumFloors(const float* x, int* total) {
  for (int i = threadIdx.x; i < N; i += blockDim.x) atomicAdd(total, (int)x[i]);
}

int main() {
  float *in, *out, *deviceIn, *deviceOut;
  int *total, *deviceTotal;
  cudaMallocHost(&in, N * sizeof(float));
  cudaHostAlloc((void**)&out, N * sizeof(float), cudaHostAllocDefault);
  cudaMallocHost(&total, sizeof(int));
  cudaMalloc(&deviceIn, N * sizeof(float));
  cudaMalloc(&deviceOut, N * sizeof(float));
  cudaMalloc(&deviceTotal, sizeof(int));

  cudaStream_t streams[STREAMS], summing;
  cudaEvent_t done;
  for (int s = 0; s < STREAMS; s++) cudaStreamCreateWithFlags(&streams[s], cudaStreamNonBlocking);
  cudaStreamCreate(&summing);
  cudaEventCreateWithFlags(&done, cudaEventDisableTiming);

  for (int chunk = 0; chunk < CHUNKS; chunk++) {
    int first = chunk * CHUNK;
    cudaStream_t stream = streams[chunk % STREAMS];
    // The earlier chunks are still on their way.
    for (int i = first; i < first + CHUNK; i++) in[i] = 3 * i;
    cudaMemcpyAsync(deviceIn + first, in + first, CHUNK * sizeof(float), cudaMemcpyHostToDevice, stream);
    root<<<CHUNK / 64, 64, 0, stream>>>(deviceIn + first, deviceOut + first);
    cudaEventRecord(done, stream);
    cudaStreamWaitEvent(summing, done, 0);
    cudaMemcpyAsync(out + first, deviceOut + first, CHUNK * sizeof(float), cudaMemcpyDeviceToHost, stream);
  }
  cudaMemsetAsync(deviceTotal, 0, sizeof(int), summing);
  sumFloors<<<1, 64, 0, summing>>>(deviceOut, deviceTotal);
  cudaMemcpyAsync(total, deviceTotal, sizeof(int), cudaMemcpyDeviceToHost, summing);

  for (int s = 0; s < STREAMS; s++) {
    cudaStreamSynchronize(streams[s]);
    printf("stream %d: %.4f %.4f\n", s, out[s * CHUNK + 1], out[(s + STREAMS) * CHUNK + 1]);
    cudaStreamDestroy(streams[s]);
  }
  cudaStreamSynchronize(summing);
  printf("total %d\n", *total);
  cudaDeviceReset();
}
