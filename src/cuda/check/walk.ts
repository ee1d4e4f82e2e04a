// The parts of a node of the checked tree, for those who need not know its kind.
import type { Expr, Stmt } from './tree.ts';

export type Node = Expr | Stmt;

/** In the order of the source. A call's are its arguments, and not the callee's body. */
export function childrenOf(node: Node): Node[] {
  switch (node.kind) {
    case 'member':
      return [node.base];
    case 'element':
      return [node.base, node.index];
    case 'binary':
      return [node.left, node.right];
    case 'choice':
      return [node.test, node.yes, node.no];
    case 'assign':
      return [node.target, node.value, ...(node.update ? [node.update.result] : [])];
    case 'make':
      return node.after ? [...node.parts, node.after] : node.parts;
    case 'try':
      return [...node.body, ...node.handler];
    case 'call':
    case 'primitive':
      return node.args;
    case 'constant':
      return [];
    case 'if':
      return [node.test, ...node.then, ...node.otherwise];
    case 'loop':
      return [...node.start, node.test, ...node.body, node.step].filter((each) => !!each);
    case 'switch':
      return [node.selector, ...node.cases.flatMap(({ body }) => body)];
    default:
      return [
        ...('body' in node ? node.body : []),
        ...('value' in node && node.value ? [node.value] : []),
      ];
  }
}

/** Whether a node, or any within it, passes a test. */
export function contains(node: Node, test: (node: Node) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => contains(child, test));
}
