// A lecturer's own exercise is data and kernels. What is right is what their reference kernel gives.
import { readerFor } from '../cuda/load.ts';
import { BUDGET, FEWEST_SCHEDULES } from '../exercises/check.ts';
import { attemptAt, costText, WARP, type Counts } from '../exercises/costs.ts';
import { spills } from '../exercises/spills.ts';
import { bookTask, type Task, type Trial } from '../exercises/task.ts';
import { placeText } from '../launch/faults.ts';
import type { Amount, WrittenLaunch } from '../launch/format.ts';
import type { ParsedKernel } from '../launch/kernel.ts';
import { LANGUAGE_NAMES, LANGUAGES } from '../launch/language.ts';
import { step, type Stepped } from '../launch/step.ts';
import { BadInput, quote } from '../runtime/faults.ts';
import { KernelFault } from '../simulator/fault.ts';
import type { Value } from '../simulator/ir/scalars.ts';
import type { Assignment, Item, OwnExercise } from './formats.ts';

type Sizes = OwnExercise['trials'][number];
type Expected = NonNullable<OwnExercise['expected']>[number];

/** The lecturer's mistake, for which no student may lose a mark. */
export class BadExercise extends Error {}

const labelOf = (sizes: Sizes): string =>
  Object.entries(sizes)
    .map(([name, value]) => `${name} = ${value}`)
    .join(', ') || 'as launched';

/** One launch serves both languages, so a sole kernel may have any name, and WGSL is spared CUDA's scalars. */
function launchAt(
  { launch }: OwnExercise,
  kernel: ParsedKernel,
  sizes: Sizes,
  seed?: number,
): WrittenLaunch {
  const known = kernel.checked?.flatMap(({ variables, overrides }) =>
    [...variables, ...overrides].map(({ name }) => name),
  );
  const isSole =
    kernel.entries.length === 1 && new Set(launch.passes.map(({ entry }) => entry)).size === 1;
  const passes = launch.passes.map(({ entry, args = {}, ...rest }) => ({
    ...rest,
    entry: isSole && !entry?.includes('<') ? undefined : entry,
    args: Object.fromEntries(
      Object.entries(args).filter(([name]) => known?.includes(name) ?? true),
    ),
  }));
  return { ...launch, seed: seed ?? launch.seed, sizes: { ...launch.sizes, ...sizes }, passes };
}

function runReference(
  own: OwnExercise,
  reference: ParsedKernel,
  sizes: Sizes,
  seed?: number,
): Stepped & Counts {
  const stray = Object.keys(sizes).find((name) => !Object.hasOwn(own.launch.sizes ?? {}, name));
  if (stray !== undefined)
    throw new BadInput(`A trial sets ${quote(stray)}, and the launch has no such size.`);
  const bound = reference.bindTo(launchAt(own, reference, sizes, seed));
  // A student's kernel may take twice the reference's work.
  const watch = { width: WARP, budget: BUDGET / 2 };
  const options = { fewestSchedules: FEWEST_SCHEDULES, allowsAnyOrder: true };
  const stepped = step(reference, bound, watch, options);
  const fault = stepped.faults.at(0);
  if (fault)
    throw new BadInput(
      `At ${labelOf(sizes)}, ${placeText(fault)} of the reference: ${fault.message}`,
    );
  return { ...stepped, isSpilled: spills(bound.launch) };
}

/** JSON would round an integer past 2⁵³. */
function amountOf(value: Value): Amount {
  const isExact = typeof value === 'number' || Number.isSafeInteger(Number(value));
  return isExact ? Number(value) : String(value);
}

/** All that the reference can write. With several passes, only the last such buffer, since the others may be scratch. */
function outputsOf({ launch }: OwnExercise, { results }: Stepped): Expected {
  const last = launch.passes.length > 1 ? results.findLast(({ isOutput }) => isOutput) : undefined;
  const outputs = last ? [last] : results.filter(({ isOutput }) => isOutput);
  if (outputs.length === 0) throw new BadInput('The reference writes to no buffer.');
  const odd = outputs.find(({ numbers }) =>
    [...numbers].some((value) => !Number.isFinite(Number(value))),
  );
  if (odd) throw new BadInput(`The reference leaves a NaN or an infinity in ${quote(odd.name)}.`);
  return Object.fromEntries(
    outputs.map(({ name, numbers }) => [name, Array.from(numbers, amountOf)]),
  );
}

/** Then it has no one answer, and a student's entries may come in any order. */
function dependsOnOrder({ order }: Stepped, expected: Expected): boolean {
  return order?.buffers.some((name) => Object.hasOwn(expected, name)) ?? false;
}

function blamingLecturer<T>({ title }: OwnExercise, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof BadInput || error instanceof KernelFault)) throw error;
    throw new BadExercise(
      `In ${quote(title)}: ${error instanceof KernelFault ? `${placeText(error)}: ` : ''}${error.message}`,
    );
  }
}

async function referenceOf(own: OwnExercise): Promise<ParsedKernel | undefined> {
  const { reference } = own;
  const read = await readerFor(own.reference?.language);
  return reference && blamingLecturer(own, () => read(reference.code));
}

export async function taskOf({ id, own }: Pick<Item, 'id' | 'own'>): Promise<Task> {
  if (!own) return bookTask(id);
  const reference = await referenceOf(own);
  function trialAt(
    exercise: OwnExercise,
    sizes: Sizes,
    stored: Expected | undefined,
    seed: number,
  ): Trial {
    const { expected, allowsAnyOrder } = reference
      ? blamingLecturer(exercise, () => {
          const run = runReference(exercise, reference, sizes, seed);
          const outputs = outputsOf(exercise, run);
          return { expected: outputs, allowsAnyOrder: dependsOnOrder(run, outputs) };
        })
      : { expected: stored, allowsAnyOrder: exercise.anyOrder };
    if (!expected)
      throw new BadExercise(
        `${quote(exercise.title)} has neither a reference nor expected results.`,
      );
    function launchFor(kernel: ParsedKernel): WrittenLaunch {
      const launch = launchAt(exercise, kernel, sizes, reference && seed);
      const buffers = Object.entries(launch.buffers).map(
        ([name, buffer]) =>
          [
            name,
            {
              ...buffer,
              expected: Object.hasOwn(expected ?? {}, name) ? expected?.[name] : undefined,
            },
          ] as const,
      );
      return { ...launch, buffers: Object.fromEntries(buffers) };
    }
    return { label: labelOf(sizes), allowsAnyOrder, launchFor };
  }
  return {
    goals: own.goals,
    trials: (seed) =>
      own.trials.map((sizes, i) => trialAt(own, sizes, own.expected?.at(i), seed + i)),
    markingTrials: (seed) =>
      (own.markingTrials ?? []).map((sizes, i) => trialAt(own, sizes, undefined, seed + 8 + i)),
  };
}

async function forStudents(own: OwnExercise): Promise<{ own: OwnExercise; remark: string }> {
  const reference = await referenceOf(own);
  if (!reference) throw new BadExercise(`${quote(own.title)} needs a reference kernel.`);
  const starters = LANGUAGES.filter((language) => own.starters[language]?.trim());
  if (starters.length === 0) throw new BadExercise(`${quote(own.title)} needs a starter.`);
  for (const language of starters) {
    const read = await readerFor(language);
    const code = own.starters[language] ?? '';
    blamingLecturer({ ...own, title: `${own.title}’s ${LANGUAGE_NAMES[language]} starter` }, () => {
      if (code.trim() === own.reference?.code.trim())
        throw new BadInput('It is the reference itself, which students would then get.');
      read(code).bindTo(launchAt(own, read(code), own.trials[0]));
    });
  }
  return blamingLecturer(own, () => {
    const runs = own.trials.map((sizes) => runReference(own, reference, sizes));
    for (const sizes of own.markingTrials ?? []) runReference(own, reference, sizes);
    const attempts = own.goals.map((goal) => attemptAt(goal, runs[runs.length - 1]));
    const costs = attempts.map(({ cost, value }) => costText(cost, value, reference.language));
    const missed = attempts.findIndex(({ isMet }) => !isMet);
    if (missed >= 0)
      throw new BadInput(
        `The reference has ${costs[missed]}, which misses the goal of ${attempts[missed].limit}.`,
      );
    const expected = runs.map((run) => outputsOf(own, run));
    const anyOrder = runs.some((run, i) => dependsOnOrder(run, expected[i])) || undefined;
    const remark = [
      `${quote(own.title)} is checked on ${Object.keys(expected[0]).join(', ')}.`,
      anyOrder
        ? 'The reference’s results depend on the order of its threads, so the same entries in any order are right.'
        : [],
      costs.length > 0 ? `The reference has ${costs.join(' and ')}.` : [],
    ]
      .flat()
      .join(' ');
    const copy = { ...own, reference: undefined, markingTrials: undefined, expected, anyOrder };
    return { own: copy, remark };
  });
}

/** Checks the lecturer's copy, and takes out of it what students must not have. */
export async function studentsCopy(
  assignment: Assignment,
): Promise<{ copy: Assignment; remarks: string[] }> {
  const exercises = [] as Item[];
  const remarks = [] as string[];
  for (const item of assignment.exercises) {
    const made = item.own && (await forStudents(item.own));
    const { goals } = item.own ?? bookTask(item.id);
    if (item.costPoints.length > goals.length)
      throw new BadExercise(
        `${quote(item.id)} has points for ${item.costPoints.length} costs, and goals for ${goals.length}.`,
      );
    exercises.push({ ...item, own: made?.own });
    if (made) remarks.push(made.remark);
  }
  return { copy: { ...assignment, exercises }, remarks };
}
