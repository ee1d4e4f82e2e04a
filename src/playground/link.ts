// The playground's whole state in a link's fragment, which the browser sends to no server.
import { z } from 'zod';
import { packText, unpackText } from '../lab/run-link.ts';
import { LANGUAGES } from '../launch/language.ts';
import { LAST_SEED } from '../launch/schedules.ts';
import { BadInput, causeOf, quote } from '../runtime/faults.ts';
import { WIDTHS } from '../simulator/limits.ts';
import { EXAMPLES } from './examples.ts';
import { fragmentOf, START, VIEWS, type Position, type Work } from './work.ts';

const count = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 48);
const version = z.object({
  kernel: z.string(),
  launch: z.string().default(''),
  language: z.enum(LANGUAGES).optional(),
  entry: z.string().max(200).optional(),
  exercise: z.string().max(80).optional(),
  trial: count.optional(),
  seed: count.optional(),
});
const work = version.extend({ pinned: version.optional() });

/** A position that makes no sense costs nothing to forget. */
const position = z.object({
  view: z.enum(VIEWS).catch(START.view),
  width: z.coerce
    .number()
    .refine((width) => WIDTHS.some((each) => each === width))
    .catch(START.width),
  schedule: count.max(LAST_SEED).catch(0),
  pass: count.catch(0),
  group: count.catch(0),
  warp: count.catch(0),
  step: count.catch(0),
  device: z.string().catch(START.device),
});

export const workText = (own: Work): string => JSON.stringify(own);

export function readWork(text: string): Work | undefined {
  try {
    return work.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export async function writeFragment(own: Work, at: Position): Promise<string> {
  return fragmentOf({ ...at, work: await packText(workText(own)) });
}

async function workIn(fields: Record<string, string | undefined>): Promise<Work | undefined> {
  if (fields.example !== undefined) {
    const example = EXAMPLES[fields.language === 'cuda' ? 'cuda' : 'wgsl'].get(fields.example);
    if (example) return work.parse(example);
    throw new BadInput(`There is no example ${quote(fields.example)}.`);
  }
  if ((fields.work ?? fields.kernel) === undefined) return undefined;
  const found = readWork(
    fields.work === undefined ? JSON.stringify(fields) : await unpackText(fields.work),
  );
  if (found && fields.against === 'book') return { ...found, pinned: { ...found, kernel: '' } };
  if (found) return found;
  throw new BadInput('It holds no kernel that this edition can read.');
}

export async function readFragment(
  fragment: string,
): Promise<{ work?: Work; position: Position; problem?: string }> {
  const fields = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  try {
    return { work: await workIn(fields), position: position.parse(fields) };
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    return { position: START, problem: `This link cannot be opened. ${causeOf(error)}` };
  }
}
