// How a value lies in a region's cells. Every scalar takes one cell, whatever its size in C.
import { unsupported } from '../check/scope.ts';
import type { Member, Rep, StructType, Type } from '../check/types.ts';
import type { Region } from './facts.ts';

const grains = new WeakMap<Member[], number>();

/** The C bytes of each scalar, or 0 if they differ. */
export function grainOf(type: Type): number {
  if (type.kind === 'array') return grainOf(type.target);
  if (type.kind !== 'struct') return type.size;
  const known = grains.get(type.members);
  if (known !== undefined) return known;
  const [first = 1, other] = new Set<number | undefined>(
    type.members.map((member) => grainOf(member.type)),
  );
  grains.set(type.members, other === undefined ? first : 0);
  return grainOf(type);
}

/** Where scalars are of one size, C's padding is kept. */
export function cellsOf(type: Type): number {
  if (grainOf(type) > 0) return type.size / grainOf(type);
  return type.kind === 'array' ? type.count * cellsOf(type.target) : cellOf(type as StructType);
}

/** A member's first cell, or with no member the struct's end. */
export function cellOf(type: StructType, member?: Member): number {
  if (member && grainOf(type) > 0) return member.offset / grainOf(type);
  const before = type.members.slice(0, member && type.members.indexOf(member));
  return before.reduce((sum, each) => sum + cellsOf(each.type), 0);
}

/** A bool is kept as a u32. */
export const storedAs = (rep: Rep): Rep => (rep === 'bool' ? 'u32' : rep);

/** The scalars of one element, cell by cell, up to a limit. Padding has the scalar before it. */
export function repsOf(type: Type, most = 64): Rep[] {
  if (type.kind === 'array') return repsOf(type.target, most);
  if (type.kind !== 'struct') return type.kind === 'scalar' ? [storedAs(type.rep)] : [];
  const reps: Rep[] = [];
  for (const [i, member] of type.members.entries()) {
    const [own, next] = [
      reps.length < most ? repsOf(member.type, most) : [],
      type.members.at(i + 1),
    ];
    const end = own.length > 0 ? Math.min(most, next ? cellOf(type, next) : cellsOf(type)) : 0;
    for (let cell = 0; reps.length < end; cell++) reps.push(own[cell % own.length]);
  }
  return reps;
}

/** Cells that are read as several types are u32, which keeps every bit. */
export function cellRep({ reps, name }: Region, isAtomic: boolean): Rep {
  if (reps.size > 1 && reps.has('f16')) throw unsupported(`halves beside other types in “${name}”`);
  const [rep = 'u32'] = reps.size > 1 ? [] : reps;
  return isAtomic && rep === 'f32' ? 'u32' : rep;
}
