// WGSL lets functions such as cos be far less exact than CUDA's. To learn what that can do to a kernel's
// results, the simulator runs a copy of it in which each of them errs by as much as WGSL allows.
import { Builder } from '../../simulator/ir/builder.ts';
import type {
  Block,
  Computation,
  Fn,
  Instruction,
  Kernel,
  Operand,
} from '../../simulator/ir/ir.ts';
import { constant } from '../../simulator/ir/operands.ts';

/** At most `absolute + relative · |y| + square · y²`, where y is the true value. */
interface Bound {
  absolute?: number;
  relative?: number;
  square?: number;
}

const BOUNDS = new Map<string, Bound>();
for (const [names, bound] of [
  // Within [−π, π]. WGSL promises nothing outside that, so the same is asked there.
  [['sin', 'cos', 'sinpi', 'cospi'], { absolute: 2 ** -11 }],
  // That of sin / cos.
  [['tan'], { absolute: 2 ** -10, square: 2 ** -10 }],
  // 4,096 ULP.
  [['atan', 'atan2'], { relative: 2 ** -11 }],
  [['asin', 'acos'], { absolute: 2 ** -13, relative: 2 ** -11 }],
  // 2⁻²¹ near 1, and 3 ULP elsewhere.
  [
    ['log', 'log2', 'log10', 'log1p', 'asinh', 'acosh', 'atanh'],
    { absolute: 2 ** -21, relative: 2 ** -21 },
  ],
  // 3 + 2|x| ULP, for any x whose exp is finite.
  [['exp', 'exp2', 'exp10', 'pow', 'cbrt', 'cosh'], { relative: 2 ** -15 }],
  // Made of exps that cancel, or of a series.
  [['expm1', 'sinh', 'tanh', 'erf', 'erfc', 'normcdf'], { absolute: 2 ** -16, relative: 2 ** -15 }],
] satisfies [string[], Bound][])
  for (const name of names) BOUNDS.set(name, bound);

/** Which way each function errs. Errors of one sign add up in a sum, and those of mixed signs in a difference. */
export const SIGNS = ['up', 'down', 'mixed'] as const;
export type Sign = (typeof SIGNS)[number];

/** What follows `y = cos(x)`: `y = y ± bound`. */
function erring({ result, span }: Computation, bound: Bound, sign: Sign): Instruction[] {
  const { absolute = 0, relative = 0, square = 0 } = bound;
  const builder = new Builder('', span);
  const real = (value: number): Operand => constant('f64', value);
  const exact = builder.convert(result, 'f64');
  const size = builder.unary('abs', exact);
  const slope = builder.binary('add', real(relative), builder.binary('mul', real(square), size));
  const error = builder.binary('add', real(absolute), builder.binary('mul', slope, size));
  const bits = builder.bitcast(builder.convert(result, 'f32'), 'u32');
  const isOdd = builder.convert(builder.binary('and', bits, constant('u32', 1)), 'bool');
  const isUp = sign === 'mixed' ? isOdd : constant('bool', Number(sign === 'up'));
  const signed = builder.select(isUp, error, builder.unary('neg', error));
  builder.assign(result, builder.convert(builder.binary('add', exact, signed), result.type));
  return builder.fn.blocks[0].instructions;
}

/** Nothing, if the kernel calls no such function. */
export function withStatedError(kernel: Kernel, sign: Sign): Kernel | undefined {
  const copies = new Map<Fn, Fn>();
  let errs = false;

  function changed(instruction: Instruction): Instruction[] {
    if (instruction.op === 'call') return [{ ...instruction, callee: copyOf(instruction.callee) }];
    const bound = instruction.op === 'maths' && BOUNDS.get(instruction.name);
    if (!bound) return [instruction];
    errs = true;
    return [instruction, ...erring(instruction, bound, sign)];
  }

  function copyOf(fn: Fn): Fn {
    const known = copies.get(fn);
    if (known) return known;
    const blocks = new Map(fn.blocks.map((block) => [block, { ...block }]));
    const copy = { ...fn, blocks: [...blocks.values()] };
    copies.set(fn, copy);
    const twin = (block: Block): Block => blocks.get(block) as Block;
    for (const block of copy.blocks) {
      const { end } = block;
      block.instructions = block.instructions.flatMap(changed);
      if (end.op === 'jump') block.end = { ...end, target: twin(end.target) };
      if (end.op === 'branch') block.end = { ...end, yes: twin(end.yes), no: twin(end.no) };
    }
    return copy;
  }

  const entry = copyOf(kernel.entry);
  return errs ? { ...kernel, entry } : undefined;
}
