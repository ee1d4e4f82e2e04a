import { withoutRegionMarkers } from '../launch/region-markers.ts';
import { writtenOut } from '../launch/suggest.ts';
import { parse } from '../wgsl/parse.ts';
import { soleEntry, type Launch } from '../wgsl/run.ts';
import { fragmentOf, type Position } from './work.ts';

/** The fragment with which the playground opens a stepper figure's kernel. */
export function playgroundFragment(
  { source, launch }: { source: string; launch: Launch },
  position: Partial<Position> = {},
): string {
  const written = JSON.stringify(writtenOut(soleEntry(parse(source)), launch));
  return fragmentOf({ kernel: withoutRegionMarkers(source), launch: written, ...position });
}
