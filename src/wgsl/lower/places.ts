// Where a reference or a pointer leads, and the loads and stores that go there.
import type { Builder } from '../../simulator/ir/builder.ts';
import type * as ir from '../../simulator/ir/ir.ts';
import { constant, register } from '../../simulator/ir/operands.ts';
import { tailOf, type Sequence, type Type } from '../types.ts';
import { fieldsOf } from './variables.ts';

/** A variable in memory. Every pointer leads into one that is known when the kernel is lowered. */
export interface Root {
  variable: ir.Variable;
  type: Type;
}

export interface MemoryPlace {
  kind: 'memory';
  root: Root;
  address: ir.Operand;
  /** Of a component: the whole vector, all of which a store may rewrite. */
  vector?: { address: ir.Operand; bytes: number };
}

export type Place = MemoryPlace | { kind: 'registers'; registers: readonly ir.Register[] };

export function startOf(root: Root): MemoryPlace {
  const address: ir.Operand = { kind: 'address', type: 'u64', variable: root.variable };
  return { kind: 'memory', root, address };
}

export function registersFor(type: Type): ir.Register[] {
  return fieldsOf(type).map((field) => register(field.type));
}

export function zerosOf(type: Type): ir.Operand[] {
  return fieldsOf(type).map((field) => constant(field.type, 0));
}

/** The widest access that a GPU has. */
const WIDEST = 16;

export function accessTo({ address }: MemoryPlace, type: Type): Omit<ir.Access, 'span'> {
  return { address, bytes: type.size, align: Math.min(type.align, WIDEST) };
}

/** From registers it gives those registers, which a later store will change. */
export function load(builder: Builder, place: Place, type: Type): readonly ir.Operand[] {
  if (place.kind === 'registers') return place.registers;
  const fields = fieldsOf(type);
  const results = fields.map((field) => register(field.type));
  const offsets = fields.map(({ offset }) => offset);
  builder.emit({ op: 'load', ...accessTo(place, type), results, offsets });
  return results;
}

export function store(
  builder: Builder,
  place: Place,
  type: Type,
  values: readonly ir.Operand[],
): void {
  if (place.kind === 'memory') {
    const offsets = fieldsOf(type).map(({ offset }) => offset);
    const { vector } = place;
    return builder.emit({
      op: 'store',
      ...accessTo(place, type),
      args: [...values],
      offsets,
      vector,
    });
  }
  // In `v = v.yx`, the first move would overwrite what the second reads.
  const targets = new Set<ir.Operand>(place.registers);
  const saved = values.map((value) => (targets.has(value) ? builder.copy(value) : value));
  place.registers.forEach((target, i) => builder.assign(target, saved[i]));
}

/** An array of unknown length has as many elements as the rest of its buffer holds. */
export function lengthOf(builder: Builder, array: Sequence, root: Root): ir.Operand {
  const tail = array.count === 0 && tailOf(root.type);
  if (!tail) return constant('u32', array.count);
  const size: ir.Operand = { kind: 'size', type: 'u32', variable: root.variable };
  const rest = tail.start > 0 ? builder.binary('sub', size, constant('u32', tail.start)) : size;
  const shift = Math.log2(tail.stride);
  return Number.isInteger(shift)
    ? builder.binary('shr', rest, constant('u32', shift))
    : builder.binary('div', rest, constant('u32', tail.stride));
}
