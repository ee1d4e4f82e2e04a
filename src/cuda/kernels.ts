// Finds a file's kernels, and fills in their templates.
import { listed } from '../launch/bind.ts';
import { BadInput, quote } from '../runtime/faults.ts';
import { KernelFault } from '../simulator/fault.ts';
import { instanceOf } from './check/functions.ts';
import { checkKernel } from './check/launches.ts';
import { bindOverload, specialisationOf, type Bindable } from './check/overloads.ts';
import { at, type Overload } from './check/scope.ts';
import { boundsOf, grouped, spelt, type Bound } from './check/templates.ts';
import type { Fn } from './check/tree.ts';
import type { CudaFile } from './file.ts';
import type { FunctionDeclaration, TemplateParameter } from './syntax/tree.ts';

const isKernel = ({ words, body, template }: FunctionDeclaration): boolean =>
  words.has('__global__') && body !== undefined && template?.length !== 0;

/** In the order of the file. Throws if there is none. */
export function kernelsIn({ unit }: CudaFile): FunctionDeclaration[] {
  const functions = [...unit.globals.values()].flat().filter((each) => each.kind === 'function');
  const kernels = functions.filter(isKernel).sort((a, b) => a.line - b.line);
  if (kernels.length > 0) return kernels;
  const cause = unit.broken.find(({ words }) => words.has('__global__')) ?? unit.broken.at(0);
  throw (
    cause?.fault ??
    new KernelFault(
      'type',
      functions.at(-1)?.line ?? 1,
      'A kernel needs a function marked __global__.',
    )
  );
}

/**
 * What nvcc would refuse in plain `__device__` functions, whether or not a kernel calls them. One that is
 * `__host__` too may use the host's functions, as long as no kernel calls it.
 */
export function mistakesInHelpers({ unit, scope }: CudaFile): KernelFault[] {
  const mistakes: KernelFault[] = [];
  for (const [key, declarations] of unit.globals) {
    if (
      !declarations.some(({ kind }) => kind === 'function') ||
      scope.file.budget.isSpent('checking')
    )
      continue;
    for (const overload of scope.own(key)?.overloads ?? []) {
      const { declaration } = overload;
      const { words, body, template } = declaration;
      if (!body || template || !words.has('__device__') || words.has('__host__')) continue;
      try {
        at(declaration, () => instanceOf(bindOverload(overload, []) as Bindable));
      } catch (error) {
        if (!(error instanceof KernelFault)) throw error;
        if (error.kind === 'budget') return mistakes;
        if (error.kind !== 'unsupported') mistakes.push(error);
      }
    }
  }
  return mistakes;
}

export interface Instance {
  /** As a launch names it, such as "reduce<float, 256>". */
  entry: string;
  declaration: FunctionDeclaration;
  fn: Fn;
  /** In a block, by its `__launch_bounds__`. */
  maxThreads?: number;
}

/** `supply` may give a template's parameter the argument that the entry leaves out. */
export function instantiate(
  file: CudaFile,
  declaration: FunctionDeclaration,
  given: readonly Bound[],
  supply: (parameter: TemplateParameter, index: number) => Bound | undefined = () => undefined,
): Instance {
  const { name, key = name, template = [] } = declaration;
  return at(declaration, () => {
    const overloads = file.scope.overloads(key);
    const overload = overloads.find((each) => each.declaration === declaration) as Overload;
    const supplied = grouped(template, given);
    const all = template.map((each, i) => supplied[i] ?? (each.isPack ? [] : supply(each, i)));
    const bindable =
      supplied.length > template.length ? 'nothing more' : bindOverload(overload, all);
    if (typeof bindable === 'string') {
      const names = template
        .map((each) => each.name)
        .join(', ')
        .slice(0, 100);
      throw new BadInput(
        `${quote(name)} takes <${names}>. Give those in the pass’s "entry", as in "${name.slice(0, 40)}<16>".`,
      );
    }
    const own = entryName(file, declaration);
    const entry = template.length > 0 ? `${own}<${spelt(bindable.bounds)}>` : own;
    const { fn, maxThreads } = checkKernel(specialisationOf(bindable, overloads));
    return { entry, declaration, fn, maxThreads };
  });
}

const keysByName = new WeakMap<CudaFile, Map<string, Set<string | undefined>>>();

/** With its namespace only where another kernel has its name. */
export function entryName(file: CudaFile, { name, key = name }: FunctionDeclaration): string {
  let keys = keysByName.get(file);
  if (!keys) {
    keys = new Map();
    for (const each of kernelsIn(file))
      keys.set(each.name, (keys.get(each.name) ?? new Set()).add(each.key));
    keysByName.set(file, keys);
  }
  return keys.get(name)?.size === 1 ? name : key;
}

/** What a pass's "entry" names: a kernel, and any arguments for its template. */
export function named(
  file: CudaFile,
  entry: string | undefined,
): { declaration: FunctionDeclaration; given: Bound[] } {
  const kernels = kernelsIn(file);
  const key = entry?.split('<')[0].trim();
  const bare = key?.split('::').at(-1);
  const declaration =
    entry === undefined && kernels.length === 1
      ? kernels[0]
      : (kernels.find((each) => each.key === key) ?? kernels.find(({ name }) => name === bare));
  const cause = file.unit.broken.find(
    ({ words }) => words.has('__global__') && words.has(bare ?? ''),
  );
  if (!declaration) {
    const problem =
      entry === undefined ? 'A pass needs an "entry"' : `The file has no kernel ${quote(entry)}`;
    throw (
      cause?.fault ?? new BadInput(`${problem}. It has ${listed(kernels.map(({ name }) => name))}.`)
    );
  }
  try {
    return {
      declaration,
      given: entry?.includes('<') ? boundsOf(file.argumentsOf(entry), file.scope) : [],
    };
  } catch (error) {
    if (!(error instanceof KernelFault)) throw error;
    throw new BadInput(`In the launch, the entry is ${quote(entry ?? '')}. ${error.message}`);
  }
}
