import type { ReactNode } from 'react';
import { FAULT_HEADINGS, placeText } from '../../launch/faults.ts';
import type { FaultKind, Span } from '../../simulator/fault.ts';

/** "Data race at line 3, column 14." */
export function FaultHeading({ kind, line, column }: Span & { kind?: FaultKind }): ReactNode {
  return (
    <b>{kind ? `${FAULT_HEADINGS[kind]} at ${placeText({ line, column })}. ` : `Line ${line}. `}</b>
  );
}
