// WGSL allows a barrier only where a compiler can prove that all threads reach it together. CUDA asks
// for no proof, and excuses threads that have returned. Where the proof fails, this does what the
// hardware does: every thread goes everywhere, and a flag, `live`, says whether it takes part.
import { bodiesOf, type Code, type WgslFunction } from './wgsl.ts';

/** The flags of the threads that have left the loop or switch in hand, or gone on to the loop's next turn. */
interface Exits {
  break?: string;
  continue?: string;
}

export const syncs = (code: Code): boolean =>
  ('syncs' in code && code.syncs) || bodiesOf(code).some((body) => body.some(syncs));

/** Whether a thread can leave it other than at its end. */
function escapes(code: Code, kinds = /return|break|continue/): boolean {
  const inner =
    code.kind === 'loop'
      ? /return/
      : code.kind === 'switch' && kinds.test('continue')
        ? /return|continue/
        : code.kind === 'switch'
          ? /return/
          : kinds;
  return (
    kinds.test(code.kind) ||
    bodiesOf(code).some((body) => body.some((each) => escapes(each, inner)))
  );
}

class Masks {
  #flags = 0;

  #flag(value: string, line: number, made: Code[]): string {
    const name = `m${++this.#flags}`;
    made.push({ kind: 'var', line, name, type: 'bool', value });
    return name;
  }

  #statement(code: Code, exits: Exits): Code[] {
    const { line } = code;
    const made: Code[] = [];
    const run = (text: string): number => made.push({ kind: 'do', line, text });
    const block = (body: readonly Code[], own = exits): number =>
      made.push({ kind: 'block', line, body: this.sequence(body, own) });
    switch (code.kind) {
      case 'block':
        block(code.body);
        break;
      case 'return':
        if (code.value)
          made.push({
            kind: 'if',
            line,
            test: 'live',
            then: [{ kind: 'do', line, text: `liveResult = ${code.value}` }],
            otherwise: [],
          });
        run('live = false');
        break;
      case 'break':
      case 'continue':
        run(`${exits[code.kind]} |= live`);
        run('live = false');
        break;
      case 'if': {
        const others = this.#flag('live', line, made);
        run(`live = live && (${code.test})`);
        run(`${others} = ${others} && !live`);
        block(code.then);
        if (code.otherwise.length > 0) {
          const done = this.#flag('live', line, made);
          run(`live = ${others}`);
          block(code.otherwise);
          run(`live |= ${done}`);
        } else run(`live |= ${others}`);
        break;
      }
      case 'switch': {
        const [entered, left] = [this.#flag('live', line, made), this.#flag('false', line, made)];
        const labels = code.cases
          .flatMap((each) => each.labels)
          .filter((label) => label !== 'default');
        const flags = new Map(
          labels.map((label) => [
            label,
            this.#flag(`live && (${code.selector}) == ${label}`, line, made),
          ]),
        );
        for (const each of code.cases) {
          run(
            `live = ${each.labels.map((label) => flags.get(label) ?? `(${[entered, ...flags.values()].join(' && !')})`).join(' || ')}`,
          );
          block(each.body, { ...exits, break: left });
          run(`${left} |= live`);
        }
        run(`live = ${left}`);
        break;
      }
      case 'loop':
        return [{ kind: 'block', line, body: this.#loop(code) }];
      default:
        return [code];
    }
    return made;
  }

  /** It goes round for as long as any thread does. */
  #loop(loop: Code & { kind: 'loop' }): Code[] {
    const { line, start, test, until } = loop;
    const leaveIf = (condition: string): Code => ({
      kind: 'if',
      line,
      test: condition,
      then: [{ kind: 'break', line }],
      otherwise: [],
    });
    const made = this.sequence(start ? [start] : [], {});
    const turn: Code[] = [];
    const exits = {
      break: this.#flag('false', line, made),
      continue: this.#flag('false', line, turn),
    };
    turn.push(
      ...this.sequence(test ? [leaveIf(`!(${test})`)] : [], exits),
      leaveIf(syncs(loop) ? '!anyLive()' : '!live'),
    );
    turn.push(
      { kind: 'block', line, body: this.sequence(loop.body, exits) },
      { kind: 'do', line, text: `live |= ${exits.continue}` },
    );
    turn.push(...this.sequence([...loop.continuing, ...(until ? [leaveIf(until)] : [])], exits));
    return [
      ...made,
      { kind: 'loop', line, body: turn, continuing: [] },
      { kind: 'do', line, text: `live = ${exits.break}` },
    ];
  }

  /** Runs of plain statements go under one test of the flag, with their variables declared before it. */
  sequence(body: readonly Code[], exits: Exits): Code[] {
    const made: Code[] = [];
    let plain: Code[] = [];
    const flush = (): void => {
      if (plain.length > 0)
        made.push({ kind: 'if', line: plain[0].line, test: 'live', then: plain, otherwise: [] });
      plain = [];
    };
    for (const code of body) {
      if (syncs(code) || escapes(code)) {
        flush();
        made.push(...this.#statement(code, exits));
      } else if (code.kind === 'let' || code.kind === 'var') {
        made.push({ ...code, kind: 'var', value: undefined });
        if (code.value)
          plain.push({ kind: 'do', line: code.line, text: `${code.name} = ${code.value}` });
      } else plain.push(code);
    }
    flush();
    return made;
  }
}

export function masked(fn: WgslFunction): WgslFunction {
  if (!fn.body.some(syncs)) return fn;
  const { line, result } = fn;
  const body: Code[] = [
    { kind: 'let', line, name: 'liveAtStart', type: 'bool', value: 'live' },
    ...(result ? [{ kind: 'var' as const, line, name: 'liveResult', type: result }] : []),
    ...new Masks().sequence(fn.body, {}),
    { kind: 'do', line, text: 'live = liveAtStart' },
    ...(result ? [{ kind: 'return' as const, line, value: 'liveResult' }] : []),
  ];
  return { ...fn, body };
}
