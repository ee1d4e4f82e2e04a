// Checks one kernel, and is then thrown away.
import { readerFor } from '../../cuda/load.ts';
import { checkKernel, type Examiner, type Report } from '../../exercises/check.ts';
import { bookTask } from '../../exercises/task.ts';
import type { OwnExercise } from '../../homework/formats.ts';
import { headingOf } from '../../launch/faults.ts';
import type { Language } from '../../launch/language.ts';
import { examinerOn } from '../../playground/on-gpu.ts';
import { RunControl } from '../../runtime/control.ts';
import { Unavailable } from '../../runtime/faults.ts';
import { browserWebGpu } from '../../runtime/gpu/adapter.ts';
import { Gpu } from '../../runtime/gpu/device.ts';
import { answer } from '../worker/answer.ts';

export interface CheckRequest {
  id: string;
  own?: OwnExercise;
  language: Language;
  source: string;
}

/** The heading is worded here, so that no chapter's page need load the words for it. */
export type CheckReply = Report & { heading?: string };

let gpu: Gpu | undefined;

async function examiner(): Promise<Examiner | undefined> {
  try {
    gpu = await Gpu.open({ webGpu: async () => browserWebGpu() }, new RunControl());
    return examinerOn(gpu, gpu.info.software ? 'on WebGPU’s software adapter' : 'on your GPU');
  } catch (error) {
    if (error instanceof Unavailable) return undefined;
    throw error;
  }
}

async function check({ id, own, language, source }: CheckRequest): Promise<CheckReply> {
  try {
    const task = own
      ? await (await import('../../homework/own-exercise.ts')).taskOf({ id, own })
      : bookTask(id);
    const report = await checkKernel(task, source, await readerFor(language), { examiner });
    const { line } = report;
    return { ...report, heading: line ? headingOf({ ...report, line }) : undefined };
  } finally {
    gpu?.destroy();
  }
}

answer(check);
