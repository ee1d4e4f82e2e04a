// The playground's right side, for a whole program.
import type { ReactNode } from 'react';
import type { Profile } from '../../../lab/profile-schema.ts';
import type { Position } from '../../../playground/work.ts';
import { ViewButtons } from '../ViewButtons.tsx';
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
      <ViewButtons shown={isShown ? position.view : undefined} onChoose={(view) => move({ view })}>
        <button type="button" aria-pressed={!isShown} onClick={close}>
          Program
        </button>
      </ViewButtons>
      {isShown && <LaunchViews {...props} />}
      {/* It keeps its place in the output and in its loops meanwhile. */}
      <div hidden={isShown}>
        <RunView program={program} />
      </div>
    </>
  );
}
