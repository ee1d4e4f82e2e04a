// Lowers expressions. A value becomes the list of its scalars, and a reference or a pointer becomes a place.
import type * as ir from '../../simulator/ir/ir.ts';
import { register } from '../../simulator/ir/operands.ts';
import type { Expr, ExprOf } from '../check/tree.ts';
import { isKnown, operandsOf } from '../check/values.ts';
import type { Frame } from './frame.ts';
import { intrinsic } from './intrinsics.ts';
import { lengthOf, load, registersFor, startOf, type MemoryPlace, type Place } from './places.ts';
import { fixedIndexOf } from './variables.ts';

type Values = readonly ir.Operand[];

const isPlace = ({ access, type }: Expr): boolean => Boolean(access) || type.kind === 'pointer';

/**
 *   a[i]   →   bound i, length;  address = a + i · stride
 *
 * A GPU would quietly use some other element, and the mistake would show only in the answer.
 */
function elementIn(frame: Frame, base: Place, expr: ExprOf<'element'>): Place {
  const { builder } = frame;
  const { of } = expr;
  const fixed = fixedIndexOf(expr);
  if (base.kind === 'registers') {
    const first = (fixed ?? 0) * of.element.parts;
    return { kind: 'registers', registers: base.registers.slice(first, first + of.element.parts) };
  }
  const { root } = base;
  const vector = of.kind === 'vector' ? { address: base.address, bytes: of.size } : undefined;
  if (fixed !== undefined) {
    const address = builder.member(base.address, fixed * of.stride, vector ? of.align : 1);
    return { kind: 'memory', root, address, vector };
  }
  const [index] = valueOf(frame, expr.index);
  builder.span = expr.span;
  builder.emit({
    op: 'bound',
    args: [index, lengthOf(builder, of, root)],
    name: root.variable.name,
  });
  return { kind: 'memory', root, address: builder.element(base.address, index, of.stride), vector };
}

export function placeOf(frame: Frame, expr: Expr): Place {
  frame.linker.spend(1);
  switch (expr.kind) {
    case 'variable':
      return frame.places.get(expr.variable) ?? startOf(frame.linker.rootOf(expr.variable));
    case 'local':
      return frame.places.get(expr.local) as Place;
    case 'element':
      return elementIn(frame, placeOf(frame, expr.base), expr);
    case 'member': {
      const base = placeOf(frame, expr.base);
      const { offset, firstPart, type } = expr.member;
      if (base.kind === 'registers') {
        const registers = base.registers.slice(firstPart, firstPart + type.parts);
        return { kind: 'registers', registers };
      }
      return {
        kind: 'memory',
        root: base.root,
        address: frame.builder.member(base.address, offset, expr.base.type.align),
      };
    }
    default:
      throw new Error(`A ${expr.kind} is no place.`);
  }
}

/** Whatever has its address taken lies in memory. */
export function targetOf(frame: Frame, pointer: Expr): MemoryPlace {
  return placeOf(frame, pointer) as MemoryPlace;
}

/** A copy in memory of a value, so that a thread can index it: `table[i]`, or `make()[i]`. */
function copyOf(frame: Frame, expr: Expr): Place {
  if (isKnown(expr)) return startOf(frame.linker.tableOf(expr));
  if (expr.kind === 'element') return elementIn(frame, copyOf(frame, expr.base), expr);
  const known = expr.kind === 'local' && frame.places.get(expr.local);
  return known || frame.spill(expr.type, valueOf(frame, expr));
}

/**   a && b   →   result = a;  if (result) result = b   */
function logical(frame: Frame, { args: [left, right], isOr, span }: ExprOf<'logical'>): Values {
  const { builder } = frame;
  const result = register('bool');
  const [first] = valueOf(frame, left);
  builder.span = span;
  builder.assign(result, first);
  const isOpen = isOr ? builder.unary('not', first) : first;
  builder.ifElse(isOpen, () => builder.assign(result, valueOf(frame, right)[0]));
  return [result];
}

function call(frame: Frame, expr: ExprOf<'call'>): Values {
  const targets: MemoryPlace[] = [];
  const args = expr.args.flatMap((arg) => {
    if (!isPlace(arg)) return valueOf(frame, arg);
    const target = targetOf(frame, arg);
    targets.push(target);
    return target.address;
  });
  const roots = targets.map(({ root }) => root);
  const callee = frame.linker.functionFor(expr.callee, roots);
  const results = registersFor(expr.type);
  frame.builder.span = expr.span;
  frame.builder.emit({ op: 'call', callee, args, results });
  return results;
}

/** No expression assigns to a `var` in registers, so its registers stand for its value until the statement ends. */
export function valueOf(frame: Frame, expr: Expr): Values {
  const { builder } = frame;
  // Only `_ = &a[i]` asks for the value of a pointer.
  if (isPlace(expr)) return [targetOf(frame, expr).address];
  frame.linker.spend(1 + expr.type.parts);
  switch (expr.kind) {
    case 'constant':
      return operandsOf(expr);
    case 'local':
      return frame.values.get(expr.local) ?? [];
    case 'load':
    case 'element': {
      const place = expr.kind === 'load' ? placeOf(frame, expr.place) : copyOf(frame, expr);
      builder.span = expr.span;
      return load(builder, place, expr.type);
    }
    case 'pick': {
      const all = expr.args.flatMap((arg) => valueOf(frame, arg));
      return expr.picks.map((pick) => all[pick]);
    }
    case 'apply': {
      const args = expr.args.map((arg) => valueOf(frame, arg));
      builder.span = expr.span;
      return expr.operation(builder, args);
    }
    case 'logical':
      return logical(frame, expr);
    case 'call':
      return call(frame, expr);
    case 'intrinsic': {
      const [pointer, ...rest] = expr.args;
      const target = pointer && targetOf(frame, pointer);
      const args = rest.flatMap((arg) => valueOf(frame, arg));
      builder.span = expr.span;
      return intrinsic(builder, expr, target, args);
    }
    default:
      throw new Error(`A ${expr.kind} is no value.`);
  }
}
