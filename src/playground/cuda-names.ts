// The names of CUDA's that the editor completes, each with what follows it or what it is.

// prettier-ignore
export const CUDA_NAMES: Record<string, string> = {
  __global__: 'marks a kernel',
  __device__: 'marks what kernels may use',
  __host__: 'marks what the host may call',
  __shared__: 'memory that a block shares',
  __constant__: 'memory that kernels only read',
  __managed__: 'memory of both host and device',
  __restrict__: 'no other pointer overlaps it',
  __launch_bounds__: '(maxThreads)',
  threadIdx: 'the thread’s place in its block',
  blockIdx: 'the block’s place in the grid',
  blockDim: 'the threads of a block',
  gridDim: 'the blocks of the grid',
  warpSize: '32',
  dim3: '(x, y, z)',
  __syncthreads: '()',
  __syncwarp: '(mask)',
  __threadfence: '()',
  __activemask: '()',
  __ballot_sync: '(mask, predicate)',
  __all_sync: '(mask, predicate)',
  __any_sync: '(mask, predicate)',
  __shfl_sync: '(mask, value, lane)',
  __shfl_up_sync: '(mask, value, delta)',
  __shfl_down_sync: '(mask, value, delta)',
  __shfl_xor_sync: '(mask, value, laneMask)',
  __popc: '(bits)',
  __ldg: '(address)',
  atomicAdd: '(address, value)',
  atomicSub: '(address, value)',
  atomicMin: '(address, value)',
  atomicMax: '(address, value)',
  atomicExch: '(address, value)',
  atomicCAS: '(address, expected, value)',
  atomicInc: '(address, limit)',
  atomicAnd: '(address, bits)',
  atomicOr: '(address, bits)',
  make_float2: '(x, y)',
  make_float4: '(x, y, z, w)',
  sqrtf: '(x)',
  rsqrtf: '(x)',
  fabsf: '(x)',
  fmaxf: '(x, y)',
  fminf: '(x, y)',
  printf: '(format, …)',
  cudaMalloc: '(&pointer, bytes)',
  cudaMallocManaged: '(&pointer, bytes)',
  cudaMallocHost: '(&pointer, bytes)',
  cudaFree: '(pointer)',
  cudaFreeHost: '(pointer)',
  cudaMemcpy: '(to, from, bytes, direction)',
  cudaMemcpyAsync: '(to, from, bytes, direction, stream)',
  cudaMemcpyToSymbol: '(symbol, from, bytes)',
  cudaMemcpyHostToDevice: 'a direction',
  cudaMemcpyDeviceToHost: 'a direction',
  cudaMemcpyDeviceToDevice: 'a direction',
  cudaMemset: '(pointer, byte, bytes)',
  cudaDeviceSynchronize: '()',
  cudaGetLastError: '()',
  cudaGetErrorString: '(error)',
  cudaGetDeviceProperties: '(&properties, device)',
  cudaDeviceProp: 'a type',
  cudaError_t: 'a type',
  cudaSuccess: 'no error',
  cudaEvent_t: 'a type',
  cudaEventCreate: '(&event)',
  cudaEventRecord: '(event)',
  cudaEventSynchronize: '(event)',
  cudaEventElapsedTime: '(&milliseconds, start, stop)',
  cudaEventDestroy: '(event)',
  cudaStream_t: 'a type',
  cudaStreamCreate: '(&stream)',
  cudaStreamSynchronize: '(stream)',
  cudaStreamDestroy: '(stream)',
};

/** A shorter word is most likely the reader's own. */
const FEWEST_LETTERS = 3;

/** For the word that ends a line so far. Case and leading underscores need not be typed. */
export function completionsOf(line: string): { word: string; names: string[] } {
  const word = /\w*$/.exec(line.slice(-80))?.[0] ?? '';
  const outsideStrings = line.replace(/"(\\.|[^"\\])*"/g, '');
  const isProse = /\/\/|"|\/\*(?!.*\*\/)/.test(outsideStrings);
  const isLongEnough = word.length >= FEWEST_LETTERS || word === '__';
  if (isProse || !isLongEnough || line.endsWith(`.${word}`)) return { word, names: [] };
  const start = word.toLowerCase();
  const names = Object.keys(CUDA_NAMES).filter((name) =>
    [name, name.replace(/^__/, '')].some((form) => form.toLowerCase().startsWith(start)),
  );
  return { word, names };
}
