// WebGPU, as far as our drivers use it, with the lane stepper in the place of a GPU. It poses as
// hardware, so that the drivers choose the tilings that they would choose there.
import { parse } from '../../../src/wgsl/parse.ts';
import { soleEntry } from '../../../src/wgsl/run.ts';

/** The defaults of the WebGPU specification. */
const limits = {
  maxBufferSize: 2 ** 28,
  maxStorageBufferBindingSize: 2 ** 27,
  maxComputeWorkgroupStorageSize: 2 ** 14,
  maxComputeInvocationsPerWorkgroup: 256,
  maxComputeWorkgroupSizeX: 256,
  maxComputeWorkgroupsPerDimension: 65_535,
};
const features = new Set(['subgroups']);
const nothing = () => undefined;

export const WEBGPU_GLOBALS = { GPUBufferUsage: {}, GPUMapMode: {} };

function createBuffer({ size }) {
  const bytes = new Uint8Array(size);
  const getMappedRange = () => bytes.buffer;
  return { size, bytes, getMappedRange, mapAsync: async () => undefined, destroy: nothing };
}

function createBindGroup({ entries }) {
  const views = [];
  for (const { binding, resource } of entries) {
    const { buffer, offset = 0, size = buffer.size - offset } = resource;
    views[binding] = new Uint32Array(buffer.bytes.buffer, offset, size / 4);
  }
  return views;
}

async function createComputePipelineAsync({ compute: { module: code } }) {
  const written = soleEntry(parse(code)).variables.flatMap(({ slot, access }) =>
    slot && access.writable ? slot : [],
  );
  return { code, written, getBindGroupLayout: nothing };
}

function encoderFor(launch) {
  const commands = [];
  const set = {};
  const pass = {
    setPipeline: (pipeline) => (set.pipeline = pipeline),
    setBindGroup: (_, buffers) => (set.buffers = buffers),
    dispatchWorkgroups(x, y = 1, z = 1) {
      const { pipeline, buffers } = set;
      commands.push(() => {
        const after = launch(pipeline.code, { buffers, workgroups: [x, y, z] });
        if (after) for (const { binding } of pipeline.written) buffers[binding].set(after[binding]);
      });
    },
    end: nothing,
  };
  return {
    beginComputePass: () => pass,
    clearBuffer: ({ bytes }) => commands.push(() => bytes.fill(0)),
    copyBufferToBuffer: (from, start, to, at, size) =>
      commands.push(() => to.bytes.set(from.bytes.subarray(start, start + size), at)),
    finish: () => commands,
  };
}

function writeBuffer({ bytes }, at, data, offset = 0, size = data.byteLength) {
  bytes.set(new Uint8Array(data.buffer ?? data, (data.byteOffset ?? 0) + offset, size), at);
}

/** `launch(code, launch)` runs a dispatch and returns the buffers afterwards, or skips it. */
export function stepperWebGpu(launch) {
  const device = {
    limits,
    features,
    createBuffer,
    createBindGroup,
    createComputePipelineAsync,
    lost: new Promise(nothing),
    createShaderModule: ({ code }) => code,
    createCommandEncoder: () => encoderFor(launch),
    queue: {
      writeBuffer,
      submit: (lists) => lists.flat().forEach((command) => command()),
      onSubmittedWorkDone: async () => undefined,
    },
    destroy: nothing,
  };
  const info = { description: 'the lane stepper' };
  const adapter = { info, limits, features, requestDevice: async () => device };
  return { requestAdapter: async () => adapter };
}
