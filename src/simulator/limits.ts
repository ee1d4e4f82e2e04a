// What the stepper takes. Kernels and launches come from strangers, and each gets its answer within two seconds.

/** The lanes that a warp may have. */
export const WIDTHS = [4, 8, 16, 32, 64, 128] as const;

export const LIMITS = {
  characters: 50_000,
  /** With its host code. */
  cudaCharacters: 200_000,
  /** Of a name. Messages give names whole. */
  nameLength: 80,
  /** Of brackets and blocks, or operators in a row. */
  depth: 256,
  /** In a workgroup. */
  threads: 1024,
  /** Along one axis of the grid, as in WebGPU. */
  workgroups: 65_535,
  /** More than any GPU's workgroup memory. */
  variableBytes: 2 ** 18,
  /** Of all the buffers together. */
  bufferBytes: 2 ** 25,
  /** Of all threads' variables and intermediate values together. */
  registerBytes: 2 ** 27,
  /** In one launch, and with its repeats. */
  passes: 256,
  dispatches: 4096,
  /** Settings of the overrides. The kernel is checked again for each. */
  variants: 64,
  /** In units of one simple operation by one thread. */
  work: 2e8,
  /** The characters kept of what a CUDA kernel prints. */
  printed: 20_000,
  /** Kept of the warp that is followed. */
  steps: 10_000,
} as const;
