// Moves values of any type to and from memory, in the requests that nvcc would make.
import type { Builder } from '../../simulator/ir/builder.ts';
import type { Access, Operand, Register } from '../../simulator/ir/ir.ts';
import { register } from '../../simulator/ir/operands.ts';
import { SCALAR_BYTES } from '../../simulator/ir/scalars.ts';
import type { Type } from '../check/types.ts';
import { scalarsOf } from './layout.ts';

/** The most bytes that a thread moves in one request. */
export const WIDEST_ACCESS = 16;

/** What one request moves: the scalars from `first` on, at these offsets from `start`. */
interface Piece {
  start: number;
  /** More than the alignment only in a packed struct. */
  bytes: number;
  first: number;
  offsets: number[];
}

/** The alignment that is left at an offset from an aligned address. */
export const alignAt = (align: number, offset: number): number =>
  offset === 0 ? align : Math.min(align, offset & -offset);

const pieceBytes = ({ align }: Type): number => Math.min(WIDEST_ACCESS, align);

/** A float4 is one piece of 16 bytes, a float3 three of 4, and a uchar4 one of 4. */
function piecesOf(type: Type): Piece[] {
  const pieces: Piece[] = [];
  scalarsOf(type).forEach(({ offset, type: scalar }, first) => {
    const start = offset - (offset % pieceBytes(type));
    const bytes = Math.max(pieceBytes(type), SCALAR_BYTES[scalar]);
    const last = pieces.at(-1);
    if (last?.start === start) last.offsets.push(offset - start);
    else pieces.push({ start, bytes, first, offsets: [offset - start] });
  });
  return pieces;
}

function accessOf(
  builder: Builder,
  address: Operand,
  type: Type,
  { start, bytes }: Piece,
  align: number,
): Omit<Access, 'span'> {
  return {
    address: builder.offset(address, start),
    bytes,
    align: Math.min(WIDEST_ACCESS, alignAt(align, start)),
    isVolatile: type.isVolatile,
  };
}

/** `align` may be more than the type's: the `x` of a float4 lies at a multiple of 16. */
export function load(
  builder: Builder,
  address: Operand,
  type: Type,
  align = type.align,
): Register[] {
  const values = scalarsOf(type).map((each) => register(each.type));
  for (const piece of piecesOf(type)) {
    const { first, offsets } = piece;
    const results = values.slice(first, first + offsets.length);
    builder.emit({
      op: 'load',
      ...accessOf(builder, address, type, piece, align),
      results,
      offsets,
    });
  }
  return values;
}

export function store(
  builder: Builder,
  address: Operand,
  type: Type,
  values: readonly Operand[],
  align = type.align,
): void {
  for (const piece of piecesOf(type)) {
    const { first, offsets } = piece;
    const args = values.slice(first, first + offsets.length);
    builder.emit({ op: 'store', ...accessOf(builder, address, type, piece, align), args, offsets });
  }
}
