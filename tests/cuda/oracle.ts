// Runs kernels with the machine's C++ compiler, through the shim. A kernel is { name, prelude, source, launch }.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cudaKernel } from '../../src/cuda/kernel.ts';
import { execute } from '../../src/simulator/execute.ts';

// The kernels count on CUDA's sizes and on the shim's coroutines, which 64-bit Linux has.
export const HAS_COMPILER = process.platform === 'linux' && spawnSync('g++', ['-v']).status === 0;

/** No contraction into FMAs, and casts between pointers do what they say. */
const FLAGS = '-std=c++20 -O0 -w -fsigned-char -ffp-contract=off -fno-strict-aliasing'.split(' ');

const HEADERS = 'cassert cfloat climits cstdint cstdio cstdlib cuda_runtime.h'
  .split(' ')
  .map((name) => `#include <${name}>\n`)
  .join('');

const MAIN = `
struct Buffer {
  size_t bytes;
  void* at;
  Buffer(size_t bytes, void* symbol = 0) : bytes(bytes), at(symbol ? symbol : malloc(bytes)) { fread(at, 1, bytes, stdin); }
  void print() { fwrite(at, 1, bytes, stdout); }
  template <class T> operator T*() { return (T*)at; }
};`;

const parsed = new Map();

/** Only its buffers' sizes and first contents reach the compiler's side. */
export function boundOf({ prelude = '', source, launch }) {
  const text = prelude + source;
  if (!parsed.has(text)) parsed.set(text, cudaKernel(text));
  return parsed.get(text).bindTo(launch).launch;
}

const bytesOf = (view, bytes) => Buffer.from(view.buffer, view.byteOffset, bytes);

/** The buffers after the simulator's run, by name, with all that it found wrong. */
export function simulated(kernel, launch = boundOf(kernel)) {
  const { buffers, fault, findings } = execute(launch, { width: 32 });
  const unforeseen = findings.filter(({ kind }) => kind !== 'arithmetic' || !kernel.mayOverflow);
  const faults = fault ? [...unforeseen, fault] : unforeseen;
  return {
    faults: faults.map(({ kind, line, message }) => ({ kind, line, message })),
    buffers: Object.fromEntries(
      Object.keys(kernel.launch.buffers).map((name) => [
        name,
        bytesOf(buffers.get(name), launch.buffers.get(name).bytes),
      ]),
    ),
  };
}

function callOf({ name, source, launch }, buffers, namespace) {
  const [{ entry, grid, block, args }] = launch.passes;
  const valueOf = (key) => (typeof args[key] === 'string' ? `buffer_${args[key]}` : args[key]);
  const [, list] = new RegExp(`\\b${name}\\(([^()]*)\\) \\{`).exec(source);
  const params = list.split(',').map((param) => /(\w+)(\[\])?$/.exec(param)[1]);
  const values = params.map((param) => {
    const members = Object.keys(args).filter((key) => key.startsWith(`${param}.`));
    const given = members.map((key) => `${key.slice(param.length)} = ${valueOf(key)}`);
    return members.length > 0 ? `{${given}}` : valueOf(param);
  });
  // A buffer that is no parameter's is that of a `__device__` variable.
  const isSymbol = (buffer) => !params.includes(buffer) && args[buffer] === buffer;
  const declarations = buffers.map(
    ([buffer, { bytes }]) =>
      `Buffer buffer_${buffer}(${bytes}${isSymbol(buffer) ? `, &${buffer}` : ''});`,
  );
  return `{ using namespace ${namespace}; ${declarations.join(' ')}
    shim::launch([&] { ${entry}(${values}); }, dim3(${grid}), dim3(${block}));
    ${buffers.map(([buffer]) => `buffer_${buffer}.print();`).join(' ')} }`;
}

/** For each kernel, its buffers after the compiled program's run. One program holds them all. */
export function compiled(kernels, { flags = ['-fwrapv'], launches = kernels.map(boundOf) } = {}) {
  const buffers = kernels.map(({ launch }, i) =>
    Object.keys(launch.buffers).map((name) => [name, launches[i].buffers.get(name)]),
  );
  // Each file has a namespace, and so has each prelude with its kernels. The shim stands for all headers.
  const fileOf = ({ prelude, source }) => prelude ?? source;
  const files = [...Map.groupBy(kernels, fileOf)];
  const namespaceOf = (kernel) => `file${files.findIndex(([file]) => file === fileOf(kernel))}`;
  const device = files
    .map(([file, own]) => {
      const parts = new Set([file, ...own.map(({ source }) => source)]);
      return `namespace ${namespaceOf(own[0])} {\n${[...parts].join('\n')}\n}`;
    })
    .join('\n')
    .replace(/^#include .*/gm, '')
    .replace(/extern __shared__ (.+?) (\w+)\[\];/g, '$1* $2 = ($1*)shim::dynamic;')
    .replaceAll('static __shared__', '__shared__');
  const calls = kernels.map((kernel, i) => callOf(kernel, buffers[i], namespaceOf(kernel)));
  const folder = mkdtempSync(join(tmpdir(), 'break-even-oracle-'));
  try {
    const program = join(folder, 'kernels');
    const text = `${HEADERS}${device}${MAIN}\nint main() {\n${calls.join('\n')}\n}\n`;
    writeFileSync(`${program}.cpp`, text);
    execFileSync('g++', [...FLAGS, ...flags, '-Itests/cuda/shim', `${program}.cpp`, '-o', program]);
    const input = Buffer.concat(
      buffers
        .flat()
        .map(([, { bytes, contents }]) =>
          contents ? bytesOf(contents(), bytes) : Buffer.alloc(bytes),
        ),
    );
    const output = execFileSync(program, { input, maxBuffer: 2 ** 28 });
    let at = 0;
    return buffers.map((own) =>
      Object.fromEntries(
        own.map(([name, { bytes }]) => [name, output.subarray(at, (at += bytes))]),
      ),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Where two sets of buffers first differ, in words. */
export function differenceOf(ours, theirs) {
  for (const [name, bytes] of Object.entries(theirs)) {
    const at = bytes.findIndex((byte, i) => byte !== ours[name][i]) & ~7;
    const hex = (buffer) => buffer.toString('hex', at, at + 8);
    if (at >= 0)
      return `${name} holds ${hex(ours[name])} at byte ${at}, and g++ gives ${hex(bytes)}`;
  }
}
