// Runs the body of a small CUDA kernel, whose first line is line 2, on buffers of ints.
import { expect } from 'vitest';
import { cudaKernel } from '../../../src/cuda/kernel.ts';
import { execute } from '../../../src/simulator/execute.ts';

export const SEEDS = [0, 1, 2, 3];

export function launchOf(body, { grid = 1, block = 32, above = '', length = 1024, ...pass } = {}) {
  const source = `${above} __global__ void k(const int* x, int* y, int* z) { int t = threadIdx.x, b = blockIdx.x;\n${body}\n}`;
  const buffers = {
    x: { type: 'i32', length, fill: 'index' },
    y: { type: 'i32', length },
    z: { type: 'i32', length },
  };
  const passes = [{ grid: [grid].flat(), block: [block].flat(), ...pass }];
  return cudaKernel(source).bindTo({ format: 1, buffers, passes }).launch;
}

export function run(body, { watch = {}, ...shape } = {}) {
  const execution = execute(launchOf(body, shape), { width: 32, ...watch });
  const faults = [...execution.findings, ...(execution.fault ? [execution.fault] : [])];
  return { ...execution, faults, y: [...new Int32Array(execution.buffers.get('y')?.buffer)] };
}

/** The start of y, which must be the same under every schedule, with no fault. */
export function sound(body, shape = {}, count = 1) {
  const results = SEEDS.map((seed) => run(body, { ...shape, watch: { seed } }));
  for (const { faults, y } of results) {
    expect(faults.map(({ message }) => message)).toEqual([]);
    expect(y.slice(0, count)).toEqual(results[0].y.slice(0, count));
  }
  return results[0].y.slice(0, count);
}

export const sumTo = (count) => (count * (count - 1)) / 2;
