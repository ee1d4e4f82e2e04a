// Keeps every step of one warp, and what its block does to memory meanwhile.
import type { Fault, Span } from '../fault.ts';
import type { Operand, Scope, Shown } from '../ir/ir.ts';
import { isFloat, readValue, SCALAR_BYTES, type Scalar, type Value } from '../ir/scalars.ts';
import { LIMITS } from '../limits.ts';
import type { Finding, MemoryLog, Request, Step } from '../trace.ts';
import { HEADER, LANE_BYTES, THREAD_AXIS_BYTES } from '../wasm/header.ts';
import type { Allocation } from './allocations.ts';
import type { Machine } from './machine.ts';
import { slotOf, type SiteOf } from './sites.ts';
import type { ThreadBlock } from './threads.ts';

type Row = Step['variables'][number];

const MOST_VARIABLES = 48;
/** Of all that is kept, in numbers. It keeps the record quick to make and to post. */
const MOST_NUMBERS = 2e6;
/** A larger buffer is not copied for the picture of memory. */
const MOST_LOGGED_BYTES = 2 ** 25;
const UNSET = '?';

function textOf(value: Value, type: Scalar): string {
  if (type === 'bool') return String(value !== 0);
  return String(isFloat(type) ? Number(Number(value).toPrecision(4)) : value);
}

/** A variable's row, and what it was made from. */
interface Seen {
  /** The step at which it comes into scope, and the lanes that were active there. */
  declaration: SiteOf<'step'>;
  owners: readonly number[];
  values: (Value | undefined)[];
  row?: Row;
}

export class Recorder {
  readonly steps: Step[] = [];
  readonly logs: MemoryLog[] = [];
  /** Whether the warp went on after the record was full. */
  isCut = false;
  readonly #machine: Machine;
  readonly #logs = new Map<Allocation, MemoryLog>();
  readonly #visible = new Map<Scope, Shown[]>();
  readonly #seen = new Map<Shown, Seen>();
  /** What has happened since the last step. */
  #pending: Pick<Step, 'requests' | 'races' | 'isBarrier'> = { requests: [], races: [] };
  #numbers = 0;

  constructor(machine: Machine, block: ThreadBlock) {
    this.#machine = machine;
    for (const allocation of new Set(machine.dispatch.allocations.values())) {
      const { variable, space, bytes, buffer } = allocation;
      if (variable.isHidden || space === 'constant' || bytes > MOST_LOGGED_BYTES) continue;
      const first = (allocation.start + (space === 'workgroup' ? block.start : 0)) >> 2;
      const start = new Uint32Array(machine.memory.buffer, 4 * first, Math.ceil(bytes / 4)).slice();
      const { name, element, shape } = variable;
      const columns =
        shape.length > 1 ? shape[shape.length - 1] * element.fields.length : undefined;
      const log = { variable: name, buffer, space, bytes, element, columns, start, stores: [] };
      this.logs.push(log);
      this.#logs.set(allocation, log);
    }
  }

  get #isFull(): boolean {
    return this.steps.length >= LIMITS.steps || this.#numbers > MOST_NUMBERS;
  }

  /** Whether the followed warp is running, and its steps are still wanted. */
  get isKeeping(): boolean {
    const { warp, watch } = this.#machine;
    return warp.index === watch.follow?.warp && !this.isCut;
  }

  get wantsFinding(): boolean {
    return this.isKeeping && this.#pending.races.length === 0;
  }

  /** One value for each lane of the warp. */
  #spread<T>(lanes: readonly number[], valueAt: (i: number) => T, otherwise: T): T[] {
    const all = new Array<T>(this.#machine.watch.width).fill(otherwise);
    lanes.forEach((lane, i) => (all[lane] = valueAt(i)));
    this.#numbers += all.length;
    return all;
  }

  request(request: Omit<Request, 'addresses'>, lanes: readonly number[], offsets: number[]): void {
    if (!this.isKeeping || this.#isFull) return;
    const addresses = this.#spread<number | null>(lanes, (i) => offsets[i], null);
    this.#numbers += request.sectors.length;
    this.#pending.requests.push({ ...request, addresses });
  }

  finding(finding: Finding): void {
    if (this.wantsFinding) this.#pending.races.push(finding);
  }

  barrier(): void {
    if (this.isKeeping) this.#pending.isBarrier = true;
  }

  store(allocation: Allocation, offset: number, bytes: number): void {
    const log = this.#logs.get(allocation);
    if (!log || this.#isFull) return;
    const first = this.#machine.startOf(allocation, 0) >> 2;
    for (let word = offset >> 2; 4 * word < offset + bytes; word++) {
      log.stores.push(this.steps.length, word, this.#machine.words[first + word] >>> 0);
      this.#numbers++;
    }
  }

  /** Those that no later name hides, outermost first. */
  #visibleIn(scope: Scope): Shown[] {
    const byName = new Map<string, Shown>();
    for (let link: Scope | undefined = scope; link; link = link.outer)
      if (byName.size < MOST_VARIABLES && !byName.has(link.shown.name))
        byName.set(link.shown.name, link.shown);
    const visible = [...byName.values()].reverse();
    this.#visible.set(scope, visible);
    return visible;
  }

  /** How to read an operand for a lane. An unset value is nothing. */
  #readerOf(operand: Operand): (lane: number) => Value | undefined {
    const machine = this.#machine;
    const { words, warp, dispatch } = machine;
    switch (operand.kind) {
      case 'constant':
        return () => operand.value;
      case 'register': {
        const slot = slotOf(dispatch.plan.program, operand);
        return (lane) => (machine.shadow(slot, lane) > 0 ? undefined : machine.read(slot, lane));
      }
      case 'coordinate': {
        const at = HEADER[operand.name];
        if (operand.name !== 'threadIdx') return () => words[(at >> 2) + operand.axis];
        const first = at + THREAD_AXIS_BYTES * operand.axis + LANE_BYTES * warp.firstThread;
        return (lane) => words[(first + LANE_BYTES * lane) >> 2];
      }
      case 'thread':
        return (lane) => warp.firstThread + lane;
      case 'lane':
        return (lane) => lane;
      case 'width':
        return () => machine.watch.width;
      default:
        return () => dispatch.valueOf(operand);
    }
  }

  #partsOf(shown: Shown): { type: Scalar; read(lane: number): Value | undefined }[] {
    if ('values' in shown)
      return shown.values.map((each) => ({ type: each.type, read: this.#readerOf(each) }));
    const machine = this.#machine;
    const allocation = machine.dispatch.localAt(shown.variable, machine.group.frame);
    return shown.variable.element.fields.map(({ type, offset }) => ({
      type,
      read(lane) {
        const address = machine.startOf(allocation, lane) + offset;
        const isUnset = machine.unset.originAt(address, SCALAR_BYTES[type]) > 0;
        return isUnset ? undefined : readValue(machine.view, address, type);
      },
    }));
  }

  /** Such as "x+3", in the elements of what it points into. */
  #pointerText(pointer: bigint): string {
    const { allocation, offset } = this.#machine.allocations.locate(pointer);
    if (!allocation) return pointer === 0n ? 'null' : `0x${pointer.toString(16)}`;
    const { name, element } = allocation.variable;
    const size = Math.abs(offset);
    const distance = size % element.bytes === 0 ? size / element.bytes : `${size}B`;
    return `${name}${offset < 0 ? '−' : '+'}${distance}`;
  }

  /** Steps share a row for as long as it stays the same. Only the lanes that came to its declaration have a variable. */
  #row(shown: Shown, site: SiteOf<'step'>): Row {
    const { lanes } = this.#machine;
    const seen = this.#seen.get(shown) ?? { declaration: site, owners: lanes, values: [] };
    this.#seen.set(shown, seen);
    const owners = seen.declaration === site ? lanes : seen.owners;
    const parts = this.#partsOf(shown);
    const values: Seen['values'] = [];
    for (const lane of owners) for (const part of parts) values.push(part.read(lane));
    const isSame =
      owners === seen.owners && values.every((each, i) => Object.is(each, seen.values[i]));
    if (seen.row && isSame) return seen.row;
    const textAt = (i: number): string =>
      parts
        .map(({ type }, part) => {
          const value = values[i * parts.length + part];
          if (value === undefined) return UNSET;
          return shown.isPointer ? this.#pointerText(value as bigint) : textOf(value, type);
        })
        .join(',');
    // Text is dearer than numbers.
    this.#numbers += 4 * values.length;
    seen.owners = owners;
    seen.values = values;
    return (seen.row = {
      name: shown.name,
      lanes: this.#spread<string | null>(owners, textAt, null),
    });
  }

  #keep({ line, file }: Span, variables: Row[], lanes = this.#machine.lanes): void {
    const active = this.#spread(lanes, () => true, false);
    this.#numbers += variables.length;
    this.steps.push({ line, ...(file && { file }), active, variables, ...this.#pending });
    this.#pending = { requests: [], races: [] };
  }

  step(site: SiteOf<'step'>): void {
    if (this.#isFull) {
      this.isCut = true;
      this.#machine.words[HEADER.isTraced >> 2] = 0;
      return;
    }
    const { scope, span } = site.instruction;
    const visible = scope ? (this.#visible.get(scope) ?? this.#visibleIn(scope)) : [];
    const rows = visible.map((shown) => this.#row(shown, site));
    this.#keep(span, rows);
  }

  /** A fault makes a step of the statement that it cuts short. */
  halt(fault: Fault): void {
    const { line, thread } = fault;
    const { watch, warp, block, lanes } = this.#machine;
    const culprit = thread ? Math.floor(thread.index / watch.width) : warp.index;
    if (culprit !== watch.follow?.warp || this.isCut) return;
    // At a barrier that some threads miss, the lanes to show are those that wait there.
    const { groups = [] } = block.warps.at(culprit) ?? {};
    const isRunning = culprit === warp.index && groups.some(({ waitsAt }) => !waitsAt);
    const waiting = groups.flatMap((group) =>
      group.waitsAt?.span.line === line ? group.lanes : [],
    );
    this.#keep(fault, this.steps.at(-1)?.variables ?? [], isRunning ? lanes : waiting);
  }
}
