// One pass of a launch: its workgroups, one after another.
import { coordinatesOf, volumeOf, type BoundPass, type Triple } from '../../runtime/launch.ts';
import type { Entry } from '../check/tree.ts';
import { KernelFault } from '../../simulator/fault.ts';
import type { Lanes } from '../functions/overload.ts';
import { compile } from './expressions.ts';
import type { Bytes } from './memory.ts';
import { Recorder } from './recorder.ts';
import { Functions } from './statements.ts';
import { Traffic } from './traffic.ts';
import { Workgroup, type Machine } from './workgroup.ts';

export interface CheckedPass extends BoundPass {
  kernel: Entry;
}

/** Each component of a built-in value, for one thread of a workgroup at `place`. */
function builtinValue(
  name: string,
  { kernel: { size }, grid }: CheckedPass,
  width: number,
): ((thread: number, place: Triple) => number)[] {
  const local = Array.from({ length: volumeOf(size) }, (_, thread) => coordinatesOf(thread, size));
  const global = (axis: number) => (t: number, place: Triple) =>
    place[axis] * size[axis] + local[t][axis];
  const [x, y, z] = [0, 1, 2].map(global);
  const [across, down] = [0, 1].map((axis) => grid[axis] * size[axis]);
  const values: Record<string, ((thread: number, place: Triple) => number)[]> = {
    local_invocation_id: [0, 1, 2].map((axis) => (t) => local[t][axis]),
    global_invocation_id: [x, y, z],
    workgroup_id: [0, 1, 2].map((axis) => (_, place) => place[axis]),
    num_workgroups: grid.map((side) => () => side),
    local_invocation_index: [(t) => t],
    global_invocation_index: [(t, at) => x(t, at) + across * (y(t, at) + down * z(t, at))],
    workgroup_index: [(_, at) => at[0] + grid[0] * (at[1] + grid[1] * at[2])],
    subgroup_invocation_id: [(t) => t % width],
    subgroup_id: [(t) => Math.floor(t / width)],
    subgroup_size: [() => width],
    num_subgroups: [() => Math.ceil(local.length / width)],
  };
  return values[name];
}

/** Makes a pass ready, and returns the way to run it. That hands on the recorder, if it has the followed warp. */
export function preparePass(
  machine: Machine,
  pass: CheckedPass,
  buffers: ReadonlyMap<string, Bytes>,
): (onRecorder: (recorder: Recorder) => void) => void {
  const { kernel, grid, bindings } = pass;
  const { follow, probe, width } = machine.watch;
  const workgroup = new Workgroup(machine, volumeOf(kernel.size), kernel.origin);
  const functions = new Functions(workgroup, kernel);
  const { all, memories } = workgroup;

  /** What each workgroup starts with. */
  const resets = kernel.variables.map((variable): (() => void) | undefined => {
    const { name, line, slot, type, initial } = variable;
    workgroup.line = line;
    const bound = bindings.find(
      ({ group, binding }) => group === slot?.group && binding === slot.binding,
    );
    const bytes = bound && buffers.get(bound.buffer);
    if (slot && !bytes) throw new KernelFault('bounds', line, `Nothing is bound to “${name}”.`);
    if (bytes && bytes.view.byteLength < type.size) {
      const message = `“${name}” needs ${type.size} bytes, and its buffer has ${bytes.view.byteLength}.`;
      throw new KernelFault('bounds', line, message);
    }
    const holding = workgroup.allocate(variable, bytes);
    const { memory } = holding.place;
    memories.push(memory);
    if (bound && bound.buffer === probe?.buffer) memory.probe = probe.address;
    if (bytes) return undefined;
    if (!initial)
      return () => {
        workgroup.spend(memory.bytes.words.length / 16);
        memory.bytes.words.fill(0);
        memory.written?.fill(0);
        memory.changer = undefined;
      };
    const [traffic, { parts }] = [
      new Traffic(workgroup, holding, type, line),
      compile(functions, initial),
    ];
    return () => traffic.store(parts, all);
  });

  const inputs = kernel.builtins.map((names) =>
    names.flatMap((name) => builtinValue(name, pass, width)),
  );
  const args = inputs.map((components) => ({ parts: workgroup.registers(components.length) }));
  const call = functions.callOf(kernel);
  const [components, registers]: [(typeof inputs)[0], Lanes[]] = [
    inputs.flat(),
    args.flatMap(({ parts }) => parts),
  ];

  return (onRecorder) => {
    workgroup.line = kernel.line;
    workgroup.spend(20 * memories.length);
    for (const { space, bytes } of memories) if (space === 'storage') bytes.meter.startPass();
    for (let group = 0; group < volumeOf(grid); group++) {
      workgroup.group = group;
      workgroup.spend(40 + resets.length + components.length * (all.length + 4));
      workgroup.warpSteps.fill(0);
      if (kernel.origin) workgroup.finished.clear();
      machine.clocks.storage.startGroup(group === 0);
      machine.clocks.workgroup.startGroup(true);
      for (const reset of resets) reset?.();
      const place = coordinatesOf(group, grid);
      components.forEach((valueOf, i) => {
        for (const t of all) registers[i][t] = valueOf(t, place);
      });
      if (follow?.group === group && (follow.pass ?? 0) === machine.pass)
        onRecorder((workgroup.recorder = new Recorder(workgroup, follow.warp, kernel.variables)));
      call(args, all);
      if (workgroup.recorder) for (const memory of memories) memory.log = undefined;
      workgroup.recorder = undefined;
    }
  };
}
