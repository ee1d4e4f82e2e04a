// The simulated GPU for the length of one launch: its memory, what it has found, and who is running.
import { KernelFault, type FaultKind, type Span, type Thread } from '../fault.ts';
import { readValue, SCALAR_BYTES, writeValue, type Value } from '../ir/scalars.ts';
import { noTotals, type Totals, type Watch, type Writer } from '../trace.ts';
import { HEADER, LANE_BYTES } from '../wasm/header.ts';
import { Allocations, type Allocation } from './allocations.ts';
import type { Dispatch } from './dispatch.ts';
import { Findings } from './findings.ts';
import { Ordering } from './ordering.ts';
import type { Recorder } from './recorder.ts';
import type { Slot } from './sites.ts';
import type { Group, ThreadBlock, Warp } from './threads.ts';
import { UnsetMemory } from './unset-memory.ts';
import { threadName } from './words.ts';

const PAGE_BYTES = 65_536;

export class Machine {
  readonly watch: Watch;
  /** The header, the buffers, and from `blocksStart` on the resident blocks and their marks. It never grows. */
  readonly memory: WebAssembly.Memory;
  readonly blocksStart: number;
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  readonly view: DataView;
  readonly unset: UnsetMemory;
  readonly allocations = new Allocations();
  readonly ordering = new Ordering();
  readonly findings = new Findings();
  /** By line. */
  readonly lines: (Totals | undefined)[] = [];
  writer: Writer | undefined = undefined;
  printed = '';
  mayDependOnOrder = false;
  /** How often an atomic or a volatile store has changed memory: what a polling thread waits for. */
  changes = 0;
  work = 0;
  /** Counted on through repeats. */
  pass = 0;

  dispatch!: Dispatch;
  block!: ThreadBlock;
  warp!: Warp;
  group!: Group;
  /** The running group's lanes, and the address of their registers. */
  lanes: readonly number[] = [];
  frame = 0;
  /** Set while the followed warp's block runs. */
  recorder: Recorder | undefined = undefined;

  constructor(watch: Watch, blocksStart: number, blocksBytes: number) {
    const pages = Math.ceil((blocksStart + 2 * blocksBytes) / PAGE_BYTES);
    this.watch = watch;
    this.memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.blocksStart = blocksStart;
    this.bytes = new Uint8Array(this.memory.buffer);
    this.words = new Int32Array(this.memory.buffer);
    this.view = new DataView(this.memory.buffer);
    this.unset = new UnsetMemory(this.memory.buffer, blocksStart, blocksBytes);
    this.words[HEADER.marks >> 2] = blocksBytes;
  }

  totalsAt({ line }: Span): Totals {
    return (this.lines[line] ??= noTotals());
  }

  /** Takes work from the running warp's fuel. */
  charge(work: number): void {
    this.words[HEADER.fuel >> 2] -= work;
  }

  /** Where an allocation starts, for the running block, and for one of the running warp's lanes. */
  startOf({ space, start }: Allocation, lane: number): number {
    if (space === 'workgroup') return this.block.start + start;
    if (space !== 'local') return start;
    const { sharedBytes, threadLocalBytes } = this.dispatch.plan;
    const thread = this.warp.firstThread + lane;
    return this.block.start + sharedBytes + thread * threadLocalBytes + start;
  }

  frameOf({ registers }: Warp, { frame }: Group): number {
    return registers + frame.offset * this.watch.width;
  }

  read({ at, type }: Slot, lane: number, frame = this.frame): Value {
    return readValue(this.view, frame + at + LANE_BYTES * lane, type);
  }

  write(
    { at, type }: Pick<Slot, 'at' | 'type'>,
    lane: number,
    value: Value,
    frame = this.frame,
  ): void {
    const address = frame + at + LANE_BYTES * lane;
    writeValue(this.view, address, type, value);
    if (SCALAR_BYTES[type] >= 4) return;
    // The generated code reads a whole word.
    const bits = readValue(this.view, address, type === 'f16' || type === 'bf16' ? 'u16' : type);
    this.words[address >> 2] = Number(bits);
  }

  /** The origin of an unset value, or 0. */
  shadow({ shadow }: Slot, lane: number, frame = this.frame): number {
    return shadow < 0 ? 0 : this.words[((frame + shadow) >> 2) + 2 * lane];
  }

  setShadow({ shadow }: Slot, lane: number, origin: number, frame = this.frame): void {
    if (shadow >= 0) this.words[((frame + shadow) >> 2) + 2 * lane] = origin;
  }

  /** One of the running warp's. */
  threadAt(lane: number): Thread {
    return { pass: this.pass, group: this.block.index, index: this.warp.firstThread + lane };
  }

  /** `what` follows the name of one of the running block's threads. */
  blame(kind: FaultKind, span: Span, index: number, what: string): KernelFault {
    const thread = { pass: this.pass, group: this.block.index, index };
    const who = threadName(this.dispatch.language, thread);
    return new KernelFault(kind, span, `T${who.slice(1)} ${what}`, thread);
  }
}
