// The system calls behind CUDA's runtime API.
import type { ProgramContext, SystemCalls } from '../context.ts';

export const cudaCalls: (context: ProgramContext) => SystemCalls = () => ({});
