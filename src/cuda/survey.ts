// What a kernel's checked tree says of the launch that it wants: the axes that it uses, its shared
// arrays, and which of its buffers it reads. It is a guess, so it goes through the code once, in order.
import type { Expr, Fn, Stmt, Variable } from './check/tree.ts';
import type { Type } from './check/types.ts';
import { childrenOf } from './check/walk.ts';
import { leavesOf } from './parameters.ts';

export interface Survey {
  /** The axes along which it uses threadIdx, and along which either that or blockIdx. */
  blockAxes: number;
  axes: number;
  /** Whether it uses each at all, if only through the library. */
  usesThreads: boolean;
  usesBlocks: boolean;
  /** For each axis, the first constant that it multiplies blockIdx by: what a block covers. */
  strides: (number | undefined)[];
  hasLoops: boolean;
  hasAtomics: boolean;
  /** Whether it changes a buffer's entry in place without an atomic, as by `+=`. */
  hasUpdates: boolean;
  /** The pointer parameters that it reads through, but for those that it uses atomics on. */
  inputs: Set<string>;
  /** The `__constant__` variables that the host must fill. */
  constants: Set<Variable>;
  /** The lengths of its first shared array. */
  tile: number[];
  /** If it has an `extern __shared__` array: one element of that. */
  dynamic?: Type;
}

/** The pointer parameters that a value may lead to, by name. */
type Buffers = readonly string[];

/** Of one call: where its variables and its result may lead. */
interface Frame {
  variables: Map<Variable, Buffers>;
  result: Buffers;
}

const MOST_CALLS = 2000;

const union = (...all: Buffers[]): Buffers => [...new Set(all.flat())].sort();

function lengthsOf(type: Type): number[] {
  return type.kind === 'array' ? [type.count, ...lengthsOf(type.target)] : [];
}

class Surveyor {
  readonly found: Survey = {
    blockAxes: 1,
    axes: 1,
    usesThreads: false,
    usesBlocks: false,
    strides: [],
    hasLoops: false,
    hasAtomics: false,
    hasUpdates: false,
    inputs: new Set(),
    constants: new Set(),
    tile: [],
  };
  readonly counters = new Set<string>();
  /** By function, and by where its arguments lead. */
  readonly #frames = new Map<Fn, Map<string, Frame>>();
  #calls = 0;

  call(fn: Fn, args: readonly Buffers[]): Buffers {
    const frames = this.#frames.get(fn) ?? new Map<string, Frame>();
    this.#frames.set(fn, frames);
    const key = args.join(';');
    const known = frames.get(key);
    if (known || ++this.#calls > MOST_CALLS) return known?.result ?? [];
    const variables = new Map(fn.params.map((param, i) => [param, args[i] ?? []]));
    const frame: Frame = { variables, result: [] };
    frames.set(key, frame);
    for (const statement of fn.body) this.#visit(statement, frame);
    return frame.result;
  }

  #variable(variable: Variable): void {
    const { found } = this;
    const { space, type, line } = variable;
    if (space === 'constant' && !variable.initial) found.constants.add(variable);
    if (space === 'dynamic' && type.kind === 'array') found.dynamic ??= type.target;
    if (space === 'shared' && line > 0 && found.tile.length === 0) found.tile = lengthsOf(type);
  }

  #coordinate({ base, member, line }: Expr & { kind: 'member' }): void {
    if (base.kind !== 'builtin' || line === 0) return;
    const { found } = this;
    const axes = 'xyz'.indexOf(member.name) + 1;
    if (base.name === 'threadIdx') found.blockAxes = Math.max(found.blockAxes, axes);
    if (base.name === 'threadIdx' || base.name === 'blockIdx')
      found.axes = Math.max(found.axes, axes);
  }

  #stride({ left, right }: Expr & { kind: 'binary' }): void {
    const factors = [left, right].map(unconverted);
    const stride = factors.find((each) => each.kind === 'constant');
    const index = factors.find((each) => each.kind === 'member');
    if (stride && index?.base.kind === 'builtin' && index.base.name === 'blockIdx')
      this.found.strides['xyz'.indexOf(index.member.name)] ??= Number(stride.value);
  }

  /** Goes through a place without reading it. A pointer to a variable leads where the variable does. */
  #place(expr: Expr, frame: Frame): Buffers {
    if (expr.kind === 'deref') return this.#visit(expr.value, frame);
    if (expr.kind === 'element') {
      this.#visit(expr.index, frame);
      return this.#place(expr.base, frame);
    }
    if (expr.kind === 'member') {
      this.#coordinate(expr);
      // Of the pointers in a struct parameter, `a.x` is only the one of that name.
      const all = this.#place(expr.base, frame);
      const own = all.filter((name) => name.split(/[.[]/).includes(expr.member.name, 1));
      return own.length > 0 ? own : all;
    }
    if (expr.kind !== 'variable') return this.#visit(expr, frame);
    this.#variable(expr.variable);
    return frame.variables.get(expr.variable) ?? [];
  }

  #read(expr: Expr, frame: Frame, isUpdate = false): Buffers {
    const buffers = this.#place(expr, frame);
    const root = baseOf(expr);
    // Through `this` or a reference, a struct's length is read, and not the buffer beside it.
    const isInBuffer = root.kind === 'deref' && !holdsPointer(root.type);
    if (isInBuffer) for (const name of buffers) this.found.inputs.add(name);
    if (isInBuffer && isUpdate && buffers.length > 0) this.found.hasUpdates = true;
    return holdsPointer(expr.type) ? buffers : [];
  }

  #assign({ target, value, update }: Expr & { kind: 'assign' }, frame: Frame): Buffers {
    const given = this.#visit(value, frame);
    const old = update ? this.#read(target, frame, true) : this.#place(target, frame);
    const root = baseOf(target);
    if (root.kind === 'variable')
      frame.variables.set(root.variable, union(frame.variables.get(root.variable) ?? [], given));
    return update ? old : given;
  }

  #primitive({ name, args }: Expr & { kind: 'primitive' }, frame: Frame): Buffers {
    for (const arg of args) {
      const buffers = this.#visit(arg, frame);
      const isSource = arg.type.kind === 'pointer' && arg.type.target.isConst;
      if (name.startsWith('atomic')) buffers.forEach((each) => this.counters.add(each));
      else if (isSource) buffers.forEach((each) => this.found.inputs.add(each));
    }
    return [];
  }

  #visit(node: Expr | Stmt, frame: Frame): Buffers {
    switch (node.kind) {
      case 'variable':
      case 'member':
      case 'element':
      case 'deref':
        return this.#read(node, frame);
      case 'address':
        return this.#place(node.value, frame);
      case 'assign':
        return this.#assign(node, frame);
      case 'primitive':
        return this.#primitive(node, frame);
      case 'call':
        return this.call(
          node.callee,
          node.args.map((arg) => this.#visit(arg, frame)),
        );
      case 'builtin':
        this.found.usesThreads ||= node.name === 'threadIdx';
        this.found.usesBlocks ||= node.name === 'blockIdx';
        return [];
      default:
    }
    if (node.kind === 'binary' && node.operator === '*') this.#stride(node);
    const buffers = union(...childrenOf(node).map((child) => this.#visit(child, frame)));
    if (node.kind === 'declare' || node.kind === 'temporary')
      frame.variables.set(node.variable, buffers);
    if (node.kind === 'return') frame.result = union(frame.result, buffers);
    if (node.kind === 'loop' && node.line > 0) this.found.hasLoops = true;
    return 'type' in node && holdsPointer(node.type) ? buffers : [];
  }
}

function unconverted(expr: Expr): Expr {
  return expr.kind === 'convert' ? unconverted(expr.value) : expr;
}

function baseOf(place: Expr): Expr {
  return place.kind === 'member' || place.kind === 'element' ? baseOf(place.base) : place;
}

const pointerHolders = new WeakMap<Type, boolean>();

export function holdsPointer(type: Type): boolean {
  if (type.kind === 'array') return holdsPointer(type.target);
  if (type.kind !== 'struct') return type.kind === 'pointer';
  const holds = pointerHolders.get(type) ?? type.members.some((each) => holdsPointer(each.type));
  pointerHolders.set(type, holds);
  return holds;
}

export function surveyOf(fn: Fn): Survey {
  const surveyor = new Surveyor();
  const pointers = leavesOf(fn).flatMap(({ name, type }) => (type.kind === 'pointer' ? name : []));
  surveyor.call(
    fn,
    fn.params.map((param) => pointers.filter((name) => name.split(/[.[]/)[0] === param.name)),
  );
  const { found, counters } = surveyor;
  for (const name of counters) found.inputs.delete(name);
  found.hasAtomics = counters.size > 0;
  return found;
}
