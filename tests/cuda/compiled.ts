// The kernels of compiled.cuh, and their requests in the words of its comments.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const SOURCE = readFileSync('tests/cuda/compiled.cuh', 'utf8');
export const TURNS = 5;

export const KERNELS = [...SOURCE.matchAll(/^\/\/=(.*)\nKERNEL (\w+)\((.*?)\) \{/gm)].map(
  ([, expected, name, params]) => ({ name, expected: expected.trim(), params: params.split(', ') }),
);

/** From a list of { kind: "ld.global", bytes }. */
export function inWords(requests, usesLocal) {
  const counts = Map.groupBy(requests, ({ kind, bytes }) => `${kind} ×${bytes}`);
  const words = [...counts].sort().map(([key, { length }]) => key.replace('×', `${length}×`));
  return [...words, ...(usesLocal ? ['local'] : [])].join(', ');
}

/** The loads and stores that one kernel of a PTX file makes, with those in a loop repeated. */
export function wordsForPtx(ptx, name) {
  const [body] = new RegExp(`\\.entry ${name}\\([^]*?(?=\\.entry |$)`).exec(ptx);
  const loops = [...body.matchAll(/\bbra(?:\.uni)?\s+(\S+);/g)]
    .map(({ 1: label, index }) => ({ start: body.indexOf(`${label}:`), end: index }))
    .filter(({ start, end }) => start < end);
  const accesses = body.matchAll(
    /\b(ld|st)(?:\.volatile)?\.(global|shared|const)(?:\.nc)?(?:\.v(\d))?\.[a-z](\d+)/g,
  );
  const requests = [...accesses].flatMap(({ 1: op, 2: space, 3: count = 1, 4: bits, index }) => {
    const depth = loops.filter(({ start, end }) => start < index && index < end).length;
    return Array(TURNS ** depth).fill({ kind: `${op}.${space}`, bytes: (count * bits) / 8 });
  });
  return inWords(requests, body.includes('__local_depot'));
}

export function ptxOf(source) {
  const folder = mkdtempSync(join(tmpdir(), 'break-even-ptx-'));
  try {
    const path = join(folder, 'kernels');
    writeFileSync(`${path}.cu`, source);
    execFileSync('nvcc', ['-w', '-arch=sm_80', '-ptx', `${path}.cu`, '-o', `${path}.ptx`]);
    return readFileSync(`${path}.ptx`, 'utf8');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
