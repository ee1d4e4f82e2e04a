// How a launch's entries fill a value of a C type: one entry for each scalar.
import { retyped, type TypedBuffer } from '../launch/contents.ts';
import type { ElementType, WrittenBuffer } from '../launch/format.ts';
import { layoutOf, type Layout } from '../launch/layout.ts';
import type { Field } from '../simulator/ir/ir.ts';
import { SCALAR_BYTES, type Scalar } from '../simulator/ir/scalars.ts';
import { elementOf, type Type } from './check/types.ts';
import { givenParts, isAggregate, scalarCount, scalarOf, scalarsOf } from './lower/layout.ts';

/** A struct with more scalars is taken for a row of its first. */
const MOST_FIELDS = 2 ** 16;

/** Where all scalars are of one size, padding has entries too: a struct of three floats aligned to 16 has four. */
function fieldsOf(type: Type): Field[] {
  if (!isAggregate(type)) return [{ type: scalarOf(type), offset: 0 }];
  if (scalarCount(type) === 0) return [];
  const fields = givenParts(type).flatMap((part) =>
    fieldsOf(part.type).map(({ type, offset }) => ({ type, offset: part.offset + offset })),
  );
  if (fields.length === 0) return [];
  const size = SCALAR_BYTES[fields[0].type];
  if (fields.some((field) => SCALAR_BYTES[field.type] !== size)) return fields;
  const types = new Map(fields.map((field) => [field.offset, field.type]));
  const padded: Field[] = [];
  for (let offset = 0; offset < type.size; offset += size)
    padded.push({ type: types.get(offset) ?? (padded.at(-1) ?? fields[0]).type, offset });
  return padded;
}

/** Of a buffer of values of this type. */
export function entryLayout(type: Type): Layout {
  const element = elementOf(type);
  const first = scalarsOf(element, 1).at(0)?.type;
  if (!first) return layoutOf(['u8']);
  if (element.size / SCALAR_BYTES[first] > 8 * MOST_FIELDS || scalarCount(element) > MOST_FIELDS)
    return layoutOf([first]);
  const fields = fieldsOf(element);
  const types = fields.map((field) => field.type);
  if (types.every((each) => each === types[0])) return layoutOf([types.at(0) ?? first]);
  return { types, offsets: fields.map(({ offset }) => offset), stride: element.size };
}

/** The entries that a launch gives for one value. */
export function entriesIn(type: Type): number {
  const { types, stride } = entryLayout(type);
  return Math.ceil(type.size / stride) * types.length;
}

/** A launch has no bools. */
const asWritten = (type: Scalar): ElementType => (type === 'bool' ? 'u8' : type);

/** What a launch says of a buffer of this type. */
export function typesFor(type: Type): Pick<WrittenBuffer, 'type' | 'types'> {
  if (type.kind === 'void') return { type: 'f32' };
  const types = entryLayout(type).types.map(asWritten);
  return { type: types[0], types: types.length > 1 ? types : undefined };
}

/** Whether a launch means its entries for the scalars of a layout, one for one, and not for so many bytes. */
function isMeantFor(written: readonly Scalar[], { types }: Layout): boolean {
  const isSame = (type: Scalar, i: number): boolean =>
    asWritten(type) === written[i % written.length];
  if (types.length % written.length === 0 && types.every(isSame)) return true;
  const isWord = (type: Scalar): boolean => SCALAR_BYTES[type] === 4;
  if (!written.every(isWord) || types.every(isWord)) return false;
  // Floats given for chars are their bytes, and integers given for halves their bits.
  const allAre = (...some: Scalar[]): boolean => types.every((type) => some.includes(type));
  return written.includes('f32') ? !allAre('i8', 'u8') : !allAre('f16');
}

/**
 * A buffer is bytes, which a pointer of any type may read. But 32-bit entries stand for scalars of any
 * width: `{"type": "f32", "data": [1, 2]}` for a `double*` is the doubles 1 and 2, and "i32" entries for
 * a `uchar4*` are one char each. They keep their own width if any kernel reads them at that.
 */
export function fittedTo(buffer: TypedBuffer, pointees: readonly Type[]): TypedBuffer {
  const layouts = [...new Set(pointees)].filter(({ kind }) => kind !== 'void').map(entryLayout);
  const isMeant = layouts.length > 0 && layouts.every((each) => isMeantFor(buffer.types, each));
  return isMeant ? retyped(buffer, layouts[0]) : buffer;
}
