// Joins a launch to a WGSL kernel: works out every size, and gives each variable its buffer.
import { BadInput, quote } from '../runtime/faults.ts';
import type { Binding, BoundLaunch, Triple } from '../runtime/launch.ts';
import { entriesOf } from '../wgsl/check/module.ts';
import type { Entry } from '../wgsl/check/tree.ts';
import { KernelFault } from '../simulator/fault.ts';
import type { SimulatedLaunch } from '../simulator/launch.ts';
import { LIMITS } from '../simulator/limits.ts';
import { simulatedPass, type CheckedPass } from '../wgsl/launch.ts';
import type { Program } from '../wgsl/syntax/tree.ts';
import { bufferOf, inWholeWords, type TypedBuffer } from './contents.ts';
import type { Amount, WrittenLaunch, WrittenPass } from './format.ts';
import { countOf, numberOf, sizesOf, type Sizes } from './formula.ts';

/** For the simulator. */
export interface TypedLaunch extends SimulatedLaunch {
  buffers: ReadonlyMap<string, TypedBuffer>;
}

/** For WebGPU. Each pass has its source. */
export interface GpuLaunch extends BoundLaunch {
  buffers: ReadonlyMap<string, TypedBuffer>;
}

/** One launch of a WGSL kernel, in both forms. WebGPU's passes still lack their source. */
export interface WgslLaunch {
  simulated: TypedLaunch;
  onGpu: GpuLaunch;
}

export const listed = (names: Iterable<string>): string =>
  [...names].slice(0, 6).map(quote).join(', ') || 'none';

/** A pass may leave its entry out where there is one. */
function entryFor<T extends { name: string }>(entries: readonly T[], name: string | undefined): T {
  const found =
    name === undefined && entries.length === 1
      ? entries[0]
      : entries.find((each) => each.name === name);
  if (found) return found;
  const problem =
    name === undefined ? 'A pass needs an "entry"' : `The kernel has no entry point ${quote(name)}`;
  throw new BadInput(`${problem}. It has ${listed(entries.map((each) => each.name))}.`);
}

export function tripleOf(sides: readonly Amount[], sizes: Sizes, place: string): Triple {
  const [x, y = 1, z = 1] = sides.map((side) => countOf(side, sizes, `a side of ${place}`));
  return [x, y, z];
}

export function requireFewPasses({ passes }: WrittenLaunch): void {
  if (passes.length > LIMITS.passes)
    throw new KernelFault(
      'budget',
      1,
      `The simulator takes launches of up to ${LIMITS.passes} passes. Use "repeat".`,
    );
}

function bindingsOf(
  { variables }: Entry,
  args: ReadonlyMap<string, Amount>,
  buffers: TypedLaunch['buffers'],
): Binding[] {
  const users = new Map<string, Entry['variables'][number]>();
  return variables.flatMap((variable) => {
    const { name, slot, access } = variable;
    if (!slot) return [];
    const buffer = args.get(name) ?? name;
    if (typeof buffer === 'number')
      throw new BadInput(
        `In the launch’s args, ${quote(name)} needs a buffer’s name, and not a number.`,
      );
    if (!buffers.has(buffer))
      throw new BadInput(
        `The launch has no buffer ${quote(buffer)}, which the kernel needs. It has ${listed(buffers.keys())}.`,
      );
    const other = users.get(buffer);
    if (other && (other.access.writable || access.writable))
      throw new BadInput(
        `A pass gives ${quote(buffer)} to both ${quote(other.name)} and ${quote(name)}. WebGPU allows that only if both are read-only.`,
      );
    users.set(buffer, variable);
    return { ...slot, buffer, isUniform: access.space === 'uniform' };
  });
}

/** Throws a BadInput if the launch is at fault, and a KernelFault if the kernel is. `size` replaces the launch's first. */
export function bind(program: Program, launch: WrittenLaunch, size?: number): WgslLaunch {
  const sizes = sizesOf(launch, size);
  const settings = new Set(['[]']);
  const buffers = new Map(
    Object.entries(launch.buffers).map(([name, each]) => [
      name,
      inWholeWords(bufferOf(name, each, sizes, launch)),
    ]),
  );

  function passOf(written: WrittenPass): CheckedPass {
    const args = new Map(Object.entries(written.args ?? {}));
    const values = new Map<string, number>();
    for (const [name, amount] of args) {
      const declared = program.globals.get(name);
      const keyword = declared?.kind === 'declare' ? declared.keyword : undefined;
      if (keyword === 'override')
        values.set(name, numberOf(amount, sizes, `the argument ${quote(name)}`, 'size'));
      else if (keyword !== 'var')
        throw new BadInput(
          `The launch’s args set ${quote(name)}, and the kernel has no override or buffer of that name.`,
        );
    }
    settings.add(JSON.stringify([...values]));
    if (settings.size > LIMITS.variants + 1)
      throw new KernelFault(
        'budget',
        1,
        `The simulator takes ${LIMITS.variants} different settings of the overrides in a launch.`,
      );
    const checked = entryFor(entriesOf(program, values), written.entry);
    const overrides: Record<string, number> = {};
    for (const { name, key, hasDefault } of checked.overrides) {
      const value = values.get(name);
      if (value !== undefined) overrides[key] = value;
      else if (!hasDefault)
        throw new BadInput(`The override ${quote(name)} has no value. Set it in the pass’s args.`);
    }
    const grid = tripleOf(written.grid, sizes, 'the grid');
    return {
      checked,
      entry: checked.name,
      overrides,
      grid,
      bindings: bindingsOf(checked, args, buffers),
    };
  }

  requireFewPasses(launch);
  const passes = launch.passes.map(passOf);
  const repeat = countOf(launch.repeat ?? 1, sizes, '"repeat"');
  return {
    simulated: { buffers, passes: passes.map((pass) => simulatedPass(pass, buffers)), repeat },
    onGpu: { buffers, passes, repeat },
  };
}
