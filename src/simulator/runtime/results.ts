// What a machine has to say after a launch.
import type { KernelFault } from '../fault.ts';
import { noTotals, type Execution, type Totals } from '../trace.ts';
import type { Machine } from './machine.ts';
import type { Recorder } from './recorder.ts';

/** There is no machine if the launch was refused. */
export function resultsOf(
  machine: Machine | undefined,
  recorder: Recorder | undefined,
  fault: KernelFault | undefined,
): Omit<Execution, 'buffers' | 'depth' | 'leastSectors'> {
  const lines = [...(machine?.lines ?? [])].flatMap(([file, byLine]) =>
    byLine.flatMap((own, line) => (own && line > 0 ? { line, ...(file && { file }), ...own } : [])),
  );
  const totals = noTotals();
  for (const own of lines)
    for (const name of Object.keys(totals) as (keyof Totals)[]) totals[name] += own[name];
  return {
    totals,
    lines,
    work: machine?.work ?? 0,
    steps: recorder?.steps ?? [],
    isCut: recorder?.isCut ?? false,
    logs: recorder?.logs ?? [],
    writer: machine?.writer,
    findings: machine?.findings.faults ?? [],
    notes: machine?.findings.notes ?? [],
    mayDependOnOrder: machine?.mayDependOnOrder ?? false,
    printed: machine?.printed ?? '',
    fault,
  };
}
