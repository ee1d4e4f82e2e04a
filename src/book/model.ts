// What a mechanism is computed with: the cost model, measured curves and the lane stepper.
export { crossing, ratios, throughEnds, type Line, type Sample } from '../lab/curves.ts';
export {
  assembledInPlace,
  csrTransferRate,
  headStart,
  overlapped,
  PAPER,
  ratesOf,
  stepsFor,
  valueBytesOf,
  type Rates,
} from '../lab/four-rates.ts';
export {
  breakEven,
  kernelSeconds,
  processorOf,
  totalSeconds,
  transferSeconds,
  type ModelledVariant,
  type Processor,
} from '../lab/model.ts';
export type { Profile } from '../lab/profile-schema.ts';
export { playgroundFragment } from '../playground/short-link.ts';
export { quantile } from '../runtime/clock.ts';
export type { Cost } from '../runtime/experiment.ts';
export { specialise } from '../runtime/gpu/pipelines.ts';
export { coordinatesOf, type Triple } from '../runtime/launch.ts';
export { fillRandom } from '../runtime/random.ts';
export { BANKS, SECTOR_BYTES } from '../simulator/costs.ts';
export { parse, runKernel } from '../launch/chapter-stepper.ts';
export type { Launch, Outcome } from '../wgsl/run.ts';
export { laneUse, type Request, type Step, type Totals } from '../simulator/trace.ts';
