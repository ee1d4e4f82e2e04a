// Turns an expression into code that works it out for all of a workgroup's active threads at once.
// WGSL has no recursion, so each expression can own the registers that hold its result.
import type { Expr, Fn } from '../check/tree.ts';
import type { Active, Lanes } from '../functions/overload.ts';
import { intrinsic, lengthOf } from './intrinsics.ts';
import type { Place } from './memory.ts';
import { Traffic } from './traffic.ts';
import type { Code, Holding, Workgroup } from './workgroup.ts';

/** Calls a function with arguments that are worked out, and returns the registers of its result. */
export type Call = (args: readonly Omit<Code, 'run'>[], active: Active) => Lanes[];

export interface Compiler {
  workgroup: Workgroup;
  callOf(callee: Fn): Call;
}

const ready = (): void => undefined;

export function copy(workgroup: Workgroup, from: Lanes[], to: Lanes[], active: Active): void {
  workgroup.spend(to.length * (0.5 * active.length + 2));
  to.forEach((out, i) => {
    const given = from[i];
    for (const t of active) out[t] = given[t];
  });
}

/** The active threads whose value is, or is not, zero. */
export function where(values: Lanes, holds: boolean, active: Active): Active {
  let agreeing = 0;
  while (agreeing < active.length && (values[active[agreeing]] !== 0) === holds) agreeing++;
  return agreeing === active.length ? active : active.filter((t) => (values[t] !== 0) === holds);
}

function element(compiler: Compiler, expr: Extract<Expr, { kind: 'element' }>): Code {
  const { workgroup } = compiler;
  const { of, line } = expr;
  const [base, index] = [compile(compiler, expr.base), compile(compiler, expr.index)];
  const [[starts], [indices], { place }] = [base.parts, index.parts, base];
  const parts = workgroup.registers(place ? 1 : of.element.parts);
  function run(active: Active): void {
    base.run(active);
    index.run(active);
    workgroup.spend(parts.length * active.length);
    const length = place ? lengthOf(of, place, starts[active[0]]) : of.count;
    for (const t of active) {
      if (indices[t] >= 0 && indices[t] < length) continue;
      // A GPU would quietly use some other element, and the mistake would show only in the answer.
      const name = place ? `“${place.memory.name}”` : of.name;
      const what = `uses index ${indices[t]} of ${name}, which has only 0 to ${length - 1}.`;
      throw workgroup.blame('bounds', line, t, what);
    }
    const [[out], { stride }] = [parts, of];
    if (place) for (const t of active) out[t] = starts[t] + indices[t] * stride;
    else
      parts.forEach((part, i) => {
        for (const t of active) part[t] = base.parts[indices[t] * parts.length + i][t];
      });
  }
  if (!place || of.kind !== 'vector') return { parts, place, run };
  const component = {
    get memory() {
      return place.memory;
    },
    vector: { addresses: starts, size: of.size },
  };
  return { parts, place: component, run };
}

/** A wide access must lie within its variable, at a multiple of its own size. */
function requireRoom(
  workgroup: Workgroup,
  { type, line }: Expr,
  { parts: [starts], place }: Code,
  active: Active,
): void {
  const { size } = type.kind === 'pointer' ? type.target : type;
  const { name, bytes, starts: firsts } = (place as Place).memory;
  for (const t of active) {
    const at = starts[t] - firsts[t];
    if (at % size === 0 && starts[t] + size <= bytes.view.byteLength) continue;
    const why =
      at % size === 0
        ? 'which runs past its end'
        : `which is misaligned: it is no multiple of ${size}`;
    throw workgroup.blame(
      'bounds',
      line,
      t,
      `moves ${size} bytes at byte ${at} of “${name}”, ${why}.`,
    );
  }
}

function combine(compiler: Compiler, expr: Extract<Expr, { args: Expr[] }>): Code {
  const { workgroup } = compiler;
  const args = expr.args.map((arg) => compile(compiler, arg));
  const values = args.map(({ parts }) => parts);
  const after = (parts: Lanes[], work: (active: Active) => void): Code => ({
    parts,
    run(active) {
      workgroup.spend(args.length);
      for (const arg of args) arg.run(active);
      work(active);
    },
  });
  if (expr.kind === 'pick') {
    const all = values.flat();
    return after(
      expr.picks.map((pick) => all[pick]),
      ready,
    );
  }
  const parts = workgroup.registers(expr.type.parts);
  if (expr.kind === 'intrinsic') return after(parts, intrinsic(workgroup, expr, args, parts));
  if (expr.kind === 'call') {
    const call = compiler.callOf(expr.callee);
    return after(parts, (active) => copy(workgroup, call(args, active), parts, active));
  }
  if (expr.kind === 'apply') {
    const { operation } = expr;
    return after(parts, (active) => {
      workgroup.spend(operation.cost * (active.length + 2));
      workgroup.totals.flops += operation.flops * active.length;
      operation.run(parts, values, active, workgroup.width);
    });
  }
  const [left, right] = args;
  function run(active: Active): void {
    left.run(active);
    copy(workgroup, left.parts, parts, active);
    // Only the threads for which the left side leaves it open go on to the right.
    const open = where(parts[0], expr.kind === 'logical' && !expr.isOr, active);
    workgroup.spend(active.length);
    if (open.length > 0) right.run(open);
    copy(workgroup, right.parts, parts, open);
  }
  return { parts, run };
}

export function compile(compiler: Compiler, expr: Expr): Code {
  const { workgroup } = compiler;
  workgroup.spend(40 + (expr.access ? 0 : 4 * expr.type.parts));
  switch (expr.kind) {
    case 'constant':
      return { parts: expr.values.map((value) => workgroup.constant(value)), run: ready };
    case 'local':
    case 'variable': {
      const holder = expr.kind === 'local' ? expr.local : expr.variable;
      const { parts, place } = workgroup.held.get(holder) as Holding;
      return { parts, place, run: ready };
    }
    case 'load': {
      const place = compile(compiler, expr.place);
      const traffic = new Traffic(workgroup, place, expr.type, expr.line);
      const parts = workgroup.registers(expr.type.parts);
      function run(active: Active): void {
        place.run(active);
        traffic.load(parts, active);
      }
      return { parts, run };
    }
    case 'member': {
      const [base, [out], { offset }] = [
        compile(compiler, expr.base),
        workgroup.registers(1),
        expr,
      ];
      const [starts] = base.parts;
      function run(active: Active): void {
        base.run(active);
        workgroup.spend(0.5 * active.length);
        for (const t of active) out[t] = starts[t] + offset;
        if (expr.kind === 'member' && expr.isPun) requireRoom(workgroup, expr, base, active);
      }
      return { parts: [out], place: base.place, run };
    }
    case 'element':
      return element(compiler, expr);
    default:
      return combine(compiler, expr);
  }
}
