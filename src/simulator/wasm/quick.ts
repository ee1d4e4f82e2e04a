// The quick way through a quiet access. Within the loop over the lanes, the generated code tries the access itself.
// If any lane meets something that the runtime must hear of, such as a bad index, an unset value or a bank
// conflict, the runtime makes the whole access again.
import { BANKS } from '../costs.ts';
import type { Operand, Variable } from '../ir/ir.ts';
import { SCALAR_BYTES } from '../ir/scalars.ts';
import { valueTypeOf } from './arithmetic.ts';
import type { Code } from './encode.ts';
import { HEADER, LANE_BYTES, readHeader } from './header.ts';
import type { Effect, Of } from './layout.ts';
import type { Module } from './module.ts';

export type QuickAccess = Of<'load' | 'store'> & { quietIn: Variable };

const valuesOf = (access: Of<'load' | 'store'>): Operand[] =>
  access.op === 'load' ? access.results : access.args;

/** A shared one is counted as one request with no conflict. */
export const isCounted = ({ isFree, quietIn }: QuickAccess): boolean =>
  !isFree && !quietIn.isInRegisters && !quietIn.isHidden;

export function isQuick(effect: Effect): effect is QuickAccess {
  if ((effect.op !== 'load' && effect.op !== 'store') || !effect.quietIn) return false;
  const access = effect as QuickAccess;
  const isEasyToCount = access.quietIn.space === 'workgroup' && access.bytes === 4;
  return (
    (isEasyToCount || !isCounted(access)) &&
    access.align >= 4 &&
    valuesOf(access).every((value) => SCALAR_BYTES[value.type] >= 4 && value !== access.address)
  );
}

/** What the loop over the lanes offers. The last two are locals. */
export interface LaneLoop {
  code: Code;
  push(operand: Operand): void;
  lane: number;
  column: number;
}

export class QuickWriter {
  /** The local that says whether the runtime must make the access. */
  readonly failed: number;
  readonly #module: Module;
  readonly #loop: LaneLoop;
  readonly #access: QuickAccess;
  /** Locals: the variable's pointer, the first offset that is too large, its address, and how far on its marks lie. */
  readonly #pointer: number;
  readonly #limit: number;
  readonly #start: number;
  readonly #marks: number;

  /** Writes what comes before the loop. */
  constructor(module: Module, loop: LaneLoop, access: QuickAccess) {
    const { code } = loop;
    const { quietIn: variable, bytes } = access;
    const uniform = (kind: 'address' | 'size' | 'start'): number =>
      module.addressOf(
        kind === 'address' ? { kind, type: 'u64', variable } : { kind, type: 'u32', variable },
      );
    this.#module = module;
    this.#loop = loop;
    this.#access = access;
    this.failed = readHeader(code, HEADER.isWatched).keep('i32');
    this.#pointer = readHeader(code, uniform('address'), 'i64').keep('i64');
    const size = readHeader(code, uniform('size')).keep('i32');
    code
      .get(size)
      .constant('i32', bytes - 1)
      .op('i32.sub')
      .constant('i32', 0);
    code.get(size).constant('i32', bytes).op('i32.ge_u').op('select');
    this.#limit = code.op('i64.extend_i32_u').keep('i64');
    readHeader(code, variable.space === 'local' ? HEADER.locals : HEADER.shared);
    this.#start = readHeader(code, uniform('start')).op('i32.add').keep('i32');
    this.#marks = readHeader(code, HEADER.marks).keep('i32');
    if (!isCounted(access)) return;
    for (let at = 0; at < 4 * BANKS; at += 8)
      code
        .constant('i32', 0)
        .constant('i64', 0)
        .store('i64', HEADER.banks + at);
  }

  /** Takes a condition from the stack. */
  #failIf(): void {
    this.#loop.code.get(this.failed).op('i32.or').set(this.failed);
  }

  /** Each bank notes the address that was last wanted of it. Another is a conflict. */
  #checkBank(address: number): void {
    const { code } = this.#loop;
    const bank = code
      .get(address)
      .constant('i32', 4 * BANKS - 4)
      .op('i32.and')
      .keep('i32');
    const last = code.get(bank).load('i32', HEADER.banks).keep('i32');
    code.get(bank).get(address).store('i32', HEADER.banks);
    code.get(last).get(address).op('i32.xor').constant('i32', 0).get(last).op('select');
    this.#failIf();
  }

  #move(address: number): void {
    const loop = this.#loop;
    const { code, column } = loop;
    const access = this.#access;
    const marks = code.get(address).get(this.#marks).op('i32.add').keep('i32');
    valuesOf(access).forEach((value, part) => {
      const type = valueTypeOf(value.type);
      const offset = access.offsets[part];
      const shadow = this.#module.shadows.get(value);
      const words = SCALAR_BYTES[value.type] === 4 ? [offset] : [offset, offset + 4];
      if (access.op === 'store') {
        loop.push(value);
        const held = code.keep(type);
        code.get(address).get(held).store(type, offset);
        for (const word of words) code.get(marks).constant('i32', 0).store('i32', word);
        if (!shadow) return;
        loop.push(shadow);
        return this.#failIf();
      }
      code.get(column).get(address).load(type, offset);
      code.store(type, this.#module.slotAddress(value) as number);
      if (!shadow) return;
      code
        .get(column)
        .constant('i32', 0)
        .store('i32', this.#module.slotAddress(shadow) as number);
      for (const word of words) {
        code.get(marks).load('i32', word);
        this.#failIf();
      }
    });
  }

  /** Writes one lane's part, at the end of the loop's body. */
  lane(): void {
    const { code, lane } = this.#loop;
    const access = this.#access;
    this.#loop.push(access.address);
    const offset = code.get(this.#pointer).op('i64.sub').keep('i64');
    code.get(offset).get(this.#limit).op('i64.lt_u');
    code
      .get(offset)
      .op('i32.wrap_i64')
      .constant('i32', access.align - 1);
    code.op('i32.and').op('i32.eqz').op('i32.and');
    code.within('if', () => {
      code.get(offset).op('i32.wrap_i64').get(this.#start).op('i32.add');
      if (access.quietIn.space === 'local') {
        code.get(lane).constant('i32', Math.log2(LANE_BYTES)).op('i32.shr_u');
        readHeader(code, HEADER.localStride).op('i32.mul').op('i32.add');
      }
      const address = code.keep('i32');
      if (isCounted(access)) this.#checkBank(address);
      this.#move(address);
      code.op('else').constant('i32', 1).set(this.failed);
    });
  }
}
