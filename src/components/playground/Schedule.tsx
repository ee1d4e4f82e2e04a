import type { ReactNode } from 'react';
import { scheduleName, SEEDS } from '../../launch/schedules.ts';
import type { Draft } from './useDraft.ts';

/** Chooses the order in which blocks, warps and the lanes of an atomic take their turns. */
export function Schedule({ seed, move }: { seed: number; move: Draft['move'] }): ReactNode {
  return (
    <label className="be-entry">
      <span>Threads run in</span>
      <select value={seed} onChange={({ target }) => move({ schedule: Number(target.value) })}>
        {[...new Set([...SEEDS, seed])].map((each) => (
          <option key={each} value={each}>
            {scheduleName(each)}
          </option>
        ))}
      </select>
    </label>
  );
}
