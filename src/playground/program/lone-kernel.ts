// A program's launch as a lone kernel with a written launch, which is what Time takes.
import { cudaKernel } from '../../cuda/kernel.ts';
import {
  readLaunch,
  writeLaunch,
  type Amount,
  type WrittenBuffer,
  type WrittenLaunch,
} from '../../launch/format.ts';
import { stepOnce } from '../../launch/step.ts';
import { normalPath } from '../../program/files.ts';
import type { InspectedBuffer, LaunchInspection } from '../../program/inspection.ts';
import type { ProgramInput } from '../../program/report.ts';
import { BadInput, causeOf, counted } from '../../runtime/faults.ts';
import { KernelFault } from '../../simulator/fault.ts';
import type { Scalar, Value } from '../../simulator/ir/scalars.ts';
import { WARP_SIZE } from '../../simulator/process/launch-request.ts';
import type { Version } from '../work.ts';
import { entriesOf, inspected, layoutFor, type Launch, type Watching } from './launches.ts';

/** Of all its buffers together. As text, they stay within what a launch may be. */
const MOST_ENTRIES = 2 ** 18;
const LOCAL_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">].*/gm;

/** JSON has no NaN or infinity. If the kernel reads one, the comparison of its results tells. */
function amountOf(value: Value, type: Scalar): Amount {
  if (typeof value === 'bigint') return String(value);
  if (!Number.isFinite(value)) return 0;
  return type === 'f32' ? Number(value.toPrecision(9)) : value;
}

function writtenBuffer(buffer: InspectedBuffer): WrittenBuffer {
  const types = layoutFor(buffer).types.map((type) => (type === 'bool' ? 'u8' : type));
  const entries = entriesOf(buffer, buffer.before, buffer.offset);
  const data = Array.from(entries, (value, i) => amountOf(value, types[i % types.length]));
  const layout = { type: types[0], types: types.length > 1 ? types : undefined };
  return data.every((each) => each === 0)
    ? { ...layout, length: data.length }
    : { ...layout, data };
}

function writtenLaunch(inspection: LaunchInspection): WrittenLaunch {
  const { kernel: entry, grid, block, sharedBytes, scalars, variables } = inspection;
  const args = Object.fromEntries(
    scalars.map(({ name, type, value }) => [name, amountOf(value, type)]),
  );
  return {
    format: 1,
    buffers: Object.fromEntries(variables.map((each) => [each.name, writtenBuffer(each)])),
    passes: [{ entry, grid: [...grid], block: [...block], sharedBytes, args }],
  };
}

/** A lone kernel reads no headers, so the program's own are put in their places, each once. */
function withHeaders(input: ProgramInput, path: string, seen = new Set<string>()): string {
  if (seen.has(path)) return '';
  seen.add(path);
  const folders = [`${path}/..`, ...(input.includeFolders ?? [])];
  return new TextDecoder().decode(input.files.get(path)).replace(LOCAL_INCLUDE, (line, name) => {
    const header = folders
      .map((folder) => normalPath(`./${folder}/${String(name)}`))
      .find((each) => input.files.has(each));
    return header === undefined ? line : withHeaders(input, header, seen);
  });
}

/** Why the version is not the same as the program's launch, if it is not. */
function objectionTo(version: Version, inspection: LaunchInspection): string | undefined {
  try {
    const kernel = cudaKernel(version.kernel);
    const bound = kernel.bindTo(readLaunch(version.launch));
    const { results, faults } = stepOnce(kernel, bound, { width: WARP_SIZE });
    const isSame = inspection.variables.every((buffer) => {
      const after = inspection.buffers.get(buffer.name) ?? buffer.before;
      const own = results.find(({ name }) => name === buffer.name)?.numbers ?? [];
      const expected = Array.from(entriesOf(buffer, after, buffer.offset));
      return expected.every((value, i) => value === own[i] || Object.is(value, own[i]));
    });
    return isSame && faults.length === 0
      ? undefined
      : 'Alone it gives other results, as when its buffers overlap, hold pointers, or are indexed below 0.';
  } catch (error) {
    if (error instanceof KernelFault || error instanceof BadInput) return causeOf(error);
    throw error;
  }
}

/** With the data that the launch found. It is run once, to see that it gives the same results. Throws a BadInput. */
export function loneKernelOf(launch: Launch, watch: Watching): Version {
  const inspection = inspected(launch, { onProgress: watch.onProgress });
  const { variables, fault, findings, kernelSpan } = inspection;
  if (fault || findings.length > 0)
    throw new BadInput('This launch has a fault. Mend that before you time it.');
  const entries = variables.reduce((sum, buffer) => {
    const { types, stride } = layoutFor(buffer);
    return sum + Math.floor((buffer.bytes - buffer.offset) / stride) * types.length;
  }, 0);
  if (entries > MOST_ENTRIES)
    throw new BadInput(
      `This launch’s buffers hold ${counted(entries, 'number')}, and Time takes ${MOST_ENTRIES.toLocaleString('en')}. Run the program at a smaller size, or choose “Launch a kernel by itself”, whose data is made up at any size.`,
    );
  const { input } = launch;
  const text = writeLaunch(writtenLaunch(inspection));
  let objection: string | undefined;
  // A kernel in a header may need what its includer defines.
  for (const path of new Set([kernelSpan.file ?? input.first, input.first])) {
    const version = { kernel: withHeaders(input, path), launch: text, language: 'cuda' } as const;
    objection = objectionTo(version, inspection);
    if (!objection) return version;
  }
  throw new BadInput(`This launch cannot be timed apart from its program. ${objection}`);
}
