// Each of the reader's statements becomes one step, and whatever asides it needs before that.
import { at } from '../check/scope.ts';
import type { Expr, Stmt, Variable } from '../check/tree.ts';
import type { Body } from './body.ts';
import { evaluate, valueFor, valueOf } from './expressions.ts';
import { heldIn, isShaped, store, variablePlace } from './places.ts';
import { constantValue, noteNarrowing } from './scalars.ts';
import { prefixed, type Code, type Simple, type Value } from './wgsl.ts';

type Of<Kind> = Extract<Stmt, { kind: Kind }>;

export function ends(body: readonly (Stmt | Code)[]): boolean {
  const last = body.at(-1);
  if (last?.kind === 'block') return ends(last.body);
  return last?.kind === 'if'
    ? ends(last.then) && ends(last.otherwise)
    : /break|continue|return/.test(last?.kind ?? '');
}

/** The last thing that the work emits is the step. */
function step(body: Body, work: () => void): void {
  const [code] = body.capture(work);
  const last = code.at(-1);
  if (last) last.isStep = true;
  body.append(code);
}

export function shownAs({ name, line, type, isReference }: Variable): string | undefined {
  return line === 0 || isReference
    ? undefined
    : type.kind === 'pointer'
      ? `${name} (offset)`
      : name;
}

/** WGSL's zero would let a sum that was never cleared come out right. */
function garbageFor(body: Body, variable: Variable): Value | undefined {
  const { type } = variable;
  if (type.kind !== 'scalar' || !body.module.facts.readUnset.has(variable)) return undefined;
  return constantValue(body, type.rep === 'bool' ? 1 : type.size < 4 ? 99 : 99_999_999, type);
}

export function declare(body: Body, variable: Variable, given?: Value): void {
  const { type, isChanged } = variable;
  noteNarrowing(body, type);
  if (!isShaped(body.module.facts, variable))
    return given && store(body, variablePlace(body, variable), given);
  const holder = body.holderOf(variable);
  const value = given && heldIn(body, holder, given);
  const kind = isChanged || !value || type.kind === 'array' ? 'var' : 'let';
  const name = body.name(variable.name, shownAs(variable));
  body.emit({
    kind,
    name,
    type: body.module.typeOf(type, holder),
    value: (value ?? garbageFor(body, variable))?.text,
  });
  body.variables.set(variable, { text: name, isStable: kind === 'let' });
  if (!value && type.kind === 'scalar') body.unset.add(variable);
}

const isSimple = (code: Code | undefined): code is Simple =>
  /^(let|var|do)$/.test(code?.kind ?? '');

function loop(body: Body, { start, test, step: next, body: inner, testsLast }: Of<'loop'>): void {
  const { line } = body;
  const code = body.block(() => {
    const [first] = body.capture(() => sequence(body, start));
    const lowerTest = (expr: Expr | undefined): [Code[], Value | undefined] => {
      body.line = (testsLast && expr?.line) || line;
      return body.capture(() => expr && valueOf(body, expr));
    };
    const [before, holds] = testsLast ? [[], undefined] : lowerTest(test);
    const turn = body.block(() => sequence(body, inner));
    body.line = line;
    const continuing = body.block(() => next && step(body, () => evaluate(body, next)));
    if (testsLast) {
      const [after, goesOn] = lowerTest(test);
      return body.emit({
        kind: 'loop',
        body: turn,
        continuing: after,
        until: prefixed('!', goesOn as Value).text,
        isStep: true,
      });
    }
    const fitsFor = before.length === 0 && continuing.length <= 1 && continuing.every(isSimple);
    const [head] =
      fitsFor && first.length === 1 && isSimple(first[0]) ? [first.pop() as Simple] : [];
    body.append(first);
    if (fitsFor)
      return body.emit({
        kind: 'loop',
        start: head,
        test: holds?.text,
        body: turn,
        continuing,
        isStep: true,
      });
    const leave: Code[] = holds
      ? [
          {
            kind: 'if',
            line,
            isStep: true,
            test: prefixed('!', holds).text,
            then: [{ kind: 'break', line }],
            otherwise: [],
          },
        ]
      : [];
    body.emit({ kind: 'loop', body: [...before, ...leave, ...turn], continuing });
  });
  if (code.length > 1) body.emit({ kind: 'block', body: code });
  else body.append(code);
}

/** WGSL's cases do not fall through, so each gets a copy of those that it would fall into. */
function switchOf(body: Body, { selector, cases }: Of<'switch'>): void {
  const [{ line }, { text }] = [body, valueOf(body, selector)];
  const made: { labels: string[]; body: Code[] }[] = [];
  let labels: string[] = [];
  cases.forEach(({ label, body: own }, i) => {
    labels.push(label ? valueOf(body, label).text : 'default');
    if (own.length === 0 && i < cases.length - 1) return;
    const last = cases.findIndex((each, j) => j >= i && ends(each.body));
    const all = cases.slice(i, last < 0 ? undefined : last + 1).flatMap((each) => each.body);
    made.push({ labels, body: body.block(() => sequence(body, all)) });
    labels = [];
  });
  if (cases.every(({ label }) => label)) made.push({ labels: ['default'], body: [] });
  body.line = line;
  body.emit({ kind: 'switch', selector: text, cases: made, isStep: true });
}

function statement(body: Body, own: Stmt): void {
  const nested = (inner: readonly Stmt[]): Code[] => body.block(() => sequence(body, inner));
  switch (own.kind) {
    case 'declare':
      return step(body, () =>
        declare(
          body,
          own.variable,
          own.value && valueFor(body, body.holderOf(own.variable), own.value),
        ),
      );
    case 'evaluate':
      return step(body, () => evaluate(body, own.value));
    case 'block':
      return body.emit({ kind: 'block', body: nested(own.body) });
    case 'if': {
      const test = valueOf(body, own.test);
      // What a constant rules out may not even compile, and a compiler would drop it too.
      if (test.number !== undefined)
        return body.emit({ kind: 'block', body: nested(test.number ? own.then : own.otherwise) });
      const [then, otherwise] = [nested(own.then), nested(own.otherwise)];
      body.line = own.line;
      return body.emit({ kind: 'if', test: test.text, then, otherwise, isStep: true });
    }
    case 'loop':
      return loop(body, own);
    case 'switch':
      return switchOf(body, own);
    case 'return': {
      const { value } = own;
      if (value?.type.kind === 'void') evaluate(body, value);
      const result =
        value && value.type.kind !== 'void'
          ? valueFor(body, `${body.key} result`, value).text
          : undefined;
      return body.emit({ kind: 'return', value: result, isStep: true });
    }
    default:
      return body.emit({ kind: own.kind, isStep: true });
  }
}

export function sequence(body: Body, statements: readonly Stmt[]): void {
  for (const each of statements) {
    body.line = each.line;
    const [code] = body.capture(() => at(each.line, () => statement(body, each)));
    body.append(code);
    if (ends(code)) return;
  }
}
