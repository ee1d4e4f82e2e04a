// A complete CUDA program around a kernel: allocation, copies, the launch, event timing, and a check.
import type { TypedBuffer } from '../launch/contents.ts';
import { numbersOf } from '../launch/layout.ts';
import type { WrittenLaunch } from '../launch/format.ts';
import { countOf, sizesOf } from '../launch/formula.ts';
import { tripleOf } from '../launch/bind.ts';
import type { Outcome } from '../launch/kernel.ts';
import { instanceFor, scalarArgument } from './bind.ts';
import { isKnown } from './check/declarations.ts';
import { elementOf, isFloat, type ScalarType, type Type } from './check/types.ts';
import type { CudaFile } from './file.ts';
import template from './program.cu.template?raw';

/** The entries of each output that are compared, spread evenly over it. */
const SAMPLES = 256;

const floatText = (value: number): string =>
  Number.isFinite(value)
    ? String(Number(value.toPrecision(9)))
    : Number.isNaN(value)
      ? 'NAN'
      : `${value < 0 ? '-' : ''}INFINITY`;

/** The scalars of one element, each with its offset in C's bytes. */
function scalarsOf(type: Type, offset = 0): [ScalarType, number][] {
  if (type.kind === 'array')
    return Array.from({ length: type.count }, (_, i) =>
      scalarsOf(type.target, offset + i * type.target.size),
    ).flat();
  return type.kind === 'struct'
    ? type.members.flatMap((member) => scalarsOf(member.type, offset + member.offset))
    : type.kind === 'scalar'
      ? [[type, offset]]
      : [];
}

function bufferText(
  name: string,
  id: string,
  type: Type,
  { types, length, contents }: TypedBuffer,
  fill: string | undefined,
): string {
  const own = scalarsOf(type);
  const [first] = own.at(0) ?? [
    { name: { f32: 'float', i32: 'int', u32: 'unsigned', f16: 'half' }[types[0]], size: 4 },
  ];
  // Where all are alike, padding is a cell too.
  const isPlain = own.every(([{ size }]) => size === first.size);
  const cells =
    isPlain && own.length > 0
      ? Array.from(
          { length: type.size / first.size },
          (_, i) =>
            [own.findLast(([, at]) => at <= i * first.size)?.[0] ?? first, i * first.size] as const,
        )
      : own;
  const layout =
    cells.length === 0 || new Set(cells.map(([each]) => each.name)).size === 1
      ? `{cell<${first.name}>(0)}, sizeof(${first.name})`
      : `{${cells.map(([each, at]) => `cell<${each.name}>(${at})`).join(', ')}}, ${type.size}`;
  const lines = [`Buffer ${id}(${JSON.stringify(name)}, ${length}, ${layout});`];
  const view = fill === undefined ? contents?.() : undefined;
  if (fill === 'index') lines.push(`for (size_t i = 0; i < ${id}.length; i++) ${id}.set(i, i);`);
  if (fill === 'random')
    lines.push(
      `${id}.fillRandom({${types.map((each) => ({ f32: 24, f16: 11, i32: 0, u32: 0 })[each]).join(', ')}});`,
    );
  if (view)
    lines.push(
      `${id}.fill({${[...numbersOf({ types, length }, new Uint32Array(view.buffer))].map((value) => (Number.isInteger(value) && Math.abs(value) < 2 ** 32 ? String(value) : floatText(value))).join(', ')}});`,
    );
  return lines.join('\n  ');
}

export function programFor(
  source: string,
  file: CudaFile,
  launch: WrittenLaunch,
  { buffers, results }: Outcome,
): string {
  const sizes = sizesOf(launch);
  const names = Object.keys(launch.buffers);
  const idOf = (name: string): string =>
    /^[A-Za-z]\w*$/.test(name) ? `buffer_${name}` : `buffer${names.indexOf(name)}`;
  const types = new Map<string, Type>();
  const symbols = names.filter((name) =>
    file.unit.globals
      .get(name)
      ?.some(
        (each) =>
          each.kind === 'variable' &&
          (each.words.has('__constant__') || each.words.has('__device__')),
      ),
  );
  for (const name of symbols) {
    const value = file.scope.find(name)?.value;
    if (value && !isKnown(value)) types.set(name, elementOf(value.type));
  }

  const launches = launch.passes.map((pass) => {
    const { fn, entry } = instanceFor(file, pass, launch, sizes);
    const args = new Map(Object.entries(pass.args ?? {}));
    function argument(name: string, type: Type): string {
      if (!name) return '{}';
      if (type.kind === 'struct')
        return `{${type.members.map((member) => argument(`${name}.${member.name}`, member.type)).join(', ')}}`;
      if (type.kind === 'array')
        return `{${Array.from({ length: type.count }, (_, i) => argument(`${name}[${i}]`, type.target)).join(', ')}}`;
      if (type.kind === 'scalar') {
        const value = scalarArgument(name, type, args.get(name), sizes);
        return isFloat(type) ? `(${type.name})${floatText(value)}` : String(value);
      }
      const buffer = args.get(name) ?? name;
      if (typeof buffer === 'number' || type.kind !== 'pointer') return 'nullptr';
      if (!types.has(buffer)) types.set(buffer, elementOf(type.target));
      return idOf(buffer);
    }
    const [grid, block] = [pass.grid, pass.block ?? [1]].map(
      (sides) => `dim3(${tripleOf(sides, sizes, 'the grid').join(', ')})`,
    );
    const shared =
      pass.sharedBytes === undefined
        ? ''
        : `, ${countOf(pass.sharedBytes, sizes, '"sharedBytes"', 0)}`;
    return `${entry}<<<${grid}, ${block}${shared}>>>(${fn.params.map(({ name, type }) => argument(name, type)).join(', ')});`;
  });

  const used = names.filter((name) => types.has(name));
  const checks = results
    .filter(({ name, isOutput }) => isOutput && types.has(name))
    .map(({ name, numbers }) => {
      const places = [
        ...new Set(
          Array.from({ length: SAMPLES }, (_, i) =>
            Math.round((i * (numbers.length - 1)) / (SAMPLES - 1)),
          ),
        ),
      ];
      const typical =
        numbers.reduce((sum, value) => sum + (Number.isFinite(value) ? Math.abs(value) : 0), 0) /
        numbers.length;
      const values = places.map(
        (at) =>
          `{${at}, ${Number.isInteger(numbers[at]) && Math.abs(numbers[at]) < 2 ** 32 ? numbers[at] : floatText(numbers[at])}}`,
      );
      const fetch = symbols.includes(name)
        ? `CHECK(cudaMemcpyFromSymbol(${idOf(name)}.host.data(), ${name}, sizeof(${name})));`
        : `${idOf(name)}.download();`;
      return `${fetch}\n  wrong += ${idOf(name)}.compare(${floatText(typical)}, {${values.join(', ')}});`;
    });
  const parts: Record<string, string> = {
    SEED: `${(launch.seed ?? 0) >>> 0}u`,
    KERNEL: source.trimEnd(),
    BUFFERS: used
      .map((name) =>
        bufferText(
          name,
          idOf(name),
          types.get(name) as Type,
          buffers.get(name) as TypedBuffer,
          launch.buffers[name].fill,
        ),
      )
      .join('\n  '),
    UPLOADS: used
      .map((name) =>
        symbols.includes(name)
          ? `CHECK(cudaMemcpyToSymbol(${name}, ${idOf(name)}.host.data(), std::min(sizeof(${name}), ${idOf(name)}.host.size())));`
          : `${idOf(name)}.upload();`,
      )
      .join('\n  '),
    REPEAT: String(countOf(launch.repeat ?? 1, sizes, '"repeat"')),
    LAUNCHES: launches.join('\n      '),
    CHECKS: checks.join('\n  '),
  };
  return template.replace(/@([A-Z]+)@/g, (_, name: string) => parts[name]);
}
