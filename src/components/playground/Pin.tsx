import { useState, type ReactNode } from 'react';
import { EXAMPLES } from '../../playground/examples.ts';
import type { Version } from '../../playground/work.ts';
import { exampleIdOf, keepAsDraft } from './saved-drafts.ts';
import { versionOf, type Draft } from './useDraft.ts';

/** Chooses the version that profiles and times are compared with. */
export function Pin({ draft: { work, edit, open } }: { draft: Draft }): ReactNode {
  const { pinned, language = 'wgsl' } = work;
  const [message, setMessage] = useState<string>();
  const examples = EXAMPLES[language];
  const id = pinned ? (exampleIdOf(pinned, language) ?? 'pinned') : '';
  const isInEditor = pinned?.kernel === work.kernel && pinned.launch === work.launch;

  function pin(version: Version | undefined): void {
    const isKept = !(isInEditor && version?.kernel === work.kernel) && keepAsDraft(pinned);
    setMessage(isKept ? 'The version that was pinned is under Drafts.' : undefined);
    edit({ pinned: version && versionOf(version) });
  }
  function restore(version: Version): void {
    open({ ...version, answerTo: work.answerTo, pinned: versionOf(work) }, { isKept: true });
    setMessage('The version that you had in the editor is now the pinned one.');
  }
  return (
    <div className="be-controls be-pin">
      <label className="be-control">
        <span>Compare with</span>
        <select value={id} onChange={({ target }) => pin(examples.get(target.value))}>
          <option value="">Nothing</option>
          {id === 'pinned' && (
            <option value="pinned">
              {pinned?.kernel ? 'Your pinned version' : 'The book’s answer'}
            </option>
          )}
          {[...examples].map(([each, { title }]) => (
            <option key={each} value={each}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <button type="button" onClick={() => pin(work)}>
        Pin this version
      </button>
      {pinned?.kernel && !isInEditor && (
        <button type="button" onClick={() => restore(pinned)}>
          Restore the pinned one
        </button>
      )}
      <span role="status" className="be-legend">
        {message}
      </span>
    </div>
  );
}
