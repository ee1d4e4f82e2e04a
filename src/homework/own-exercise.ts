// A lecturer's own exercise is data and kernels. What is right is what their reference kernel gives.
import { readerFor } from '../cuda/load.ts';
import { attemptAt, costText, WARP } from '../exercises/costs.ts';
import { bookTask, type Task, type Trial } from '../exercises/task.ts';
import type { WrittenLaunch } from '../launch/format.ts';
import type { ParsedKernel } from '../launch/kernel.ts';
import { LANGUAGE_NAMES, LANGUAGES } from '../launch/language.ts';
import { step, type Stepped } from '../launch/step.ts';
import { BadInput, quote } from '../runtime/faults.ts';
import { KernelFault } from '../simulator/fault.ts';
import { LIMITS } from '../simulator/limits.ts';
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
): Stepped {
  const stray = Object.keys(sizes).find((name) => !Object.hasOwn(own.launch.sizes ?? {}, name));
  if (stray !== undefined)
    throw new BadInput(`A trial sets ${quote(stray)}, and the launch has no such size.`);
  const stepped = step(reference, reference.bindTo(launchAt(own, reference, sizes, seed)), {
    width: WARP,
    budget: LIMITS.work / 6,
  });
  const fault = stepped.faults.at(0);
  if (fault)
    throw new BadInput(
      `At ${labelOf(sizes)}, line ${fault.line} of the reference: ${fault.message}`,
    );
  return stepped;
}

/** All that the reference can write. With several passes, only the last such buffer, since the others may be scratch. */
function outputsOf({ launch }: OwnExercise, { results }: Stepped): Expected {
  const last = launch.passes.length > 1 ? results.findLast(({ isOutput }) => isOutput) : undefined;
  const outputs = last ? [last] : results.filter(({ isOutput }) => isOutput);
  if (outputs.length === 0) throw new BadInput('The reference writes to no buffer.');
  const odd = outputs.find(({ numbers }) => !numbers.every(Number.isFinite));
  if (odd) throw new BadInput(`The reference leaves a NaN or an infinity in ${quote(odd.name)}.`);
  return Object.fromEntries(outputs.map(({ name, numbers }) => [name, [...numbers]]));
}

function blamingLecturer<T>({ title }: OwnExercise, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof BadInput || error instanceof KernelFault)) throw error;
    throw new BadExercise(
      `In ${quote(title)}: ${error instanceof KernelFault ? `line ${error.line}: ` : ''}${error.message}`,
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
    const expected = reference
      ? blamingLecturer(exercise, () =>
          outputsOf(exercise, runReference(exercise, reference, sizes, seed)),
        )
      : stored;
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
    return { label: labelOf(sizes), launchFor };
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
    const { totals } = runs[runs.length - 1];
    const missed = own.goals.map((goal) => attemptAt(goal, totals)).find(({ isMet }) => !isMet);
    if (missed)
      throw new BadInput(
        `The reference has ${costText(missed.cost, missed.value)}, which misses the goal of ${missed.limit}.`,
      );
    const costs = own.goals.map((goal) => costText(goal.cost, attemptAt(goal, totals).value));
    const expected = runs.map((run) => outputsOf(own, run));
    const remark = `${quote(own.title)} is checked on ${Object.keys(expected[0]).join(', ')}.${costs.length > 0 ? ` The reference has ${costs.join(' and ')}.` : ''}`;
    return { own: { ...own, reference: undefined, markingTrials: undefined, expected }, remark };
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
