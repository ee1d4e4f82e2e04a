// One attempt at a WGSL module: its names, types, regions and functions so far.
import { Misuse } from '../../simulator/fault.ts';
import type { Origin } from '../../wgsl/origin.ts';
import { unsupported } from '../check/scope.ts';
import type { Variable } from '../check/tree.ts';
import { elementOf, type Member, type StructType, type Type } from '../check/types.ts';
import type { Facts, Region } from './facts.ts';
import { grainOf, repsOf } from './layout.ts';
import { legal, Names } from './names.ts';
import type { WgslFunction } from './wgsl.ts';

/**
 * The stepper has warps of 32 and CUDA's rules, and gets the plainest form. A GPU whose subgroups
 * are 32 wide gets `subgroups`. The `portable` form runs on any.
 */
export type Target = 'stepper' | 'subgroups' | 'portable';

/** What a caller needs to know of a function. */
export interface Summary {
  name: string;
  /** The built-in values that it takes after its own parameters. */
  builtins: Set<string>;
  /** Whether it changes anything but its own variables, and whether it waits for other threads. */
  hasEffects: boolean;
  syncs: boolean;
}

const MOST_STATEMENTS = 30_000;

export class Module {
  readonly target: Target;
  readonly facts: Facts;
  readonly names = new Names();
  readonly functions: WgslFunction[] = [];
  readonly summaries = new Map<string, Summary>();
  readonly structs = new Map<Member[], { name: string; text: string }>();
  /** Those that the code uses, with their names. */
  readonly regions = new Map<Region, string>();
  readonly texts: Origin['texts'][number][] = [];
  /** What the reader should know, each with its first line. */
  readonly notes = new Map<string, number>();
  readonly needs = new Set<'f16' | 'warps' | 'subgroups' | 'together' | 'fromBits'>();
  #statements = 0;

  constructor(target: Target, facts: Facts) {
    this.target = target;
    this.facts = facts;
  }

  spend(): void {
    if (++this.#statements > MOST_STATEMENTS)
      throw new Misuse('This kernel’s translation would be too long.', 'budget');
  }

  note(text: string, line: number): void {
    if (line > 0 && !this.notes.has(text)) this.notes.set(text, line);
  }

  /** `type` is all of a variable, or one element of a buffer. */
  region(
    key: Variable | string,
    own: Pick<Region, 'name' | 'line' | 'space' | 'type' | 'variable'>,
  ): Region {
    const element = elementOf(own.type);
    const isRaw = element.kind === 'void' || (key === 'dynamic' && element.size === 1);
    const known = this.facts.regions.get(key);
    const region: Region = known ?? {
      ...own,
      id: this.facts.regions.size + 1,
      reps: new Set(),
      widths: new Set(),
      uses: new Set(),
    };
    this.facts.regions.set(key, region);
    if (isRaw) return region;
    if ((region.grain ??= grainOf(element)) !== grainOf(element))
      throw unsupported(`types of different sizes in “${region.name}”`);
    for (const rep of repsOf(element)) this.facts.learn(region.reps, rep);
    return region;
  }

  nameOf(region: Region): string {
    const name = this.regions.get(region) ?? this.names.outer(region.name, region.name);
    this.regions.set(region, name);
    if (region.reps.has('f16')) this.needs.add('f16');
    return name;
  }

  holderOf(member: Member): string {
    return `member ${this.facts.idOf(member)}`;
  }

  memberName({ members }: StructType, member: Member): string {
    const name = legal(member.name);
    return name === member.name ||
      members.every((other) => other === member || legal(other.name) !== name)
      ? name
      : `${name}_${members.indexOf(member)}`;
  }

  /** `holder` keeps the pointers that the type is or has as elements. */
  typeOf(type: Type, holder = ''): string {
    if (type.kind === 'scalar' && type.rep === 'f16') this.needs.add('f16');
    if (type.kind === 'scalar') return type.rep;
    if (type.kind === 'pointer') return this.facts.targetsOf(holder).length > 1 ? 'vec2i' : 'i32';
    if (type.kind === 'array') return `array<${this.typeOf(type.target, holder)}, ${type.count}>`;
    if (type.kind === 'void') throw new Misuse('This function gives no value.');
    if (type.isVector)
      return `vec${type.members.length}${this.typeOf(type.members[0].type).replace('f16', 'h')[0]}`;
    const known = this.structs.get(type.members);
    if (known) return known.name;
    const members = type.members.map(
      (each) => `${this.memberName(type, each)}: ${this.typeOf(each.type, this.holderOf(each))}`,
    );
    const name = this.names.outer(type.name);
    this.structs.set(type.members, {
      name,
      text: `struct ${name} { ${members.join(', ') || 'unused: u32'} }`,
    });
    return name;
  }
}
