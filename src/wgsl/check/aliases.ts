// The specification's alias analysis: a function may not reach one variable by two names, and write by either.
import { KernelFault } from '../../simulator/fault.ts';
import { ATOMICS } from '../functions/atomics.ts';
import type { Expr, ExprOf, Local, Stmt, Touches } from './tree.ts';
import { childrenOf, expressionsOf, rootOf, statementsIn } from './walk.ts';

class Walk {
  readonly touches: Touches = { reads: new Set(), writes: new Set() };
  /** What each `let` that holds a pointer points into. */
  readonly #roots = new Map<Local, Local | undefined>();

  #rootOf(expr: Expr): Local | undefined {
    const root = rootOf(expr);
    return root && (this.#roots.get(root) ?? root);
  }

  #touch(how: keyof Touches, place: Expr): void {
    const root = this.#rootOf(place);
    if (root) this.touches[how].add(root);
  }

  #call({ callee, args, span }: ExprOf<'call'>): void {
    const { reads, writes } = callee.touches;
    const names = new Map([...reads, ...writes].map((name) => [name, name as Local | undefined]));
    callee.params.forEach(
      (param, i) => param.type.kind === 'pointer' && names.set(param, this.#rootOf(args[i])),
    );
    const seen = new Map<Local, Local>();
    for (const [name, root] of names) {
      if (!root || !(reads.has(name) || writes.has(name))) continue;
      const other = seen.get(root);
      if (other && (writes.has(name) || writes.has(other))) {
        const message = `${callee.name} would know “${root.name}” as both “${other.name}” and “${name.name}”, and write to it. WGSL forbids that.`;
        throw new KernelFault('type', span, message);
      }
      seen.set(root, name);
      if (reads.has(name)) this.touches.reads.add(root);
      if (writes.has(name)) this.touches.writes.add(root);
    }
  }

  #expression(expr: Expr): void {
    for (const part of childrenOf(expr)) this.#expression(part);
    if (expr.kind === 'load') this.#touch('reads', expr.place);
    if (expr.kind === 'call') this.#call(expr);
    if (expr.kind !== 'intrinsic') return;
    const isLoad = expr.name === 'atomicLoad' || expr.name === 'workgroupUniformLoad';
    if (isLoad || ATOMICS.has(expr.name)) this.#touch(isLoad ? 'reads' : 'writes', expr.args[0]);
  }

  statement(statement: Stmt): void {
    for (const expr of expressionsOf(statement)) this.#expression(expr);
    if (statement.kind === 'let' && statement.local.type.kind === 'pointer')
      this.#roots.set(statement.local, this.#rootOf(statement.value));
    if (statement.kind === 'assign') this.#touch('writes', statement.target);
  }
}

/** Throws a KernelFault at a call that makes an alias. */
export function touchesOf(body: readonly Stmt[]): Touches {
  const walk = new Walk();
  for (const statement of statementsIn(body)) walk.statement(statement);
  return walk.touches;
}
