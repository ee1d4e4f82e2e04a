import type { ReactNode } from 'react';
import { FAULT_HEADINGS, placeText } from '../../launch/faults.ts';
import type { FaultKind, Span } from '../../simulator/fault.ts';
import { capitalised } from '../charts/names.ts';

/** "Line 3, column 14: Unset value." */
export function FaultHeading({ kind, line, column }: Span & { kind?: FaultKind }): ReactNode {
  // A race's message begins with its own heading.
  const heading = kind && kind !== 'race' ? `: ${FAULT_HEADINGS[kind]}` : '';
  return <b>{`${capitalised(placeText({ line, column }))}${heading}. `}</b>;
}
