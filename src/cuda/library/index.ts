// What CUDA's and HIP's headers give device code, written in CUDA on top of check/builtins.ts. None of
// its lines is a step: each counts as its caller's.
import type { Token } from '../preprocess/tokens.ts';
import atomics from './atomics.cu?raw';
import bfloat16 from './bfloat16.cu?raw';
import complex from './complex.cu?raw';
import copies from './copies.cu?raw';
import core from './core.cu?raw';
import groups from './groups.cu?raw';
import halfFormat from './half-format.cu?raw';
import half from './half.cu?raw';
import hip from './hip.cu?raw';
import integers from './integers.cu?raw';
import limits from './limits.cu?raw';
import maths from './maths.cu?raw';
import packed from './packed.cu?raw';
import rounding from './rounding.cu?raw';
import standard from './standard.cu?raw';
import vectorMaths from './vector-maths.cu?raw';
import warps from './warps.cu?raw';
import wmma from './wmma.cu?raw';

export interface Header {
  name: string;
  source: string;
  /** It is read only for a file with one of these in a word or an include. Without them, it always is. */
  clues?: readonly string[];
}

const COPY_CLUES = ['memcpy_async', 'pipeline', 'barrier'];

/** Each uses only those before it. Course code often leaves its includes out, so names are clues too. */
export const HEADERS: readonly Header[] = [
  { name: 'core', source: core },
  { name: 'limits', source: limits },
  { name: 'maths', source: maths },
  { name: 'integers', source: integers },
  { name: 'warps', source: warps },
  { name: 'packed', source: packed, clues: ['__v'] },
  { name: 'rounding', source: rounding, clues: ['_rn', '_rz', '_ru', '_rd'] },
  { name: 'half', source: half + halfFormat, clues: ['half', 'FP16'] },
  { name: 'bfloat16', source: bfloat16 + halfFormat, clues: ['bfloat16', 'BF16'] },
  { name: 'complex', source: complex, clues: ['cuC', 'cuFloatComplex', 'cuDoubleComplex'] },
  { name: 'vector maths', source: vectorMaths, clues: ['helper_math', 'cutil_math'] },
  { name: 'standard', source: standard, clues: ['std', 'numeric_limits'] },
  { name: 'atomics', source: atomics, clues: ['atomic', 'semaphore', ...COPY_CLUES] },
  {
    name: 'groups',
    source: groups,
    clues: ['cooperative_groups', 'thread_block', 'thread_group', 'this_grid'],
  },
  { name: 'copies', source: copies, clues: COPY_CLUES },
  { name: 'wmma', source: wmma, clues: ['wmma', 'nvcuda', 'tf32'] },
  {
    name: 'hip',
    source: hip,
    clues: [
      'hip_runtime',
      'HIP_DYNAMIC',
      'hipLaunch',
      'hipMalloc',
      'hipThread',
      'hipBlock',
      'hipGrid',
    ],
  },
];

export function headersFor(source: readonly Token[]): Header[] {
  const words = source.filter(
    ({ kind }, i) => kind === 'word' || source[i - 1]?.text === 'include',
  );
  const text = [...new Set(words.map((word) => word.text))].join(' ');
  return HEADERS.filter(({ clues }) => clues?.some((clue) => text.includes(clue)) ?? true);
}
