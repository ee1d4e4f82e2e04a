// The input and the check that `nbody` and `fmm` share.
import type { RunContext } from '../../runtime/context.ts';
import type { RunControl } from '../../runtime/control.ts';
import type { Check } from '../../runtime/experiment.ts';
import type { Precision } from '../../runtime/precision.ts';
import { scaled, type Cloud, type ScaledCloud } from './cloud.ts';
import type { PointParams } from './parameters.ts';
import {
  cancellationOf,
  errorsOf,
  exactAt,
  referenceFor,
  USUAL_CANCELLATION,
  type Reference,
} from './reference.ts';
import { makeCloud } from './sets.ts';

export interface Potentials {
  cloud: ScaledCloud;
  precision: Precision;
  reference: Reference;
  fromFile: boolean;
}

export async function breatheIfDue(control: RunControl): Promise<void> {
  if (control.breathIsDue) await control.breathe();
}

export async function makePotentials(params: PointParams, run: RunContext): Promise<Potentials> {
  const { n, set, charges, precision } = params;
  const kappa = params.kernel === 'yukawa' ? params.kappa : 0;
  const file = run.supplied.input?.data as Cloud | undefined;
  const kept = run.keep<{ made?: Pick<Potentials, 'cloud' | 'reference'> }>(
    `points ${file ? 'file' : [n, set, charges].join()} ${kappa}`,
    () => ({}),
  );
  if (!kept.made) {
    const source = file ?? makeCloud(set, n, charges, run.seed);
    // Our own points are f32 numbers, so that both precisions are given the very same problem.
    if (!file) source.positions.set(new Float32Array(source.positions));
    const cloud = scaled(source, kappa);
    const breathe = (): Promise<void> => breatheIfDue(run.control);
    await breathe();
    kept.made = { cloud, reference: await referenceFor(cloud, breathe, file !== undefined) };
  }
  return { ...kept.made, precision, fromFile: file !== undefined };
}

/** Potentials that are this small, in a scaled cloud, are lost in f32. */
const SMALLEST_IN_F32 = 1e-30;

/** Why the input, and not the kernel, may be to blame for too large an error. */
function causeIn(
  { reference, precision, fromFile }: Potentials,
  inClosest: boolean,
): string | undefined {
  const { closest, others } = reference;
  if (
    precision === 'f32' &&
    [...closest, ...others].every(({ typical }) => typical < SMALLEST_IN_F32)
  ) {
    return 'At this κ, the potentials are too small for f32.';
  }
  if (!fromFile) return undefined;
  const cancels = !inClosest && cancellationOf(reference) > USUAL_CANCELLATION;
  return closest.length === 0 || cancels
    ? 'The potentials of the charges cancel too nearly.'
    : `Some points, such as number ${closest[0].point + 1}, are too close to another for ${precision}.`;
}

/** One point's potential may be out by this many times what is allowed of all of them together. */
const POINT_SLACK = 10;

/** A dense core can make up all of the norm, and hide a pair far from it that f32 has ruined. */
function checkFragile(
  { cloud, reference, precision }: Potentials,
  potentials: Float64Array,
  tolerance: number,
): Check | undefined {
  if (precision !== 'f32') return undefined;
  for (const { point, potential, typical } of reference.fragile) {
    if (typical < SMALLEST_IN_F32) continue;
    const miss = Math.abs(potentials[point] / cloud.unit - potential);
    const error = miss / Math.max(Math.abs(potential), typical);
    if (error <= POINT_SLACK * tolerance) continue;
    const complaint =
      `Point ${point + 1} is too close to another for f32: the error of its potential is ` +
      `${error.toExponential(1)}. Set the precision to f64, on a CPU variant.`;
    return { error, tolerance, complaint };
  }
  return undefined;
}

/** Each costs a sum over all the points, and a symmetric cloud may have many true zeros. */
const MOST_TINY_CHECKED = 32;

/** A potential that is below f32's range comes out as 0, which the norm of them all does not show. */
function checkTiny(
  { cloud, precision, fromFile }: Potentials,
  potentials: Float64Array,
  tolerance: number,
): Check | undefined {
  if (precision !== 'f32' || !fromFile) return undefined;
  let checked = 0;
  for (let point = 0; point < potentials.length && checked < MOST_TINY_CHECKED; point++) {
    const found = potentials[point] / cloud.unit;
    if (Math.abs(found) >= SMALLEST_IN_F32) continue;
    checked++;
    const { potential, typical } = exactAt(cloud, point);
    if (potential === 0 || typical >= SMALLEST_IN_F32) continue;
    const error = Math.abs(found - potential) / Math.max(Math.abs(potential), typical);
    if (error <= POINT_SLACK * tolerance) continue;
    const complaint =
      `The potential of point ${point + 1}, ${(potential * cloud.unit).toExponential(1)}, is too ` +
      'small beside the others for f32. Set the precision to f64, on a CPU variant.';
    return { error, tolerance, complaint };
  }
  return undefined;
}

export function checkPotentials(
  input: Potentials,
  potentials: Float64Array,
  tolerance: number,
): Check {
  const { all, others } = errorsOf(input, potentials);
  // One very close pair can make up nearly all of the norm, and must not hide the rest.
  const error = Math.max(all, others);
  const ruined =
    error <= tolerance &&
    (checkFragile(input, potentials, tolerance) ?? checkTiny(input, potentials, tolerance));
  if (ruined) return ruined;
  const cause = causeIn(input, !(all <= 2 * others));
  if (!cause) return { error, tolerance };
  const found = Number.isFinite(error)
    ? `The error is ${error.toExponential(1)}, where ${tolerance.toExponential(0)} is allowed.`
    : 'Some potentials are not finite.';
  const offer = input.precision === 'f32' ? ' Set the precision to f64, on a CPU variant.' : '';
  return { error, tolerance, complaint: `${found} ${cause}${offer}` };
}
