// What `break-even kernel` prints, for people and for programs.
import { formatNumber, formatSeconds } from '../lab/format.ts';
import { bytesOf, METRICS, worstLine } from '../playground/profile.ts';
import { entryText, type Result, type Stepped } from '../launch/step.ts';
import type { Timed } from '../playground/sweep.ts';
import type { AdapterInfo } from '../runtime/gpu/adapter.ts';
import type { Totals } from '../simulator/trace.ts';
import { columns } from './report.ts';

/** A kernel that was only compiled has just its faults. */
export interface KernelReport extends Partial<Stepped> {
  faults: Stepped['faults'];
  width: number;
  adapter?: AdapterInfo;
  disagreement?: string;
  times?: Timed[];
  /** Why a sweep went no further. */
  end?: string;
}

const SHOWN_ENTRIES = 8;

function countsOf(totals: Totals): object {
  return { ...totals, ...Object.fromEntries(METRICS.map(({ id, of }) => [id, of(totals) ?? 0])) };
}

export function kernelJson(report: KernelReport, mismatches: readonly string[]): string {
  const { results = [], faults, lines = [], totals, leastSectors = 0, adapter, times } = report;
  return JSON.stringify({
    buffers: Object.fromEntries(results.map(({ name, numbers }) => [name, [...numbers]])),
    faults,
    mismatches,
    notes: report.notes ?? [],
    printed: report.printed,
    lines: lines.map(countsOf),
    totals: totals && { ...countsOf(totals), bytes: bytesOf({ totals, leastSectors }) },
    adapter,
    seconds: times?.[0].kernel.median,
    times,
  });
}

function resultLine({ name, numbers }: Result): string {
  const rest = numbers.length > SHOWN_ENTRIES ? ` … (${numbers.length} in all)` : '';
  return `${name}: ${[...numbers.subarray(0, SHOWN_ENTRIES)].map((value) => entryText(value, 7)).join(' ')}${rest}`;
}

function timeLines({ adapter, times, end }: KernelReport): string[] {
  if (!adapter || !times) return [];
  const rows = times.map(({ size, kernel, copy }) => [
    String(size ?? ''),
    formatSeconds(kernel.median),
    formatSeconds(copy.median),
  ]);
  const software = adapter.software
    ? ', which is software: a CPU imitating a GPU. Its times say nothing about GPUs'
    : '';
  return [
    '',
    `Timed on ${adapter.name}${software}.`,
    columns([['size', 'kernel', 'a copy of as many bytes'], ...rows]),
    end ?? '',
  ];
}

export function kernelText(report: KernelReport, source: string): string {
  const { results = [], faults, lines = [], totals, leastSectors = 0, width } = report;
  if (!totals || lines.length === 0) return faults.length > 0 ? 'It was not run.' : 'It compiles.';
  const code = source.split('\n');
  const rows = lines.map((own) => [
    String(own.line),
    ...METRICS.map(({ of }) => of(own)).map((value) =>
      value === undefined ? '' : formatNumber(value, Number.isInteger(value) ? 15 : 3),
    ),
    (code[own.line - 1] ?? '')
      .replace(/\p{Cc}/gu, ' ')
      .trim()
      .slice(0, 48),
  ]);
  const { requested, least } = bytesOf({ totals, leastSectors });
  const [flops, most, fewest] = [totals.flops, requested, least].map((count) =>
    count.toLocaleString('en'),
  );
  return [
    ...(report.printed ? [report.printed.replace(/[^\P{Cc}\n\t]/gu, ' ')] : []),
    ...results.filter(({ isOutput }) => isOutput).map(resultLine),
    '',
    columns([['line', ...METRICS.map(({ label }) => label.toLowerCase()), ''], ...rows]),
    '',
    `${flops} flops. Requests move ${most} bytes, of which ${fewest} must reach memory.`,
    report.isHalted ? 'The counts end at the fault.' : worstLine({ lines, totals }, width).sentence,
    ...timeLines(report),
  ]
    .join('\n')
    .trimEnd();
}
