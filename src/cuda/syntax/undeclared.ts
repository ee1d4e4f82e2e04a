// Why a name is unknown. Only where nothing else can explain it is the reader to blame.
import { quote } from '../../runtime/faults.ts';
import { KernelFault, type Span } from '../../simulator/fault.ts';
import { MOST } from '../budgets.ts';
import { lacking } from './cursor.ts';
import type { Unit } from './tree.ts';

/** Real names of CUDA and C++ that the library lacks, and why. */
const REAL: [RegExp, string][] = [
  [
    /^(tex([123]D|Cubemap|ture$)|surf(ace$|[123]D|Cubemap)|(cuda|hip)(Texture|Surface))/,
    'it lacks textures and surfaces',
  ],
  [
    /^(cub|thrust|cutlass|cute|at|c10|torch|curand\w*|cu(Float|Double)?C\w+)$/,
    'it lacks libraries',
  ],
  [/^(malloc|free|alloca)$/, 'it lacks allocating memory in a kernel'],
  [/^clock(64|_t)?$/, 'it lacks clocks'],
  [/^(typeid|concept|requires|noexcept|wchar_t|char(8|16|32)_t)$/, 'it has only part of C++'],
  [
    /^(__\w+|(cuda|hip|CU|hipD)[A-Z_]\w*|CU[a-z]\w+|CUDART_\w+|atomic[A-Z]\w+|make_\w+|u?int_(fast|least)\d+_t)$/,
    'it has only part of CUDA’s functions and types',
  ],
];

/** Those of C's library that run only on the host. */
const HOST_ONLY =
  /^(s?rand|drand48|exit|abort|f(printf|open|flush)|s(n?printf|canf)|puts|time|calloc|cout|cerr)$/;

const folded = (name: string): string => name.toLowerCase().replaceAll('_', '');

/** Within one slip of the fingers. Both are folded. */
function isNear(a: string, b: string): boolean {
  if (Math.min(a.length, b.length) < 5 || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const agreeAfter = (i: number, j: number): boolean => a.slice(at + i) === b.slice(at + j);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && agreeAfter(2, 2);
  return isSwap || agreeAfter(1, 0) || agreeAfter(0, 1) || agreeAfter(1, 1);
}

function nearest(name: string, lists: Iterable<string>[]): string | undefined {
  const wanted = folded(name);
  let near: string | undefined;
  for (const list of lists)
    for (const each of list) {
      if (each === name || Math.abs(each.length - name.length) > 4) continue;
      const candidate = folded(each);
      if (candidate === wanted) return each;
      if (!near && isNear(candidate, wanted)) near = each;
    }
  return near;
}

export function undeclared(
  unit: Unit,
  name: string,
  span: Span,
  ...known: Iterable<string>[]
): KernelFault {
  const near = unit.suggestions++ < MOST.suggestions ? nearest(name, known) : undefined;
  const isSlip = near !== undefined && (folded(near) === folded(name) || near.startsWith('__sync'));
  const real = REAL.find(([pattern]) => pattern.test(name));
  if (real && !isSlip) return lacking(span, `${quote(name)}: ${real[1]}`);
  if (HOST_ONLY.test(name) && !unit.isProgram)
    return new KernelFault(
      'type',
      span,
      `${quote(name)} belongs to the host, and a kernel cannot use it.`,
    );
  const cause = unit.broken.find(({ words }) => words.has(name));
  if (cause && !isSlip) return cause.fault;
  const hint = near ? ` Did you mean ${quote(near)}?` : '';
  const header = unit.headers.at(-1);
  if (header && unit.isProgram)
    return lacking(
      span,
      `<${header}>, which may be what declares ${quote(name)}${near ? `, unless you meant ${quote(near)}` : ''}`,
    );
  if (header) {
    const message = `${quote(name)} is not declared in this file. Headers such as ${quote(header)} are not read: paste in what it needs.${hint}`;
    return new KernelFault('unsupported', span, message);
  }
  const alias = name === 'cg' ? ' Put “namespace cg = cooperative_groups;” above.' : '';
  return new KernelFault('type', span, `${quote(name)} is not declared.${alias || hint}`);
}
