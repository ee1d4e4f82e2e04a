// The subgroup and quad functions. A subgroup is one of the simulator's warps, and only its active lanes take part.
import type { Builder } from '../../simulator/ir/builder.ts';
import type { WarpInstruction } from '../../simulator/ir/ir.ts';
import { register } from '../../simulator/ir/operands.ts';
import type { Scalar } from '../scalars.ts';
import { whole, WORDS } from './overload.ts';
import type {
  Validator,
  Operation,
  Overload,
  Overloads,
  Traits,
  WholeFormula,
} from './overload.ts';
import { Term } from './term.ts';

type Fold = Pick<Extract<WarpInstruction, { operator: 'fold' }>, 'by' | 'scan'>;

const NUMBERS: Scalar[] = [...WORDS, 'f32', 'f16'];

const laneIn = (builder: Builder): Term => new Term(builder, { kind: 'lane', type: 'u32' });

function collective(
  signature: string,
  scalars: Scalar[],
  formula: WholeFormula,
  traits?: Traits,
): Overload {
  return { ...whole(signature, scalars, formula, traits), isCollective: true };
}

function folded({ builder, operand }: Term, name: string, how: Fold): Term {
  const result = register(operand.type);
  builder.emit({ op: 'warp', operator: 'fold', name, args: [operand], results: [result], ...how });
  // Flops are counted on computations, so it needs one.
  return new Term(builder, builder.copy(result));
}

function fold(how: Fold, scalars = NUMBERS): Overload[] {
  const flops = Number(how.by === 'add' || how.by === 'mul');
  const formula: WholeFormula = ([a], { name }) => a.map((x) => folded(x, name, how));
  return [collective('T → T', scalars, formula, { flops })];
}

function vote(by: 'and' | 'or'): Overload[] {
  const formula: WholeFormula = ([[a]], { name }) => [folded(a.to('u32'), name, { by })];
  return [collective('S → S', ['bool'], formula)];
}

const firstLane = (lane: Term, name: string): Term => folded(lane, name, { by: 'min' });

/** WGSL leaves open what an inactive lane gives, or one outside the warp. Here a lane then keeps its own value. */
function shuffle(
  seconds: string[],
  sourceOf: (lane: Term, given: Term, name: string) => Term,
  lanesNamed = 128,
): Overload[] {
  const formula: WholeFormula = ([values, second], { name }) => {
    const [{ builder }] = values;
    const lane = laneIn(builder);
    const source = sourceOf(lane, second?.[0].to('u32') ?? lane, name);
    return values.map(({ operand }) => {
      const args = [operand, source.operand];
      const results = [register(operand.type)];
      builder.emit({ op: 'warp', operator: 'shuffle', name, args, results, keepsOwn: true });
      return new Term(builder, results[0]);
    });
  };
  const validate: Validator = ([, lane]) =>
    lane && !(lane[0] >= 0 && lane[0] < lanesNamed) && `This must be 0 to ${lanesNamed - 1}.`;
  return seconds.map((second) => collective(`T ${second}→ T`, NUMBERS, formula, { validate }));
}

const ballot: WholeFormula = ([[{ builder, operand }]], { name, result }) => {
  const results = Array.from({ length: result.parts }, () => register('u32'));
  builder.emit({ op: 'warp', operator: 'ballot', name, args: [operand], results });
  return results.map((bits) => new Term(builder, bits));
};

const elect: Operation = (builder) => {
  const lane = laneIn(builder);
  return [lane.is('eq', firstLane(lane, 'subgroupElect')).operand];
};

/** The types of a shuffle's second argument. */
const ALONE = [''];
const COUNT = ['u32 '];
const LANE = ['u32 ', 'i32 '];

export const SUBGROUPS: Overloads = {
  subgroupAdd: fold({ by: 'add' }),
  subgroupInclusiveAdd: fold({ by: 'add', scan: 'inclusive' }),
  subgroupExclusiveAdd: fold({ by: 'add', scan: 'exclusive' }),
  subgroupMul: fold({ by: 'mul' }),
  subgroupInclusiveMul: fold({ by: 'mul', scan: 'inclusive' }),
  subgroupExclusiveMul: fold({ by: 'mul', scan: 'exclusive' }),
  subgroupMin: fold({ by: 'min' }),
  subgroupMax: fold({ by: 'max' }),
  subgroupAnd: fold({ by: 'and' }, WORDS),
  subgroupOr: fold({ by: 'or' }, WORDS),
  subgroupXor: fold({ by: 'xor' }, WORDS),
  subgroupAll: vote('and'),
  subgroupAny: vote('or'),
  subgroupBallot: [collective('bool → vec4<u32>', ['bool'], ballot)],
  subgroupElect: [
    { signature: '→ bool', scalars: ['bool'], make: () => elect, isCollective: true },
  ],
  subgroupBroadcast: shuffle(LANE, (_, lane) => lane),
  subgroupBroadcastFirst: shuffle(ALONE, (lane, _, name) => firstLane(lane, name)),
  subgroupShuffle: shuffle(LANE, (_, lane) => lane),
  subgroupShuffleUp: shuffle(COUNT, (lane, delta) => lane.sub(delta)),
  subgroupShuffleDown: shuffle(COUNT, (lane, delta) => lane.add(delta)),
  subgroupShuffleXor: shuffle(COUNT, (lane, mask) => lane.binary('xor', mask)),
  quadBroadcast: shuffle(LANE, (lane, place) => lane.sub(lane.and(3)).add(place), 4),
  quadSwapX: shuffle(ALONE, (lane) => lane.binary('xor', 1)),
  quadSwapY: shuffle(ALONE, (lane) => lane.binary('xor', 2)),
  quadSwapDiagonal: shuffle(ALONE, (lane) => lane.binary('xor', 3)),
};
