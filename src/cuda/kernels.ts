// Finds a file's kernels, and fills in their templates.
import { listed } from '../launch/bind.ts';
import { BadInput, quote } from '../runtime/faults.ts';
import { KernelFault } from '../simulator/fault.ts';
import { instanceOf, parameterType } from './check/functions.ts';
import { bindTemplate, boundOf, spelt, type Bound } from './check/resolve-type.ts';
import { at, unsupported, type Overload } from './check/scope.ts';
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
  const { name, line, template = [], result, params } = declaration;
  return at(line, () => {
    const all = template.map((each, i) => given[i] ?? supply(each, i));
    const bound =
      given.length > template.length ? 'nothing more' : bindTemplate(template, all, file.scope);
    if (typeof bound === 'string')
      throw new BadInput(
        `${quote(name)} takes <${template
          .map((each) => each.name)
          .join(', ')
          .slice(0, 100)}>. Give those in the pass’s "entry", as in "${name.slice(0, 40)}<16>".`,
      );
    if (result?.kind !== 'named' || result.name !== 'void')
      throw new KernelFault(
        'type',
        line,
        'A __global__ function must be void. It writes its results through a pointer.',
      );
    const isSpecial = ({ declaration: { special } }: Overload): boolean =>
      Boolean(
        special && spelt(special.map((each) => boundOf(each, file.scope))) === spelt(bound.bounds),
      );
    const own = file.scope.overloads(name).find(isSpecial)?.declaration ?? declaration;
    const passings = params.map((param) =>
      at(param.line, () => parameterType(param.type, bound.scope)),
    );
    if (passings.some(({ isReference }) => isReference))
      throw unsupported('a reference as a kernel’s parameter');
    const entry = template.length > 0 ? `${name}<${spelt(bound.bounds)}>` : name;
    return { entry, declaration, fn: instanceOf({ declaration: own, ...bound }, passings) };
  });
}

/** What a pass's "entry" names: a kernel, and any arguments for its template. */
export function named(
  file: CudaFile,
  entry: string | undefined,
): { declaration: FunctionDeclaration; given: Bound[] } {
  const kernels = kernelsIn(file);
  const bare = entry?.replace(/<.*/s, '').replace(/.*::/, '').trim();
  const declaration =
    entry === undefined && kernels.length === 1
      ? kernels[0]
      : kernels.find(({ name }) => name === bare);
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
      given: entry?.includes('<')
        ? (file.nameOf(entry).args ?? []).map((each) => boundOf(each, file.scope))
        : [],
    };
  } catch (error) {
    if (!(error instanceof KernelFault)) throw error;
    throw new BadInput(`In the launch, the entry is ${quote(entry ?? '')}. ${error.message}`);
  }
}
