// Finds the stores whose address is always the same place within a local variable.
import type { Fn, Instruction, Operand, Variable } from '../ir/ir.ts';
import { constant, writesOf } from '../ir/operands.ts';
import { instructionsOf } from './flow.ts';

interface FixedAddress {
  variable: Variable;
  offset: number;
}

export interface FixedStore extends FixedAddress {
  store: Extract<Instruction, { op: 'store' }>;
}

export function fixedStoresOf(fn: Fn): Map<Instruction, FixedStore> {
  const all = instructionsOf([fn]);
  const assignments = new Map<Operand, number>();
  for (const written of [...fn.params, ...all.flatMap(writesOf)])
    assignments.set(written, (assignments.get(written) ?? 0) + 1);

  const addresses = new Map<Operand, FixedAddress>();
  const addressIn = (pointer: Operand): FixedAddress | undefined =>
    pointer.kind === 'address' && pointer.variable.space === 'local'
      ? { variable: pointer.variable, offset: 0 }
      : addresses.get(pointer);

  const stores = new Map<Instruction, FixedStore>();
  for (const each of all) {
    if (each.op === 'move' || each.op === 'element') {
      const base = addressIn(each.args[0]);
      const index = each.args.at(1) ?? constant('i32', 0);
      if (!base || index.kind !== 'constant' || assignments.get(each.result) !== 1) continue;
      const shift = each.op === 'element' ? Number(index.value) * each.stride : 0;
      addresses.set(each.result, { variable: base.variable, offset: base.offset + shift });
    } else if (each.op === 'store' && !each.isVolatile) {
      const address = addressIn(each.address);
      if (!address) continue;
      const { variable, offset } = address;
      const isWithin = offset >= 0 && offset + each.bytes <= (variable.bytes ?? 0);
      if (isWithin && offset % each.align === 0)
        stores.set(each, { variable, offset, store: each });
    }
  }
  return stores;
}
