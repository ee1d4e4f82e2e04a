// Takes the files that a reader drops on the playground, or chooses.
import { useState, type DragEvent, type HTMLAttributes } from 'react';
import { FILE_LIMITS } from '../../../playground/program/limits.ts';
import type { OpenedFile } from '../../../playground/program/opened-files.ts';
import { causeOf, counted } from '../../../runtime/faults.ts';
import { chooseLanguage } from '../../language.ts';
import type { Draft } from '../useDraft.ts';

export interface FileOpener {
  choose: (files: readonly File[]) => void;
  /** For the element that takes drops. */
  dropTarget: HTMLAttributes<HTMLElement> & { 'data-dragging'?: boolean };
  /** What came of the last files, until the next edit. */
  message?: { text: string; isProblem: boolean };
}

/** Adds what is under the entry, but for hidden files, until there are too many. */
async function gather(entry: FileSystemEntry, path: string, found: OpenedFile[]): Promise<void> {
  if (entry.name.startsWith('.') || found.length > FILE_LIMITS.files) return;
  if (entry.isFile) {
    const contents = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    found.push({ path, contents });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    for (const each of batch) await gather(each, path ? `${path}/${each.name}` : each.name, found);
  }
}

const plain = (files: Iterable<File>): OpenedFile[] =>
  Array.from(files, (contents) => ({ path: contents.name, contents }));

/** A folder that comes alone is the program's own, so paths start inside it. */
async function filesIn({ items, files }: DataTransfer): Promise<OpenedFile[]> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return plain(files);
  const found: OpenedFile[] = [];
  for (const entry of entries) await gather(entry, entries.length > 1 ? entry.name : '', found);
  return found;
}

const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer.types.includes('Files');

export function useOpenFiles({ work, open, move }: Draft): FileOpener {
  const [isDragging, setDragging] = useState(false);
  const [said, setSaid] = useState<FileOpener['message'] & { about: string }>();

  async function take(coming: Promise<OpenedFile[]>): Promise<void> {
    try {
      const files = await coming;
      const { workWith } = await import('../../../playground/program/opened-files.ts');
      const next = await workWith(work, files);
      chooseLanguage(next.language ?? 'wgsl');
      // As a draft of its own, so that no file that it replaces is lost.
      open(next, { isKept: true });
      if (files.length === 1)
        move({ file: next.files?.find(({ name }) => name === files[0].path)?.name });
      const text = `Opened ${counted(files.length, 'file')}. What you had edited is under Drafts.`;
      setSaid({ text, isProblem: false, about: next.kernel });
    } catch (error) {
      setSaid({
        text: `Nothing was opened. ${causeOf(error)}`,
        isProblem: true,
        about: work.kernel,
      });
    }
  }
  // In the capture phase, or the editor would paste the file's text at the pointer.
  function onDropCapture(event: DragEvent): void {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    setDragging(false);
    void take(filesIn(event.dataTransfer));
  }
  function onDragOver(event: DragEvent): void {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setDragging(true);
  }
  return {
    choose: (files) => void take(Promise.resolve(plain(files))),
    dropTarget: {
      onDropCapture,
      onDragOver,
      onDragLeave: () => setDragging(false),
      'data-dragging': isDragging || undefined,
    },
    message: said?.about === work.kernel ? said : undefined,
  };
}
