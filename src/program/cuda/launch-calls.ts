// cudaLaunchKernel, and the calls that ask about a kernel.
import { volumeOf, type Triple } from '../../runtime/launch.ts';
import { spanOf, type Span } from '../../simulator/fault.ts';
import { readValue, SCALAR_BYTES, type Value } from '../../simulator/ir/scalars.ts';
import { DEVICE, LIMITS } from '../../simulator/limits.ts';
import type { ExecutableKernel } from '../../simulator/process/executable.ts';
import { WARP_SIZE, type LaunchOutcome } from '../../simulator/process/launch-request.ts';
import { Allowance } from './allowance.ts';
import {
  MOST_SHARED_BYTES,
  refusalOf,
  residentBlocks,
  staticSharedBytes,
  type Configuration,
} from './configuration.ts';
import { PRINT_BUFFER, type Device, type RuntimeCalls } from './device.ts';
import { Refusal, type ErrorName } from './errors.ts';
import { merged } from './hazards.ts';
import { adviceOnSize, blameArgument, errorOf, reportSymbolArguments } from './kernel-faults.ts';
import type { Operation, Stream } from './streams.ts';

/** What a launch adds to its stream's clock, beside its work. */
const START_NANOSECONDS = 3000;

interface Launch extends Configuration {
  args: Value[];
  span: Span;
}

function viewOf({ memory }: Device, pointer: bigint, bytes: number): DataView {
  const { buffer, byteOffset } = memory.hostBytes(pointer, bytes, false, 'This launch');
  return new DataView(buffer, byteOffset, bytes);
}

/** Of a `dim3`. */
function sidesAt(device: Device, pointer: bigint): Triple {
  const view = viewOf(device, pointer, 12);
  return [view.getUint32(0, true), view.getUint32(4, true), view.getUint32(8, true)];
}

/** `list` holds a pointer to each parameter's value. */
function argumentsAt(device: Device, list: bigint, kernel: ExecutableKernel): Value[] {
  return kernel.args.map(({ parameter, offset, type }) => {
    const start = viewOf(device, list + BigInt(8 * parameter), 8).getBigUint64(0, true);
    return readValue(viewOf(device, start + BigInt(offset), SCALAR_BYTES[type]), 0, type);
  });
}

function announce(
  { context }: Device,
  { kernel, grid, block, span }: Launch,
  stream: Stream,
  checkedBlocks: number,
  error?: ErrorName,
): void {
  context.activity({
    kind: 'launch',
    ...span,
    stream: stream.number,
    number: context.report.counts.launch,
    kernel: kernel.name,
    grid,
    block,
    blocks: volumeOf(grid),
    checkedBlocks,
    ...(error && { error }),
  });
}

function reportFindings(
  device: Device,
  outcome: LaunchOutcome,
  launch: number,
  file?: string,
): void {
  const { context, shortCopies, errors } = device;
  for (const finding of outcome.findings) {
    const isUnset = finding.kind === 'unset';
    const cause = isUnset ? shortCopies.explain(finding, outcome.buffers) : undefined;
    const followsRefusal =
      isUnset && errors.hasRefusedLaunch && finding.message.includes('cudaMalloc');
    if (!followsRefusal) context.fault({ ...(cause ?? finding), launch });
  }
  for (const { line, text } of outcome.notes) context.note(text, spanOf({ line, file }));
}

function run(device: Device, allowance: Allowance, launch: Launch, operation: Operation): void {
  const { context, hazards, errors } = device;
  const { kernel, span } = launch;
  const { stream } = operation;
  const number = context.report.counts.launch;
  const site = allowance.siteOf(kernel, span);
  const outcome = context.launch(
    {
      ...launch,
      ...allowance.checksFor(site),
      wantsFootprints: device.mayRace,
      mostPrinted: PRINT_BUFFER,
    },
    number,
  );
  allowance.spend(site, outcome);
  const { blocks, checkedBlocks, fault, printed } = outcome;
  const lanes = WARP_SIZE * Math.min(blocks, DEVICE.multiprocessors);
  stream.clock.time += START_NANOSECONDS + (site.blockWork * blocks) / lanes;
  device.print(operation, span, printed);
  if (printed.length > PRINT_BUFFER)
    context.note(
      'This launch printed more than CUDA’s buffer of 1 MiB holds. The rest is lost.',
      span,
    );
  reportFindings(device, outcome, number, kernel.span.file);
  for (const [allocation, footprint] of outcome.footprints)
    for (const use of ['read', 'written', 'atomic'] as const) {
      const ranges = merged(footprint[use]);
      if (ranges.length > 0)
        hazards.add(allocation, { operation, what: 'launch', span, use, ranges });
    }
  const error = fault && errorOf(fault);
  announce(device, launch, stream, checkedBlocks, fault && (error ?? 'cudaErrorLaunchFailure'));
  if (!fault) return;
  if (!error) throw Object.assign(fault, { launch: number });
  errors.failure = error;
  fault.message += adviceOnSize(device, launch, fault);
  const blamed = blameArgument(device, launch, fault, span) ?? fault;
  context.fault(Object.assign(blamed, { launch: number }));
}

export function launchCalls(device: Device): RuntimeCalls {
  const { context, errors } = device;
  const allowance = new Allowance();
  const maxSharedBytes = new Map<ExecutableKernel, number>();

  function kernelAt(address: bigint): ExecutableKernel {
    const { kernels } = context.process.executable;
    if (address > 0 && address <= kernels.length) return kernels[Number(address) - 1];
    const message = 'This call needs a __global__ function, and was given something else.';
    throw new Refusal('cudaErrorInvalidDeviceFunction', message);
  }

  const giveInt = (result: bigint, value: number, call: string): void =>
    device.resultAt(result, 4, call).setInt32(0, value, true);

  return {
    cudaLaunchKernel: (
      address: bigint,
      grid: bigint,
      block: bigint,
      args: bigint,
      sharedBytes: bigint,
      handle: bigint,
      isCooperative: number,
    ) => {
      const kernel = kernelAt(address);
      const stream = device.streamOf(handle);
      const launch: Launch = {
        kernel,
        grid: sidesAt(device, grid),
        block: sidesAt(device, block),
        sharedBytes: Number(sharedBytes),
        maxSharedBytes: maxSharedBytes.get(kernel) ?? DEVICE.sharedBytes,
        args: argumentsAt(device, args, kernel),
        span: device.span,
      };
      const refusal = refusalOf(launch, Boolean(isCooperative));
      if (refusal) {
        const { error, message } = refusal;
        const number = context.report.counts.launch;
        errors.refuseLaunch({ kind: 'launch', ...launch.span, message, error, launch: number });
        announce(device, launch, stream, 0, error);
        throw new Refusal(error);
      }
      reportSymbolArguments(device, launch, launch.span);
      device.enqueue(stream, (operation) => run(device, allowance, launch, operation));
    },
    cudaSetMaxDynamicShared: (address: bigint, bytes: number) => {
      const kernel = kernelAt(address);
      const total = staticSharedBytes(kernel) + bytes;
      if (bytes < 0 || total > MOST_SHARED_BYTES) throw new Refusal('cudaErrorInvalidValue');
      maxSharedBytes.set(kernel, total);
    },
    cudaFuncGetAttributes: (address: bigint, shared: bigint, dynamic: bigint, threads: bigint) => {
      const kernel = kernelAt(address);
      const bytes = staticSharedBytes(kernel);
      const call = 'cudaFuncGetAttributes';
      giveInt(shared, bytes, call);
      giveInt(dynamic, (maxSharedBytes.get(kernel) ?? DEVICE.sharedBytes) - bytes, call);
      giveInt(threads, kernel.maxThreads ?? LIMITS.threads, call);
    },
    cudaOccupancy: (result: bigint, address: bigint, threads: number, dynamic: bigint) => {
      const blocks = residentBlocks(kernelAt(address), threads, Number(dynamic));
      giveInt(result, blocks, 'cudaOccupancyMaxActiveBlocksPerMultiprocessor');
    },
  };
}
