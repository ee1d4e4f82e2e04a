// Finds the loops in which a thread waits for another. WebGPU need not run the other meanwhile.
import { rootOf, type Expr, type Fn, type Stmt, type Variable } from '../check/tree.ts';
import { childrenOf, contains, type Node } from '../check/walk.ts';

/** Whether it looks at what other threads change, and is no step toward an end, as a counter's add is. */
function looks(node: Node, callers: ReadonlySet<Fn>): boolean {
  if (node.kind === 'deref' || node.kind === 'variable' || node.kind === 'element')
    return node.type.kind === 'scalar' && Boolean(node.type.isVolatile);
  if (node.kind === 'call' && !callers.has(node.callee)) {
    const inner = new Set([...callers, node.callee]);
    const result = node.callee.body.at(-1);
    return result?.kind === 'return' && contains(result, (each) => looks(each, inner));
  }
  if (node.kind !== 'primitive' || node.name !== 'atomic') return false;
  const { operator, args } = node;
  const changesNothing = args[1]?.kind === 'constant' && Number(args[1].value) === 0;
  return ['load', 'exchange', 'compareExchange'].includes(operator) || changesNothing;
}

function assignmentsIn(node: Node): (Node & { kind: 'assign' | 'declare' })[] {
  const inner = childrenOf(node).flatMap(assignmentsIn);
  return node.kind === 'assign' || node.kind === 'declare' ? [node, ...inner] : inner;
}

/**
 * `while (atomicCAS(lock, 0, 1) != 0);` asks the same of the same place on every turn. A loop that
 * retries an atomicCAS with the value that it got, or probes the next slot of a table, does not wait.
 */
export function waitsForOthers(loop: Stmt & { kind: 'loop' }): boolean {
  const assignments = childrenOf({ ...loop, start: [] }).flatMap(assignmentsIn);
  const variableOf = (each: (typeof assignments)[number]): Variable | undefined =>
    each.kind === 'assign' ? rootOf(each.target) : each.variable;
  const changed = new Set(assignments.map(variableOf));
  const varies = (node: Node): boolean =>
    node.kind === 'variable' && node.variable.space === 'local' && changed.has(node.variable);
  const polls = (node: Node): boolean => looks(node, new Set()) && !contains(node, varies);
  const isBarrier = (node: Node): boolean => node.kind === 'primitive' && node.name === 'barrier';
  if (contains(loop, isBarrier)) return false;

  const polled = assignments.filter(({ value }) => value && contains(value, polls)).map(variableOf);
  const decides = (test: Expr): boolean =>
    contains(
      test,
      (node) => polls(node) || (node.kind === 'variable' && polled.includes(node.variable)),
    );
  const isCounted = assignments.some(
    (each) =>
      each.kind === 'assign' &&
      each.update &&
      loop.test &&
      contains(loop.test, (node) => node.kind === 'variable' && node.variable === variableOf(each)),
  );
  return (
    !isCounted &&
    contains(loop, (node) => 'test' in node && Boolean(node.test && decides(node.test)))
  );
}
