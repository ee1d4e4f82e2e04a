// A launch of CUDA kernels, as WebGPU runs it. It is for timing: the simulator gives a kernel's meaning.
import type { TypedLaunch } from '../../launch/bind.ts';
import { bufferOf, inWholeWords, type TypedBuffer } from '../../launch/contents.ts';
import type { GpuForm } from '../../launch/kernel.ts';
import { volumeOf, type Binding, type BoundPass } from '../../runtime/launch.ts';
import { atLine } from '../../simulator/fault.ts';
import type { Value } from '../../simulator/ir/scalars.ts';
import type { CudaPass } from '../bind.ts';
import type { Fn, Variable } from '../check/tree.ts';
import { isFloat } from '../check/types.ts';
import { lower } from '../lower/kernel.ts';
import { narrowed } from './scalars.ts';
import { translate, type Translation } from './translate.ts';

const translations = new WeakMap<Fn, Map<string, Translation>>();

function translationOf(pass: CudaPass, hasWarps: boolean): Translation {
  const { fn, block, sharedBytes, pointers } = pass;
  const firstWith = (buffer: string | undefined): string | undefined =>
    buffer === undefined ? undefined : [...pointers].find(([, other]) => other === buffer)?.[0];
  const aliases = new Map([...pointers].map(([name, buffer]) => [name, firstWith(buffer)]));
  // Only in a block of whole warps can every subgroup be full.
  const hasSubgroups = hasWarps && volumeOf(block) % 32 === 0;
  const key = JSON.stringify([block, sharedBytes, hasSubgroups, [...aliases.values()]]);
  const known = translations.get(fn) ?? new Map<string, Translation>();
  translations.set(fn, known);
  const own = known.get(key) ?? translate(fn, { block, sharedBytes, aliases, hasSubgroups });
  known.set(key, own);
  return own;
}

function uniformOf({ fn, scalars }: CudaPass, { args }: Translation): TypedBuffer {
  const data = args.map(({ name, type }) => {
    const value = scalars.get(name) as Value;
    return isFloat(type) ? Number(value) : atLine(fn, () => narrowed(value, type));
  });
  const types = args.map(({ rep }) => rep);
  return bufferOf('arguments', { type: types[0], types, data }, new Map(), { isTrusted: true });
}

/** Of a constant array outside any function, which no launch names. */
function tableOf({ fn }: CudaPass, variable: Variable): TypedBuffer {
  const bytes = new Uint8Array(4 * Math.ceil(variable.type.size / 4));
  bytes.set(lower(fn).globals.get(variable)?.initial ?? []);
  const buffer = bufferOf(variable.name, { type: 'u8', length: bytes.length }, new Map());
  return { ...buffer, contents: () => bytes };
}

/** Throws a KernelFault of kind `unsupported`. */
export function forGpu(launch: TypedLaunch, passes: CudaPass[], hasWarps: boolean): GpuForm {
  const buffers = new Map([...launch.buffers].map(([name, each]) => [name, inWholeWords(each)]));
  const made = passes.map((pass) => translationOf(pass, hasWarps));
  function bound(pass: CudaPass, index: number): BoundPass {
    function hidden(binding: number, contents: TypedBuffer): string {
      const name = `binding ${binding} of pass ${index}`;
      buffers.set(name, { ...contents, isHidden: true });
      return name;
    }
    const own = made[index];
    const bindings = own.buffers.map(({ name, variable }, i): Binding => {
      const given = variable ? pass.globals.get(variable) : pass.pointers.get(name);
      const buffer = given ?? hidden(i + 1, tableOf(pass, variable as Variable));
      return { group: 0, binding: i + 1, buffer };
    });
    const uniform = own.args.length > 0 && hidden(0, uniformOf(pass, own));
    if (uniform) bindings.push({ group: 0, binding: 0, buffer: uniform, isUniform: true });
    return { source: own.wgsl, grid: pass.grid, bindings };
  }
  return {
    launch: { buffers, passes: passes.map(bound), repeat: launch.repeat },
    notes: [...new Set(made.flatMap(({ notes }) => notes))],
    isNarrowed: made.some(({ isNarrowed }) => isNarrowed),
  };
}
