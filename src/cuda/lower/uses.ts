// What a function's body does to its variables, as found by walking its tree.
import { buildsInPlace } from '../check/constructors.ts';
import { isDestructible } from '../check/structs.ts';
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
  /** Whether any object in it has a destructor. */
  hasDestructibles: boolean;
}

/** The variable in which a node makes a value that must not move. */
function builtBy(node: Node): Variable | undefined {
  if (node.kind === 'assign')
    return node.isFirst && buildsInPlace(node.value) ? rootOf(node.target) : undefined;
  if (node.kind !== 'declare' && node.kind !== 'temporary') return undefined;
  return node.value && buildsInPlace(node.value) ? node.variable : undefined;
}

/** The locals that are in scope at a label, if it is among these statements. */
export function localsAt(label: string, body: readonly Node[]): Variable[] | undefined {
  const locals: Variable[] = [];
  for (const node of body) {
    if (node.kind === 'label' && node.name === label) return locals;
    if (node.kind === 'declare') locals.push(node.variable);
    if ('type' in node) continue;
    for (const inner of node.kind === 'if' ? [node.then, node.otherwise] : [childrenOf(node)]) {
      const found = localsAt(label, inner);
      if (found) return locals.concat(found);
    }
  }
  return undefined;
}

export function usesIn({ body }: Fn): Uses {
  const uses: Uses = {
    addressed: new Set(),
    assigned: new Set(),
    assigning: new Set(),
    hasLabels: false,
    hasDestructibles: false,
  };
  // A node may stand in several places, as a member's default value does.
  const seen = new Set<Node>();
  function visit(node: Node): void {
    if (seen.has(node)) return;
    seen.add(node);
    const addressed = node.kind === 'address' && rootOf(node.value);
    if (addressed) uses.addressed.add(addressed);
    const built = builtBy(node);
    if (built) uses.addressed.add(built);
    if ('type' in node && isDestructible(node.type)) uses.hasDestructibles = true;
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
