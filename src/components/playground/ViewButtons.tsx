import type { ReactNode } from 'react';
import { VIEWS, type Position } from '../../playground/work.ts';
import { capitalised } from '../charts/names.ts';

interface Props {
  /** None while a program's own output is shown. */
  shown: Position['view'] | undefined;
  onChoose: (view: Position['view']) => void;
  /** Buttons that stand before those of a launch's views. */
  children?: ReactNode;
}

export function ViewButtons({ shown, onChoose, children }: Props): ReactNode {
  return (
    <div className="be-views" role="group" aria-label="View">
      {children}
      {VIEWS.map((view) => (
        <button
          key={view}
          type="button"
          aria-pressed={view === shown}
          onClick={() => onChoose(view)}
        >
          {capitalised(view)}
        </button>
      ))}
    </div>
  );
}
