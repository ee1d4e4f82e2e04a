// The subgroup and quad functions. A subgroup is one of the stepper's warps, and only its active lanes take part.
import { isFloat, WRAP, type Scalar } from '../scalars.ts';
import { times } from './operators.ts';
import {
  WORDS,
  type Active,
  type Instance,
  type Lanes,
  type Operation,
  type Overload,
  type Overloads,
} from './overload.ts';

const NUMBERS: Scalar[] = [...WORDS, 'f32', 'f16'];

/** One component of one warp's call. */
interface Warp {
  out: Lanes;
  values: Lanes;
  /** The second argument. */
  given: Lanes;
  threads: Active;
  width: number;
  component: number;
}

function collective(
  signature: string,
  scalars: Scalar[],
  work: (warp: Warp, scalar: Scalar) => void,
  flops = 0,
): Overload {
  function make({ scalar, result: type }: Instance): Operation {
    const run: Operation['run'] = (result, [values = result, [given] = values], active, width) => {
      for (let first = 0, end = 0; first < active.length; first = end) {
        const limit = active[first] - (active[first] % width) + width;
        while (end < active.length && active[end] < limit) end++;
        const threads = active.slice(first, end);
        result.forEach((out, component) => {
          const own = values[component] ?? values[0];
          work({ out, values: own, given, threads, width, component }, scalar);
        });
      }
    };
    const cost = type.parts * (scalar === 'f16' ? 24 : 12);
    return { run, cost, flops: isFloat(scalar) ? flops * type.parts : 0 };
  }
  return { signature, scalars, make, collective: true };
}

type Combine = (scalar: Scalar) => (a: number, b: number) => number;

/** An exclusive scan starts from the operation's identity. */
function fold(
  combineFor: Combine,
  scan: 'all' | 'inclusive' | number,
  scalars = NUMBERS,
  signature = 'T → T',
): Overload[] {
  function work({ out, values, threads }: Warp, scalar: Scalar): void {
    const [combine, wrap] = [combineFor(scalar), WRAP[scalar]];
    let total: number | undefined;
    for (const t of threads) {
      const before = total;
      total = total === undefined ? values[t] : wrap(combine(total, values[t]));
      out[t] = typeof scan === 'number' ? (before ?? scan) : total;
    }
    if (scan === 'all') for (const t of threads) out[t] = total ?? 0;
  }
  return [collective(signature, scalars, work, Number(combineFor === add || combineFor === times))];
}

/** WGSL leaves open what an inactive lane gives, or one outside the warp. Here a lane then keeps its own value. */
function shuffle(
  seconds: string[],
  sourceOf: (lane: number, given: number, first: number) => number,
  lanesNamed = 128,
): Overload[] {
  function work({ out, values, given, threads, width }: Warp): void {
    const start = threads[0] - (threads[0] % width);
    for (const t of threads) {
      const lane = sourceOf(t - start, given[t], threads[0] - start);
      const isThere = threads[lane] === start + lane || threads.includes(start + lane);
      out[t] = values[isThere ? start + lane : t];
    }
  }
  const objection: Overload['objection'] = ([, lane]) =>
    lane && !(lane[0] >= 0 && lane[0] < lanesNamed) && `This must be 0 to ${lanesNamed - 1}.`;
  return seconds.map((second) => ({ ...collective(`T ${second}→ T`, NUMBERS, work), objection }));
}

const add: Combine = () => (a, b) => a + b;
const [ALONE, COUNT, LANE] = [[''], ['u32 '], ['u32 ', 'i32 ']];

function ballot({ out, values, threads, width, component }: Warp): void {
  let bits = 0;
  for (const t of threads)
    if (values[t] && (t % width) >> 5 === component) bits |= 1 << (t % width);
  for (const t of threads) out[t] = bits >>> 0;
}

function elect({ out, threads }: Warp): void {
  for (const t of threads) out[t] = Number(t === threads[0]);
}

// prettier-ignore
export const SUBGROUPS: Overloads = {
  subgroupAdd: fold(add, 'all'),
  subgroupInclusiveAdd: fold(add, 'inclusive'),
  subgroupExclusiveAdd: fold(add, 0),
  subgroupMul: fold(times, 'all'),
  subgroupInclusiveMul: fold(times, 'inclusive'),
  subgroupExclusiveMul: fold(times, 1),
  subgroupMin: fold(() => Math.min, 'all'),
  subgroupMax: fold(() => Math.max, 'all'),
  subgroupAnd: fold(() => (a, b) => a & b, 'all', WORDS),
  subgroupOr: fold(() => (a, b) => a | b, 'all', WORDS),
  subgroupXor: fold(() => (a, b) => a ^ b, 'all', WORDS),
  subgroupAll: fold(() => Math.min, 'all', ['bool'], 'S → S'),
  subgroupAny: fold(() => Math.max, 'all', ['bool'], 'S → S'),
  subgroupBallot: [collective('bool → vec4<u32>', ['bool'], ballot)],
  subgroupElect: [collective('→ bool', ['bool'], elect)],
  subgroupBroadcast: shuffle(LANE, (_, lane) => lane),
  subgroupBroadcastFirst: shuffle(ALONE, (_, __, first) => first),
  subgroupShuffle: shuffle(LANE, (_, lane) => lane),
  subgroupShuffleUp: shuffle(COUNT, (lane, delta) => lane - delta),
  subgroupShuffleDown: shuffle(COUNT, (lane, delta) => lane + delta),
  subgroupShuffleXor: shuffle(COUNT, (lane, mask) => lane ^ mask),
  quadBroadcast: shuffle(LANE, (lane, place) => (lane & ~3) + place, 4),
  quadSwapX: shuffle(ALONE, (lane) => lane ^ 1),
  quadSwapY: shuffle(ALONE, (lane) => lane ^ 2),
  quadSwapDiagonal: shuffle(ALONE, (lane) => lane ^ 3),
};
