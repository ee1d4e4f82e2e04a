// The right answer at a sample of the targets, in f64 and by other code than any variant's.
import { fillRandom } from '../../runtime/random.ts';
import { closestPoints } from './closest.ts';
import { green, type ScaledCloud } from './cloud.ts';

const CLOSEST_TARGETS = 16;
/** The sample is as large as this many pairs allow, within the two bounds. */
const SAMPLE_PAIRS = 5e6;
const LEAST_SAMPLE = 64;
const MOST_SAMPLE = 1000;

export interface Target {
  point: number;
  potential: number;
  /** The root of the sum of its terms' squares: what its size would be with signs drawn by lot. */
  typical: number;
}

export interface Reference {
  closest: Target[];
  /** Drawn evenly from all the other points. */
  others: Target[];
  /** Of a file: the points that lie closest to another, beside their distance from the origin. */
  fragile: Target[];
}

export function exactAt({ positions, charges, kappa }: ScaledCloud, point: number): Target {
  const [x, y, z] = positions.subarray(3 * point, 3 * point + 3);
  let potential = 0;
  let squares = 0;
  for (let j = 0; j < charges.length; j++) {
    const dx = x - positions[3 * j];
    const dy = y - positions[3 * j + 1];
    const dz = z - positions[3 * j + 2];
    const r = Math.sqrt(dx * dx + dy * dy + dz * dz);
    const term = r > 0 ? charges[j] * green(r, kappa) : 0;
    potential += term;
    squares += term * term;
  }
  return { point, potential, typical: Math.sqrt(squares) };
}

export async function referenceFor(
  cloud: ScaledCloud,
  breathe: () => Promise<void>,
  fromFile: boolean,
): Promise<Reference> {
  const n = cloud.charges.length;
  const size = Math.min(n, MOST_SAMPLE, Math.max(LEAST_SAMPLE, Math.floor(SAMPLE_PAIRS / n)));
  // The book's own points are f32 numbers already, so no pair of them suffers from rounding.
  const search = fromFile ? 'certain' : 'quick';
  const { closest, fragile } = await closestPoints(
    cloud.positions,
    CLOSEST_TARGETS,
    breathe,
    search,
  );
  // One from each of `size` equal stretches, since a file is often in some order.
  const others = Array.from(fillRandom(new Float64Array(size), n), (draw, i) =>
    Math.floor((i + (draw + 1) / 2) * (n / size)),
  ).filter((point) => !closest.includes(point));
  async function targetsAt(points: readonly number[]): Promise<Target[]> {
    const targets: Target[] = [];
    for (const point of points) {
      targets.push(exactAt(cloud, point));
      await breathe();
    }
    return targets;
  }
  return {
    closest: await targetsAt(closest),
    others: await targetsAt(others),
    fragile: await targetsAt(fromFile ? fragile : []),
  };
}

function sumOfSquares(targets: readonly Target[], of: (target: Target) => number): number {
  return targets.reduce((sum, target) => sum + of(target) ** 2, 0);
}

/** Where the terms cancel exactly, as they can by symmetry, no error is small beside their sum. */
function size({ potential, typical }: Target): number {
  return Math.hypot(potential, 1e-3 * typical);
}

/** Charges with signs drawn by lot seldom cancel by more than this. A crystal's do. */
export const USUAL_CANCELLATION = 1.6;

/** How many times smaller the potentials are than their terms would suggest. At least 1. */
export function cancellationOf({ closest, others }: Reference): number {
  const targets = others.length > 0 ? others : closest;
  const squared = sumOfSquares(targets, ({ typical }) => typical) / sumOfSquares(targets, size);
  return squared > 1 ? Math.sqrt(squared) : 1;
}

/** Estimates of the relative L2 error: over all points, and without the closest. */
export function errorsOf(
  { cloud, reference }: { cloud: ScaledCloud; reference: Reference },
  potentials: Float64Array,
): { all: number; others: number } {
  const { closest, others } = reference;
  const miss = ({ point, potential }: Target): number => potentials[point] / cloud.unit - potential;
  // Each of the others stands for many points, and each of the closest only for itself.
  const weight = (cloud.charges.length - closest.length) / Math.max(1, others.length);
  const ratio = (closeWeight: number): number => {
    const [wrong, whole] = [miss, size].map(
      (of) => closeWeight * sumOfSquares(closest, of) + weight * sumOfSquares(others, of),
    );
    return wrong === 0 ? 0 : Math.sqrt(wrong / whole);
  };
  const allFinite = potentials.length === cloud.charges.length && potentials.every(Number.isFinite);
  return { all: allFinite ? ratio(1) : Infinity, others: ratio(0) };
}
