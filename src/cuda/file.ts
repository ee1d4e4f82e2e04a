// From a file's text to its declarations, with the library's around them. docs/cuda.md has the stages.
import { KernelFault, NO_SPAN, type Span } from '../simulator/fault.ts';
import { LIMITS } from '../simulator/limits.ts';
import { Budget } from './budgets.ts';
import { BUILTIN_NAMES } from './check/builtins.ts';
import { constant } from './check/constants.ts';
import { refuseFalseAssertions, symbolOf } from './check/declarations.ts';
import { expressionOf } from './check/expressions.ts';
import { FUNCTION_NAMES } from './check/functions.ts';
import { File, Scope } from './check/scope.ts';
import { SYSTEM } from './check/system.ts';
import { BUILT_IN_VALUES } from './check/tree.ts';
import { BOOL, BUILT_IN_TYPES, NULL_POINTER, qualified, UINT3 } from './check/types.ts';
import { headersFor } from './library/index.ts';
import { Macros } from './preprocess/macros.ts';
import { refuseLineNumbers } from './preprocess/pasted.ts';
import { preprocess, type Includer } from './preprocess/preprocess.ts';
import { tokenise, type Token } from './preprocess/tokens.ts';
import { Cursor } from './syntax/cursor.ts';
import { parseExpression } from './syntax/expressions.ts';
import { NameTable, type Sort } from './syntax/name-table.ts';
import { parseTemplateArguments } from './syntax/templates.ts';
import type { TemplateArgument, Unit } from './syntax/tree.ts';
import { parseUnit } from './syntax/unit.ts';

export interface Parsed {
  unit: Unit;
  names: NameTable;
  memberSorts: ReadonlyMap<string, Sort>;
}

function builtInNames(): NameTable {
  const table = new NameTable(undefined, '');
  for (const name of BUILT_IN_TYPES.keys()) table.add(name, { sort: 'type' });
  for (const name of BUILTIN_NAMES) table.add(name, { sort: 'function', keys: [name] });
  table.add(SYSTEM, { sort: 'template', keys: [SYSTEM] });
  for (const name of [...BUILT_IN_VALUES, ...FUNCTION_NAMES, 'true', 'false', 'nullptr', 'this'])
    table.add(name, { sort: 'value' });
  // Every file can name these, even if the library has nothing in them.
  for (const name of ['std', 'cuda']) {
    const members = new NameTable(table, `${name}::`);
    members.isLibrary = true;
    table.add(name, { sort: 'namespace', members });
  }
  return table;
}

export const emptyUnit = (headers: readonly string[] = []): Unit => ({
  globals: new Map(),
  launches: [],
  broken: [],
  addressed: [],
  headers,
  suggestions: 0,
});

function builtInScope(file: File): Scope {
  const scope = new Scope(file);
  const coordinates = qualified(UINT3, { isConst: true });
  for (const [name, type] of BUILT_IN_TYPES) scope.declare(name, { type });
  for (const name of BUILT_IN_VALUES)
    scope.declare(name, { value: { kind: 'builtin', name, type: coordinates, ...NO_SPAN } });
  for (const name of ['false', 'true'])
    scope.declare(name, { value: constant(BigInt(name === 'true'), BOOL, NO_SPAN) });
  scope.declare('nullptr', {
    value: { kind: 'make', type: NULL_POINTER, ...NO_SPAN, parts: [] },
  });
  return scope;
}

/** The condition of an #if, which has no names left. */
export function holds(condition: Token[], span: Span, budget: Budget): boolean {
  const cursor = new Cursor(condition, emptyUnit(), budget);
  const scope = new Scope(new File(cursor.unit, budget, symbolOf));
  const value = cursor.attempt(() => expressionOf(parseExpression(cursor), scope));
  if (value instanceof Error && value.kind === 'budget') throw value;
  if (!(value instanceof Error) && value.kind === 'constant' && cursor.isAtEnd)
    return Boolean(value.value);
  throw new KernelFault('syntax', span, 'This #if needs a constant integer.');
}

/** The reader's tokens see the library's names. */
export function parse(
  tokens: readonly Token[],
  unit: Unit,
  budget: Budget,
  library?: Parsed,
): Parsed {
  const names = new NameTable(undefined, '');
  names.inherited.add(library?.names ?? builtInNames());
  const cursor = new Cursor(tokens, unit, budget, names, library?.memberSorts);
  parseUnit(cursor);
  return { unit, names, memberSorts: cursor.memberSorts };
}

/** The reader's outermost scope, within the library's. */
export function scopeFor(unit: Unit, library: Unit, budget: Budget): Scope {
  const file = new File(unit, budget, symbolOf);
  file.scope = builtInScope(file).withGlobals(library.globals).withGlobals(unit.globals);
  refuseFalseAssertions(file.scope);
  return file.scope;
}

/** Those of C, C++, CUDA and HIP, whose device code the library stands in for. */
const KNOWN_HEADER =
  /^(c?(std\w+|math|assert|float|limits|string|time|inttypes)(\.h)?|mma\.h|cuComplex\.h|(helper|cutil)_math\.h|[a-z_]+|(cuda|device_|cooperative_groups|hip\/|sys\/|unistd|math_|vector_).*)$/;

type Read = Parsed & { macros: Macros };

/** No header is read for a lone kernel. Those that may be the reader's own are noted. */
function read(source: readonly Token[], budget: Budget, library?: Read): Read {
  const macros = new Macros(budget, library?.macros);
  const headers: string[] = [];
  const includer: Includer = {
    has: ({ name }) => KNOWN_HEADER.test(name),
    open({ name }) {
      if (!KNOWN_HEADER.test(name)) headers.push(name);
      return [];
    },
  };
  const tokens = preprocess(source, macros, (test, span) => holds(test, span, budget), includer);
  return { ...parse(tokens, emptyUnit(headers), budget, library), macros };
}

/** By the names of their headers. */
const libraries = new Map<string, Read>();
const MOST_LIBRARIES = 16;

function libraryFor(tokens: readonly Token[]): Read {
  const headers = headersFor(tokens);
  const key = headers.map(({ name }) => name).join();
  const library =
    libraries.get(key) ??
    read(
      headers.flatMap(({ source }) => tokenise(source, true)),
      new Budget(),
    );
  if (libraries.size >= MOST_LIBRARIES) libraries.clear();
  libraries.set(key, library);
  return library;
}

export interface CudaFile {
  unit: Unit;
  scope: Scope;
  /** Of an entry such as "reduce<float, 256>", from a launch. */
  argumentsOf(entry: string): TemplateArgument[];
}

/** Functions are checked only when a kernel needs them. Throws a KernelFault. */
export function readFile(source: string): CudaFile {
  if (source.length > LIMITS.cudaCharacters) {
    const most = LIMITS.cudaCharacters.toLocaleString('en');
    throw new KernelFault('budget', 1, `A CUDA file may have ${most} characters.`);
  }
  const tokens = tokenise(source);
  refuseLineNumbers(tokens);
  const library = libraryFor(tokens);
  const budget = new Budget();
  const { unit, macros, names } = read(tokens, budget, library);
  const scope = scopeFor(unit, library.unit, budget);

  function argumentsOf(entry: string): TemplateArgument[] {
    const cursor = new Cursor(macros.expand(tokenise(entry, true)), unit, budget, names);
    while (!cursor.isAtEnd && !cursor.sees('<')) cursor.take();
    const args = parseTemplateArguments(cursor) ?? [];
    if (!cursor.isAtEnd) throw cursor.unexpected('the end of the name');
    return args;
  }
  return { unit, scope, argumentsOf };
}
