// Why a name is unknown. Only where nothing else can explain it is the reader to blame.
import { quote } from '../../runtime/faults.ts';
import { KernelFault, type Span } from '../../simulator/fault.ts';
import { lacking } from './cursor.ts';
import type { Unit } from './tree.ts';

/** Real names of CUDA and C++ that the library lacks. */
const REAL: [RegExp, string][] = [
  [/^(tex([123]D|Cubemap|ture$)|surf|(cuda|hip)(Texture|Surface))/, 'textures and surfaces'],
  [/^(wmma|nvcuda)$/, 'tensor cores'],
  [/^(cub|thrust|cuda|cutlass|cute|at|c10|torch|curand\w*|cu(Float|Double)?C\w+)$/, 'libraries'],
  [/^(__)?(nv|hip)_(bfloat|fp8)|bfloat16/, 'bfloat16 and fp8'],
  [
    /^(malloc|free|alloca|new|delete|mem(cpy|set|cpy_async))$/,
    'allocating or copying memory in a kernel',
  ],
  [/^(clock(64|_t)?|__nanosleep)$/, 'clocks'],
  [
    /^(__threadfence(_system)?|this_grid|grid_group|this_cluster)$/,
    'ordering between blocks, which WebGPU cannot give',
  ],
  [/^(goto|try|throw|decltype|virtual|union|typeid|friend|alignof|__alignof__)$/, 'all of C++'],
  [
    /^(__\w+|(cuda|hip)[A-Z_]\w*|CUDART_\w+|atomic[A-Z]\w+|make_\w+|h2?(exp|log|sqrt|rsqrt|rcp|sin|cos|floor|ceil)\w*|(coalesced|labeled|binary)_\w+|block_tile_memory|uintptr_t|(in|ex)clusive_scan|is_\w+|enable_if\w*|conditional\w*|(erfc?inv|erfcx|normcdfinv|[lt]gamma|[jy][01n]|r?norm\w*|nextafter|remquo|remainder|i?logb|scalbl?n|frexp|modf|rcbrt|rhypot|nan)f?)$/,
    'all of CUDA’s functions and types',
  ],
];

/** Within one slip of the fingers, or the same but for case and underscores. */
function isNear(a: string, b: string): boolean {
  const [x, y] = [a, b].map((name) => name.toLowerCase().replaceAll('_', ''));
  if (x === y) return true;
  if (Math.min(x.length, y.length) < 5) return false;
  let at = 0;
  while (x[at] === y[at]) at++;
  const isSwap = x[at] === y[at + 1] && x[at + 1] === y[at] && x.slice(at + 2) === y.slice(at + 2);
  return (
    isSwap ||
    [
      [1, 0],
      [0, 1],
      [1, 1],
    ].some(([i, j]) => x.slice(at + i) === y.slice(at + j))
  );
}

export function undeclared(
  { broken, headers }: Unit,
  name: string,
  span: Span,
  known: Iterable<string>,
): KernelFault {
  const near = [...known].find((each) => each !== name && isNear(each, name));
  const isSlip =
    near?.toLowerCase().replaceAll('_', '') === name.toLowerCase().replaceAll('_', '') ||
    /^__sync/.test(near ?? '');
  const real = REAL.find(([pattern]) => pattern.test(name));
  if (real && !isSlip)
    return lacking(
      span,
      `${quote(name)}: it lacks ${real[1]}`.replace('lacks all of', 'has only part of'),
    );
  const cause = broken.find(({ words }) => words.has(name));
  if (cause && !isSlip) return cause.fault;
  const hint = near ? ` Did you mean ${quote(near)}?` : '';
  if (headers.length > 0) {
    const message = `${quote(name)} is not declared in this file. Headers such as ${quote(headers[headers.length - 1])} are not read: paste in what it needs.${hint}`;
    return new KernelFault('unsupported', span, message);
  }
  return new KernelFault('type', span, `${quote(name)} is not declared.${hint}`);
}
