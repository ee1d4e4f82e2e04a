// One attempt at a WGSL module: its names, types, regions and functions so far.
import type { Triple } from '../../runtime/launch.ts';
import { atLine, Misuse, type Span } from '../../simulator/fault.ts';
import type { Scalar } from '../../simulator/ir/scalars.ts';
import type { Fn } from '../check/tree.ts';
import type { Member, ScalarType, StructType, Type } from '../check/types.ts';
import type { Facts, Region } from './facts.ts';
import { legal, Names } from './names.ts';
import type { NOTES } from './notes.ts';
import type { Rep, WgslFunction } from './wgsl.ts';

/** What of a pass and of a GPU a translation depends on. */
export interface Shape {
  block: Triple;
  sharedBytes?: number;
  /** For each pointer parameter, the first one that has the same buffer. A null one has none. */
  aliases: ReadonlyMap<string, string | undefined>;
  /** Whether a warp is a subgroup. If not, warps go through workgroup memory. */
  hasSubgroups: boolean;
}

/** What a caller needs to know of a function. */
export interface Summary {
  name: string;
  /** The built-in values that it takes after its own parameters. */
  builtins: Set<string>;
  /** Whether it changes anything but its own variables, and whether it waits for other threads. */
  hasEffects: boolean;
  syncs: boolean;
  /** How many of its statements are warp functions with a mask, or call some. */
  meetings: number;
}

/** A scalar parameter, as a member of the uniform. That holds no bool, and all its members have 32 bits. */
export interface Argument {
  name: string;
  type: ScalarType;
  field: string;
  rep: 'i32' | 'u32' | 'f32';
}

/** Why a kernel is not translated. */
export const lacks = (what: string): Misuse => new Misuse(`WebGPU has no ${what}.`, 'unsupported');

/** Chars and shorts are widened. 64 bits are narrowed, where that is allowed at all. */
// prettier-ignore
const REPS: Record<Scalar, Rep | undefined> = {
  bool: 'bool', i8: 'i32', u8: 'u32', i16: 'i32', u16: 'u32', i32: 'i32', u32: 'u32',
  i64: 'i32', u64: 'u32', f16: 'f16', bf16: undefined, f32: 'f32', f64: 'f32',
};

const MOST_EXPRESSIONS = 50_000;

export class Module {
  readonly shape: Shape;
  readonly facts: Facts;
  readonly names = new Names();
  readonly args: Argument[] = [];
  readonly functions: WgslFunction[] = [];
  readonly summaries = new Map<string, Summary>();
  /** The functions that are being written. */
  readonly callers = new Set<Fn>();
  readonly structs = new Map<Member[], { name: string; text: string }>();
  /** Those that the code uses, with their names. */
  readonly regions = new Map<Region, string>();
  /** What the reader should know, each with its first line. */
  readonly notes = new Map<keyof typeof NOTES, number>();
  readonly needs = new Set<'f16' | 'subgroups' | 'together' | 'maths'>();
  #line = 0;
  #expressions = 0;

  constructor(shape: Shape, facts: Facts) {
    this.shape = shape;
    this.facts = facts;
  }

  /** Puts the work's notes and refusals at a place. Those of the library are at its caller's. */
  at<T>(span: Span, work: () => T): T {
    if (span.line === 0) return work();
    this.#line = span.line;
    return atLine(span, work);
  }

  spend(): void {
    if (++this.#expressions > MOST_EXPRESSIONS)
      throw new Misuse('This kernel’s translation to WGSL would be too long.', 'unsupported');
  }

  note(note: keyof typeof NOTES): void {
    if (!this.notes.has(note)) this.notes.set(note, this.#line);
  }

  nameOf(region: Region): string {
    const name = this.regions.get(region) ?? this.names.outer(region.name);
    this.regions.set(region, name);
    return name;
  }

  holderOf(member: Member): string {
    return `member ${this.facts.idOf(member)}`;
  }

  memberName({ members }: StructType, member: Member): string {
    const name = legal(member.name);
    return name === member.name ? name : `${name}_${members.indexOf(member)}`;
  }

  repOf({ scalar, size, name }: ScalarType): Rep {
    const rep = REPS[scalar];
    if (!rep) throw lacks(name);
    if (rep === 'f16') this.needs.add('f16');
    if (size === 8) this.note('narrowed');
    return rep;
  }

  /** `holder` keeps the pointers that the type is or has as elements. */
  typeOf(type: Type, holder = ''): string {
    if (type.kind === 'scalar') return this.repOf(type);
    if (type.kind === 'pointer') return this.facts.targetsOf(holder).length > 1 ? 'vec2i' : 'i32';
    if (type.kind === 'array') return `array<${this.typeOf(type.target, holder)}, ${type.count}>`;
    if (type.kind !== 'struct') throw lacks(`values of type ${type.name}`);
    if (type.isUnion) throw lacks('unions, so one cannot be copied whole');
    const { members } = type;
    if (type.isVector && members.length > 1)
      return `vec${members.length}<${this.typeOf(members[0].type)}>`;
    const known = this.structs.get(members);
    if (known) return known.name;
    const fields = members.map(
      (each) => `${this.memberName(type, each)}: ${this.typeOf(each.type, this.holderOf(each))}`,
    );
    const name = this.names.outer(type.name);
    const text = `struct ${name} { ${fields.join(', ') || 'unused: u32'} }`;
    this.structs.set(members, { name, text });
    return name;
  }
}
