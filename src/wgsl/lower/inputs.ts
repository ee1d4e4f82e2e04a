// The built-in values that an entry point takes, from the IR's coordinates.
import { volumeOf, type Triple } from '../../runtime/launch.ts';
import type { Builder } from '../../simulator/ir/builder.ts';
import type { Coordinate, Operand } from '../../simulator/ir/ir.ts';
import type { Builtin } from '../check/tree.ts';
import { Term } from '../functions/term.ts';

/** `size` is the workgroup's. */
export function inputOf(builder: Builder, builtin: Builtin, size: Triple): Operand[] {
  const number = (kind: 'thread' | 'lane' | 'width'): Term =>
    new Term(builder, { kind, type: 'u32' });
  const axes = (name: Coordinate): Term[] =>
    size.map((_, axis) => new Term(builder, { kind: 'coordinate', type: 'u32', name, axis }));
  const local = axes('threadIdx');
  const group = axes('blockIdx');
  const grid = axes('gridDim');
  const width = number('width');
  const global = (): Term[] => size.map((side, axis) => group[axis].mul(side).add(local[axis]));
  /** Counts with x fastest. */
  const linear = ([x, y, z]: Term[], [across, down]: Term[]): Term[] => [
    z.mul(down).add(y).mul(across).add(x),
  ];
  const formulas: Record<Builtin, () => Term[]> = {
    local_invocation_id: () => local,
    global_invocation_id: global,
    workgroup_id: () => group,
    num_workgroups: () => grid,
    local_invocation_index: () => [number('thread')],
    global_invocation_index: () => linear(global(), [grid[0].mul(size[0]), grid[1].mul(size[1])]),
    workgroup_index: () => linear(group, grid),
    subgroup_invocation_id: () => [number('lane')],
    subgroup_id: () => [number('thread').div(width)],
    subgroup_size: () => [width],
    num_subgroups: () => [width.add(volumeOf(size) - 1).div(width)],
  };
  return formulas[builtin]().map(({ operand }) => operand);
}
