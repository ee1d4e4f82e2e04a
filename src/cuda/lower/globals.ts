// The variables that outlive a call: shared, device, constant and host ones, and string literals.
import { quote } from '../../runtime/faults.ts';
import { spanOf } from '../../simulator/fault.ts';
import type { Space, Variable as IrVariable } from '../../simulator/ir/ir.ts';
import { writeValue } from '../../simulator/ir/scalars.ts';
import { bytesOf } from '../check/constants.ts';
import { at, unsupported } from '../check/scope.ts';
import type { Expr, Side, Variable } from '../check/tree.ts';
import { described, scalarOf } from './layout.ts';

const SPACES: Record<Variable['space'], Space> = {
  local: 'local',
  shared: 'workgroup',
  dynamic: 'workgroup',
  device: 'storage',
  table: 'storage',
  constant: 'constant',
  host: 'host',
};

/** Where a part of a `make` lies. */
export function offsetOfPart({ type }: Expr, index: number): number {
  if (type.kind === 'struct') return type.members[index].offset;
  return type.kind === 'array' ? index * type.target.size : 0;
}

interface Location {
  variable: IrVariable;
  offset: number;
}

const moved = (from: Location | undefined, bytes: number): Location | undefined =>
  from && { variable: from.variable, offset: from.offset + bytes };

export function inMemory(variable: Variable): IrVariable {
  const { name, type, space, line } = variable;
  return {
    name,
    span: spanOf(variable),
    space: SPACES[space],
    bytes: space === 'dynamic' ? undefined : type.size,
    align: variable.align,
    ...described(type),
    isReadOnly: space === 'table' || space === 'constant' || undefined,
    isHidden: (line === 0 && space !== 'local') || undefined,
    isManaged: variable.isManaged,
  };
}

export class Globals {
  readonly variables = new Map<Variable, IrVariable>();
  readonly #strings = new Map<string, IrVariable>();
  /** All `extern __shared__` arrays begin at one address, so the first stands for the rest. */
  #dynamic: Variable | undefined;

  readonly #side: Side;
  readonly #device: Globals | undefined;

  /** In a whole program, `device` has the variables that the host and all kernels share. Each has its own tables and strings. */
  constructor(side: Side = 'device', device?: Globals) {
    this.#side = side;
    this.#device = device;
  }

  get all(): IrVariable[] {
    const all = new Set([...this.variables.values(), ...this.#strings.values()]);
    for (const { pointers = [] } of all) for (const { variable } of pointers) all.add(variable);
    return [...all];
  }

  variable(given: Variable): IrVariable {
    const variable = given.space === 'dynamic' ? (this.#dynamic ??= given) : given;
    const known = this.variables.get(variable);
    if (known) return known;
    const { initial, space } = variable;
    const shared =
      space === 'device' || space === 'constant' ? this.#device?.variable(variable) : undefined;
    const own = shared ?? inMemory(variable);
    if (space === 'table' && this.#side === 'host') own.space = 'host';
    this.variables.set(variable, own);
    if (initial && !shared) at(variable, () => this.#fill(own, initial));
    return own;
  }

  /** Gives a variable its first value, which must be constants and the addresses of other such variables. */
  #fill(own: IrVariable, initial: Expr): void {
    own.initial = new Uint8Array(own.bytes ?? 0);
    const view = new DataView(own.initial.buffer);
    const write = (value: Expr, offset: number): void => {
      if (value.kind === 'constant')
        return writeValue(view, offset, scalarOf(value.type), value.value);
      if (value.kind === 'make' && !value.self)
        return value.parts.forEach((part, i) => write(part, offset + offsetOfPart(value, i)));
      const target = value.type.kind === 'pointer' ? this.#targetOf(value) : undefined;
      if (!target)
        throw unsupported(
          `the first value of ${quote(own.name)}, which must be worked out at run time`,
        );
      (own.pointers ??= []).push({ at: offset, ...target });
    };
    write(initial, 0);
  }

  /** Where a pointer leads, if that is known before the launch. */
  #targetOf(pointer: Expr): Location | undefined {
    if (pointer.kind === 'address') return this.#locationOf(pointer.value);
    if (pointer.kind === 'convert') return this.#targetOf(pointer.value);
    if (pointer.kind !== 'binary' || pointer.type.kind !== 'pointer') return undefined;
    const { operator, left, right, type } = pointer;
    if (right.kind !== 'constant') return undefined;
    const count = operator === '-' ? -Number(right.value) : Number(right.value);
    return moved(this.#targetOf(left), count * type.target.size);
  }

  #locationOf(place: Expr): Location | undefined {
    switch (place.kind) {
      case 'string':
        return { variable: this.string(place), offset: 0 };
      case 'variable': {
        const { space } = place.variable;
        const isFixed = ['device', 'constant', 'table', 'host'].includes(space);
        return isFixed ? { variable: this.variable(place.variable), offset: 0 } : undefined;
      }
      case 'member':
        return moved(this.#locationOf(place.base), place.member.offset);
      case 'element':
        if (place.index.kind !== 'constant') return undefined;
        return moved(this.#locationOf(place.base), Number(place.index.value) * place.type.size);
      default:
        return undefined;
    }
  }

  string(literal: Expr & { kind: 'string' }): IrVariable {
    const { text, type } = literal;
    const own = this.#strings.get(text) ?? {
      name: `"${text.slice(0, 20)}"`,
      span: spanOf(literal),
      space: this.#side === 'host' ? 'host' : 'storage',
      bytes: type.size,
      ...described(type),
      isReadOnly: true,
      isHidden: true,
      initial: bytesOf(text),
    };
    this.#strings.set(text, own);
    return own;
  }
}
