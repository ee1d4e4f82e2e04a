// Runs the reader's kernel in the stepper, so that typing never waits.
import { readerFor } from '../../cuda/load.ts';
import { analyse } from '../../playground/analyse.ts';
import type { Version } from '../../playground/work.ts';
import type { Watch } from '../../simulator/trace.ts';
import { answer } from '../worker/answer.ts';

answer(async ({ version, watch }: { version: Version; watch: Watch }) =>
  analyse(version, watch, await readerFor(version.language)),
);
