// What a program is given besides its files.
import { useState, type ReactNode } from 'react';
import type { Draft } from '../useDraft.ts';
import type { Program } from './useProgram.ts';

export function Inputs({ draft, program }: { draft: Draft; program: Program }): ReactNode {
  const { work, edit } = draft;
  const { args = '', stdin = '' } = work;
  const [isInputOpen, setInputOpen] = useState(stdin !== '');
  const isLarge = isInputOpen || program.run?.ended?.lackedInput;
  return (
    <div className="be-program-inputs">
      <label className="be-entry">
        <span>Arguments</span>
        <input
          spellCheck={false}
          autoCapitalize="off"
          value={args}
          onChange={({ target }) => edit({ args: target.value || undefined })}
          onKeyDown={({ key }) => key === 'Enter' && program.start()}
        />
      </label>
      <label className="be-entry">
        <span>Standard input</span>
        <textarea
          rows={isLarge ? 3 : 1}
          spellCheck={false}
          autoCapitalize="off"
          value={stdin}
          onFocus={() => setInputOpen(true)}
          onChange={({ target }) => edit({ stdin: target.value || undefined })}
        />
      </label>

      <button type="button" className="be-quiet" onClick={() => edit({ isProgram: false })}>
        Launch a kernel by itself
      </button>
    </div>
  );
}

/** For a file that has a `main`, and is open with the launch form. */
export function ProgramOffer({ edit }: Pick<Draft, 'edit'>): ReactNode {
  return (
    <div className="be-controls be-run-bar">
      <button type="button" onClick={() => edit({ isProgram: true })}>
        Open as a whole program
      </button>
      <p>The launch form runs one kernel, and no main.</p>
    </div>
  );
}
