// What the stepper's counts mean: the columns of a profile, its worst line, and its bytes.
import { formatNumber } from '../lab/format.ts';
import { counted } from '../runtime/faults.ts';
import { SECTOR_BYTES } from '../simulator/costs.ts';
import type { Execution, Totals } from '../simulator/trace.ts';

export interface Metric {
  /** Its field in `kernel --json`. */
  id: string;
  label: string;
  meaning: string;
  /** The nearest metrics of NVIDIA's Nsight Compute, which add up to it. */
  nsight: readonly string[];
  /** Where it does not apply, nothing. */
  of: (totals: Totals) => number | undefined;
}

const per = (count: number, each: number): number | undefined =>
  each > 0 ? count / each : undefined;

export const METRICS: readonly Metric[] = [
  {
    id: 'executions',
    label: 'Executions',
    meaning: 'How often a warp did a statement or a condition. Nsight counts machine instructions.',
    nsight: ['smsp__inst_executed.sum'],
    of: ({ steps }) => steps,
  },
  {
    id: 'lanes',
    label: 'Active lanes',
    meaning: 'How many of the warp’s lanes took part, on average.',
    nsight: ['smsp__thread_inst_executed_per_inst_executed.ratio'],
    of: ({ activeLanes, steps }) => per(activeLanes, steps),
  },
  {
    id: 'sectorsPerLoad',
    label: 'Sectors a load',
    meaning:
      'The 32-byte sectors in a warp’s load from a buffer. 32 neighbouring floats take 4, and doubles 8.',
    nsight: ['l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_ld.ratio'],
    of: ({ loadSectors, loads }) => per(loadSectors, loads),
  },
  {
    id: 'sectorsPerStore',
    label: 'Sectors a store',
    meaning: 'The same for a store.',
    nsight: ['l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_st.ratio'],
    of: ({ storeSectors, stores }) => per(storeSectors, stores),
  },
  {
    id: 'bankConflicts',
    label: 'Bank conflicts',
    meaning:
      'The extra turns that requests took, as lanes wanted different addresses in one bank. Accesses of 8 and 16 bytes are served by half and quarter warps.',
    nsight: ['l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum'],
    of: ({ bankConflicts, workgroupRequests }) =>
      workgroupRequests > 0 ? bankConflicts : undefined,
  },
  {
    id: 'atomics',
    label: 'Atomics',
    meaning:
      'Atomic operations, one for each lane. Nsight counts one for a warp, and those on a buffer under op_red if their result is not used.',
    nsight: [
      'l1tex__t_requests_pipe_lsu_mem_global_op_atom.sum',
      'l1tex__t_requests_pipe_lsu_mem_global_op_red.sum',
      'smsp__inst_executed_op_shared_atom.sum',
    ],
    of: ({ atomics, workgroupAtomics }) => atomics + workgroupAtomics || undefined,
  },
  {
    id: 'atomicSectors',
    label: 'Atomic sectors',
    meaning: 'The sectors that atomics on a buffer touch. They count as neither loads nor stores.',
    nsight: [
      'l1tex__t_sectors_pipe_lsu_mem_global_op_atom.sum',
      'l1tex__t_sectors_pipe_lsu_mem_global_op_red.sum',
    ],
    of: ({ atomicSectors }) => atomicSectors || undefined,
  },
  {
    id: 'constantTurns',
    label: 'Constant turns',
    meaning:
      'Constant memory serves one address at a time, so a warp’s load takes a turn for each address that its lanes want.',
    nsight: ['idc__requests.sum'],
    of: ({ constantRequests, constantReplays }) => constantRequests + constantReplays || undefined,
  },
  {
    id: 'localSectors',
    label: 'Local sectors',
    meaning:
      'The sectors moved for a thread’s own arrays that cannot stay in registers, as when an index varies.',
    nsight: [
      'l1tex__t_sectors_pipe_lsu_mem_local_op_ld.sum',
      'l1tex__t_sectors_pipe_lsu_mem_local_op_st.sum',
    ],
    of: ({ localSectors }) => localSectors || undefined,
  },
  {
    id: 'flops',
    label: 'Flops',
    meaning:
      'Floating-point operations of all lanes. In Nsight, add op_fadd, op_fmul and twice op_ffma, and the same with d for doubles.',
    nsight: ['smsp__sass_thread_inst_executed_op_ffma_pred_on.sum'],
    of: ({ flops }) => flops || undefined,
  },
  {
    id: 'tensorFlops',
    label: 'Tensor flops',
    meaning: 'Those of the tensor cores, which Flops leaves out. Nsight has a name for each type.',
    nsight: ['sm__ops_path_tensor_src_fp16_dst_fp32.sum'],
    of: ({ tensorFlops }) => tensorFlops || undefined,
  },
];

/** Those that apply to any of these runs. */
export function metricsOf(...all: readonly Totals[]): Metric[] {
  return METRICS.filter(({ of }) => all.some((totals) => of(totals) !== undefined));
}

export const DEPTH: Omit<Metric, 'id' | 'of'> = {
  label: 'Depth',
  meaning:
    'The steps that must follow one another, however many threads run at once, summed over the passes. Nsight has no such count.',
  nsight: [],
};

/** "4,096 flops, and 8,192 on tensor cores". */
export function flopsText({ flops, tensorFlops }: Totals): string {
  const tensor = tensorFlops > 0 ? `, and ${tensorFlops.toLocaleString('en')} on tensor cores` : '';
  return counted(flops, 'flop') + tensor;
}

export const BYTES: Omit<Metric, 'id' | 'of'> = {
  label: 'Bytes',
  meaning: 'What reaches a real GPU’s memory lies between the two totals, as its caches decide.',
  nsight: ['dram__bytes.sum'],
};

/** What all requests fetch or store, and the least that must reach memory behind a perfect cache. */
export function bytesOf({ totals, leastSectors }: Pick<Execution, 'totals' | 'leastSectors'>): {
  requested: number;
  least: number;
} {
  return {
    requested: SECTOR_BYTES * (totals.loadSectors + totals.storeSectors + totals.atomicSectors),
    least: SECTOR_BYTES * leastSectors,
  };
}

/** Under this share of all steps, a waste is not worth a sentence. */
const SLIGHT = 0.05;

/** Each waste is put in turns of a warp, and an extra sector counts as one. It is a rule of thumb. */
export function worstLine(
  { lines, totals }: Pick<Execution, 'lines' | 'totals'>,
  width: number,
): { line?: number; file?: string; sentence: string } {
  const wastes = lines.flatMap((own) => {
    const { line, file, steps, activeLanes, bankConflicts, atomics, constantReplays } = own;
    const scattered = (what: string, requests: number, sectors: number, fewest: number) => ({
      // Neighbours that start in mid-sector take one more, which is no scattering.
      waste: sectors - fewest - requests,
      text: `a ${what} touches ${formatNumber(sectors / requests, 2)} sectors, where ${formatNumber(fewest / requests, 2)} would hold its data`,
    });
    return [
      scattered('load', own.loads, own.loadSectors, own.fewestLoadSectors),
      scattered('store', own.stores, own.storeSectors, own.fewestStoreSectors),
      {
        waste: bankConflicts,
        text: `it has ${counted(bankConflicts, 'bank conflict')} in ${counted(own.workgroupRequests, 'request')}`,
      },
      {
        waste: atomics,
        text: `it makes ${counted(atomics, 'atomic operation')} on a buffer, which take turns where they meet`,
      },
      {
        waste: constantReplays,
        text: `a load from constant memory takes ${formatNumber(1 + constantReplays / own.constantRequests, 2)} turns, since it serves one address at a time`,
      },
      {
        waste: own.localSectors,
        text: `it moves ${counted(own.localSectors, 'sector')} of local memory, for an array that cannot stay in registers`,
      },
      {
        waste: steps - activeLanes / width,
        text: `only ${formatNumber(activeLanes / steps, 2)} of ${width} lanes are active, on average`,
      },
    ].map((each) => ({ ...each, line, file }));
  });
  const worst = wastes.sort((a, b) => b.waste - a.waste).at(0);
  if (!worst || worst.waste <= SLIGHT * totals.steps)
    return {
      sentence:
        'No line wastes much: lanes are busy, requests are coalesced, and banks seldom conflict.',
    };
  const { line, file, text } = worst;
  return { line, file, sentence: `Line ${line}${file ? ` of ${file}` : ''} wastes most: ${text}.` };
}
