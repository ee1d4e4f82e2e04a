// What a function's body does to its variables, as found by walking its tree.
import { rootOf, type Expr, type Fn, type Stmt, type Variable } from '../check/tree.ts';

type Node = Expr | Stmt;

// prettier-ignore
function childrenOf(node: Node): readonly (Node | undefined)[] {
  switch (node.kind) {
    case 'constant': case 'builtin': case 'variable': case 'slot': case 'string':
    case 'break': case 'continue': case 'label': case 'goto':
      return [];
    case 'deref': case 'address': case 'convert': case 'unary':
    case 'declare': case 'evaluate': case 'return':
      return [node.value];
    case 'member': return [node.base];
    case 'element': return [node.base, node.index];
    case 'binary': return [node.left, node.right];
    case 'choice': return [node.test, node.yes, node.no];
    case 'assign': return [node.value, node.target, node.update?.result];
    case 'make': return node.parts;
    case 'call': case 'primitive': return node.args;
    case 'sequence': return [...node.body, node.value];
    case 'block': return node.body;
    case 'if': return [node.test, ...node.then, ...node.otherwise];
    case 'loop': return [...node.start, node.test, ...node.body, node.step];
    case 'switch': return [node.selector, ...node.cases.flatMap(({ body }) => body)];
  }
}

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
  function visit(node: Node | undefined): void {
    if (!node || seen.has(node)) return;
    seen.add(node);
    const addressed = node.kind === 'address' && rootOf(node.value);
    if (addressed) uses.addressed.add(addressed);
    const assigned = node.kind === 'assign' && rootOf(node.target);
    if (assigned) uses.assigned.add(assigned);
    if (node.kind === 'label') uses.hasLabels = true;
    const children = childrenOf(node);
    children.forEach(visit);
    if (assigned || children.some((child) => child && uses.assigning.has(child)))
      uses.assigning.add(node);
  }
  body.forEach(visit);
  return uses;
}
