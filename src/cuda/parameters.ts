// A kernel's parameters, as a launch names them.
import { at, unsupported } from './check/scope.ts';
import type { Fn } from './check/tree.ts';
import type { PointerType, ScalarType, Type } from './check/types.ts';

/** A parameter, or a member of one that is a struct, such as "size.width". */
export interface Leaf {
  name: string;
  line: number;
  type: ScalarType | PointerType;
}

const MOST_LEAVES = 256;

/** The members or elements of a parameter, by name. */
export function partsOf(name: string, type: Type): [string, Type][] {
  if (type.size > 8 * MOST_LEAVES)
    throw unsupported(`a parameter of more than ${MOST_LEAVES} scalars`);
  if (type.kind === 'array')
    return Array.from({ length: type.count }, (_, i) => [`${name}[${i}]`, type.target]);
  return type.kind === 'struct'
    ? type.members.map((member) => [`${name}.${member.name}`, member.type])
    : [];
}

export function leavesOf({ params }: Fn): Leaf[] {
  const within = (name: string, type: Type, line: number): Leaf[] =>
    type.kind === 'scalar' || type.kind === 'pointer'
      ? [{ name, type, line }]
      : partsOf(name, type).flatMap(([own, part]) => within(own, part, line));
  return params.flatMap(({ name, type, line }) =>
    name ? at(line, () => within(name, type, line)) : [],
  );
}

/** The entries that a launch gives for one value of a type: one for each scalar. */
export function entriesIn(type: Type): number {
  if (type.kind === 'array') return type.count * entriesIn(type.target);
  if (type.kind !== 'struct') return 1;
  return type.members.reduce((sum, member) => sum + entriesIn(member.type), 0);
}
