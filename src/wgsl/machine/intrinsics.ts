// The built-in functions that work on memory.
import type { Expr } from '../check/tree.ts';
import { CUDA_ATOMICS } from '../functions/atomics.ts';
import type { Active, Lanes } from '../functions/overload.ts';
import { LIMITS } from '../../simulator/limits.ts';
import { readScalar, writeScalar } from '../scalars.ts';
import type { Type } from '../types.ts';
import type { Place } from './memory.ts';
import { Traffic } from './traffic.ts';
import type { Code, Workgroup } from './workgroup.ts';

/** The length of an array of unknown length is as much as its buffer holds. */
export function lengthOf(type: Type, { memory }: Place, address: number): number {
  if (!('stride' in type)) return 0;
  return type.count || Math.floor((memory.bytes.view.byteLength - address) / type.stride);
}

function speak(
  workgroup: Workgroup,
  name: 'trace' | 'trap',
  args: Code[],
): (active: Active) => void {
  const { machine, origin } = workgroup;
  return (active) => {
    for (const t of active) {
      if (name === 'trace' && machine.printed.length > LIMITS.printed) return;
      const [text, ...values] = args.map(({ parts }) => parts[0][t]);
      const words = origin?.texts[text](values) ?? '';
      if (name === 'trap') throw workgroup.blame('bounds', 0, t, words);
      workgroup.spend(200 + words.length);
      machine.printed += words;
    }
  };
}

/** Returns what to do once the arguments are worked out. */
export function intrinsic(
  workgroup: Workgroup,
  { name, line, args: [first] }: Extract<Expr, { kind: 'intrinsic' }>,
  [pointer, ...operands]: Code[],
  result: Lanes[],
): (active: Active) => void {
  if (name === 'warpBarrier') return (active) => workgroup.warpBarrier(active);
  if (name === 'trace' || name === 'trap') return speak(workgroup, name, [pointer, ...operands]);
  if (first?.type.kind !== 'pointer') {
    const space = name === 'storageBarrier' ? 'storage' : 'workgroup';
    return (active) => workgroup.barrier(space, active, line);
  }
  const [{ target }, place, [addresses]] = [first.type, pointer.place as Place, pointer.parts];
  if (name === 'arrayLength')
    return (active) => {
      workgroup.spend(active.length);
      for (const t of active) result[0][t] = lengthOf(target, place, addresses[t]);
    };

  const traffic = new Traffic(workgroup, pointer, target, line);
  const update = CUDA_ATOMICS.get(name);
  if (!update || target.kind !== 'atomic')
    return (active) => {
      workgroup.barrier('workgroup', active, line);
      traffic.load(result, active);
      workgroup.barrier('workgroup', active, line);
    };

  // Threads take their turns in rising order, which is one of the orders that a GPU may choose.
  const [given = addresses, also = addresses] = operands.map(({ parts }) => parts[0]);
  const [olds = workgroup.registers(1)[0], exchanged] = result as (Lanes | undefined)[];
  const writes = name !== 'atomicLoad';
  return (active) => {
    const { memory } = place;
    const { totals } = workgroup;
    traffic.request(
      active,
      writes,
      name.includes('Compare') ? 'retried' : name === 'atomicExchange' ? 'exchange' : 'atomic',
    );
    workgroup.spend(2 * active.length);
    if (!memory.isHidden)
      totals[memory.space === 'storage' ? 'atomics' : 'workgroupAtomics'] += active.length;
    if (workgroup.origin && target.scalar === 'f32')
      totals.flops += name === 'atomicAdd' ? active.length : 0;
    if (memory.space === 'workgroup' && writes) {
      const isAlone = active.length === 1 && (memory.changer ?? active[0]) === active[0];
      memory.changer = isAlone ? active[0] : 'several';
    } else if (memory.changer === 'several') {
      totals.earlyLoads++;
    }
    for (const t of active) {
      const old = (olds[t] = readScalar(memory.bytes.view, addresses[t], target.scalar));
      writeScalar(memory.bytes.view, addresses[t], target.scalar, update(old, given[t], also[t]));
      if (exchanged) exchanged[t] = Number(old === given[t]);
    }
    if (writes) traffic.stored(exchanged ? active.filter((t) => exchanged[t]) : active);
  };
}
