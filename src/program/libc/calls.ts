// The system calls behind C's headers.
import { Exit, type ProgramContext, type SystemCalls } from '../context.ts';

export function libcCalls(context: ProgramContext): SystemCalls {
  return {
    now: () => BigInt(Math.floor(context.now)),
    exit: (status: number) => {
      throw new Exit(status);
    },
  };
}
