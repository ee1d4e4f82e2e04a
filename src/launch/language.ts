// The two languages of kernels, and their words for the same things.

export const LANGUAGES = ['wgsl', 'cuda'] as const;
export type Language = (typeof LANGUAGES)[number];

export const LANGUAGE_NAMES = { wgsl: 'WGSL', cuda: 'CUDA' };

/** What each language calls a group of threads that can share memory, and that memory. */
export const WORDS = {
  wgsl: { group: 'workgroup', shared: 'workgroup memory' },
  cuda: { group: 'block', shared: 'shared memory' },
} as const;

/** The language that a source is plainly in, if it is. */
export function languageOf(source: string): Language | undefined {
  const code = source.replace(/\/\/.*/g, '');
  const isCuda = /\b__global__\b/.test(code);
  const isWgsl = /@compute\b/.test(code);
  return isCuda === isWgsl ? undefined : isCuda ? 'cuda' : 'wgsl';
}
