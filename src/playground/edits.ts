// What an edit makes of a reader's work.
import type { Work } from './work.ts';

/** A CUDA kernel's name and parameters, a WGSL binding's name, or a WGSL entry point's size and name. */
const DECLARATION =
  /__global__[^{;]{0,2000}|var\s*<\s*(?:storage|uniform)[^:]{0,200}|@workgroup_size[^{]{0,200}?fn\s+\w+/g;

function hashOf(text: string): string {
  let hash = 0;
  for (const char of text.replace(/\s/g, '')) hash = Math.imul(hash, 31) + char.charCodeAt(0);
  return (hash >>> 0).toString(36);
}

/** Hashes of its kernels' names and of all that a launch must fit. They come from the text, so need no compiler. */
export function signatureOf(kernel: string): string {
  const declarations = (kernel.replace(/\/\/.*/g, '').match(DECLARATION) ?? []).join();
  const names = declarations.match(/\b(?:void|fn)\s+\w+/g) ?? [];
  return `${hashOf(names.join())}-${hashOf(declarations)}`;
}

export const haveSameNames = (signature: string, other: string): boolean =>
  signature.split('-')[0] === other.split('-')[0];

/** A launch remembers the kernel that it was written for, so that another kernel need not keep it. */
export function edited(before: Work, change: Partial<Work>): Work {
  const after = { ...before, ...change };
  if (after.launch === '') after.writtenFor = undefined;
  else if (change.launch !== undefined) after.writtenFor = signatureOf(after.kernel);
  else if (change.kernel !== undefined) after.writtenFor ??= signatureOf(before.kernel);
  return after;
}
