// What a compiler knows at one point of a function: the values in registers, and some in memory.
import type { Register } from '../../ir/ir.ts';
import { SCALAR_BYTES, type Scalar } from '../../ir/scalars.ts';
import type { PointsTo, Targets } from '../targets.ts';
import type { Term, Value } from './values.ts';

/** Some bytes of memory. */
export interface Location {
  address: Value;
  bytes: number;
  targets: Targets;
}

/** A scalar in memory whose value is at hand, as it was just loaded or stored. */
export interface Cell extends Location {
  type: Scalar;
  value: Value;
}

export function mayAlias(a: Location, b: Location, pointsTo: PointsTo): boolean {
  if (a.address.term === b.address.term) {
    const distance = b.address.offset - a.address.offset;
    return -b.bytes < distance && distance < a.bytes;
  }
  // The x of one float4 is never the y of another, wherever the two lie.
  const align = Math.min(a.address.align, b.address.align);
  const distance = (b.address.residue - a.address.residue) & (align - 1);
  if (a.bytes <= distance && distance + b.bytes <= align) return false;
  return pointsTo.mayOverlap(a.targets, b.targets);
}

/** The cells whose addresses have one term, by offset. */
interface Neighbours {
  targets: Targets;
  cells: Map<number, Cell>;
}

export class State {
  registers = new Map<Register, Value>();
  /** Whether a turn of the innermost rolled loop may go by another way. */
  isConditional = false;
  readonly #memory = new Map<Term | undefined, Neighbours>();
  #stretch = {};
  /** Each branch halves it, and ways that meet add up. At 1, all that left the stretch have come back. */
  #share = 1;

  /**
   * Names the stretch of straight-line code, with no barrier in it, in which an access here lies. Branches
   * that hold no access do not end one, since a compiler turns them into selects.
   */
  stretchOfAccess(): object {
    if (this.isInBranch) this.endStretch();
    return this.#stretch;
  }

  get isInBranch(): boolean {
    return this.#share < 1;
  }

  endStretch(): void {
    this.#stretch = {};
    this.#share = 1;
  }

  /** The state on the other way from a branch. */
  fork(): State {
    this.#share /= 2;
    return this.copy();
  }

  /** What it costs to copy or to merge. */
  get size(): number {
    let size = this.registers.size;
    for (const { cells } of this.#memory.values()) size += 1 + cells.size;
    return size;
  }

  copy(): State {
    const copy = new State();
    copy.registers = new Map(this.registers);
    copy.#stretch = this.#stretch;
    copy.#share = this.#share;
    copy.isConditional = this.isConditional;
    for (const [term, { targets, cells }] of this.#memory)
      copy.#memory.set(term, { targets, cells: new Map(cells) });
    return copy;
  }

  /** Keeps what holds on both of two ways that meet. */
  merge(other: State, either: (a: Value, b: Value) => Value): void {
    if (this.#stretch === other.#stretch) this.#share += other.#share;
    else this.endStretch();
    for (const [register, value] of other.registers)
      this.registers.set(register, either(this.registers.get(register) ?? value, value));
    for (const [term, { cells }] of this.#memory) {
      for (const [offset, cell] of cells) {
        const twin = other.cellAt(cell.address);
        if (twin?.type !== cell.type) cells.delete(offset);
        else if (twin !== cell)
          cells.set(offset, { ...cell, value: either(cell.value, twin.value) });
      }
      if (cells.size === 0) this.#memory.delete(term);
    }
  }

  cellAt({ term, offset }: Value): Cell | undefined {
    return this.#memory.get(term)?.cells.get(offset);
  }

  remember(cell: Cell): void {
    const { term, offset } = cell.address;
    const neighbours = this.#memory.get(term) ?? { targets: cell.targets, cells: new Map() };
    neighbours.cells.set(offset, cell);
    this.#memory.set(term, neighbours);
  }

  forget(mayChange: (targets: Targets) => boolean): void {
    for (const [term, { targets }] of this.#memory)
      if (mayChange(targets)) this.#memory.delete(term);
  }

  /** Forgets what a store may change, and returns the work that this took. */
  overwrite(location: Location, pointsTo: PointsTo): number {
    let work = this.#memory.size;
    const { term: own, offset: start } = location.address;
    for (const [term, { targets, cells }] of this.#memory) {
      if (term !== own && !pointsTo.mayOverlap(targets, location.targets)) continue;
      // Among its own neighbours, a store can only touch those that start near it.
      const reach = SCALAR_BYTES.f64 - 1;
      const offsets =
        term === own && cells.size > reach + location.bytes
          ? Array.from({ length: reach + location.bytes }, (_, i) => start - reach + i)
          : [...cells.keys()];
      for (const offset of offsets) {
        const cell = cells.get(offset);
        if (cell && mayAlias(cell, location, pointsTo)) cells.delete(offset);
      }
      if (term !== own) work += offsets.length;
      if (cells.size === 0) this.#memory.delete(term);
    }
    return work;
  }
}
