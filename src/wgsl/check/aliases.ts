// The specification's alias analysis: a function may not reach one variable by two names, and write by either.
import { KernelFault } from '../../simulator/fault.ts';
import type { Expr, Local, Stmt, Touches } from './tree.ts';

class Walk {
  readonly touches: Touches = { reads: new Set(), writes: new Set() };
  /** What each `let` that holds a pointer points into. */
  readonly #roots = new Map<Local, Local | undefined>();

  #rootOf(expr: Expr): Local | undefined {
    if ('base' in expr) return this.#rootOf(expr.base);
    if (expr.kind === 'local') return this.#roots.get(expr.local) ?? expr.local;
    return expr.kind === 'variable' ? expr.variable : undefined;
  }

  #touch(how: keyof Touches, place: Expr): void {
    const root = this.#rootOf(place);
    if (root) this.touches[how].add(root);
  }

  #call({ callee, args, line }: Extract<Expr, { kind: 'call' }>): void {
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
        throw new KernelFault('type', line, message);
      }
      seen.set(root, name);
      if (reads.has(name)) this.touches.reads.add(root);
      if (writes.has(name)) this.touches.writes.add(root);
    }
  }

  #expression(expr: Expr | undefined): void {
    if (!expr) return;
    const parts =
      'args' in expr
        ? expr.args
        : expr.kind === 'element'
          ? [expr.base, expr.index]
          : 'base' in expr
            ? [expr.base]
            : 'place' in expr
              ? [expr.place]
              : [];
    for (const part of parts) this.#expression(part);
    if (expr.kind === 'load') this.#touch('reads', expr.place);
    if (expr.kind === 'call') this.#call(expr);
    if (expr.kind === 'intrinsic' && /^atomic|Load$/.test(expr.name))
      this.#touch(expr.name.endsWith('Load') ? 'reads' : 'writes', expr.args[0]);
  }

  statements(body: readonly Stmt[]): void {
    for (const each of body) {
      this.#expression(
        'value' in each ? each.value : 'test' in each ? each.test?.value : undefined,
      );
      if (each.kind === 'let' && each.local.type.kind === 'pointer')
        this.#roots.set(each.local, this.#rootOf(each.value));
      if (each.kind === 'assign') this.#expression(each.target);
      if (each.kind === 'assign') this.#touch('writes', each.target);
      if (each.kind === 'if') this.statements([...each.then, ...each.otherwise]);
      if (each.kind === 'loop') this.statements([...each.body, ...each.continuing]);
      if (each.kind === 'switch') this.statements(each.clauses.flatMap((clause) => clause.body));
    }
  }
}

/** Throws a KernelFault at a call that makes an alias. */
export function touchesOf(body: readonly Stmt[]): Touches {
  const walk = new Walk();
  walk.statements(body);
  return walk.touches;
}
