// Marks a reader's kernel. The verdict is the stepper's, so it is the same with a GPU and without.
import { differences } from '../launch/compare.ts';
import type { BoundKernel, ParsedKernel, Reader } from '../launch/kernel.ts';
import { inWordsOf } from '../launch/language.ts';
import { entryText, step, type Result, type Stepped } from '../launch/step.ts';
import { asideOf, BadInput } from '../runtime/faults.ts';
import { KernelFault, type Fault } from '../simulator/fault.ts';
import { LIMITS } from '../simulator/limits.ts';
import { bytesOf } from '../wgsl/scalars.ts';
import type { Follow, Step, Watch } from '../simulator/trace.ts';
import { attemptAt, costText, goalText, WARP, type Attempt } from './costs.ts';
import type { Reason } from './definition.ts';
import type { Task } from './task.ts';

/** Of each trial. It keeps a class's endless loops cheap. */
const BUDGET = LIMITS.work / 3;

/** A GPU on which to confirm a right answer. */
export interface Examiner {
  /** Such as "on your GPU". */
  where: string;
  run(bound: BoundKernel): Promise<Result[]>;
}

export interface Report {
  /** Right, and within every goal. */
  passed: boolean;
  reason?: Reason;
  message: string;
  line?: number;
  /** One for each goal, if the answers are right. */
  attempts?: Attempt[];
  /** The trial that the message is about, one warp of it, and how many of its steps lead to the trouble. */
  trace?: Follow & { trial: number; seed: number; steps: Step[]; done: number };
}

interface Options {
  /** Called only for a kernel that the stepper has found right. */
  examiner?: () => Promise<Examiner | undefined>;
  /** Runs the marking's trials too, on other seeds, and keeps no trace. */
  forMarking?: boolean;
}

/** The inputs follow from the code itself. So every check of one text agrees, and no table of answers in it can fit. */
export function seedFor(source: string, salt = 0): number {
  let hash = 0x811c9dc5 ^ salt;
  for (let i = 0; i < source.length; i++) hash = Math.imul(hash ^ source.charCodeAt(i), 0x01000193);
  return (hash >>> 8) ^ (hash & 255);
}

function mistakeIn(
  results: readonly Result[],
  tolerance: number | undefined,
): { message: string; probe: Watch['probe'] } | undefined {
  for (const { name, numbers, expected, types } of results) {
    if (!expected) continue;
    const isOff = (i: number): boolean =>
      !(
        Math.abs(numbers[i] - expected[i]) <=
        (types[0][0] === 'f' ? (tolerance ?? 0) * Math.abs(expected[i]) : 0)
      );
    const wrong =
      tolerance === undefined
        ? differences(types, numbers, expected)
        : [...expected.keys()].filter(isOff);
    if (wrong.length === 0) continue;
    const [first] = wrong;
    const message = `${name}[${first}] is ${entryText(numbers[first], 8)}, and should be ${entryText(expected[first], 8)}. Wrong entries: ${wrong.length} of ${expected.length}.`;
    return { message, probe: { buffer: name, address: first * bytesOf(types[0]) } };
  }
  return undefined;
}

/** Where the kernel is right, and what a GPU that does not agree has to say. */
async function confirm(
  boundKernels: readonly BoundKernel[],
  { tolerance }: Task,
  { examiner }: Options,
): Promise<{ where: string; note?: string }> {
  const where = 'in the stepper';
  try {
    const gpu = await examiner?.();
    if (!gpu) return { where };
    for (const bound of boundKernels) {
      const mistake = mistakeIn(await gpu.run(bound), tolerance);
      if (mistake)
        return {
          where,
          note: `But ${gpu.where}, ${mistake.message} Does it rely on a warp’s width or order?`,
        };
    }
    return gpu;
  } catch (error) {
    return { where, note: `WebGPU could not run it here (${asideOf(error)}).` };
  }
}

const reasonFor = ({ kind }: Fault): Reason =>
  kind === 'syntax' || kind === 'type' || kind === 'unsupported' ? 'compiler' : kind;

async function examine(
  task: Task,
  kernel: ParsedKernel,
  seed: number,
  options: Options,
): Promise<Report> {
  const visible = task.trials(seed);
  const trials = options.forMarking ? [...visible, ...task.markingTrials(seed)] : visible;
  const boundKernels = trials.map((trial) => kernel.bindTo(trial.launchFor(kernel)));
  // What a compiler would refuse comes after what can be seen to happen.
  const run = (trial: number, watch?: Partial<Watch>): Stepped =>
    step({ ...kernel, refusals: [] }, boundKernels[trial], {
      width: WARP,
      budget: BUDGET,
      ...watch,
    });
  function report(
    trial: number,
    reason: Reason | undefined,
    text: string,
    { line, thread }: Partial<Fault> = {},
    done?: number,
  ): Report {
    const own = { passed: !reason, reason, message: inWordsOf(kernel.language, text), line };
    if (options.forMarking) return own;
    const follow = {
      pass: thread?.pass ?? 0,
      group: thread?.group ?? 0,
      warp: Math.floor((thread?.index ?? 0) / WARP),
    };
    const { steps } = run(trial, { follow });
    done ??= steps.findIndex(({ races }) => races.length > 0) + 1 || steps.length;
    return { ...own, trace: { ...follow, trial, seed, steps, done: Math.min(done, steps.length) } };
  }
  const at = (trial: number): string => `At size ${trials[trial].label}:`;

  const outcomes: Stepped[] = [];
  for (const trial of trials.keys()) {
    const { faults, isHalted } = (outcomes[trial] = run(trial));
    const fault = faults.at(isHalted ? -1 : 0);
    if (fault) return report(trial, reasonFor(fault), `${at(trial)} ${fault.message}`, fault);
  }
  const refusal = kernel.refusals.at(0);
  if (refusal)
    return { passed: false, reason: 'barrier', message: refusal.message, line: refusal.line };

  for (const [trial, { results, notes }] of outcomes.entries()) {
    const mistake = mistakeIn(results, task.tolerance);
    if (!mistake) continue;
    const { writer } = run(trial, { probe: mistake.probe });
    const who = writer
      ? `Thread ${writer.index} of workgroup ${writer.group} wrote it last.`
      : 'No thread wrote it.';
    return report(
      trial,
      'answer',
      [at(trial), mistake.message, who, ...notes].join(' '),
      { line: writer?.line, thread: writer },
      writer?.step,
    );
  }

  const { where, note } = await confirm(boundKernels, task, options);
  const last = visible.length - 1;
  const attempts = task.goals.map((goal) => attemptAt(goal, outcomes[last].totals));
  const missed = attempts.filter(({ isMet }) => !isMet);
  const costs = (missed.length > 0 ? missed : attempts)
    .map(({ cost, value }) => costText(cost, value))
    .join(' and ');
  const ending =
    missed.length > 0
      ? `, but with ${costs}. The goal is ${missed.map(goalText).join(' and ')}.`
      : costs
        ? `, with ${costs}.`
        : '.';
  const text = [
    `Right at ${['its one size', 'both sizes'][trials.length - 1] ?? `all ${trials.length} sizes`}, ${where}${ending}`,
    note ?? [],
    ...outcomes[last].notes,
  ]
    .flat()
    .join(' ');
  return { ...report(last, missed.length > 0 ? 'cost' : undefined, text), attempts };
}

export async function checkKernel(
  task: Task,
  source: string,
  read: Reader,
  options: Options = {},
): Promise<Report> {
  try {
    return await examine(
      task,
      read(source),
      seedFor(source, Number(options.forMarking ?? false)),
      options,
    );
  } catch (error) {
    if (error instanceof KernelFault)
      return { passed: false, reason: reasonFor(error), message: error.message, line: error.line };
    if (!(error instanceof BadInput)) throw error;
    return {
      passed: false,
      reason: 'compiler',
      message: `The kernel does not fit the exercise: keep the starter’s parameters and their names. ${error.message}`,
    };
  }
}
