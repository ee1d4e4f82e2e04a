// The playground's drafts, in the browser's storage.
import type { Language } from '../../launch/language.ts';
import { EXAMPLES } from '../../playground/examples.ts';
import { readWork } from '../../playground/link.ts';
import type { Version, Work } from '../../playground/work.ts';
import { drafts } from '../stored.ts';

export interface SavedDraft {
  id: string;
  /** Of its last edit. */
  date: Date;
  work: Work;
}

export const newDraftId = (): string => `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;

export const draftText = (work: Work, editedAt = Date.now()): string =>
  JSON.stringify({ ...work, editedAt });

/** The last edited first. A draft that does not say when that was has the time of its first edit in its id. */
export function savedDrafts(): SavedDraft[] {
  const all = drafts.ids().flatMap((id) => {
    const text = drafts.load(id) ?? '';
    const work = readWork(text);
    if (!work) return [];
    const { editedAt } = JSON.parse(text) as { editedAt?: unknown };
    return { id, work, date: new Date(typeof editedAt === 'number' ? editedAt : parseInt(id)) };
  });
  return all.sort((a, b) => b.date.getTime() - a.date.getTime());
}

const isSame = (a: Version, b: Version): boolean => a.kernel === b.kernel && a.launch === b.launch;

/** The id of the example that a version is, if it is one. */
export function exampleIdOf(version: Version, language: Language): string | undefined {
  return [...EXAMPLES[language]].find(([, example]) => isSame(example, version))?.[0];
}

/** A pinned version of the reader's own that is about to be unpinned becomes a draft. Says whether it did. */
export function keepAsDraft(pinned: Version | undefined): boolean {
  if (!pinned?.kernel || exampleIdOf(pinned, pinned.language ?? 'wgsl')) return false;
  const isKept = savedDrafts().some(({ work }) => isSame(work, pinned) && !work.pinned);
  // Just before the edit that unpins it, so that it is not the draft that opens next.
  if (!isKept) drafts.save(newDraftId(), draftText(pinned, Date.now() - 1));
  return true;
}
