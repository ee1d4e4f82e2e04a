// The files that a program may read.
import type { ProgramInput } from './report.ts';

/** With no "." and no doubled "/". Only its start may have "..". */
export function normalPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return (path.startsWith('/') ? '/' : '') + parts.join('/');
}

/** The path is a normal one. */
export function fileAt({ files, findFile }: ProgramInput, path: string): Uint8Array | undefined {
  return files.get(path) ?? findFile?.(path);
}
