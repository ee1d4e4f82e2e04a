// Makes a bound kernel ready for one GPU: in its form for WebGPU, within the GPU's limits, and with its loops bounded.
import type { BoundKernel, GpuForm } from '../../launch/kernel.ts';
import { Unavailable } from '../../runtime/faults.ts';
import type { Gpu } from '../../runtime/gpu/device.ts';
import { volumeOf, type BoundLaunch, type BoundPass } from '../../runtime/launch.ts';
import { KernelFault } from '../../simulator/fault.ts';
import { entriesOf } from '../../wgsl/check/module.ts';
import type { Entry } from '../../wgsl/check/tree.ts';
import { parse } from '../../wgsl/parse.ts';
import type { Program } from '../../wgsl/syntax/tree.ts';
import { withFuel } from './fuel.ts';

/** The buffers of fuel.wgsl. A launch's own names are shorter. */
export const TANK = 'fuel_tank'.padEnd(81);
export const FIXED = 'fuel_fixed'.padEnd(81);

export interface Prepared extends Omit<GpuForm, 'launch'> {
  launch: BoundLaunch;
  /** Whether any pass binds the tank, which the launch's buffers still lack. */
  hasLoops: boolean;
  usesSubgroups: boolean;
  /** Of its largest pass. */
  threads: number;
}

/** Whether a subgroup is always a warp of 32, and can tell its number. */
function hasWarps({ device, languageFeatures }: Gpu): boolean {
  const info = device.adapterInfo as Partial<GPUAdapterInfo> | undefined;
  const isWide = info?.subgroupMinSize === 32 && info.subgroupMaxSize === 32;
  return isWide && device.features.has('subgroups') && languageFeatures.has('subgroup_id');
}

function entryOf(program: Program, { entry: name, overrides = {} }: BoundPass): Entry {
  const among = (entries: Entry[]): Entry =>
    entries.find((each) => each.name === name) ?? entries[0];
  const values = among(entriesOf(program)).overrides.flatMap(({ name, key }) =>
    key in overrides ? [[name, overrides[key]] as const] : [],
  );
  return among(entriesOf(program, new Map(values)));
}

/** As WebGPU counts them. */
function workgroupBytesOf({ variables }: Entry): number {
  const shared = variables.filter(({ access }) => access.space === 'workgroup');
  return shared.reduce((sum, { type }) => sum + 16 * Math.ceil(type.size / 16), 0);
}

function requireAbilities(
  { device }: Gpu,
  { enabled }: Program,
  entry: Entry,
  pass: BoundPass,
): void {
  const { features, limits } = device;
  for (const [extension, feature] of Object.entries({ f16: 'shader-f16', subgroups: 'subgroups' }))
    if (enabled.has(extension) && !features.has(feature))
      throw new Unavailable(
        `This adapter has no ${extension}, so the kernel runs only in the simulator.`,
      );
  const needs: [what: string, needed: number, allowed: number][] = [
    ['threads in a workgroup', volumeOf(entry.size), limits.maxComputeInvocationsPerWorkgroup],
    ['bytes of workgroup memory', workgroupBytesOf(entry), limits.maxComputeWorkgroupStorageSize],
    [
      'storage buffers',
      pass.bindings.filter(({ isUniform }) => !isUniform).length,
      limits.maxStorageBuffersPerShaderStage,
    ],
    [
      'workgroups along a side of the grid',
      Math.max(...pass.grid),
      limits.maxComputeWorkgroupsPerDimension,
    ],
  ];
  for (const [what, needed, allowed] of needs)
    if (needed > allowed) {
      const [most, own] = [allowed, needed].map((count) => count.toLocaleString('en'));
      throw new Unavailable(`This adapter allows ${most} ${what}, and the kernel needs ${own}.`);
    }
}

function bounded({ device }: Gpu, pass: BoundPass, entry: Entry): BoundPass {
  const taken = new Set(
    pass.bindings.flatMap(({ group, binding }) => (group === 0 ? binding : [])),
  );
  let binding = 0;
  while (taken.has(binding) || taken.has(binding + 1)) binding++;
  const hasRoom = workgroupBytesOf(entry) < device.limits.maxComputeWorkgroupStorageSize;
  const fuelled = withFuel(pass.source ?? '', entry, binding, hasRoom);
  if (!fuelled) return pass;
  const bindings = [...pass.bindings, { group: 0, binding, buffer: TANK }];
  if (fuelled.isFixed)
    bindings.push({ group: 0, binding: binding + 1, buffer: FIXED, isUniform: true });
  return { ...pass, source: fuelled.source, bindings };
}

/** Throws a KernelFault if the kernel needs more than WebGPU has, and Unavailable if more than this adapter has. */
export async function prepare(gpu: Gpu, bound: BoundKernel): Promise<Prepared> {
  const form = await bound.forGpu(hasWarps(gpu));
  const programs = new Map<string, Program>();
  let threads = 0;
  function ready(given: BoundPass): BoundPass {
    const { source = '' } = given;
    const program = programs.get(source) ?? parse(source, Infinity);
    programs.set(source, program);
    const entry = entryOf(program, given);
    const pass = bounded(gpu, given, entry);
    requireAbilities(gpu, program, entry, pass);
    threads = Math.max(threads, volumeOf(entry.size) * volumeOf(pass.grid));
    return pass;
  }
  try {
    const passes = form.launch.passes.map(ready);
    return {
      ...form,
      launch: { ...form.launch, passes },
      hasLoops: passes.some(({ bindings }) => bindings.some(({ buffer }) => buffer === TANK)),
      usesSubgroups: [...programs.values()].some(({ enabled }) => enabled.has('subgroups')),
      threads,
    };
  } catch (error) {
    // WGSL that the reader wrote has been checked before, so this is a translation's.
    if (!(error instanceof KernelFault)) throw error;
    throw new Unavailable(`This kernel could not be translated to WGSL. ${error.message}`);
  }
}
