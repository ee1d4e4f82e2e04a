// Barriers, shuffles and votes, for each target.
import type { ScalarType } from '../check/types.ts';
import type { Body } from './body.ts';
import { recoded } from './cells.ts';
import { called, infixed, literal, type Value } from './wgsl.ts';

/** CUDA's barrier orders buffers too. */
export function barrier(body: Body): void {
  const regions = [...body.module.facts.regions.values()];
  if (
    regions.some(
      ({ space, uses }) => space === 'storage' && (uses.has('written') || uses.has('atomic')),
    )
  )
    body.do('storageBarrier()', true);
  body.do('workgroupBarrier()', true);
}

/** WGSL has no barrier for less than a workgroup. */
export function warpBarrier(body: Body): void {
  body.module.needs.add('warps');
  body.summary.hasEffects = true;
  if (body.module.target === 'stepper') body.do('warpBarrier()');
  else barrier(body);
}

/** On a GPU without warps of 32, the whole block goes through workgroup memory. */
function collective(
  body: Body,
  type: string,
  args: Value[],
  native: string,
  portable: string,
): Value {
  const isPortable = body.module.target === 'portable';
  body.module.needs.add('warps').add(isPortable ? 'together' : 'subgroups');
  body.summary.hasEffects = true;
  return body.temporary('let', type, called(isPortable ? portable : native, ...args), isPortable);
}

export function ballot(body: Body, holds: Value): Value {
  const isPortable = body.module.target === 'portable';
  const bits = collective(
    body,
    isPortable ? 'u32' : 'vec4u',
    [body.keep(holds, 'bool')],
    'subgroupBallot',
    'warpBallot',
  );
  return isPortable ? bits : { text: `${bits.text}.x`, isStable: true };
}

export function exchange(body: Body, value: Value, lane: Value, { rep }: ScalarType): Value {
  const carrier = rep === 'bool' ? 'u32' : rep === 'f16' ? 'f32' : rep;
  const wire = body.module.target === 'portable' ? 'u32' : carrier;
  const sent = body.keep(
    recoded(carrier === rep ? value : called(carrier, value), carrier, wire),
    wire,
  );
  const source = body.keep(infixed(lane, '&', literal(31, 'u32')), 'u32');
  const got = recoded(
    collective(body, wire, [sent, source], 'subgroupShuffle', 'warpExchange'),
    wire,
    carrier,
  );
  return carrier === rep ? got : called(rep, got);
}
