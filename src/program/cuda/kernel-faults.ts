// What a kernel's fault means for the program around it: whose line is to blame, and which error it leaves.
import { counted, quote } from '../../runtime/faults.ts';
import { volumeOf } from '../../runtime/launch.ts';
import type { Fault, KernelFault } from '../../simulator/fault.ts';
import type { LaunchOutcome } from '../../simulator/process/launch-request.ts';
import { nameOf } from '../../simulator/runtime/words.ts';
import { plainFault } from '../context.ts';
import type { Launch } from './configuration.ts';
import { isSymbol, type Device } from './device.ts';
import type { ErrorName } from './errors.ts';

const WAITS_ADVICE =
  ' If it waits for the host or for another launch, that is beyond the simulator, which runs each launch to its end at once.';

/** Nothing, if a GPU would hang or go on with garbage, or the simulator cannot go on. */
export function errorOf({ kind, message }: KernelFault): ErrorName | undefined {
  if (kind === 'assertion')
    return message.includes('__trap()') ? 'cudaErrorLaunchFailure' : 'cudaErrorAssert';
  if (kind !== 'bounds') return undefined;
  return message.includes('misaligned') ? 'cudaErrorMisalignedAddress' : 'cudaErrorIllegalAddress';
}

/** If the kernel could never have used one of its arguments, the fault is the launch's. */
function blameArgument(
  device: Device,
  { kernel, args, span }: Launch,
  fault: KernelFault,
): Fault | undefined {
  if (fault.pointer === undefined) return undefined;
  const { memory } = device;
  const { allocation } = memory.locate(fault.pointer);
  const index = kernel.args.findIndex(
    ({ pointee }, i) =>
      pointee && memory.locate(args[i] as bigint).allocation?.id === allocation?.id,
  );
  if (index < 0) return undefined;
  const given = `This launch gives ${quote(kernel.args[index].name)}`;
  const use = `${quote(kernel.name)} uses it on line ${fault.line}`;
  const blame = (message: string): Fault => ({ kind: 'bounds', ...span, message });
  if (!allocation && device.shortage) throw device.shortage;
  if (!allocation)
    return blame(
      `${given} ${args[index] === 0n ? 'a null pointer' : 'a pointer to no memory'}, and ${use}. Allocate it first, with cudaMalloc(&pointer, bytes).`,
    );
  const name = nameOf(allocation);
  if (allocation.freedAt)
    return blame(`${given} ${name}, which line ${allocation.freedAt.line} freed, and ${use}.`);
  if (allocation.side !== 'host') return undefined;
  return blame(
    `${given} a pointer to the host’s memory (${name}), and ${use}. A kernel cannot reach that: pass a pointer from cudaMalloc, and copy the data there with cudaMemcpy.`,
  );
}

/** Of an overrun: whether the allocation has as many bytes as the launch seems to have elements. */
function adviceOnSize(device: Device, launch: Launch, { pointer = 0n }: KernelFault): string {
  const { allocation, offset } = device.memory.locate(pointer);
  if (!allocation || !device.memory.live.has(allocation) || offset < allocation.bytes) return '';
  const { bytes, variable, declared } = allocation;
  const sizes = launch.args.map(Number).filter(Number.isInteger);
  const counts = sizes.flatMap((size) => [size, ...sizes.map((other) => size * other)]);
  if (counts.includes(bytes / variable.element.bytes)) return '';
  if (!counts.includes(bytes) && bytes !== volumeOf(launch.grid) * volumeOf(launch.block))
    return '';
  return ` Or does line ${declared.span.line} lack a sizeof? It allocates ${counted(bytes, 'byte')}, not so many elements.`;
}

/** The simulator would run this, but on a GPU the host's name for the variable is not its address. */
export function reportSymbolArguments(device: Device, { kernel, args, span }: Launch): void {
  kernel.args.forEach(({ name, pointee }, i) => {
    const allocation = pointee && device.memory.locate(args[i] as bigint).allocation;
    if (allocation?.side !== 'device' || !isSymbol(allocation)) return;
    if (device.exposedSymbols.has(allocation)) return;
    const message = `This launch gives ${quote(name)} the device’s variable ${nameOf(allocation)}, whose address the host does not have. Name the variable in the kernel, or get its address from cudaGetSymbolAddress.`;
    device.context.fault({ kind: 'bounds', ...span, message });
  });
}

/** The faults that did not end the launch. */
export function reportFindings(
  { context, shortCopies }: Device,
  { span }: Launch,
  { findings, buffers }: LaunchOutcome,
  number: number,
): void {
  for (const finding of findings) {
    const cause = finding.kind === 'unset' ? shortCopies.explain(finding, buffers) : undefined;
    const fault = cause ?? finding;
    context.fault({ ...fault, ...(fault.line === 0 && span), launch: number });
  }
}

/** The fault that ended it. Throws it, unless it leaves an error for the program to read. */
export function reportFault(
  device: Device,
  launch: Launch,
  fault: KernelFault,
  number: number,
): void {
  device.errors.failure = errorOf(fault);
  if (fault.kind === 'deadlock' && device.mayRace) fault.message += WAITS_ADVICE;
  if (fault.line === 0) Object.assign(fault, launch.span);
  if (!device.errors.failure) throw Object.assign(fault, { launch: number });
  if (!launch.isLibrary) fault.message += adviceOnSize(device, launch, fault);
  const blamed = launch.isLibrary ? undefined : blameArgument(device, launch, fault);
  device.context.fault({ ...(blamed ?? plainFault(fault)), launch: number });
}
