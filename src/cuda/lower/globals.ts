// The variables that outlive a call: shared, device and constant ones, and string literals.
import { quote } from '../../runtime/faults.ts';
import { spanOf } from '../../simulator/fault.ts';
import type { Space, Variable as IrVariable } from '../../simulator/ir/ir.ts';
import { writeValue } from '../../simulator/ir/scalars.ts';
import { at, unsupported } from '../check/scope.ts';
import type { Expr, Variable } from '../check/tree.ts';
import { described, scalarOf } from './layout.ts';

const SPACES: Record<Variable['space'], Space> = {
  local: 'local',
  shared: 'workgroup',
  dynamic: 'workgroup',
  device: 'storage',
  table: 'storage',
  constant: 'constant',
};

/** Where a part of a `make` lies. */
export function offsetOfPart({ type }: Expr, index: number): number {
  if (type.kind === 'struct') return type.members[index].offset;
  return type.kind === 'array' ? index * type.target.size : 0;
}

function bytesOf({ name, type }: Variable, initial: Expr): Uint8Array {
  const bytes = new Uint8Array(type.size);
  const view = new DataView(bytes.buffer);
  function write(value: Expr, offset: number): void {
    if (value.kind === 'constant') writeValue(view, offset, scalarOf(value.type), value.value);
    else if (value.kind === 'make')
      value.parts.forEach((part, i) => write(part, offset + offsetOfPart(value, i)));
    else
      throw unsupported(`the first value of ${quote(name)}, which must be worked out at run time`);
  }
  write(initial, 0);
  return bytes;
}

export function inMemory(variable: Variable): IrVariable {
  const { name, type, space, initial, line } = variable;
  return {
    name,
    span: spanOf(variable),
    space: SPACES[space],
    bytes: space === 'dynamic' ? undefined : type.size,
    ...described(type),
    isReadOnly: space === 'table' || space === 'constant' || undefined,
    initial: initial && at(variable, () => bytesOf(variable, initial)),
    isHidden: (line === 0 && space !== 'local') || undefined,
  };
}

export class Globals {
  readonly variables = new Map<Variable, IrVariable>();
  readonly #strings = new Map<string, IrVariable>();
  /** All `extern __shared__` arrays begin at one address, so the first stands for the rest. */
  #dynamic: Variable | undefined;

  get all(): IrVariable[] {
    return [...this.variables.values(), ...this.#strings.values()];
  }

  variable(given: Variable): IrVariable {
    const variable = given.space === 'dynamic' ? (this.#dynamic ??= given) : given;
    const own = this.variables.get(variable) ?? inMemory(variable);
    this.variables.set(variable, own);
    return own;
  }

  string(literal: Expr & { kind: 'string' }): IrVariable {
    const { text, type } = literal;
    const own = this.#strings.get(text) ?? {
      name: `"${text.slice(0, 20)}"`,
      span: spanOf(literal),
      space: 'storage',
      bytes: type.size,
      ...described(type),
      isReadOnly: true,
      isHidden: true,
      initial: new TextEncoder().encode(text),
    };
    this.#strings.set(text, own);
    return own;
  }
}
