import type { ReactNode } from 'react';
import type { Stepper } from './useAnalysis.ts';

/** How far a large launch has come, and the way to stop it. */
export function Progress({ stepper }: { stepper: Stepper<unknown> }): ReactNode {
  const { progress, isStopped, analysis, stop, restart } = stepper;
  if (isStopped)
    return (
      <div className="be-controls be-launch-progress">
        <button type="button" className="be-run" onClick={restart}>
          Run again
        </button>
        <span>Stopped.{analysis?.run && ' What is shown is from the run before.'}</span>
      </div>
    );
  if (progress === undefined) return null;
  return (
    <div className="be-controls be-launch-progress">
      <button type="button" onClick={stop}>
        Stop
      </button>
      <progress aria-label="The share of the launch that has run" value={progress} />
      <span>{Math.floor(100 * progress)}%</span>
    </div>
  );
}
