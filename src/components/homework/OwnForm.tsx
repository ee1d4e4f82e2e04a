// The fields of a lecturer's own exercise.
import type { ReactNode } from 'react';
import { COSTS, unitOf, type Goal } from '../../exercises/costs.ts';
import type { OwnText, Part } from './composition.ts';

const FIELDS: [Exclude<keyof OwnText, 'goals'>, label: string, rows: number][] = [
  ['title', 'Title of the exercise', 1],
  ['statement', 'Statement, as plain text', 3],
  ['cuda', 'Starter in CUDA', 5],
  ['wgsl', 'Starter in WGSL, if you offer one', 2],
  ['reference', 'Your reference kernel, in either language. Students do not get it', 5],
  ['launch', 'Launch, as the playground’s “Edit as JSON” gives it', 11],
  ['trials', 'Trials, one a line. Costs are counted on the last', 2],
  ['markingTrials', 'More trials, which only the marking runs', 2],
];

export function OwnForm({
  own,
  points,
  set,
}: {
  own: OwnText;
  points: string[];
  set: (change: Partial<Part>) => void;
}): ReactNode {
  const setGoal = (i: number, change: object): void =>
    set({ own: { ...own, goals: own.goals.with(i, { ...own.goals[i], ...change }) } });
  return (
    <div className="be-own">
      {FIELDS.map(([name, label, rows]) => (
        <label key={name}>
          {label}
          <textarea
            rows={rows}
            spellCheck={name === 'statement'}
            value={own[name]}
            onChange={({ target }) => set({ own: { ...own, [name]: target.value } })}
          />
        </label>
      ))}
      {own.goals.map(({ cost, limit }, i) => (
        <div key={i} className="be-controls">
          <label>
            At most{' '}
            <input
              size={6}
              value={limit}
              onChange={({ target }) => setGoal(i, { limit: target.value })}
            />
          </label>
          <select
            aria-label="Cost"
            value={cost}
            onChange={({ target }) => setGoal(i, { cost: target.value })}
          >
            {(Object.keys(COSTS) as Goal['cost'][]).map((name) => (
              <option key={name} value={name}>
                {unitOf(name, own.wgsl.trim() ? 'wgsl' : 'cuda')}
              </option>
            ))}
          </select>
          <button
            type="button"
            onClick={() =>
              set({
                own: { ...own, goals: own.goals.toSpliced(i, 1) },
                points: points.toSpliced(i + 1, 1),
              })
            }
          >
            Remove the goal
          </button>
        </div>
      ))}
      {own.goals.length < 4 && (
        <button
          type="button"
          onClick={() =>
            set({
              own: { ...own, goals: [...own.goals, { cost: 'loadSectors', limit: '100' }] },
              points: [...points, '1'],
            })
          }
        >
          Add a cost goal
        </button>
      )}
    </div>
  );
}
