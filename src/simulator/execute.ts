import type { SimulatedLaunch } from './launch.ts';
import type { Execution, Watch } from './trace.ts';

export declare function execute(launch: SimulatedLaunch, watch: Watch): Execution;
