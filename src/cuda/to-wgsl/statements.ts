// C's statements, in WGSL's.
import type { Expr, Stmt, Variable } from '../check/tree.ts';
import { scalarsOf } from '../lower/layout.ts';
import type { Body } from './body.ts';
import { evaluate, valueFor, valueOf } from './expressions.ts';
import { lacks } from './module.ts';
import { isShaped, store, variablePlace } from './places.ts';
import { heldIn } from './pointers.ts';
import { waitsForOthers } from './waits.ts';
import { breakIf, isSimple, named, prefixed, type Code, type Value } from './wgsl.ts';

type Of<Kind> = Extract<Stmt, { kind: Kind }>;

/** Whether no thread gets past its end. */
export function ends(body: readonly (Stmt | Code)[]): boolean {
  const last = body.at(-1);
  if (last?.kind === 'block') return ends(last.body);
  if (last?.kind === 'if') return ends(last.then) && ends(last.otherwise);
  return last?.kind === 'break' || last?.kind === 'continue' || last?.kind === 'return';
}

/** A double that a literal such as 0.5 brings in may be narrowed. One that the reader declares is meant. */
export function refuseDouble({ name, type, line }: Variable): void {
  if (line > 0 && name && scalarsOf(type, 64).some((each) => each.type === 'f64'))
    throw lacks(`double, which “${name}” needs`);
}

export function define(body: Body, variable: Variable, given: Value | undefined): void {
  const { type, isChanged } = variable;
  refuseDouble(variable);
  if (!isShaped(body.module.facts, variable))
    return given && store(body, variablePlace(body, variable), given);
  const holder = body.holderOf(variable);
  const value = given && heldIn(body, holder, given);
  const kind = isChanged || !value || type.kind === 'array' ? 'var' : 'let';
  const name = body.name(variable.name);
  body.emit({ kind, name, type: body.module.typeOf(type, holder), value: value?.text });
  body.variables.set(variable, named(name, kind === 'let'));
}

export function declare(body: Body, variable: Variable, value: Expr | undefined): void {
  if (variable.space !== 'local') return;
  define(body, variable, value && valueFor(body, body.holderOf(variable), value));
}

const blockOf = (body: Body, statements: readonly Stmt[]): Code[] =>
  body.block(() => sequence(body, statements));

/** It stays a `for` where its test and step fit one, and else is `loop { if (!test) { break; } … }`. */
function loop(body: Body, own: Of<'loop'>): void {
  const { start, test, step, testsLast } = own;
  if (waitsForOthers(own))
    throw lacks(
      'promise that a thread which waits for another, as on a lock or a flag, lets it run',
    );
  const [first] = body.capture(() => sequence(body, start));
  const [testing, holds] = body.capture(() => test && valueOf(body, test));
  const turn = blockOf(body, own.body);
  const continuing = body.block(() => step && evaluate(body, step));
  const fails = holds && prefixed('!', holds).text;
  const fitsFor =
    holds && testing.length === 0 && continuing.length <= 1 && continuing.every(isSimple);
  if (testsLast) {
    body.emit(...first, { kind: 'loop', body: turn, continuing: testing, until: fails });
  } else if (fitsFor) {
    const head = first.length === 1 ? first.find(isSimple) : undefined;
    body.emit(...(head ? [] : first));
    body.emit({ kind: 'loop', start: head, test: holds.text, body: turn, continuing });
  } else {
    const leave = fails ? [breakIf(fails)] : [];
    body.emit(...first, { kind: 'loop', body: [...testing, ...leave, ...turn], continuing });
  }
}

/** WGSL's cases do not fall through, so each gets a copy of those that it would fall into. */
function switchOf(body: Body, { selector, cases }: Of<'switch'>): void {
  const { text } = valueOf(body, selector);
  const made: { labels: string[]; body: Code[] }[] = [];
  let labels: string[] = [];
  for (const [i, { label, body: own }] of cases.entries()) {
    labels.push(label ? valueOf(body, label).text : 'default');
    if (own.length === 0 && i < cases.length - 1) continue;
    const last = cases.findIndex((each, j) => j >= i && ends(each.body));
    const all = cases.slice(i, last < 0 ? undefined : last + 1).flatMap((each) => each.body);
    made.push({ labels, body: blockOf(body, all) });
    labels = [];
  }
  if (cases.every(({ label }) => label)) made.push({ labels: ['default'], body: [] });
  body.emit({ kind: 'switch', selector: text, cases: made });
}

function branch(body: Body, own: Of<'if'>): void {
  const test = valueOf(body, own.test);
  // What a constant rules out may not even compile, and a compiler would drop it too.
  if (test.number !== undefined) return nested(body, test.number ? own.then : own.otherwise);
  const before = body.summary.meetings;
  const then = blockOf(body, own.then);
  const between = body.summary.meetings;
  const otherwise = blockOf(body, own.otherwise);
  if (own.line > 0 && before < between && between < body.summary.meetings)
    throw lacks('way for warp functions in the two arms of a branch to meet');
  body.emit({ kind: 'if', test: test.text, then, otherwise });
}

function nested(body: Body, statements: readonly Stmt[]): void {
  const code = blockOf(body, statements);
  if (code.length > 0) body.emit({ kind: 'block', body: code });
}

function statement(body: Body, own: Stmt): void {
  switch (own.kind) {
    case 'declare':
      return declare(body, own.variable, own.value);
    case 'evaluate':
      return evaluate(body, own.value);
    case 'block':
      return nested(body, own.body);
    case 'if':
      return branch(body, own);
    case 'loop': {
      const code = body.block(() => loop(body, own));
      return body.emit(code.length > 1 ? { kind: 'block', body: code } : code[0]);
    }
    case 'switch':
      return switchOf(body, own);
    case 'return': {
      const value = own.value && valueFor(body, `${body.key} result`, own.value);
      return body.emit({ kind: 'return', value: value?.text });
    }
    case 'break':
    case 'continue':
      return body.emit({ kind: own.kind });
    case 'label':
      return;
    default:
      throw lacks(own.kind);
  }
}

export function sequence(body: Body, statements: readonly Stmt[]): void {
  for (const each of statements) {
    const [code] = body.capture(() => body.module.at(each, () => statement(body, each)));
    body.emit(...code);
    if (ends(code)) return;
  }
}
