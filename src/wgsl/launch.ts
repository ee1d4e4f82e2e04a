// A pass of a WGSL entry point, as WebGPU takes it and as the simulator does.
import type { BoundLaunch, BoundPass } from '../runtime/launch.ts';
import { KernelFault } from '../simulator/fault.ts';
import type * as ir from '../simulator/ir/ir.ts';
import type { SimulatedPass } from '../simulator/launch.ts';
import type { Entry } from './check/tree.ts';
import { lower } from './lower/kernel.ts';

/** WebGPU's pass, with its entry point checked. */
export interface CheckedPass extends BoundPass {
  checked: Entry;
}

/** Throws a KernelFault where a variable has no buffer, or one too small. */
export function simulatedPass(
  { checked, grid, bindings }: CheckedPass,
  buffers: BoundLaunch['buffers'],
): SimulatedPass {
  const { kernel, variables } = lower(checked);
  const names = new Map<ir.Variable, string>();
  for (const [{ name, span, slot, type }, variable] of variables) {
    if (!slot) continue;
    const bound = bindings.find(
      ({ group, binding }) => group === slot.group && binding === slot.binding,
    );
    const buffer = bound && buffers.get(bound.buffer);
    if (!buffer) throw new KernelFault('bounds', span, `Nothing is bound to “${name}”.`);
    if (buffer.bytes < type.size) {
      const message = `“${name}” needs ${type.size} bytes, and its buffer has ${buffer.bytes}.`;
      throw new KernelFault('bounds', span, message);
    }
    names.set(variable, bound.buffer);
  }
  return { kernel, grid, block: checked.size, args: [], buffers: names };
}
