// What a CUDA programmer types into WGSL, and the WGSL for it.
import { KernelFault } from '../simulator/fault.ts';

const HABITS: [RegExp, string][] = [
  [
    /__global__|^\s*(void|#\s*(include|define))\b/,
    'a kernel is “@compute @workgroup_size(64) fn main(…)”, and a constant is “const N = 64;”',
  ],
  [
    /\b(threadIdx|blockIdx|blockDim|gridDim)\b/,
    'a thread asks for @builtin(global_invocation_id) id, and blockIdx.x * blockDim.x + threadIdx.x is then id.x. threadIdx is local_invocation_id, and blockIdx is workgroup_id',
  ],
  [/\b__syncthreads\b/, 'the barrier is workgroupBarrier()'],
  [/\b__shared__\b/, 'shared memory is “var<workgroup> tile: array<f32, 64>;”, above the function'],
  [
    /(^|[(;{])\s*(const\s+)?(int|unsigned|float|double|size_t|auto)\s+\w/,
    'a declaration is “let i = …”, or “var sum = 0.0;” if it changes. The types are i32, u32 and f32',
  ],
  [/\((int|unsigned|float)\)|\b(int|unsigned|float)\(/, 'a conversion is i32(x), u32(x) or f32(x)'],
  [/\?.*:/, '“c ? a : b” is select(b, a, c)'],
  [
    /\b(sqrt|exp|log|pow|sin|cos|fabs|fmin|fmax)f\(/,
    'the functions are sqrt, exp, abs, min, max and so on, with no f',
  ],
];

/** It may be sound WGSL too, so its advice only follows the fault's own message. */
const POWER = /\^\s*(\d*\.\d|[2-9]\b)/;
const POWER_ADVICE = 'As in C, “^” is exclusive or. A power is x * x, or pow(x, y).';

/** Adds advice to a fault whose line shows such a habit. */
export function withAdvice(fault: KernelFault, source: string): KernelFault {
  const code = (source.split('\n')[fault.line - 1] ?? '').replace(/\/\/.*/, '').slice(0, 500);
  if (fault.kind !== 'syntax' && fault.kind !== 'type') return fault;
  const advice = HABITS.find(([pattern]) => pattern.test(code))?.[1];
  if (!advice)
    return POWER.test(code)
      ? new KernelFault(fault.kind, fault, `${fault.message} ${POWER_ADVICE}`)
      : fault;
  const message = `This looks like CUDA. In WGSL, ${advice}. Or write it in CUDA.`;
  const advised = new KernelFault(fault.kind, fault, message);
  advised.looksLikeCuda = true;
  return advised;
}
