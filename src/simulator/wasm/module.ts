// What the functions of one kernel's WebAssembly share: their imports, their sites, and their part of the header.
import type { Instruction, Operand, Terminator, Variable } from '../ir/ir.ts';
import type { Scalar } from '../ir/scalars.ts';
import { MATHS } from '../maths/index.ts';
import type { Shadows } from '../passes/unset.ts';
import type { Import } from './encode.ts';
import { COUNTER_BYTES, HEADER_BYTES, LANE_BYTES } from './header.ts';
import type { Layout } from './layout.ts';

/** What the runtime gives the generated code. Each takes the number of a site. */
export interface Imports {
  load(site: number): void;
  store(site: number): void;
  step(site: number): void;
  /** Any other effect. */
  effect(site: number): void;
  /** A lane has failed a check, with these arguments. */
  fault(site: number, lane: number, first: bigint, second: bigint): void;
}

export const RUNTIME: (Import & { name: keyof Imports })[] = [
  { module: 'runtime', name: 'load', signature: { params: ['i32'] } },
  { module: 'runtime', name: 'store', signature: { params: ['i32'] } },
  { module: 'runtime', name: 'step', signature: { params: ['i32'] } },
  { module: 'runtime', name: 'effect', signature: { params: ['i32'] } },
  { module: 'runtime', name: 'fault', signature: { params: ['i32', 'i32', 'i64', 'i64'] } },
];

/** A value that all threads of a pass share. Each has eight bytes after the blocks' counters. */
export type Uniform =
  | Extract<Operand, { kind: 'argument' | 'address' | 'size' }>
  /** Where a variable lies in its block's or its thread's memory. */
  | { kind: 'start'; type: 'u32'; variable: Variable };

export class Module {
  readonly layout: Layout;
  readonly width: number;
  readonly imports: Import[];
  readonly sites: (Instruction | Terminator)[] = [];
  readonly uniforms = new Map<Uniform, number>();
  /** The address of the f64 in which each quick access counts its requests. */
  readonly quickCounters = new Map<Instruction, number>();
  readonly shadows: Shadows['registers'];
  headerBytes: number;
  readonly #addresses: Record<Uniform['kind'], Map<Variable | number, number>> = {
    argument: new Map(),
    address: new Map(),
    size: new Map(),
    start: new Map(),
  };

  constructor(
    layout: Layout,
    shadows: Shadows['registers'],
    width: number,
    imports: readonly Import[] = RUNTIME,
  ) {
    this.imports = [...imports];
    this.shadows = shadows;
    this.layout = layout;
    this.width = width;
    this.headerBytes = HEADER_BYTES + COUNTER_BYTES * layout.blocks.length;
  }

  /** From the start of a lane's column of the frame. A register that lives within one loop has none. */
  slotAddress(operand: Operand): number | undefined {
    const slot = this.layout.slots.get(operand);
    return slot === undefined ? undefined : slot * this.width * LANE_BYTES;
  }

  /** The address of eight new bytes of the header. */
  reserve(): number {
    return (this.headerBytes += LANE_BYTES) - LANE_BYTES;
  }

  addressOf(uniform: Uniform): number {
    const key = uniform.kind === 'argument' ? uniform.index : uniform.variable;
    const known = this.#addresses[uniform.kind];
    if (!known.has(key)) {
      const address = this.reserve();
      known.set(key, address);
      this.uniforms.set(uniform, address);
    }
    return known.get(key) as number;
  }

  /** An f32 has a function of its own where rounding from f64 would not do. */
  mathsFunction(wanted: string, type: Scalar): number {
    const name = type === 'f32' && Object.hasOwn(MATHS, `${wanted}f`) ? `${wanted}f` : wanted;
    if (!Object.hasOwn(MATHS, name)) throw new Error(`The maths library has no ${name}.`);
    const known = this.imports.findIndex((each) => each.module === 'maths' && each.name === name);
    if (known >= 0) return known;
    const signature = { params: ['f64', 'f64', 'f64'], results: ['f64'] } as const;
    return this.imports.push({ module: 'maths', name, signature }) - 1;
  }
}
