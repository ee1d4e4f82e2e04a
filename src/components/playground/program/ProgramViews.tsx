// The playground's right side, for a whole program.
import type { ReactNode } from 'react';
import type { Profile } from '../../../lab/profile-schema.ts';
import { VIEWS, type Position } from '../../../playground/work.ts';
import { capitalised } from '../../charts/names.ts';
import { LaunchViews } from './LaunchViews.tsx';
import { RunView } from './RunView.tsx';
import type { Program } from './useProgram.ts';

export function ProgramViews(props: {
  program: Program;
  position: Position;
  devices: Record<string, Profile>;
}): ReactNode {
  const { program, position } = props;
  const { isShown, move, close } = program.launch;
  return (
    <>
      <div className="be-views" role="group" aria-label="View">
        <button type="button" aria-pressed={!isShown} onClick={close}>
          Program
        </button>
        {VIEWS.map((view) => (
          <button
            key={view}
            type="button"
            aria-pressed={isShown && view === position.view}
            onClick={() => move({ view })}
          >
            {capitalised(view)}
          </button>
        ))}
      </div>
      {isShown && <LaunchViews {...props} />}
      {/* It keeps its place in the output and in its loops meanwhile. */}
      <div hidden={isShown}>
        <RunView program={program} />
      </div>
    </>
  );
}
