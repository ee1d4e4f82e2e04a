// Finds a copy whose size counts elements and not bytes. Such a copy is legal, and may be the first of several, so
// it is only a suspect until something uses the part that it left out.
import { counted, quote } from '../../runtime/faults.ts';
import type { Fault, Span } from '../../simulator/fault.ts';
import type { Variable } from '../../simulator/ir/ir.ts';
import type { Allocation } from '../../simulator/runtime/allocations.ts';
import { nameOf } from '../../simulator/runtime/words.ts';
import type { ProgramContext } from '../context.ts';

interface Suspect {
  span: Span;
  bytes: number;
}

const CURE = 'A copy’s size is in bytes: multiply the count by sizeof the element.';

const missesElementSize = (bytes: number, whole: Allocation, { element }: Variable): boolean =>
  element.bytes > 1 && bytes * element.bytes === whole.bytes;

export class ShortCopies {
  /** By the allocation that was copied to. */
  readonly #suspects = new Map<Allocation, Suspect>();
  readonly #context: ProgramContext;

  constructor(context: ProgramContext) {
    this.#context = context;
  }

  forget(allocation: Allocation): void {
    if (this.#suspects.delete(allocation) && allocation.side === 'host')
      this.#context.process.memory.guard(allocation, undefined);
  }

  /** Of a copy from the start of one allocation to the start of another. */
  onCopy(to: Allocation, from: Allocation, bytes: number, span: Span): void {
    if (bytes >= to.bytes) return;
    if (to.side === 'device') this.#suspects.set(to, { span, bytes });
    const isWhole = to.bytes === from.bytes && bytes > from.variable.element.bytes;
    if (to.side === 'host' && isWhole && missesElementSize(bytes, from, from.variable))
      this.#watchHost(to, from, { span, bytes });
  }

  /** A kernel's read of unwritten memory, blamed on the copy that left it so. */
  explain(unset: Fault, buffers: ReadonlyMap<Variable, Allocation>): Fault | undefined {
    for (const [variable, allocation] of buffers) {
      const suspect = this.#suspects.get(allocation);
      if (!suspect || !missesElementSize(suspect.bytes, allocation, variable)) continue;
      if (!unset.message.includes(quote(variable.name))) continue;
      const use = `line ${unset.line} reads the rest, which nothing has written`;
      return this.#faultOf(suspect, allocation, use);
    }
    return undefined;
  }

  #faultOf({ span, bytes }: Suspect, to: Allocation, use: string): Fault {
    const message = `This copy fills only ${counted(bytes, 'byte')} of ${nameOf(to)}, and ${use}. ${CURE}`;
    return { kind: 'unset', ...span, message };
  }

  #watchHost(to: Allocation, from: Allocation, suspect: Suspect): void {
    const { process } = this.#context;
    const { memory } = process;
    this.#suspects.set(to, suspect);
    memory.guard(to, (offset, bytes, isWrite) => {
      if (offset + bytes <= suspect.bytes) return;
      if (isWrite || from.freedAt) return this.forget(to);
      const left = memory.bytesOf(from, offset, bytes);
      const isStale = memory.bytesOf(to, offset, bytes).some((byte, i) => byte !== left[i]);
      if (!isStale) return;
      this.forget(to);
      if (memory.countUnwritten(from, offset, bytes) > 0) return;
      const use = `line ${process.span.line} reads the rest, whose results are still on the device`;
      this.#context.fault(this.#faultOf(suspect, to, use));
    });
  }
}
