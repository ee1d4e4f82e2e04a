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
  [/\^/, 'as in C, “^” is exclusive or. A power is x * x, or pow(x, y)'],
];

/** Adds advice to a fault whose line shows such a habit. */
export function withAdvice(fault: KernelFault, source: string): KernelFault {
  const code = (source.split('\n')[fault.line - 1] ?? '').replace(/\/\/.*/, '').slice(0, 500);
  const habit = /syntax|type/.test(fault.kind) && HABITS.find(([pattern]) => pattern.test(code));
  if (!habit || (habit[0].source === '\\^' && !fault.message.includes('^'))) return fault;
  const message = `This looks like CUDA. In WGSL, ${habit[1]}. Or write it in CUDA.`;
  const advised = new KernelFault(fault.kind, fault, message);
  advised.looksLikeCuda = true;
  return advised;
}
