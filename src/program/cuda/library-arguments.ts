// What can be wrong with a pointer that a program gives to Thrust, CUB, cuBLAS or cuRAND.
import type { Fault } from '../../simulator/fault.ts';
import type { LaunchOutcome } from '../../simulator/process/launch-request.ts';
import type { Allocation } from '../../simulator/runtime/allocations.ts';
import { nameOf } from '../../simulator/runtime/words.ts';
import type { Launch } from './configuration.ts';
import type { Device } from './device.ts';
import { Refusal } from './errors.ts';

/** The simulator's own words for these name the library's variables and lines. */
const FINDINGS: Partial<Record<Fault['kind'], string>> = {
  unset:
    'reads memory that nothing has written. What cudaMalloc gives holds garbage: fill it first. Or does the call count too many elements?',
  race: 'has threads that touch one element, and one of them writes it. Do its input and its output overlap?',
};

/** What a pointer is, if the device cannot use it. */
function unreachable(allocation: Allocation | undefined): string | undefined {
  if (!allocation) return 'a pointer to no memory. Allocate it first, with cudaMalloc.';
  const name = nameOf(allocation);
  if (allocation.freedAt) return `${name}, which line ${allocation.freedAt.line} freed.`;
  if (allocation.side !== 'host') return undefined;
  return `a pointer to the host’s memory (${name}). It works on the device, which cannot reach that: copy the data there first.`;
}

/** `role` is such as "its result". Throws a Refusal. */
export function deviceMemoryAt(
  device: Device,
  call: string,
  role: string,
  pointer: bigint,
): { allocation: Allocation; offset: number } {
  const { allocation, offset } = device.memory.locate(pointer);
  if (!allocation && device.shortage) throw device.shortage;
  const flaw = unreachable(allocation);
  if (allocation && !flaw) return { allocation, offset };
  throw new Refusal('cudaErrorIllegalAddress', `For ${role}, ${call} was given ${flaw}`, 'bounds');
}

/** Rewords what a library's kernel has met for the line that called it. A functor's faults keep their own lines. */
export function placeAtCall(
  device: Device,
  { kernel, span }: Launch,
  { fault, findings }: LaunchOutcome,
): void {
  const place = (found: Fault, message: string): void => {
    Object.assign(found, span, { message, thread: undefined });
  };
  if (fault?.pointer !== undefined) {
    const { allocation } = device.memory.locate(fault.pointer);
    if (!allocation && device.shortage) throw device.shortage;
    const overrun =
      allocation &&
      `${nameOf(allocation)}, and runs outside that. Is the range longer than the memory?`;
    const flaw = unreachable(allocation) ?? (fault.line === 0 ? overrun : undefined);
    if (flaw) place(fault, `${kernel.name} was given ${flaw}`);
  }
  for (const found of fault ? [fault, ...findings] : findings)
    if (found.line === 0)
      place(found, `${kernel.name} ${FINDINGS[found.kind] ?? `fails: ${found.message}`}`);
}
