// A program's files, to choose, add, rename and remove.
import { useState, type SubmitEvent, type ReactNode } from 'react';
import { isSource } from '../../../cuda/file-names.ts';
import { objectionToName, withFiles } from '../../../playground/program/files.ts';
import { bytesOf } from '../../../playground/program/input.ts';
import type { ProgramFile } from '../../../playground/work.ts';
import { formatBytes } from '../../charts/sizes.ts';
import type { Draft } from '../useDraft.ts';
import type { Program } from './useProgram.ts';

interface NameFormProps {
  label: string;
  name: string;
  /** Returns why the name is refused, if it is. */
  onName: (name: string) => string | undefined;
  onCancel: () => void;
}

function NameForm({ label, name, onName, onCancel }: NameFormProps): ReactNode {
  const [text, setText] = useState(name);
  const [refusal, setRefusal] = useState<string>();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    setRefusal(onName(text.trim()));
  }
  return (
    <form
      className="be-controls be-file-name"
      onSubmit={submit}
      onKeyDown={({ key }) => key === 'Escape' && onCancel()}
    >
      <input
        autoFocus
        aria-label="The file’s name"
        aria-invalid={refusal !== undefined}
        placeholder="kernels.cuh"
        spellCheck={false}
        autoCapitalize="off"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <button type="submit">{label}</button>
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
      {refusal && (
        <p role="alert" className="be-problem">
          {refusal}
        </p>
      )}
    </form>
  );
}

export function FileTabs({ program, edit }: { program: Program; edit: Draft['edit'] }): ReactNode {
  const { files, shown, show } = program;
  const [naming, setNaming] = useState<{ old?: string }>();
  const others = files.filter((file) => file !== shown);
  // The work's first file is a source.
  const successor = others.find(({ name, text }) => isSource(name) && text !== undefined);

  function name(given: string): string | undefined {
    const renamed = files.find((file) => file.name === naming?.old);
    const rest = files.filter((file) => file !== renamed);
    const objection = objectionToName(given, rest);
    if (objection) return objection;
    if (renamed === files[0] && !isSource(given))
      return 'The first file is a source, so its name ends in .cu, .cpp or .c.';
    const named = renamed
      ? files.map((file) => (file === renamed ? { ...file, name: given } : file))
      : [...files, { name: given, text: '' }];
    edit(withFiles(named));
    show(given);
    setNaming(undefined);
    return undefined;
  }
  function remove(): void {
    if (shown.text !== '' && !confirm(`Remove ${shown.name} for good?`)) return;
    const first = shown === files[0] ? (successor as ProgramFile) : files[0];
    edit(withFiles([first, ...others.filter((file) => file !== first)]));
    show(first.name);
  }
  return (
    <>
      <div className="be-file-bar">
        <div className="be-file-tabs" role="group" aria-label="Files">
          {files.map((file) => (
            <button
              key={file.name}
              type="button"
              aria-pressed={file === shown}
              onClick={() => show(file.name)}
            >
              {file.name}
            </button>
          ))}
        </div>
        <div className="be-file-actions">
          <button type="button" className="be-quiet" onClick={() => setNaming({})}>
            Add a file
          </button>
          <button type="button" className="be-quiet" onClick={() => setNaming({ old: shown.name })}>
            Rename
          </button>
          {(shown !== files[0] || successor) && (
            <button type="button" className="be-quiet" onClick={remove}>
              Remove
            </button>
          )}
        </div>
      </div>
      {naming && (
        <NameForm
          key={naming.old}
          label={naming.old ? 'Save the name' : 'Add'}
          name={naming.old ?? ''}
          onName={name}
          onCancel={() => setNaming(undefined)}
        />
      )}
    </>
  );
}

/** In the editor's place, for a file that is not kept as text. */
export function DataFile({ file }: { file: ProgramFile }): ReactNode {
  const bytes = bytesOf(file);
  if (!bytes)
    return (
      <p className="be-data-file be-problem">
        This file was too large for a draft or a link. Drop it here again, or remove it.
      </p>
    );
  return (
    <p className="be-data-file">
      {formatBytes(bytes.length, 3)} of data, which the program can open by this name.
      {file.heldAs &&
        ' It is too large for a draft or a link, so you must add it again after a reload.'}
    </p>
  );
}
