// What a function's body does to its variables, as found by walking its tree.
import { rootOf, type Expr, type Fn, type Stmt, type Variable } from '../check/tree.ts';
import { childrenOf } from '../check/walk.ts';

type Node = Expr | Stmt;

export interface Uses {
  /** The variables that a pointer or a reference is made to, or to a part of. */
  addressed: Set<Variable>;
  /** Those that are assigned to after their declaration. */
  assigned: Set<Variable>;
  /** The nodes that assign to a variable, or have a part that does. */
  assigning: Set<Node>;
  hasLabels: boolean;
}

export function usesIn({ body }: Fn): Uses {
  const uses: Uses = {
    addressed: new Set(),
    assigned: new Set(),
    assigning: new Set(),
    hasLabels: false,
  };
  // A node may stand in several places, as a member's default value does.
  const seen = new Set<Node>();
  function visit(node: Node): void {
    if (seen.has(node)) return;
    seen.add(node);
    const addressed = node.kind === 'address' && rootOf(node.value);
    if (addressed) uses.addressed.add(addressed);
    const assigned = node.kind === 'assign' && rootOf(node.target);
    if (assigned) uses.assigned.add(assigned);
    if (node.kind === 'label') uses.hasLabels = true;
    const children = childrenOf(node);
    children.forEach(visit);
    if (assigned || children.some((child) => uses.assigning.has(child))) uses.assigning.add(node);
  }
  body.forEach(visit);
  return uses;
}
