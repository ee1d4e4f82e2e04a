// Whether a GPU's results are the simulator's, but for what WGSL and the order of atomics leave open.
import { differences } from '../../launch/compare.ts';
import type { BoundKernel } from '../../launch/kernel.ts';
import { typeAt } from '../../launch/layout.ts';
import { resultsOf, valueText, type Result } from '../../launch/results.ts';
import { differencesBetween, otherSeeds, roundingOf } from '../../launch/schedules.ts';
import type { Stepped } from '../../launch/step.ts';
import { quote } from '../../runtime/faults.ts';
import { execute } from '../../simulator/execute.ts';
import type { Kernel } from '../../simulator/ir/ir.ts';
import { isFloat } from '../../simulator/ir/scalars.ts';
import type { SimulatedLaunch } from '../../simulator/launch.ts';
import { SIGNS, withStatedError } from './stated-error.ts';

export interface Agreement {
  /** Where they differ. */
  disagreement?: string;
  notes: string[];
}

/** Nothing, if it meets a fault: an erring cos may well lead an index astray. */
function rerun(
  bound: BoundKernel,
  launch: SimulatedLaunch,
  { width, work }: Stepped,
  seed: number,
): Result[][] {
  const { buffers, fault } = execute(launch, { width, seed, budget: 16 * work });
  return fault ? [] : [resultsOf(bound, buffers)];
}

function underStatedError(bound: BoundKernel, stepped: Stepped): Result[][] {
  const { launch } = bound;
  return SIGNS.flatMap((sign) => {
    const kernels = new Set(launch.passes.map(({ kernel }) => kernel));
    const erring = new Map<Kernel, Kernel | undefined>(
      [...kernels].map((each) => [each, withStatedError(each, sign)]),
    );
    if (![...erring.values()].some(Boolean)) return [];
    const passes = launch.passes.map((pass) => ({
      ...pass,
      kernel: erring.get(pass.kernel) ?? pass.kernel,
    }));
    return rerun(bound, { ...launch, passes }, stepped, stepped.seed);
  });
}

/**
 * How far each entry may lie from the true one, given how far it did in some other runs. They try only a few of the
 * ways in which errors can combine, so each entry also gets some of what a typical one moved by.
 */
function slackOf({ numbers }: Result, others: readonly Result[]): (entry: number) => number {
  const moved = Float64Array.from(numbers, (value, i) => {
    const distances = others.map((other) => Math.abs(Number(other.numbers[i]) - Number(value)));
    return Number.isFinite(Number(value)) && distances.some(Number.isNaN)
      ? Infinity
      : Math.max(0, ...distances);
  });
  const finite = moved.filter((distance) => distance > 0 && distance < Infinity);
  const typical = finite.reduce((sum, distance) => sum + distance / finite.length, 0);
  return (entry) => 2 * (moved[entry] + typical);
}

/** The simulator runs again only where the two differ by more than rounding. */
export function agreementOf(
  bound: BoundKernel,
  stepped: Stepped,
  found: readonly Result[],
  isNarrowed = false,
): Agreement {
  const { results, mayDependOnOrder, order } = stepped;
  const suspects = results.flatMap((own, index) => {
    const { numbers } = found.find(({ name }) => name === own.name) as Result;
    const entries = differences(own.types, numbers, own.numbers);
    return entries.length > 0 ? { own, index, numbers, entries } : [];
  });
  if (suspects.length === 0) return { notes: [] };

  const seeds = mayDependOnOrder ? otherSeeds(stepped.seed, stepped.work, 2) : [];
  const reordered = seeds.flatMap((seed) => rerun(bound, bound.launch, stepped, seed));
  const changed = reordered.flatMap((other) => differencesBetween(results, other));
  const open = new Set([...(order?.buffers ?? []), ...changed.map(({ own }) => own.name)]);
  const others = [...reordered, ...underStatedError(bound, stepped)];
  const rounding = mayDependOnOrder ? roundingOf(results, 2 ** -24) : 0;
  const notes: string[] = [];
  for (const { own, index, numbers, entries } of suspects) {
    if (open.has(own.name)) {
      notes.push(
        `${quote(own.name)} depends on the order of the kernel’s atomics, so the adapter’s was not compared with the simulator’s.`,
      );
      continue;
    }
    const slack = slackOf(
      own,
      others.map((each) => each[index]),
    );
    const isExplained = (entry: number): boolean => {
      const most = slack(entry) + (isFloat(typeAt(own, entry)) ? rounding : 0);
      return (
        most === Infinity || Math.abs(Number(numbers[entry]) - Number(own.numbers[entry])) <= most
      );
    };
    const entry = entries.find((each) => !isExplained(each));
    if (entry === undefined) continue;
    const [theirs, ours] = [numbers, own.numbers].map((each) =>
      valueText(each[entry], typeAt(own, entry)),
    );
    const cause = isNarrowed
      ? 'The kernel may need all 64 bits of its longs or doubles, and WebGPU has 32.'
      : 'The kernel may depend on rounding, or on what WGSL leaves undefined.';
    return {
      notes,
      disagreement: `${own.name}[${entry}] is ${theirs} on the adapter, and ${ours} in the simulator. ${cause}`,
    };
  }
  return { notes };
}
