// The blocks and the grid that a CUDA kernel may want, by what its code mentions.
import type { Amount } from '../launch/format.ts';
import { LIMITS } from '../simulator/limits.ts';
import type { Survey } from './survey.ts';

/** The sides of a block, for one, two and three axes. */
const USUAL_SIDES = [256, 16, 8];
const LONGEST_SIDES = [512, 32, 8];
const OTHER_SIDES = [
  [128, 64, 32, 512, 1024, 16],
  [32, 16, 8],
  [8, 4],
];

const TILE_SIDE = 32;

function fits(block: readonly number[], maxThreads: number): boolean {
  const threads = block.reduce((all, side) => all * side);
  return Number.isInteger(threads) && threads > 1 && threads <= maxThreads;
}

/** The block that has a thread for each entry that blockIdx steps over. */
function byStrides({ blockAxes, axes, strides }: Survey): number[][] {
  const block = Array.from({ length: blockAxes }, (_, axis) => strides[axis] ?? NaN);
  return blockAxes === axes && block.every((side) => side >= 4) ? [block] : [];
}

/** No wider than its tile, and within its `__launch_bounds__`. */
export function blockFor(survey: Survey, maxThreads: number = LIMITS.threads): number[] {
  const { blockAxes, tile, dynamic } = survey;
  const strided = byStrides(survey).find((block) => fits(block, maxThreads));
  if (strided) return strided;
  const lengths = dynamic ? [] : tile;
  let side = Math.min(
    USUAL_SIDES[blockAxes - 1] * (lengths.length > 0 ? 2 : 1),
    LONGEST_SIDES[blockAxes - 1],
    ...lengths.map((length) => 2 ** Math.floor(Math.log2(length))),
  );
  side = Math.max(4, side);
  while (side > 1 && side ** blockAxes > maxThreads) side /= 2;
  return new Array<number>(blockAxes).fill(side);
}

/** Those to try next: the shape of its tile, and the usual ones. */
export function otherBlocks(
  { blockAxes, tile }: Survey,
  maxThreads: number = LIMITS.threads,
): number[][] {
  const sides = [...tile, USUAL_SIDES[blockAxes - 1], ...OTHER_SIDES[blockAxes - 1]];
  return [
    ...(tile.length === blockAxes ? [tile.toReversed()] : []),
    ...(blockAxes === 2 ? [[32, 8]] : []),
    ...sides.map((side) => new Array<number>(blockAxes).fill(side)),
  ].filter((block) => fits(block, maxThreads));
}

/** How many entries a block covers along each axis. A row of threads in a grid of more axes shares out a square tile. */
export function extentsOf(
  { axes, blockAxes, strides, tile }: Survey,
  block: readonly number[],
): number[] {
  const isFlattened = blockAxes < axes && tile.length > 0;
  return Array.from({ length: axes }, (_, axis) =>
    isFlattened ? (strides[axis] ?? TILE_SIDE) : Math.max(strides[axis] ?? 1, block.at(axis) ?? 1),
  );
}

/** It covers a problem whose side is n. Blocks that cannot tell themselves apart would all do the same work. */
export function gridFor(survey: Survey, block: readonly number[]): Amount[] {
  const { usesThreads, usesBlocks } = survey;
  if (!usesBlocks && (usesThreads || block[0] === 1)) return [1];
  return extentsOf(survey, block).map((extent) => (extent > 1 ? `n / ${extent}` : 'n'));
}
