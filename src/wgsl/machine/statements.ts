// Runs a workgroup's threads in lockstep. A statement takes the threads that reach it, and returns
// those that come out at its end: that list is the mask. Its warps take each statement in turn.
import type { Action, Fn, Local, Stepped, Stmt, Test } from '../check/tree.ts';
import type { Active, Lanes } from '../functions/overload.ts';
import { compile, copy, where, type Call, type Compiler } from './expressions.ts';
import type { Place } from './memory.ts';
import { Traffic } from './traffic.ts';
import type { Code, Holding, Workgroup } from './workgroup.ts';

type Flow = (active: Active) => Active;
type Of<Kind> = Extract<Stmt, { kind: Kind }>;

/** Where threads wait that left a statement early, and where a function's result goes. */
interface Exits {
  break: { threads: Active };
  continue: { threads: Active };
  result: Lanes[];
  /** Whether a return ends the thread, and excuses it from barriers. */
  finishes: boolean;
}

const NONE: Active = [];

function merged(a: Active, b: Active): Active {
  if (a.length === 0 || b.length === 0) return a.length > 0 ? a : b;
  let [i, j] = [0, 0];
  const both: number[] = [];
  while (i < a.length || j < b.length)
    both.push(j === b.length || (i < a.length && a[i] < b[j]) ? a[i++] : b[j++]);
  return both;
}

function take(waiting: { threads: Active }): Active {
  const { threads } = waiting;
  waiting.threads = NONE;
  return threads;
}

function own(holding: Holding, active: Active): void {
  holding.owners = active;
  holding.version++;
}

export class Functions implements Compiler {
  readonly workgroup: Workgroup;
  readonly #calls = new Map<Fn, Call>();

  readonly #entry: Fn;

  constructor(workgroup: Workgroup, entry: Fn) {
    this.workgroup = workgroup;
    this.#entry = entry;
  }

  #hold(local: Local, { parts, place }: Omit<Code, 'run'>): Holding {
    const holding = { parts, place, owners: NONE, version: 0 };
    this.workgroup.held.set(local, holding);
    return holding;
  }

  callOf(callee: Fn): Call {
    const known = this.#calls.get(callee);
    if (known) return known;
    const { workgroup } = this;
    const params = callee.params.map((param) => {
      const place = param.type.kind === 'pointer' ? ({} as Place) : undefined;
      return this.#hold(param, { parts: workgroup.registers(param.type.parts), place });
    });
    const result = workgroup.registers(callee.result?.parts ?? 0);
    const exits = {
      break: { threads: NONE },
      continue: { threads: NONE },
      result,
      finishes: callee === this.#entry && workgroup.origin !== undefined,
    };
    const body = this.#sequence(callee.body, exits);
    const call: Call = (args, active) => {
      params.forEach((param, i) => {
        copy(workgroup, args[i].parts, param.parts, active);
        if (param.place) param.place.memory = (args[i].place as Place).memory;
        own(param, active);
      });
      body(active);
      return result;
    };
    this.#calls.set(callee, call);
    return call;
  }

  /** One entry in the profile and in the trace, for each warp with an active thread. */
  #step({ line, sight, isAside }: Stepped, flow: Flow): Flow {
    const { workgroup } = this;
    if (line === 0) return (active) => (workgroup.spend(0), flow(active));
    const { warpSteps, width } = workgroup;
    const totals = workgroup.machine.totalsAt(line);
    return (active) => {
      const { line: outerLine, totals: outerTotals, recorder } = workgroup;
      workgroup.line = line;
      workgroup.totals = totals;
      workgroup.spend(8 + 0.5 * active.length);
      recorder?.begin();
      let going: Active | undefined;
      try {
        return (going = flow(active));
      } finally {
        // A fault makes a step of anything.
        if (isAside && going) recorder?.carry();
        else {
          for (let at = 0; at < active.length; at = workgroup.warpEnd(active, at)) {
            warpSteps[Math.floor(active[at] / width)]++;
            totals.steps++;
          }
          totals.activeLanes += active.length;
          recorder?.end(line, sight, active);
        }
        workgroup.line = outerLine;
        workgroup.totals = outerTotals;
      }
    };
  }

  /** A step that works out a condition. It returns the threads for which that holds. */
  #test(test: Test): { values: Lanes; passing: Flow } {
    const code = compile(this, test.value);
    const [values] = code.parts;
    const passing = this.#step(test, (active) => {
      code.run(active);
      const passing = where(values, true, active);
      // Threads that part must be sorted, and merged again.
      this.workgroup.spend((passing === active ? 0.5 : 10) * active.length);
      return passing;
    });
    return { values, passing };
  }

  #sequence(body: readonly Stmt[], exits: Exits): Flow {
    const flows = body.map((statement) => this.#statement(statement, exits));
    return (start) => {
      let active = start;
      // Code that no thread reaches is skipped, and costs nothing.
      for (let i = 0; i < flows.length && active.length > 0; i++) active = flows[i](active);
      return active;
    };
  }

  #statement(statement: Stmt, exits: Exits): Flow {
    this.workgroup.line = statement.line || this.workgroup.line;
    if (statement.kind === 'loop') return this.#loop(statement, exits);
    if (statement.kind === 'switch') return this.#switch(statement, exits);
    if (statement.kind !== 'if') return this.#step(statement, this.#action(statement, exits));
    const { values, passing } = this.#test(statement.test);
    const [then, otherwise] = [statement.then, statement.otherwise].map((body) =>
      this.#sequence(body, exits),
    );
    return (active) => {
      const taken = passing(active);
      const others = taken === active ? NONE : where(values, false, active);
      return merged(then(taken), otherwise(others));
    };
  }

  #action(action: Action & Stepped, exits: Exits): Flow {
    const { workgroup } = this;
    const target = action.kind === 'assign' ? compile(this, action.target) : undefined;
    const old = action.kind === 'assign' && action.old;
    const oldParts = old
      ? this.#hold(old, { parts: workgroup.registers(old.type.parts) }).parts
      : [];
    const value = action.value && compile(this, action.value);
    const parts = value?.parts ?? [];
    const after =
      (work: (active: Active) => unknown): Flow =>
      (active) => {
        value?.run(active);
        const going = work(active);
        return Array.isArray(going) ? (going as Active) : active;
      };
    switch (action.kind) {
      case 'evaluate':
        return after(() => undefined);
      case 'let': {
        const holding = this.#hold(action.local, { parts, place: value?.place });
        return after((active) => own(holding, active));
      }
      case 'var': {
        const { type } = action.variable;
        const holding = workgroup.allocate(action.variable);
        const traffic = new Traffic(workgroup, holding, type, action.line);
        const first = value ? parts : new Array<Lanes>(type.parts).fill(workgroup.constant(0));
        return after((active) => {
          traffic.store(first, active);
          own(holding, active);
        });
      }
      case 'assign': {
        const traffic = new Traffic(workgroup, target as Code, action.target.type, action.line);
        const store = after((active) => traffic.store(parts, active));
        return (active) => {
          target?.run(active);
          if (old) traffic.load(oldParts, active);
          return store(active);
        };
      }
      case 'return':
        return after((active) => {
          copy(workgroup, parts, exits.result, active);
          if (exits.finishes) for (const thread of active) workgroup.finished.add(thread);
          return NONE;
        });
      default: {
        const waiting = exits[action.kind];
        return after((active) => {
          workgroup.spend(active.length + waiting.threads.length);
          waiting.threads = merged(waiting.threads, value ? where(parts[0], true, active) : active);
          return value ? where(parts[0], false, active) : NONE;
        });
      }
    }
  }

  #switch({ test, clauses }: Of<'switch'>, outer: Exits): Flow {
    const { values, passing } = this.#test(test);
    const exits = { ...outer, break: { threads: NONE } };
    const bodies = clauses.map(({ body }) => this.#sequence(body, exits));
    const clauseOf = new Map(clauses.flatMap(({ labels }, i) => labels.map((label) => [label, i])));
    const fallback = clauses.findIndex(({ isDefault }) => isDefault);
    return (active) => {
      passing(active);
      this.workgroup.spend(bodies.length * (active.length + 8));
      const shares = bodies.map((): number[] => []);
      for (const t of active) shares[clauseOf.get(values[t]) ?? fallback].push(t);
      return merged(bodies.map((body, i) => body(shares[i])).reduce(merged), take(exits.break));
    };
  }

  /** Goes round until the last thread has left. The others wait for it at the loop's end. */
  #loop(loop: Of<'loop'>, outer: Exits): Flow {
    const { workgroup } = this;
    const test = loop.test && this.#test(loop.test);
    const exits = { ...outer, break: { threads: NONE }, continue: { threads: NONE } };
    const [body, continuing] = [loop.body, loop.continuing].map((each) =>
      this.#sequence(each, exits),
    );
    return (active) => {
      const outerLoop = workgroup.loopLine;
      for (let going = active; going.length > 0;) {
        workgroup.loopLine = loop.line || workgroup.line;
        workgroup.spend(0);
        const staying = test?.passing(going) ?? going;
        if (test && staying !== going)
          exits.break.threads = merged(exits.break.threads, where(test.values, false, going));
        going = continuing(merged(body(staying), take(exits.continue)));
      }
      workgroup.loopLine = outerLoop;
      return take(exits.break);
    };
  }
}
