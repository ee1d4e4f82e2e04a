// How a kernel may differ on WebGPU, in the words that the reader sees beside its time.

const COSTS = 'That costs time which CUDA would not.';

export const NOTES = {
  narrowed: 'WebGPU has no 64-bit types, so a size_t, a long or a literal such as 0.5 is narrowed.',
  smallStore: `WebGPU stores no less than four bytes, so each store of a char, a short or a bool is two atomic operations. ${COSTS}`,
  floatAtomic: `WebGPU has no atomics on floats, so each is a loop that tries until no other thread came between. ${COSTS}`,
  warpBarrier: `WebGPU has no barrier for one warp, so the whole block waits. ${COSTS}`,
  portable: `WebGPU’s subgroups cannot stand in for the warps here, so the lanes’ values go through workgroup memory. ${COSTS}`,
  masked: `WGSL cannot prove that all threads reach this kernel’s barriers together, so the translation keeps flags and adds barriers. ${COSTS}`,
  printf: 'WebGPU has no printf and no assert, so they are left out.',
};
