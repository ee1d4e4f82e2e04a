// WGSL allows a barrier only where a compiler can prove that all threads reach it together. CUDA asks
// for no proof, and excuses threads that have returned. Where the proof fails, this does what the
// hardware does: every thread goes everywhere, and a flag, `live`, says whether it takes part.
//
//   if (c) { a(); barrier(); }    becomes    var m1 = live; live = live && c;
//                                            m1 = m1 && !live; if (live) { a(); } barrier(); live |= m1;
import { breakIf, codeIn, doing, when, type Code, type Loop, type WgslFunction } from './wgsl.ts';

/** The flags of the threads that have left the loop or switch in hand, or gone on to the loop's next turn. */
interface Exits {
  break?: string;
  continue?: string;
}

export const syncs = (code: Code): boolean =>
  ('syncs' in code && code.syncs) || codeIn(code).some(syncs);

/** Whether a thread can leave it other than at its end. */
function escapes(code: Code, ways: Code['kind'][] = ['return', 'break', 'continue']): boolean {
  const isCaught = (way: Code['kind']): boolean =>
    (code.kind === 'loop' && way !== 'return') || (code.kind === 'switch' && way === 'break');
  const inner = ways.filter((way) => !isCaught(way));
  return ways.includes(code.kind) || codeIn(code).some((each) => escapes(each, inner));
}

class Masks {
  #flags = 0;

  /** Adds its declaration to `made`. */
  #flag(value: string, made: Code[]): string {
    const name = `m${++this.#flags}`;
    made.push({ kind: 'var', name, type: 'bool', value });
    return name;
  }

  #block(body: readonly Code[], exits: Exits): Code {
    return { kind: 'block', body: this.sequence(body, exits) };
  }

  #branch({ test, then, otherwise }: Code & { kind: 'if' }, exits: Exits): Code[] {
    const made: Code[] = [];
    const others = this.#flag('live', made);
    made.push(doing(`live = live && (${test})`), doing(`${others} = ${others} && !live`));
    made.push(this.#block(then, exits));
    if (otherwise.length === 0) return [...made, doing(`live |= ${others}`)];
    const done = this.#flag('live', made);
    return [
      ...made,
      doing(`live = ${others}`),
      this.#block(otherwise, exits),
      doing(`live |= ${done}`),
    ];
  }

  #switch({ selector, cases }: Code & { kind: 'switch' }, exits: Exits): Code[] {
    const made: Code[] = [];
    const entered = this.#flag('live', made);
    const left = this.#flag('false', made);
    const labels = cases.flatMap((each) => each.labels).filter((label) => label !== 'default');
    const flags = new Map(
      labels.map((label) => [label, this.#flag(`live && (${selector}) == ${label}`, made)]),
    );
    const unmatched = `(${[entered, ...flags.values()].join(' && !')})`;
    for (const each of cases) {
      made.push(
        doing(`live = ${each.labels.map((label) => flags.get(label) ?? unmatched).join(' || ')}`),
      );
      made.push(this.#block(each.body, { ...exits, break: left }), doing(`${left} |= live`));
    }
    return [...made, doing(`live = ${left}`)];
  }

  /** It goes round for as long as any thread does. */
  #loop(loop: Loop): Code[] {
    const { start, test, until } = loop;
    const made = this.sequence(start ? [start] : [], {});
    const turn: Code[] = [];
    const exits = { break: this.#flag('false', made), continue: this.#flag('false', turn) };
    turn.push(
      ...this.sequence(test ? [breakIf(`!(${test})`)] : [], exits),
      breakIf(syncs(loop) ? 'liveCount(1u) == 0u' : '!live'),
      this.#block(loop.body, exits),
      doing(`live |= ${exits.continue}`),
      ...this.sequence([...loop.continuing, ...(until ? [breakIf(until)] : [])], exits),
    );
    return [...made, { kind: 'loop', body: turn, continuing: [] }, doing(`live = ${exits.break}`)];
  }

  #statement(code: Code, exits: Exits): Code[] {
    switch (code.kind) {
      case 'block':
        return [this.#block(code.body, exits)];
      case 'return': {
        const kept = code.value ? [when('live', [doing(`liveResult = ${code.value}`)])] : [];
        return [...kept, doing('live = false')];
      }
      case 'break':
      case 'continue':
        return [doing(`${exits[code.kind]} |= live`), doing('live = false')];
      case 'if':
        return this.#branch(code, exits);
      case 'switch':
        return this.#switch(code, exits);
      case 'loop':
        return [{ kind: 'block', body: this.#loop(code) }];
      default:
        return [code];
    }
  }

  /** Runs of plain statements go under one test of the flag, with their variables declared before it. */
  sequence(body: readonly Code[], exits: Exits): Code[] {
    const made: Code[] = [];
    const plain: Code[] = [];
    const flush = (): void => {
      if (plain.length > 0) made.push(when('live', plain.splice(0)));
    };
    for (const code of body) {
      if (syncs(code) || escapes(code)) {
        flush();
        made.push(...this.#statement(code, exits));
      } else if (code.kind === 'let' || code.kind === 'var') {
        made.push({ ...code, kind: 'var', value: undefined });
        if (code.value) plain.push(doing(`${code.name} = ${code.value}`));
      } else plain.push(code);
    }
    flush();
    return made;
  }
}

export function masked(fn: WgslFunction): WgslFunction {
  if (!fn.body.some(syncs)) return fn;
  const body: Code[] = [
    { kind: 'let', name: 'liveAtStart', type: 'bool', value: 'live' },
    ...new Masks().sequence(fn.body, {}),
    doing('live = liveAtStart'),
  ];
  if (!fn.result) return { ...fn, body };
  const result: Code = { kind: 'var', name: 'liveResult', type: fn.result };
  return { ...fn, body: [result, ...body, { kind: 'return', value: 'liveResult' }] };
}
