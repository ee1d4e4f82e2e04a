import type { ReactNode } from 'react';
import { placeText } from '../../../launch/faults.ts';
import type { Span } from '../../../simulator/fault.ts';
import { capitalised } from '../../charts/names.ts';
import type { Program } from './useProgram.ts';

/** A place in the program's source, which a click goes to. Its file is named where there are several. */
export function Place({ span, program }: { span: Span; program: Program }): ReactNode {
  const { files, run, first, goTo } = program;
  if (span.line === 0) return null;
  const place = placeText(span);
  return (
    <button type="button" className="be-quiet be-place" onClick={() => goTo(span)}>
      {files.length > 1 ? `${span.file ?? run?.first ?? first}, ${place}` : capitalised(place)}
    </button>
  );
}
