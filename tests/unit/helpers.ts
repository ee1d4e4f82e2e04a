import { expect, onTestFinished } from 'vitest';
import { nodeRun } from '../../src/cli/node-host.ts';
import { runLaunch } from '../../src/runtime/gpu/launch.ts';
import { parse } from '../../src/wgsl/parse.ts';
import { inFull, runKernel, soleEntry } from '../../src/wgsl/run.ts';
import { withOneDevice } from './one-device.ts';

/** A run that is closed when the test ends. Three threads, so that shares come out uneven. */
export function testRun(supplied?, { ownDevice = false } = {}) {
  const run = nodeRun(supplied);
  const { webGpu } = run.host;
  run.host.cores = 3;
  if (!ownDevice) run.host.webGpu = async () => withOneDevice(await webGpu());
  onTestFinished(() => run.close());
  return run;
}

export async function resultOf(job) {
  await job.setup?.();
  await job.upload?.();
  await job.compute(2);
  await job.solve?.();
  await job.download?.();
  const result = job.result();
  job.release?.();
  return result;
}

/** The definition, in f64, sharing no code with any kernel. */
export function slowProduct(a, b) {
  const c = new Float64Array(a.rows * b.cols);
  for (let i = 0; i < a.rows; i++) {
    for (let p = 0; p < a.cols; p++) {
      for (let j = 0; j < b.cols; j++) {
        c[i * b.cols + j] += a.values[i * a.cols + p] * b.values[p * b.cols + j];
      }
    }
  }
  return c;
}

export function expectClose(actual, expected, tolerance, what = '') {
  expect(actual.length, what).toBe(expected.length);
  const wrong = expected.findIndex((value, i) => !(Math.abs(actual[i] - value) <= tolerance));
  expect(wrong, `${what}: entry ${wrong} is ${actual[wrong]}, not ${expected[wrong]}`).toBe(-1);
}

export async function runOnGpu(gpu, source, launch) {
  return [...(await runLaunch(gpu, source, inFull(soleEntry(parse(source)), launch))).values()];
}

/** The stepper finds no fault in a launch, and leaves the same bits as WebGPU does. */
export async function expectAgreement(gpu, { source, launch }, width = 32) {
  const { buffers, fault, races } = runKernel(parse(source), launch, { width });
  expect({ fault, races }, source).toEqual({ fault: undefined, races: [] });
  expect(buffers, source).toEqual(await runOnGpu(gpu, source, launch));
}
