// As much of WebAssembly's binary format as the generator needs.

const VALUE_TYPES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c } as const;
export type ValueType = keyof typeof VALUE_TYPES;

/** Opcodes that follow one another, from the first. */
function run(first: number, prefix: string, names: string): [string, number][] {
  return names.split(' ').map((name, i) => [prefix + name, first + i]);
}

const INTEGER_TESTS = 'eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u';
const FLOAT_TESTS = 'eq ne lt gt le ge';
const INTEGER_ARITHMETIC =
  'clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u';
const FLOAT_ARITHMETIC = 'abs neg ceil floor trunc nearest sqrt add sub mul div min max copysign';
const TO_FLOAT = 'convert_i32_s convert_i32_u convert_i64_s convert_i64_u';
const SATURATING = 'trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u';
const BITCASTS = 'i32.reinterpret_f32 i64.reinterpret_f64 f32.reinterpret_i32 f64.reinterpret_i64';

const OPCODES = new Map([
  ...run(0x00, '', 'unreachable nop block loop if else'),
  ...run(0x0b, '', 'end br br_if br_table return call call_indirect'),
  ...run(0x1a, '', 'drop select'),
  ...run(0x20, 'local.', 'get set tee'),
  ...run(0x28, '', 'i32.load i64.load f32.load f64.load'),
  ...run(0x2c, 'i32.', 'load8_s load8_u load16_s load16_u'),
  ...run(0x36, '', 'i32.store i64.store f32.store f64.store i32.store8 i32.store16'),
  ...run(0x41, '', 'i32.const i64.const f32.const f64.const'),
  ...run(0x45, 'i32.', INTEGER_TESTS),
  ...run(0x50, 'i64.', INTEGER_TESTS),
  ...run(0x5b, 'f32.', FLOAT_TESTS),
  ...run(0x61, 'f64.', FLOAT_TESTS),
  ...run(0x67, 'i32.', INTEGER_ARITHMETIC),
  ...run(0x79, 'i64.', INTEGER_ARITHMETIC),
  ...run(0x8b, 'f32.', FLOAT_ARITHMETIC),
  ...run(0x99, 'f64.', FLOAT_ARITHMETIC),
  ...run(0xa7, 'i32.', 'wrap_i64'),
  ...run(0xac, 'i64.', 'extend_i32_s extend_i32_u'),
  ...run(0xb2, 'f32.', `${TO_FLOAT} demote_f64`),
  ...run(0xb7, 'f64.', `${TO_FLOAT} promote_f32`),
  ...run(0xbc, '', BITCASTS),
  ...run(0xc0, 'i32.', 'extend8_s extend16_s'),
  ...run(0xfc00, 'i32.', SATURATING),
  ...run(0xfc04, 'i64.', SATURATING),
  ...run(0xfc0b, 'memory.', 'fill'),
]);

const NO_RESULT = 0x40;

/** LEB128. */
function unsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];
}

function signed(value: bigint): number[] {
  const low = Number(value & 127n);
  return value >= -64n && value < 64n ? [low] : [low | 128, ...signed(value >> 7n)];
}

const sized = (bytes: number[]): number[] => unsigned(bytes.length).concat(bytes);
const list = (items: number[][]): number[] => unsigned(items.length).concat(items.flat());
const name = (text: string): number[] => sized([...new TextEncoder().encode(text)]);
const section = (id: number, items: number[][]): number[] => [id].concat(sized(list(items)));

export interface Signature {
  params: readonly ValueType[];
  results?: readonly ValueType[];
}

/** One function's code, in the names of the text format. */
export class Code {
  readonly signature: Signature;
  readonly #locals: ValueType[] = [];
  readonly #bytes: number[] = [];
  readonly #rareAt: number[] = [];
  /** How many blocks, loops and ifs are open. */
  #depth = 0;
  /** Locals that may be used again, and those that will be so. */
  readonly #spare: Record<ValueType, number[]> = { i32: [], i64: [], f32: [], f64: [] };
  #scratch: [ValueType, number][] | undefined;

  constructor(signature: Signature) {
    this.signature = signature;
  }

  op(name: string, ...immediates: number[]): this {
    const opcode = OPCODES.get(name);
    if (opcode === undefined) throw new Error(`WebAssembly has no ${name}.`);
    if (opcode > 0xff) this.#bytes.push(opcode >> 8);
    this.#bytes.push(opcode & 0xff);
    for (const immediate of immediates) this.#bytes.push(...unsigned(immediate));
    return this;
  }

  constant(type: ValueType, value: number | bigint): this {
    this.op(`${type}.const`);
    if (type === 'i32' || type === 'i64') {
      this.#bytes.push(...signed(BigInt.asIntN(type === 'i32' ? 32 : 64, BigInt(value))));
    } else {
      const { buffer } =
        type === 'f32' ? Float32Array.of(Number(value)) : Float64Array.of(Number(value));
      this.#bytes.push(...new Uint8Array(buffer));
    }
    return this;
  }

  local(type: ValueType): number {
    const spare = this.#scratch && this.#spare[type].pop();
    const local = spare ?? this.signature.params.length + this.#locals.push(type) - 1;
    this.#scratch?.push([type, local]);
    return local;
  }

  /** The locals that `write` takes need not start as zero, and are not needed afterwards. */
  withScratchLocals(write: () => void): void {
    const taken: [ValueType, number][] = (this.#scratch = []);
    write();
    for (const [type, local] of taken) this.#spare[type].push(local);
    this.#scratch = undefined;
  }

  get(local: number): this {
    return this.op('local.get', local);
  }

  set(local: number): this {
    return this.op('local.set', local);
  }

  /** Moves the value on top of the stack to a new local. */
  keep(type: ValueType): number {
    const local = this.local(type);
    this.set(local);
    return local;
  }

  /** From the address on the stack, plus `offset`. */
  load(type: ValueType, offset: number): this {
    return this.op(`${type}.load`, 0, offset);
  }

  store(type: ValueType, offset: number): this {
    return this.op(`${type}.store`, 0, offset);
  }

  /** Writes `body` within an `if` or a `loop`. */
  within(kind: 'if' | 'loop', body: () => void): this {
    this.open(kind);
    body();
    return this.close();
  }

  /** An `if` that is seldom taken. An engine that heeds the hint keeps its calls from costing the loop around it. */
  rarely(body: () => void): this {
    this.#rareAt.push(this.#bytes.length);
    return this.within('if', body);
  }

  /** Returns its label. */
  open(kind: 'block' | 'if' | 'loop'): number {
    this.op(kind, NO_RESULT);
    return ++this.#depth;
  }

  close(): this {
    this.#depth--;
    return this.op('end');
  }

  branch(label: number): this {
    return this.op('br', this.#depth - label);
  }

  /** To the label whose place is on the stack. */
  branchBy(labels: readonly number[], otherwise: number): this {
    this.op('br_table', labels.length);
    for (const label of [...labels, otherwise]) this.#bytes.push(...unsigned(this.#depth - label));
    return this;
  }

  #encodeLocals(): number[] {
    return list(this.#locals.map((type) => [1, VALUE_TYPES[type]]));
  }

  /** Each is an offset in the function's body, the hint's length, and 0 for "unlikely". */
  encodeHints(): number[][] {
    const first = this.#rareAt.length > 0 ? this.#encodeLocals().length : 0;
    return this.#rareAt.map((at) => [...unsigned(first + at), 1, 0]);
  }

  encode(): number[] {
    return sized(this.#encodeLocals().concat(this.#bytes, OPCODES.get('end') as number));
  }
}

export interface Import {
  module: string;
  name: string;
  signature: Signature;
}

/**
 * A module that imports its one memory and exports `run`. Its table holds `blocks`, whose signature is type 0.
 * Functions are numbered from the imports on.
 */
export function encodeModule(
  imports: readonly Import[],
  run: Code,
  blocks: readonly Code[],
): Uint8Array<ArrayBuffer> {
  const types = new Map<string, { index: number; bytes: number[] }>();
  function typeOf({ params, results = [] }: Signature): number[] {
    const [given, returned] = [params, results].map((each) =>
      list(each.map((type) => [VALUE_TYPES[type]])),
    );
    const bytes = [0x60, ...given, ...returned];
    const type = types.get(bytes.join()) ?? { index: types.size, bytes };
    types.set(bytes.join(), type);
    return unsigned(type.index);
  }
  typeOf(blocks[0].signature);
  const all = [run, ...blocks];
  const imported = imports.map((each) => [
    ...name(each.module),
    ...name(each.name),
    0,
    ...typeOf(each.signature),
  ]);
  const declared = all.map(({ signature }) => typeOf(signature));
  const table = list(blocks.map((_, i) => unsigned(imports.length + 1 + i)));
  const hints = all.flatMap((code, i) => {
    const own = code.encodeHints();
    return own.length > 0 ? [unsigned(imports.length + i).concat(list(own))] : [];
  });
  // prettier-ignore
  return Uint8Array.from([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(
    section(1, [...types.values()].map(({ bytes }) => bytes)),
    section(2, [[...name('runtime'), ...name('memory'), 2, 0, 1], ...imported]),
    section(3, declared),
    section(4, [[0x70, 0, ...unsigned(blocks.length)]]),
    section(7, [[...name('run'), 0, ...unsigned(imports.length)]]),
    section(9, [[0, 0x41, 0, 0x0b].concat(table)]),
    [0].concat(sized(name('metadata.code.branch_hint').concat(list(hints)))),
    section(10, all.map((code) => code.encode())),
  ));
}
