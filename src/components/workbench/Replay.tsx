import { useState, type ReactNode } from 'react';
import type { Report } from '../../exercises/check.ts';
import { WORDS, type Language } from '../../launch/language.ts';
import { Canvas } from '../charts/Canvas.tsx';
import { LaneView } from '../charts/LaneView.tsx';
import { Control } from '../frame/Controls.tsx';

/** The reader's own kernel in the lane stepper. It opens at the race, the fault or the wrong store. */
export default function Replay({
  source,
  trace,
  language,
}: {
  source: string;
  trace: NonNullable<Report['trace']>;
  language: Language;
}): ReactNode {
  const { steps, group, warp } = trace;
  const [done, setDone] = useState(trace.done);
  const label = `Warp ${warp} of ${WORDS[language].group} ${group}, step`;
  return (
    <>
      <div className="be-controls">
        <Control
          name="step"
          parameter={{ type: 'integer', label, default: 0, min: 0, max: steps.length }}
          value={done}
          onChange={(value) => setDone(Number(value))}
        />
      </div>
      <Canvas alt="A row for each step of the warp, showing which lanes were active.">
        <LaneView source={source} steps={steps} done={done} />
      </Canvas>
    </>
  );
}
