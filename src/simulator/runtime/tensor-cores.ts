// D = A·B + C on fragments that are spread over a warp's registers.
import type { WarpInstruction } from '../ir/ir.ts';
import type { Machine } from './machine.ts';
import type { Meeting } from './warp-functions.ts';

const WARP = 32;

type Product = Extract<WarpInstruction, { operator: 'matrixProduct' }>;

interface Matrix {
  values: Float64Array;
  shadows: Int32Array;
}

export function multiplyFragments(
  machine: Machine,
  { lanes, sites, frames }: Meeting,
  { shape: { m, n, k }, isColumnMajor, span, name, results }: Product,
): void {
  if (lanes.length < WARP) {
    const what = `calls ${name} in a warp of only ${lanes.length} lanes. It needs all ${WARP}.`;
    throw machine.blame('barrier', span, machine.warp.firstThread + lanes[0], what);
  }
  let firstArgument = 0;
  function gather(size: number): Matrix {
    const share = size / WARP;
    const matrix = { values: new Float64Array(size), shadows: new Int32Array(size) };
    for (const lane of lanes)
      for (let i = 0; i < share; i++) {
        const slot = sites[lane].args[firstArgument + i];
        matrix.values[lane * share + i] = Number(machine.read(slot, lane, frames[lane]));
        matrix.shadows[lane * share + i] = machine.shadow(slot, lane, frames[lane]);
      }
    firstArgument += share;
    return matrix;
  }
  const [a, b, c] = [m * k, k * n, m * n].map(gather);
  const isSingle = results[0].type === 'f32';
  for (let at = 0; at < m * n; at++) {
    const row = Math.floor(at / n);
    const column = at % n;
    let sum = c.values[at];
    let origin = c.shadows[at];
    for (let i = 0; i < k; i++) {
      const left = isColumnMajor.a ? i * m + row : row * k + i;
      const right = isColumnMajor.b ? column * k + i : i * n + column;
      sum += a.values[left] * b.values[right];
      if (isSingle) sum = Math.fround(sum);
      origin = Math.max(origin, a.shadows[left], b.shadows[right]);
    }
    const lane = Math.floor(at / results.length);
    const slot = sites[lane].results[at % results.length];
    machine.write(slot, lane, sum, frames[lane]);
    machine.setShadow(slot, lane, origin, frames[lane]);
  }
  machine.totalsAt(span).tensorFlops += 2 * m * n * k;
}
