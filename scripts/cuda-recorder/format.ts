// What the packer hands to a GPU server, and what comes back. docs/recordings.md describes the recording.
import type { WrittenLaunch } from '../../src/launch/format.ts';

export interface PlannedKernel {
  /** A listing's path from the project's root, or an exercise's id. */
  id: string;
  /** Of its source. */
  digest: string;
  /** The program that compares the GPU's results with the simulator's, and how many kernels one round of it launches. */
  check: { program: string; launches: number };
  timings: { program: string; launch: WrittenLaunch }[];
}

export interface RecordedKernel extends Pick<PlannedKernel, 'id' | 'digest'> {
  /** Absent where the GPU's results were the simulator's. */
  failure?: string;
  /** From `ptxas -v`, the most of any entry point. */
  registers?: number;
  /** Nsight Compute's metrics by name, summed over the launches of the check. */
  metrics?: Record<string, number>;
  timings: { seconds: number; launch: WrittenLaunch }[];
}

export interface CudaRecording {
  format: 1;
  source: { device: string; driver: string; compiler: string; flags: string; date: string };
  kernels: RecordedKernel[];
}
