// What a whole program does from its start: it gives the host's variables their first values, and calls `main`.
import { KernelFault, NO_SPAN, spanOf } from '../../simulator/fault.ts';
import { callOverload, requireParsed } from './calls.ts';
import { constant } from './constants.ts';
import { instanceOf } from './functions.ts';
import { initialise } from './initialise.ts';
import { bindOverload, type Bindable } from './overloads.ts';
import { at, type Scope } from './scope.ts';
import type { Expr, Fn, Stmt } from './tree.ts';
import { INT } from './types.ts';

/** Of one of the library's own functions, if it has that. */
function libraryCall(name: string, args: Expr[], scope: Scope): Expr | undefined {
  const overloads = scope.overloads(name);
  return overloads.length > 0 ? callOverload(overloads, { name, ...NO_SPAN }, args) : undefined;
}

/** In the order of the files. */
function makeVariables(scope: Scope): void {
  for (const [key, declarations] of scope.file.unit.globals)
    if (declarations.some((each) => each.kind === 'variable' && !each.template)) scope.own(key);
}

function checkMain(scope: Scope): Fn {
  requireParsed('main', scope);
  const [first, second] = scope.overloads('main').filter(({ declaration }) => declaration.body);
  if (second)
    throw new KernelFault(
      'type',
      second.declaration,
      'A program has one “main”, and this is a second.',
    );
  if (!first || first.declaration.template) {
    const cause = scope.file.unit.broken.find(({ fault }) => fault.kind !== 'unsupported');
    throw cause?.fault ?? new KernelFault('type', 1, 'A program needs a function “main”.');
  }
  const main = at(first.declaration, () => instanceOf(bindOverload(first, []) as Bindable));
  if (main.result.name !== 'int' || main.side !== 'host')
    throw new KernelFault('type', main, '“main” must be a host function that returns an int.');
  // Reaching its closing brace gives 0.
  main.body.push({ kind: 'return', ...NO_SPAN, value: constant(0n, INT, NO_SPAN) });
  return main;
}

export function startOf(scope: Scope): Fn {
  const { file } = scope;
  file.side = 'host';
  makeVariables(scope);
  const main = checkMain(scope);
  const value = at(main, () => {
    const args = main.params.map(({ type }, i) => {
      const name = ['__argument_count', '__arguments'].at(i);
      const given = name ? libraryCall(name, [], scope) : undefined;
      return initialise(given ?? constant(0n, INT, NO_SPAN), type);
    });
    const status: Expr = { kind: 'call', type: INT, ...NO_SPAN, callee: main, args };
    return libraryCall('__finish', [status], scope) ?? status;
  });
  // The reader's constructors may use the library's variables, such as `cout`.
  const body: Stmt[] = file.initialisers.toSorted((a, b) => Math.sign(a.line) - Math.sign(b.line));
  body.push({ kind: 'return', ...NO_SPAN, value });
  return {
    name: 'the program',
    ...spanOf(main),
    params: [],
    result: INT,
    body,
    side: 'host',
    hasHandlers: file.unit.hasHandlers,
  };
}
