// A complete CUDA program around a kernel: allocation, copies, the launch, event timing, and a check.
import { toleranceOf, typicalOf } from '../launch/compare.ts';
import { randomBitsOf, seedOf, type TypedBuffer } from '../launch/contents.ts';
import type { WrittenLaunch } from '../launch/format.ts';
import { countOf, sizesOf } from '../launch/formula.ts';
import type { Outcome } from '../launch/kernel.ts';
import { numbersOf } from '../launch/layout.ts';
import type { Result } from '../launch/results.ts';
import { roundingOf } from '../launch/schedules.ts';
import { isFloat, type Scalar, type Value } from '../simulator/ir/scalars.ts';
import { boundPasses, instanceFor, type CudaPass } from './bind.ts';
import type { Fn, Variable } from './check/tree.ts';
import { BUILT_IN_TYPES, C_TYPES, type Type } from './check/types.ts';
import { contains, type Node } from './check/walk.ts';
import type { CudaFile } from './file.ts';
import { fromHip } from './hip-program.ts';
import { partsOf } from './lower/layout.ts';
import template from './program.cu.template?raw';

/** The entries of each output that are compared, spread evenly over it. */
const SAMPLES = 256;
/** A kernel must ask for more than this much `extern __shared__` memory. */
const USUAL_SHARED_BYTES = 48 * 1024;

/** A literal that has the value exactly, once it is rounded to the type. */
function numberText(value: Value, type: Scalar): string {
  if (typeof value === 'bigint') return value < 0n ? `(${value + 1n}ll - 1)` : `${value}ull`;
  if (Number.isNaN(value)) return 'NAN';
  if (!Number.isFinite(value)) return value < 0 ? '-INFINITY' : 'INFINITY';
  if (!isFloat(type)) return String(value);
  if (Object.is(value, -0)) return '-0.0';
  const rounded = type === 'f64' ? value : Number(value.toPrecision(9));
  return Math.abs(rounded) < 2 ** 31 ? String(rounded) : rounded.toExponential();
}

const entryText = ({ types }: Pick<Result, 'types'>, value: Value, entry: number): string =>
  numberText(value, types[entry % types.length]);

/** Its declaration, and what fills it. */
function bufferLines(
  id: string,
  name: string,
  buffer: TypedBuffer,
  launch: WrittenLaunch,
): string[] {
  const { types, offsets, stride, length, writtenTypes, contents } = buffer;
  const fields = types.map(
    (type, i) => `break_even::field<${C_TYPES[type].name}>(${offsets[i]}, ${toleranceOf(type)})`,
  );
  const lines = [
    `break_even::Buffer ${id}(${JSON.stringify(name)}, ${length}, {${fields.join(', ')}}, ${stride});`,
  ];
  if (!Object.hasOwn(launch.buffers, name) || !contents) return lines;
  const { fill } = launch.buffers[name];
  if (fill === 'index') return [...lines, `${id}.fillWithIndices();`];
  if (fill === 'random') {
    const bits = writtenTypes.map((type) => `{${randomBitsOf(type)}, ${isFloat(type)}}`);
    return [
      ...lines,
      `${id}.fillRandomly(${seedOf(name, launch.seed) >>> 0}u, {${bits.join(', ')}});`,
    ];
  }
  const values = Array.from(numbersOf(buffer, contents()), (value, i) =>
    entryText(buffer, value, i),
  );
  return [...lines, `${id}.fill({${values.join(', ')}});`];
}

function argumentText(
  pass: CudaPass,
  name: string,
  type: Type,
  idOf: (buffer: string) => string,
): string {
  if (!name) return '{}';
  if (type.kind === 'pointer') {
    const buffer = pass.pointers.get(name);
    return buffer === undefined ? 'nullptr' : idOf(buffer);
  }
  if (type.kind === 'scalar') {
    const text = numberText(pass.scalars.get(name) as Value, type.scalar);
    const isPlain = BUILT_IN_TYPES.has(type.name) && !isFloat(type.scalar);
    return isPlain ? text : `(${type.name})${text}`;
  }
  // A launch sets a union's first member.
  const parts =
    type.kind === 'struct'
      ? type.members
          .slice(0, type.isUnion ? 1 : undefined)
          .map((each) => ({ ...each, path: `.${each.name}` }))
      : [...partsOf(type)];
  return `{${parts.map((part) => argumentText(pass, name + part.path, part.type, idOf)).join(', ')}}`;
}

function syncsGrid(fn: Fn, seen = new Set<Fn>()): boolean {
  if (seen.has(fn)) return false;
  seen.add(fn);
  const syncs = (node: Node): boolean =>
    node.kind === 'call'
      ? syncsGrid(node.callee, seen)
      : node.kind === 'primitive' && node.name === 'barrier' && node.reach === 'grid';
  return fn.body.some((statement) => contains(statement, syncs));
}

function launchText(pass: CudaPass, entry: string, idOf: (buffer: string) => string): string {
  const { fn, grid, block, sharedBytes } = pass;
  const shape = [grid, block].map((sides) => `dim3(${sides.join(', ')})`).join(', ');
  const args = fn.params.map(({ name, type }) => argumentText(pass, name, type, idOf));
  if (syncsGrid(fn))
    return `CHECK(break_even::launchCooperatively(${[entry, shape, sharedBytes ?? 0, ...args].join(', ')}));`;
  const shared = sharedBytes === undefined ? '' : `, ${sharedBytes}`;
  return `${entry}<<<${shape}${shared}>>>(${args.join(', ')});`;
}

function comparisonText(id: string, result: Result, outcome: Outcome): string {
  const { name, numbers, types } = result;
  const { results, order, seeds, mayDependOnOrder } = outcome;
  if (order?.buffers.includes(name)) return `${id}.skip();`;
  const spread = Array.from(
    { length: SAMPLES },
    (_, i) => (i * (numbers.length - 1)) / (SAMPLES - 1),
  );
  const samples = [...new Set(spread.map(Math.round))].map(
    (at) => `{${at}, ${entryText(result, numbers[at], at)}}`,
  );
  // Atomics add in any order, and each order rounds in its own way.
  const rounding = mayDependOnOrder
    ? roundingOf(results, types.includes('f64') ? 2 ** -53 : 2 ** -24)
    : 0;
  const scales = [typicalOf(types, numbers), rounding].map((each) => numberText(each, 'f32'));
  const comparison = `${id}.compare(${scales.join(', ')}, {${samples.join(', ')}})`;
  // Only one order was simulated, so a right kernel may give other results.
  const isUnsure = mayDependOnOrder && seeds?.length === 1;
  return isUnsure ? `if (${comparison} > 0) ${id}.skip();` : `wrong_ += ${comparison};`;
}

export function programFor(
  source: string,
  file: CudaFile,
  launch: WrittenLaunch,
  outcome: Outcome,
): string {
  const sizes = sizesOf(launch);
  const { passes, buffers } = boundPasses(file, launch, sizes);
  const entries = launch.passes.map((pass) => instanceFor(file, pass, launch, sizes).entry);
  const pointed = new Set(passes.flatMap(({ pointers }) => [...pointers.values()]));
  // The host cannot name a function's static variable.
  function isNamed(variable: Variable): boolean {
    const value = file.scope.find(variable.name)?.value;
    return value?.kind === 'variable' && value.variable === variable;
  }
  const symbols = new Map<string, string>();
  for (const [variable, buffer] of passes.flatMap(({ globals }) => [...globals]))
    if (isNamed(variable) || Object.hasOwn(launch.buffers, buffer))
      symbols.set(buffer, variable.name);
  const names = [...buffers.keys()].filter((name) => pointed.has(name) || symbols.has(name));
  const idOf = (name: string): string =>
    /^[A-Za-z]\w*$/.test(name) ? `buffer_${name}` : `buffer${names.indexOf(name)}`;

  function copyText(name: string, isUpload: boolean): string {
    const id = idOf(name);
    const symbol = symbols.get(name);
    if (!symbol) return `${id}.${isUpload ? 'upload' : 'download'}();`;
    const bytes = `std::min(sizeof(${symbol}), ${id}.host.size())`;
    return isUpload
      ? `CHECK(cudaMemcpyToSymbol(${symbol}, ${id}.host.data(), ${bytes}));`
      : `CHECK(cudaMemcpyFromSymbol(${id}.host.data(), ${symbol}, ${bytes}));`;
  }
  const uploads = names.flatMap((name) =>
    Object.hasOwn(launch.buffers, name) ? copyText(name, true) : [],
  );
  const requests = passes.flatMap(({ sharedBytes = 0 }, i) =>
    sharedBytes > USUAL_SHARED_BYTES
      ? `CHECK(cudaFuncSetAttribute(${entries[i]}, cudaFuncAttributeMaxDynamicSharedMemorySize, ${sharedBytes}));`
      : [],
  );
  const checks = outcome.results
    .filter(({ name, isOutput }) => isOutput && names.includes(name))
    .flatMap((each) => [
      copyText(each.name, false),
      comparisonText(idOf(each.name), each, outcome),
    ]);
  const parts: Record<string, string> = {
    KERNEL: (file.scope.find('__is_hip') ? fromHip(source) : source).trimEnd(),
    BUFFERS: names
      .flatMap((name) => bufferLines(idOf(name), name, buffers.get(name) as TypedBuffer, launch))
      .join('\n  '),
    UPLOADS: [...uploads, ...requests].join('\n  '),
    REPEAT: String(countOf(launch.repeat ?? 1, sizes, '"repeat"')),
    LAUNCHES: passes.map((pass, i) => launchText(pass, entries[i], idOf)).join('\n      '),
    CHECKS: checks.join('\n  '),
  };
  return template.replace(/@([A-Z]+)@/g, (_, name: string) => parts[name]);
}
