// How a kernel's fault is introduced to a reader.
import type { FaultKind, Span } from '../simulator/fault.ts';

export const FAULT_HEADINGS: Record<FaultKind, string> = {
  syntax: 'Syntax error',
  type: 'Compile error',
  unsupported: 'Not supported',
  launch: 'Invalid launch',
  call: 'Invalid call',
  race: 'Data race',
  unset: 'Unset value',
  arithmetic: 'Undefined arithmetic',
  bounds: 'Invalid access',
  barrier: 'Threads out of step',
  deadlock: 'Deadlock',
  assertion: 'Failed assertion',
  order: 'Depends on the order',
  budget: 'Past a limit',
};

/** "line 3, column 14". */
export function placeText({ line, column }: Span): string {
  return column === undefined ? `line ${line}` : `line ${line}, column ${column}`;
}

/** "Line 3, column 14: Unset value. " A race's message begins with its own heading. */
export function headingOf({ kind, line, column }: Span & { kind?: FaultKind }): string {
  const place = placeText({ line, column }).replace('line', 'Line');
  return kind && kind !== 'race' ? `${place}: ${FAULT_HEADINGS[kind]}. ` : `${place}. `;
}

/** As compilers write it, and editors link it: "sum.cu:3:14". */
export function placeInFile(path: string, { line, column }: Span): string {
  return column === undefined ? `${path}:${line}` : `${path}:${line}:${column}`;
}
