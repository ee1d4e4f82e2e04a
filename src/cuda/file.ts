// From a file's text to its declarations, in sight of the library's. docs/cuda.md has the stages.
import { KernelFault, NO_SPAN } from '../simulator/fault.ts';
import { LIMITS } from '../simulator/limits.ts';
import { constant } from './check/constants.ts';
import { symbolOf } from './check/declarations.ts';
import { expressionOf } from './check/expressions.ts';
import { Scope, type File } from './check/scope.ts';
import { BUILT_IN_VALUES } from './check/tree.ts';
import { BOOL, BUILT_IN_TYPES, pointerTo, qualified, UINT3, VOID } from './check/types.ts';
import { headersFor } from './library/index.ts';
import type { Macros } from './preprocess/macros.ts';
import { preprocess } from './preprocess/preprocess.ts';
import { tokenise, type Token } from './preprocess/tokens.ts';
import { Cursor, type Sort } from './syntax/cursor.ts';
import { parseExpression } from './syntax/expressions.ts';
import type { Name, Unit } from './syntax/tree.ts';
import { parseName } from './syntax/types.ts';
import { parseUnit } from './syntax/unit.ts';

interface Parsed {
  unit: Unit;
  macros: Macros;
  names: ReadonlyMap<string, Sort>;
}

const VALUES = [...BUILT_IN_VALUES, 'true', 'false', 'nullptr', 'this'];
const BUILT_IN_NAMES = new Map<string, Sort>([
  ...[...BUILT_IN_TYPES.keys()].map((name) => [name, 'type'] as const),
  ...VALUES.map((name) => [name, 'value'] as const),
]);

const emptyUnit = (headers: string[] = []): Unit => ({
  globals: new Map(),
  launches: [],
  broken: [],
  headers,
});

function builtInScope(unit: Unit): Scope {
  const file: File = {
    unit,
    functions: new Map(),
    structs: new Map(),
    depth: 0,
    work: 0,
    symbolOf,
  };
  const scope = new Scope(file);
  for (const [name, type] of BUILT_IN_TYPES) scope.declare(name, { type });
  for (const name of BUILT_IN_VALUES)
    scope.declare(name, {
      value: { kind: 'builtin', name, type: qualified(UINT3, { isConst: true }), line: 0 },
    });
  for (const name of ['false', 'true'])
    scope.declare(name, { value: constant(BigInt(name === 'true'), BOOL, NO_SPAN) });
  scope.declare('nullptr', { value: { kind: 'make', type: pointerTo(VOID), line: 0, parts: [] } });
  return scope;
}

function holds(condition: Token[], line: number): boolean {
  const cursor = new Cursor(condition, emptyUnit());
  const value = cursor.attempt(() =>
    expressionOf(parseExpression(cursor), builtInScope(cursor.unit)),
  );
  if (!(value instanceof Error) && value.kind === 'constant' && cursor.next.kind === 'end')
    return Boolean(value.value);
  throw new KernelFault('syntax', line, 'This #if needs a constant integer.');
}

function parse(source: readonly Token[], before?: Parsed): Parsed {
  const { tokens, macros, headers } = preprocess(source, before?.macros, holds);
  const cursor = new Cursor(tokens, emptyUnit(headers), before?.names ?? BUILT_IN_NAMES);
  parseUnit(cursor);
  return { unit: cursor.unit, macros, names: cursor.names };
}

/** By the names of their headers. */
const libraries = new Map<string, Parsed>();

function libraryFor(tokens: readonly Token[]): Parsed {
  const headers = headersFor(tokens);
  const key = headers.map(({ name }) => name).join();
  const library =
    libraries.get(key) ?? parse(headers.flatMap(({ source }) => tokenise(source, true)));
  libraries.set(key, library);
  return library;
}

export interface CudaFile {
  unit: Unit;
  scope: Scope;
  /** Such as "reduce<float, 256>", from a launch. */
  nameOf(text: string): Name;
}

/** Functions are checked only when a kernel needs them. Throws a KernelFault. */
export function readFile(source: string): CudaFile {
  if (source.length > LIMITS.cudaCharacters)
    throw new KernelFault(
      'budget',
      1,
      `A CUDA file may have ${LIMITS.cudaCharacters.toLocaleString('en')} characters.`,
    );
  const tokens = tokenise(source);
  const library = libraryFor(tokens);
  const { unit, macros, names } = parse(tokens, library);
  function nameOf(text: string): Name {
    const cursor = new Cursor(macros.expand(tokenise(text, true)), unit, names);
    const name = parseName(cursor);
    if (cursor.next.kind !== 'end') throw cursor.unexpected('the end of the name');
    return name;
  }
  return {
    unit,
    scope: new Scope(new Scope(builtInScope(unit), library.unit.globals), unit.globals),
    nameOf,
  };
}
