// One warp's way through the kernel, forwards and back.
import type { KeyboardEvent, ReactNode } from 'react';
import { WORDS, type Language } from '../../launch/language.ts';
import type { Run, Trace } from '../../playground/analyse.ts';
import { WIDTHS } from '../../simulator/limits.ts';
import type { Step } from '../../simulator/trace.ts';
import { capitalised } from '../charts/names.ts';
import { Code } from './Code.tsx';
import { Counter, Field } from './Field.tsx';
import { Lanes, Mask } from './Lanes.tsx';
import { MemoryView } from './MemoryView.tsx';
import { Schedule } from './Schedule.tsx';
import type { Draft } from './useDraft.ts';

/** How many steps are done once the next such step is, going round from the end. 0 if there is none. */
export function nextAt(
  steps: readonly Step[],
  done: number,
  wanted: (step: Step) => unknown,
): number {
  return steps.findIndex((step, i) => i >= done && wanted(step)) + 1 || steps.findIndex(wanted) + 1;
}

function Chooser({
  run: { width, isWidthFixed, seed, seeds, mayDependOnOrder },
  trace: { follow, counts },
  move,
  language,
}: {
  run: Run;
  trace: Trace;
  move: Draft['move'];
  language: Language;
}): ReactNode {
  return (
    <div className="be-controls">
      {(['pass', 'group', 'warp'] as const)
        .filter((name) => counts[name] > 1)
        .map((name) => (
          <Counter
            key={name}
            label={{ pass: 'Pass', group: capitalised(WORDS[language].group), warp: 'Warp' }[name]}
            value={follow[name]}
            count={counts[name]}
            onEnter={(value) => move({ [name]: value })}
          />
        ))}
      {!isWidthFixed && (
        <label className="be-entry">
          <span>Lanes in a warp</span>
          <select value={width} onChange={({ target }) => move({ width: Number(target.value) })}>
            {WIDTHS.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </label>
      )}
      {(seed > 0 || seeds.length > 1 || mayDependOnOrder) && <Schedule seed={seed} move={move} />}
    </div>
  );
}

function noteOn(
  { isHalted }: Run,
  { steps, isCut }: Trace,
  done: number,
  language: Language,
): string {
  if (steps.length === 0)
    return isHalted ? 'The run ended before this warp began.' : 'This warp has nothing to do.';
  if (done === 0) return 'Press Next, or click a line’s number to run to it.';
  const { active, isBarrier } = steps[done - 1];
  return [
    `${active.filter(Boolean).length} of ${active.length} lanes are active.`,
    isBarrier ? `The warp waits for the rest of its ${WORDS[language].group}.` : '',
    isCut && done === steps.length
      ? 'The warp goes on, but no more of its steps are kept. Try a smaller size.'
      : '',
  ].join(' ');
}

export function StepView({
  run,
  trace,
  done,
  source,
  move,
  language,
}: {
  run: Run;
  trace: Trace;
  done: number;
  source: string;
  move: Draft['move'];
  language: Language;
}): ReactNode {
  const { width } = run;
  const { steps } = trace;
  const step = done > 0 ? steps[done - 1] : undefined;
  const go = (to: number): void => move({ step: Math.max(0, Math.min(steps.length, to)) });
  function runTo(text: string): unknown {
    const to = nextAt(steps, done, ({ line }) => String(line) === text);
    return to ? go(to) : text && 'This warp has no step on that line.';
  }
  function press(event: KeyboardEvent): void {
    // The last two are a presenter's clicker.
    const by = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 }[event.key];
    if (!by || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    go(done + by);
  }
  const barrier = nextAt(steps, done, ({ isBarrier }) => isBarrier);
  return (
    <div onKeyDown={press}>
      <div className="be-stepping">
        <div className="be-controls">
          <button type="button" onClick={() => go(done - 1)}>
            Back
          </button>
          <button type="button" className="be-run" onClick={() => go(done + 1)}>
            Next
          </button>
          {barrier > 0 && (
            <button type="button" onClick={() => go(barrier > done ? barrier : steps.length)}>
              Next barrier
            </button>
          )}
          <Field label="Run to line" size={3} value="" onEnter={runTo} />
          <label className="be-entry be-wide">
            <span>
              Step {done} of {steps.length}
            </span>
            <input
              type="range"
              min={0}
              max={steps.length}
              value={done}
              onChange={({ target }) => go(Number(target.value))}
            />
          </label>
        </div>
        <Chooser run={run} trace={trace} move={move} language={language} />
      </div>
      <p className="be-current-line">
        <b>{step?.line ?? trace.entry}</b>{' '}
        <Code text={step && source.split('\n')[step.line - 1]?.trim()} />
      </p>
      <Mask active={step?.active ?? new Array<boolean>(width).fill(false)} />
      <div className="be-variables">{step && <Lanes step={step} />}</div>
      <p className="be-step-note" aria-live="polite">
        {noteOn(run, trace, done, language)}{' '}
        <span className="be-problem">{step?.races.at(0)?.message}</span>
      </p>
      <MemoryView trace={trace} done={done} />
    </div>
  );
}
