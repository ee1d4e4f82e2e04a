// What WebGPU refuses when it makes a pipeline from an entry point, on every GPU.
import { volumeOf } from '../../runtime/launch.ts';
import { KernelFault, type Span } from '../../simulator/fault.ts';
import { LIMITS } from '../../simulator/limits.ts';
import type { Entry } from './tree.ts';

/**
 * The book's device asks for all the workgroup memory and threads that its adapter has, so those are the
 * most that any offers. For the rest it takes WebGPU's defaults.
 */
const WEBGPU = {
  workgroupBytes: LIMITS.workgroupBytes,
  threads: LIMITS.threads,
  threadsAlongZ: 64,
  groups: 4,
  bindings: 1000,
};

const count = (value: number): string => value.toLocaleString('en');

export function pastLimits({ span, size, variables }: Entry): KernelFault | undefined {
  const refusal = (at: Span, message: string): KernelFault =>
    new KernelFault('launch', at, message);
  if (volumeOf(size) > WEBGPU.threads)
    return refusal(span, `A workgroup may have ${WEBGPU.threads} threads, not ${volumeOf(size)}.`);
  if (size[2] > WEBGPU.threadsAlongZ)
    return refusal(
      span,
      `A workgroup may be ${WEBGPU.threadsAlongZ} threads deep, not ${size[2]}.`,
    );
  let workgroupBytes = 0;
  for (const { name, span, type, access, slot } of variables) {
    if (access.space === 'workgroup') workgroupBytes += 16 * Math.ceil(type.size / 16);
    if (workgroupBytes > WEBGPU.workgroupBytes)
      return refusal(
        span,
        `With “${name}”, workgroup memory comes to ${count(workgroupBytes)} bytes. WebGPU offers ${count(WEBGPU.workgroupBytes)} at most, and promises only 16,384.`,
      );
    if (slot && (slot.group >= WEBGPU.groups || slot.binding >= WEBGPU.bindings))
      return refusal(
        span,
        `WebGPU has @group 0 to ${WEBGPU.groups - 1}, and @binding 0 to ${WEBGPU.bindings - 1}.`,
      );
  }
  return undefined;
}
