// The short form of a launch, which chapters write: one dispatch, with its buffers by binding.
import { holding, type BoundLaunch, type Triple } from '../runtime/launch.ts';
import { entriesOf } from './check/module.ts';
import type { Entry } from './check/tree.ts';
import { execute } from '../simulator/execute.ts';
import { KernelFault, type Fault } from '../simulator/fault.ts';
import { simulatedPass, type CheckedPass } from './launch.ts';
import type { Program } from './syntax/tree.ts';
import { noTotals, type Execution, type Watch } from '../simulator/trace.ts';

export interface Launch {
  /** By `@binding`, in group 0. They are copied, not changed. */
  buffers: readonly ArrayBufferView[];
  workgroups: Triple;
}

export interface Outcome extends Pick<Execution, 'totals' | 'steps' | 'fault' | 'writer'> {
  /** The first on each of a few lines. */
  races: Fault[];
  /** The buffers afterwards. */
  buffers: Uint32Array[];
}

/** Checks a kernel that has one entry point. Throws a KernelFault. */
export function soleEntry(program: Program): Entry {
  const [entry, other] = entriesOf(program);
  if (other)
    throw new KernelFault('type', other.span, 'Only one function may be marked @compute here.');
  const unset = entry.overrides.find(({ hasDefault }) => !hasDefault);
  if (unset)
    throw new KernelFault(
      'type',
      unset.span,
      `Nothing sets “${unset.name}” here. Give it a value.`,
    );
  return entry;
}

/** Each buffer is named by the number of its binding. */
export function inFull(checked: Entry, { buffers, workgroups }: Launch): BoundLaunch<CheckedPass> {
  const bindings = checked.variables.flatMap(({ slot, access }) =>
    slot?.group === 0
      ? { ...slot, buffer: String(slot.binding), isUniform: access.space === 'uniform' }
      : [],
  );
  return {
    buffers: new Map(buffers.flatMap((data, i) => [[String(i), holding(data)] as const])),
    passes: [{ checked, grid: workgroups, bindings }],
    repeat: 1,
  };
}

export function runKernel(program: Program, launch: Launch, watch: Watch): Outcome {
  const unchanged = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint32Array =>
    new Uint32Array(buffer, byteOffset, byteLength / 4).slice();
  try {
    const full = inFull(soleEntry(program), launch);
    const passes = full.passes.map((pass) => simulatedPass(pass, full.buffers));
    const { buffers, findings, ...rest } = execute({ ...full, passes }, watch);
    return {
      ...rest,
      races: findings.filter(({ kind }) => kind === 'race'),
      buffers: launch.buffers.map((data, i) => buffers.get(String(i)) ?? unchanged(data)),
    };
  } catch (fault) {
    if (!(fault instanceof KernelFault)) throw fault;
    return {
      buffers: launch.buffers.map(unchanged),
      totals: noTotals(),
      steps: [],
      races: [],
      fault,
    };
  }
}
