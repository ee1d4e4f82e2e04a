import { quantile, secondsFor } from '../clock.ts';
import type { RunControl } from '../control.ts';
import { asideOf, BadShader, causeOf, Stopped, Unavailable, withDeadline } from '../faults.ts';
import type { Host } from '../host.ts';
import type { Floats } from '../precision.ts';
import { ask, describeAdapter, findAdapter, type AdapterInfo } from './adapter.ts';

/** A device gets only the defaults of these unless it asks for what the adapter has. */
const RAISED_LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxComputeWorkgroupStorageSize',
  'maxComputeInvocationsPerWorkgroup',
  'maxComputeWorkgroupSizeX',
  'maxComputeWorkgroupSizeY',
  'maxStorageBuffersPerShaderStage',
] as const;

/** No browser needs this long for an empty round trip, unless it looks for results on a timer. */
export const SLOW_ROUND_TRIP_SECONDS = 0.02;

const ERROR_FILTERS = ['validation', 'out-of-memory', 'internal'] as const;

export function requireF32(values: Floats): void {
  if (!(values instanceof Float32Array)) throw new Unavailable('WebGPU has no f64.');
}

/** A WebGPU device whose faults, which arrive late and throw nothing, become exceptions. */
export class Gpu {
  readonly device: GPUDevice;
  readonly info: AdapterInfo;
  readonly control: RunControl;
  /** The extensions of WGSL that `requires` may name. */
  languageFeatures: ReadonlySet<string> = new Set();
  /** How long it takes to submit nothing and hear that it is done. */
  roundTripSeconds = 0;
  /** While it is set, each compute pass asks it where to write its timestamps. */
  timestampWrites?: () => GPUComputePassTimestampWrites;
  /** Once set, the device is lost or hung, and is given no more work. */
  #fault: Error | undefined;
  /** Firefox notices finished work only every 100 ms, or when something is submitted. */
  #needsProdding = false;
  readonly #lost: Promise<never>;

  private constructor(device: GPUDevice, info: AdapterInfo, control: RunControl) {
    this.device = device;
    this.info = info;
    this.control = control;
    this.#lost = device.lost.then(({ message }) => {
      this.#fault ??= new Error(`The GPU device was lost (${asideOf(message)}).`);
      throw this.#fault;
    });
    this.#lost.catch(() => undefined);
  }

  static async open(host: Pick<Host, 'webGpu'>, control: RunControl): Promise<Gpu> {
    const webGpu = await host.webGpu();
    const adapter = await findAdapter(webGpu);
    const requiredLimits = Object.fromEntries(
      RAISED_LIMITS.map((name) => [name, adapter.limits[name]]),
    );
    // A device has only the features that it asks for.
    const requiredFeatures = (['subgroups', 'shader-f16', 'timestamp-query'] as const).filter(
      (name) => adapter.features.has(name),
    );
    const device = await ask('a device', () =>
      adapter.requestDevice({ requiredLimits, requiredFeatures }),
    );
    const gpu = new Gpu(device, describeAdapter(adapter), control);
    gpu.languageFeatures = (webGpu as Partial<GPU>).wgslLanguageFeatures ?? new Set();
    try {
      gpu.#needsProdding = (await gpu.#timeRoundTrip(3)) > SLOW_ROUND_TRIP_SECONDS;
      gpu.roundTripSeconds = await gpu.#timeRoundTrip(5);
    } catch (error) {
      gpu.destroy();
      throw error;
    }
    return gpu;
  }

  /** The threads of a full workgroup: 256, or 128 under compatibility mode's limits. */
  get fullWorkgroup(): number {
    const { maxComputeInvocationsPerWorkgroup, maxComputeWorkgroupSizeX } = this.device.limits;
    return Math.min(256, maxComputeInvocationsPerWorkgroup, maxComputeWorkgroupSizeX);
  }

  /** Waits for an answer from the device, unless it is lost, hangs or the run is stopped. */
  async wait<T>(answer: Promise<T>): Promise<T> {
    // We queue well under a second at a time on hardware. Software can be a thousand times slower.
    const seconds = this.info.software ? 120 : 15;
    const hung = (): Error =>
      (this.#fault ??= new Error(`The GPU did not answer for ${seconds} seconds.`));
    const raced = this.control.unlessStopped(Promise.race([this.#lost, answer]));
    const prod = this.#needsProdding
      ? setInterval(() => this.device.queue.submit([]), 1)
      : undefined;
    const value = await withDeadline(raced, seconds, hung).finally(() => clearInterval(prod));
    // A lost device reports all its work as done at once.
    if (this.#fault) throw this.#fault;
    return value;
  }

  /** Waits until everything submitted so far has run. */
  async finished(): Promise<void> {
    await this.wait(this.device.queue.onSubmittedWorkDone());
  }

  /** Runs `work`, and throws if the device reported any error meanwhile. */
  async watch<T>(work: () => Promise<T>): Promise<T> {
    if (this.#fault) throw this.#fault;
    for (const filter of ERROR_FILTERS) this.device.pushErrorScope(filter);
    const [outcome] = await Promise.allSettled([work()]);
    const scopes = Promise.all(ERROR_FILTERS.map(() => this.device.popErrorScope()));
    scopes.catch(() => undefined);
    if (outcome.status === 'rejected' && outcome.reason instanceof Stopped) throw outcome.reason;
    if (this.#fault) throw this.#fault;
    if (outcome.status === 'rejected' && outcome.reason instanceof BadShader) throw outcome.reason;
    // Otherwise the device's own report comes first: whatever `work` threw probably follows from it.
    const [internal, memory, validation] = await this.wait(scopes);
    if (memory) throw new Unavailable('The GPU ran out of memory at this size.');
    const error = validation ?? internal;
    if (error) throw new Error(`WebGPU rejected the work: ${causeOf(error.message)}`);
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }

  destroy(): void {
    this.device.destroy();
  }

  async #timeRoundTrip(samples: number): Promise<number> {
    const trip = (): Promise<void> => {
      this.device.queue.submit([this.device.createCommandEncoder().finish()]);
      return this.finished();
    };
    const trips: number[] = [];
    while (trips.length < samples) trips.push(await secondsFor(trip));
    return quantile(trips, 0.5);
  }
}
