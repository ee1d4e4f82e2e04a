// malloc and free, new and delete, on the host and in kernels.
import { counted, mebibytes } from '../../runtime/faults.ts';
import { KernelFault, Misuse, type FaultKind, type Span } from '../../simulator/fault.ts';
import { LIMITS } from '../../simulator/limits.ts';
import type { Allocation } from '../../simulator/runtime/allocations.ts';
import { nameOf } from '../../simulator/runtime/words.ts';
import type { ProgramContext, SystemCalls } from '../context.ts';
import type { Errno } from './errno.ts';

/** By the number that the headers give. */
const FAMILIES = [
  { allocator: 'malloc', releaser: 'free' },
  { allocator: 'new', releaser: 'delete' },
  { allocator: 'new[]', releaser: 'delete[]' },
  { allocator: 'a container', releaser: 'a container' },
] as const;
type Family = (typeof FAMILIES)[number];

const CUDA_RELEASERS = {
  device: 'the device’s memory. Use cudaFree.',
  managed: 'managed memory. Use cudaFree.',
  pinned: 'pinned memory. Use cudaFreeHost.',
  host: 'not from malloc or new.',
};

const ALLOCATION_WORK = 1500;
/** A program that has been refused so often takes no notice. */
const MOST_REFUSALS = 1000;

class Allocator {
  readonly #context: ProgramContext;
  readonly #errno: Errno;
  readonly #onHost = new Map<Allocation, Family>();
  readonly #inKernels = new Map<Allocation, Family>();
  #kernelsBytes = 0;
  #refusals = 0;
  #lastRefusal: (Span & { why: string }) | undefined;

  constructor(context: ProgramContext, errno: Errno) {
    this.#context = context;
    this.#errno = errno;
  }

  /** In a kernel, the simulator adds the line. */
  #error(kind: FaultKind, message: string): Error {
    const { thread, span } = this.#context.process;
    return thread ? new Misuse(message, kind) : new KernelFault(kind, span, message);
  }

  #allocateInKernel(bytes: number, family: Family): bigint {
    const context = this.#context;
    const fits = this.#kernelsBytes + bytes <= context.deviceHeapBytes;
    const allocation = fits ? context.process.memory.allocate('device', bytes) : undefined;
    if (!allocation) {
      const heap = mebibytes(context.deviceHeapBytes);
      context.note(
        `${family.allocator} returned NULL in this launch: the kernels’ heap of ${heap} is full.`,
      );
      return 0n;
    }
    this.#kernelsBytes += bytes;
    this.#inKernels.set(allocation, family);
    return allocation.pointer;
  }

  #refuse(bytes: bigint, family: Family): void {
    const { memory, span } = this.#context.process;
    const asked = `${bytes.toLocaleString('en')} bytes were asked for`;
    let why = `${asked}, with ${mebibytes(memory.used.host)} in use of the ${mebibytes(LIMITS.sideBytes)} that the simulator gives the host`;
    if (bytes >= 2n ** 63n)
      why = `${BigInt.asIntN(64, bytes).toLocaleString('en')} bytes were asked for`;
    else if (memory.live.size > 2 ** 19)
      why = `the simulator keeps no more than the ${counted(memory.live.size, 'allocation')} in use`;
    if (family.allocator !== 'malloc' || ++this.#refusals > MOST_REFUSALS)
      throw new KernelFault('budget', span, `The host is out of memory: ${why}.`);
    if (!this.#lastRefusal) this.#context.note(`malloc returned NULL: ${why}.`);
    this.#lastRefusal = { line: span.line, why };
    this.#errno.set('ENOMEM');
  }

  allocate(bytes: bigint, family: Family): bigint {
    const { process } = this.#context;
    process.charge(ALLOCATION_WORK);
    if (process.thread) return this.#allocateInKernel(Number(bytes), family);
    const allocation = process.memory.allocate('host', Number(bytes));
    if (!allocation) {
      this.#refuse(bytes, family);
      return 0n;
    }
    process.charge(allocation.bytes / 16);
    allocation.isContainers = family.allocator === 'a container';
    this.#onHost.set(allocation, family);
    return allocation.pointer;
  }

  /** Throws unless this side's `malloc` or `new` gave the pointer. */
  #allocationAt(pointer: bigint, who: string, family: Family): Allocation {
    const { process } = this.#context;
    const { allocation, offset } = process.memory.locate(pointer);
    const refusal = (what: string): Error => this.#error('bounds', `${who} is given ${what}`);
    if (!allocation) throw refusal('a pointer that points to no memory. Was it ever set?');
    const name = nameOf(allocation);
    if (allocation.freedAt)
      throw refusal(`${name} again: that was freed on line ${allocation.freedAt.line}.`);
    const own = (process.thread ? this.#inKernels : this.#onHost).get(allocation);
    if (!own && !process.memory.live.has(allocation))
      throw refusal(`${name}, a variable that is not from malloc or new.`);
    if (!own && process.thread) throw refusal(`${name}, which no kernel got from malloc or new.`);
    if (!own) throw refusal(`${name}: that is ${CUDA_RELEASERS[allocation.side]}`);
    if (own !== family && allocation.isContainers)
      throw refusal(`${name}. The container frees them itself.`);
    if (own !== family) {
      const message = `${who} is given ${name} by ${own.allocator}. Use ${own.releaser}.`;
      this.#context.fault(new KernelFault('bounds', process.span, message));
    } else if (offset !== 0) {
      throw refusal(`a pointer to byte ${offset} of ${name}, and not to the start.`);
    }
    return allocation;
  }

  #free(allocation: Allocation): void {
    if (this.#inKernels.delete(allocation)) this.#kernelsBytes -= allocation.bytes;
    this.#onHost.delete(allocation);
    this.#context.process.memory.free(allocation);
  }

  release(pointer: bigint, family: Family): void {
    if (pointer !== 0n) this.#free(this.#allocationAt(pointer, family.releaser, family));
  }

  reallocate(pointer: bigint, bytes: bigint): bigint {
    const { memory } = this.#context.process;
    const [family] = FAMILIES;
    if (pointer === 0n) return this.allocate(bytes, family);
    const old = this.#allocationAt(pointer, 'realloc', family);
    const moved = bytes === 0n ? 0n : this.allocate(bytes, family);
    if (moved === 0n && bytes > 0n) return 0n;
    const kept = Math.min(old.bytes, Number(bytes));
    memory
      .hostBytes(moved, kept, true, 'realloc')
      .set(memory.hostBytes(pointer, kept, false, 'realloc'));
    this.#free(old);
    return moved;
  }

  /** A null pointer after a refusal is the limit's doing, as much as the reader's. */
  explainNullPointer(): void {
    const fault = this.#context.report.faults.at(-1);
    const refusal = this.#lastRefusal;
    if (!refusal || !fault?.message.includes('null pointer')) return;
    fault.kind = 'budget';
    fault.message += ` malloc returned NULL on line ${refusal.line}: ${refusal.why}.`;
  }

  /** Only those of `malloc`: what `new` gave may be a container's, whose destructor `exit` does not run. */
  noteLeaks(): void {
    const leaks = [...this.#onHost].flatMap(([each, family]) =>
      family === FAMILIES[0] ? each : [],
    );
    if (leaks.length === 0) return;
    const bytes = counted(
      leaks.reduce((sum, each) => sum + each.bytes, 0),
      'byte',
    );
    const text = `The host never freed ${bytes} from malloc, in ${counted(leaks.length, 'allocation')}. The first was made here.`;
    this.#context.note(text, leaks[0].declared.span);
  }
}

export function mallocCalls(context: ProgramContext, errno: Errno): SystemCalls {
  const allocator = new Allocator(context, errno);
  context.atEnd.push((status) => {
    if (status === undefined) allocator.explainNullPointer();
    else if (status === 0) allocator.noteLeaks();
  });
  return {
    allocate: (bytes: bigint, how: number) => allocator.allocate(bytes, FAMILIES[how]),
    release: (pointer: bigint, how: number) => allocator.release(pointer, FAMILIES[how]),
    allocatedBytes: (pointer: bigint) => {
      const { allocation, offset } = context.process.memory.locate(pointer);
      return BigInt(allocation && !allocation.freedAt && offset === 0 ? allocation.bytes : 0);
    },
    realloc: (pointer: bigint, bytes: bigint) => allocator.reallocate(pointer, bytes),
  };
}
