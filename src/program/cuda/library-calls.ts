// The system calls of the headers for Thrust, CUB, cuBLAS and cuRAND.
import { counted } from '../../runtime/faults.ts';
import { KernelFault } from '../../simulator/fault.ts';
import type { SystemCalls } from '../context.ts';
import type { Device, RuntimeCalls } from './device.ts';
import { Refusal } from './errors.ts';
import { deviceMemoryAt } from './library-arguments.ts';
import { matrixProduct } from './matrix-product.ts';
import { xorwowWord } from './xorwow.ts';

const textAt = ({ memory }: Device, pointer: bigint): string =>
  new TextDecoder().decode(memory.hostString(pointer).slice());

/** Those that give one of CUDA's error codes. */
export function libraryCalls(device: Device): RuntimeCalls {
  const { memory } = device;
  return {
    nameLaunch: (name: bigint) => {
      device.libraryCall = textAt(device, name);
    },
    // Its scratch memory would not last as long as the graph.
    refuseCapture: (name: bigint, stream: bigint) => {
      if (!device.streamOf(stream).capture) return;
      const message = `The simulator does not support capturing ${textAt(device, name)} in a graph.`;
      throw new KernelFault('unsupported', device.span, message);
    },
    fetchResult: (to: bigint, from: bigint, bytes: bigint) => {
      const { allocation, offset } = deviceMemoryAt(device, 'This call', 'its result', from);
      const size = Number(bytes);
      memory.hostBytes(to, size, true).set(memory.bytesOf(allocation, offset, size));
    },
    requireStorage: (name: bigint, storage: bigint, given: bigint, needed: bigint) => {
      const call = textAt(device, name);
      const { allocation, offset } = deviceMemoryAt(device, call, 'its storage', storage);
      const bytes = Math.min(Number(given), allocation.bytes - offset);
      if (bytes >= needed) return;
      const message = `${call} was given ${counted(bytes, 'byte')} of storage, and needs ${needed}. Call it with a null pointer first, to learn the size.`;
      throw new Refusal('cudaErrorInvalidValue', message);
    },
    matrixProduct: (
      name: bigint,
      stream: bigint,
      m: number,
      n: number,
      k: number,
      records: bigint,
      pointerMode: number,
    ) => matrixProduct(device, textAt(device, name), stream, [m, n, k], records, pointerMode !== 0),
  };
}

/** Those that leave CUDA's last error as it is. */
export function libraryHelpers(device: Device): SystemCalls {
  const misuse = (message: string): void =>
    device.context.fault({ kind: 'call', ...device.span, message });
  return {
    xorwowWord,
    libraryMisuse: (message: bigint) => misuse(textAt(device, message)),
    refuseLead: (name: bigint, parameter: bigint, lead: number, rows: number) =>
      misuse(
        `${textAt(device, name)} refuses this call: ${textAt(device, parameter)} is ${lead}, and that matrix has ${counted(rows, 'row')}. cuBLAS lays matrices out column by column, so a leading dimension is at least the number of rows.`,
      ),
    /** Gives 1 if it is no live handle. */
    requireHandle: (handle: bigint, noun: bigint, maker: bigint) => {
      const { allocation } = device.memory.locate(handle);
      if (allocation && !allocation.freedAt) return 0;
      const flaw = allocation?.freedAt
        ? `has been destroyed, on line ${allocation.freedAt.line}`
        : `was never made: call ${textAt(device, maker)} first`;
      misuse(`This ${textAt(device, noun)} ${flaw}.`);
      return 1;
    },
  };
}
