// The specification's uniformity analysis. A compiler refuses a barrier unless it can prove that all
// of a workgroup's threads reach it together, whatever the data. Calls are followed into their bodies.
import { atLine, Misuse, type Fault, type Span } from '../../simulator/fault.ts';
import { ATOMICS } from '../functions/atomics.ts';
import { SUBGROUPS } from '../functions/subgroups.ts';
import type { Program } from '../syntax/tree.ts';
import { CONTINUE, exitsOf, NEXT } from './tree.ts';
import type { Builtin, Entry, Expr, Fn, Local, Stmt, StmtOf, Test, Variable } from './tree.ts';

/** A value, or a point in the control flow. It is uniform if all that it comes from is. */
interface Node {
  from: Node[];
  /** Set where threads may differ: what it is that differs. */
  source?: string;
  /** The line of a condition. */
  branch?: number;
}

/** For a reference or a pointer, the node is that of its address. */
interface Value {
  node: Node;
  root?: Variable;
  isPart?: boolean;
}

/** What each variable of a function holds. */
type Contents = Map<Variable, Node>;
type Exits = Record<'return' | 'break' | 'continue', Contents[]> & { result: Node };
type Reach = 'workgroup' | 'subgroup';

const UNIFORM_INPUTS: readonly Builtin[] = [
  'workgroup_id',
  'workgroup_index',
  'num_workgroups',
  'num_subgroups',
  'subgroup_size',
];
const BARRIERS = ['workgroupBarrier', 'storageBarrier', 'workgroupUniformLoad'];
/** Their second argument must be uniform too. */
const RELATIVE_SHUFFLES = ['subgroupShuffleUp', 'subgroupShuffleDown', 'subgroupShuffleXor'];
// prettier-ignore
const SAME_IN_A_SUBGROUP = [
  'Add', 'All', 'And', 'Any', 'Ballot', 'Broadcast', 'BroadcastFirst', 'Max', 'Min', 'Mul', 'Or', 'Xor',
].map((name) => `subgroup${name}`);
const MOST_NODES = 1e6;

class Analysis {
  readonly needs: { node: Node; span: Span; name: string }[] = [];
  readonly #reach: Reach;
  readonly #locals = new Map<Local, Value>();
  #contents: Contents = new Map();
  #nodes = 0;

  constructor(reach: Reach) {
    this.#reach = reach;
  }

  #join(...from: Node[]): Node {
    if (++this.#nodes > MOST_NODES)
      throw new Misuse('This kernel has too many calls and branches for the simulator.', 'budget');
    return { from };
  }

  #copy(): Contents {
    this.#nodes += this.#contents.size;
    return new Map(this.#contents);
  }

  #merge(ways: readonly Contents[]): void {
    const [first = this.#contents] = ways;
    this.#contents = new Map(
      [...first].map(([variable, node]) => [
        variable,
        this.#join(...ways.map((way) => way.get(variable) ?? node)),
      ]),
    );
  }

  call(callee: Fn, args: readonly Value[], flow: Node): Node {
    callee.params.forEach((param, i) => this.#locals.set(param, args[i]));
    const exits: Exits = { return: [], break: [], continue: [], result: this.#join() };
    this.#sequence(callee.body, flow, exits);
    if (exitsOf(callee.body) & NEXT) exits.return.push(this.#contents);
    this.#merge(exits.return);
    return exits.result;
  }

  #read({ node, root }: Value): Node {
    if (root?.access.space === 'function')
      return this.#join(node, this.#contents.get(root) ?? node);
    return root?.access.writable
      ? { from: [], source: `“${root.name}”, which threads can change` }
      : node;
  }

  #value(expr: Expr, flow: Node): Value {
    const { kind, span } = expr;
    if (kind === 'constant') return { node: flow };
    if (kind === 'variable') return { node: flow, root: expr.variable };
    if (kind === 'load') return { node: this.#read(this.#value(expr.place, flow)) };
    if (kind === 'local') {
      const local = this.#locals.get(expr.local);
      return { ...local, node: this.#join(flow, local?.node ?? flow) };
    }
    if (kind === 'member' || kind === 'element') {
      const base = this.#value(expr.base, flow);
      const index = kind === 'element' ? this.#value(expr.index, flow).node : flow;
      return { ...base, node: this.#join(base.node, index), isPart: true };
    }
    if (kind === 'logical')
      return this.#value(expr.args[1], this.#branch({ span, value: expr.args[0] }, flow));
    const args = expr.args.map((arg) => this.#value(arg, flow));
    if (kind === 'call') return { node: this.call(expr.callee, args, flow) };
    const name = kind === 'intrinsic' ? expr.name : kind === 'apply' ? (expr.collective ?? '') : '';
    return {
      node: this.#builtin(
        name,
        span,
        flow,
        args.map(({ node }) => node),
      ),
    };
  }

  #builtin(name: string, span: Span, flow: Node, args: Node[]): Node {
    const all = this.#join(flow, ...args);
    const isCollective = Object.hasOwn(SUBGROUPS, name);
    if (this.#reach === 'workgroup' && BARRIERS.includes(name))
      this.needs.push({ node: all, span, name });
    if (this.#reach === 'subgroup' && isCollective) {
      const node = RELATIVE_SHUFFLES.includes(name) ? this.#join(flow, args[1]) : flow;
      this.needs.push({ node, span, name });
      if (SAME_IN_A_SUBGROUP.includes(name)) return flow;
    }
    return isCollective || ATOMICS.has(name) ? { from: [], source: `the result of ${name}` } : all;
  }

  #branch({ span, value }: Test, flow: Node): Node {
    return { from: [this.#value(value, flow).node], branch: span.line };
  }

  /** Each body from the same start. Returns where they end. */
  #alternatives(bodies: readonly Stmt[][], flow: Node, exits: Exits, ends: Contents[]): Node {
    const start = this.#contents;
    const flows = bodies.map((body) => {
      this.#contents = start;
      this.#contents = this.#copy();
      const end = this.#sequence(body, flow, exits);
      if (exitsOf(body) & NEXT) ends.push(this.#contents);
      return end;
    });
    this.#merge(ends);
    return this.#join(...flows);
  }

  #loop(loop: StmtOf<'loop'>, flow: Node, outer: Exits): Node {
    const exits: Exits = { ...outer, break: [], continue: [] };
    const head = this.#join(flow);
    this.#merge([this.#contents]);
    const atHead = this.#copy();
    const entered = loop.test ? this.#branch(loop.test, head) : head;
    if (loop.test) exits.break.push(this.#copy());
    let end = this.#alternatives([loop.body], entered, exits, exits.continue);
    if (exitsOf(loop.body) & (NEXT | CONTINUE)) {
      end = this.#sequence(loop.continuing, end, exits);
      head.from.push(end);
      for (const [variable, node] of atHead) node.from.push(this.#contents.get(variable) ?? node);
    }
    this.#merge(exits.break);
    return end;
  }

  #statement(statement: Stmt, flow: Node, exits: Exits): Node {
    const { kind, span } = statement;
    if (kind === 'loop') return this.#loop(statement, flow, exits);
    if (kind === 'if') {
      const bodies = [statement.then, statement.otherwise];
      return this.#alternatives(bodies, this.#branch(statement.test, flow), exits, []);
    }
    if (kind === 'switch') {
      const bodies = statement.clauses.map(({ body }) => body);
      const inner = { ...exits, break: [] };
      return this.#alternatives(bodies, this.#branch(statement.test, flow), inner, inner.break);
    }
    if (kind === 'assign') {
      const target = this.#value(statement.target, flow);
      if (statement.old) this.#locals.set(statement.old, { node: this.#read(target) });
      const { node } = this.#value(statement.value, flow);
      if (target.root?.access.space === 'function')
        this.#contents.set(
          target.root,
          this.#join(node, target.isPart ? this.#read(target) : target.node),
        );
      return flow;
    }
    const value = statement.value ? this.#value(statement.value, flow) : { node: flow };
    if (kind === 'let') this.#locals.set(statement.local, value);
    else if (kind === 'var') this.#contents.set(statement.variable, value.node);
    else if (kind !== 'evaluate') exits[kind].push(this.#copy());
    if (kind === 'return') exits.result.from.push(value.node);
    return kind === 'break' && statement.value ? { from: [value.node], branch: span.line } : flow;
  }

  /** Threads that part within a statement meet again after it, unless some of them can leave early. */
  #sequence(body: readonly Stmt[], start: Node, exits: Exits): Node {
    let flow = start;
    for (const statement of body) {
      const end = this.#statement(statement, flow, exits);
      if (statement.exits !== NEXT) flow = end;
      if (!(statement.exits & NEXT)) break;
    }
    return flow;
  }
}

/** What makes a node differ between threads, and the nearest condition on the way. `seen` holds uniform ones. */
function causeOf(start: Node, seen: Set<Node>): Pick<Node, 'source' | 'branch'> | undefined {
  const queue: [Node, number | undefined][] = [[start, undefined]];
  for (const [node, branch = node.branch] of queue) {
    if (node.source) return { source: node.source, branch };
    if (!seen.has(node)) for (const next of node.from) queue.push([next, branch]);
    seen.add(node);
  }
  return undefined;
}

function faultAt(
  reach: Reach,
  entry: Entry,
  isExcused?: (span: Span) => boolean,
): Fault | undefined {
  const args = entry.builtins.map((names): Value => {
    const differs = (name: Builtin): boolean =>
      !UNIFORM_INPUTS.includes(name) && !(reach === 'subgroup' && name === 'subgroup_id');
    return { node: { from: [], source: names.find(differs) } };
  });
  const analysis = new Analysis(reach);
  const seen = new Set<Node>();
  atLine(entry.span, () => analysis.call(entry, args, { from: [] }));
  for (const { node, span, name } of analysis.needs) {
    const cause = !isExcused?.(span) && causeOf(node, seen);
    if (!cause) continue;
    const what = cause.branch ? `the condition on line ${cause.branch}` : 'its argument';
    const remedy =
      reach === 'workgroup'
        ? 'Keep it outside any branch, loop or early return in which threads may differ.'
        : 'Move it, or put “diagnostic(off, subgroup_uniformity);” at the top.';
    const message = `All threads of a ${reach} must do ${name} alike, but ${what} depends on ${cause.source}. ${remedy}`;
    return { kind: 'barrier', ...span, message };
  }
  return undefined;
}

function isBefore(a: Span, b: Span): boolean {
  return a.line < b.line || (a.line === b.line && (a.column ?? 0) < (b.column ?? 0));
}

/** Why a compiler would refuse an entry point's barriers or subgroup functions. Throws a KernelFault. */
export function uniformityFault(
  { enabled, diagnostics }: Program,
  entry: Entry,
): Fault | undefined {
  const filters = diagnostics.filter(({ rule }) => rule === 'subgroup_uniformity');
  function isExcused(span: Span): boolean {
    const innermost = filters.find(
      ({ range }) => !range || (isBefore(range.start, span) && isBefore(span, range.end)),
    );
    return innermost !== undefined && innermost.severity !== 'error';
  }
  const hasSubgroups = enabled.has('subgroups');
  return (
    faultAt('workgroup', entry) ??
    (hasSubgroups ? faultAt('subgroup', entry, isExcused) : undefined)
  );
}
