// The frame around every figure of the book.
import { use, useMemo, useRef, type DragEvent, type ReactNode } from 'react';
import type { Schema, Values } from '../../runtime/parameters.ts';
import { isOnGpu, variantOf } from '../../runtime/variants.ts';
import { Canvas } from '../charts/Canvas.tsx';
import { BetCard } from './BetCard.tsx';
import { Control } from './Controls.tsx';
import { countRows, currentRows, planOf } from './current-rows.ts';
import type { FigureData, FigureDefinition } from '../view/definition.ts';
import { FilePicker } from './FilePicker.tsx';
import { Findings, Paragraphs } from './Findings.tsx';
import { Guard } from './Guard.tsx';
import { MoreSettings } from './MoreSettings.tsx';
import { Provenance } from './Provenance.tsx';
import { loadFigure } from './registry.ts';
import { RunButton, RunProgress } from './RunBar.tsx';
import { controlsOf, schemaOf } from '../view/schema.ts';
import { narrowedNotes, settlement } from './sentences.ts';
import { Tools } from './Tools.tsx';
import { useBet } from './useBet.ts';
import { useCommands } from './useCommands.ts';
import { useInput } from './useInput.ts';
import { useRun } from './useRun.ts';
import { useSettings } from './useSettings.ts';
import { useShared, type Shared } from '../sharing/useShared.ts';
import { settingsOf } from '../sharing/small-print.ts';
import { usePictureState } from '../view/picture-state.ts';
import { changesOnRun, narrowed, sourceOf, viewOf } from '../view/view.ts';

/** Of a run's time, this much is kept back for loading the kernels and for misprediction. */
const BUDGET_MARGIN = 0.1;

interface Props {
  data: FigureData;
  alone: boolean;
  /** It is one of a chapter's slides. */
  slide?: boolean;
}

/** Astro calls an island as a plain function to learn whose it is, so the outermost may use no hooks. */
export function Frame(props: Props): ReactNode {
  return <Guarded {...props} />;
}

function Guarded({ data, alone, slide }: Props): ReactNode {
  const definition = use(loadFigure(data.id));
  const shared = useShared(definition.measures, { id: data.id, alone });
  return (
    <Guard recover={shared.runs.length > 0 ? shared.recover : undefined}>
      <Figure data={data} alone={alone} slide={slide} definition={definition} shared={shared} />
    </Guard>
  );
}

function Figure({
  data,
  alone,
  slide,
  definition,
  shared,
}: Props & { definition: FigureDefinition; shared: Shared }): ReactNode {
  const { id, number } = data;
  const { measures, bet } = definition;
  const schema = useMemo(() => schemaOf(definition, data), [definition, data]);
  const settings = useSettings(schema, { id, alone }, slide);
  const run = useRun(measures?.pool);
  const file = useInput(definition, run.forget);
  const handmade = usePictureState(definition.state);
  const element = useRef<HTMLElement>(null);
  const stage = useRef<HTMLDivElement>(null);

  const { input, digest, accepts } = file;
  const { receiver } = shared;
  // Until the reader runs again, what they have just opened is what they want to see.
  const latest = shared.runs.length > 0 && shared.chosenAt > run.startedAt ? [] : run.recordings;
  const live = currentRows(latest, definition, narrowed(definition, settings.values));
  const showsShared = shared.runs.length > 0 && latest.length === 0 && run.state !== 'running';
  const sharedRun = showsShared ? shared.shown : undefined;
  const view = viewOf(definition, data, {
    ...settings,
    live,
    digest,
    ...(showsShared ? { shared: sharedRun } : { input }),
  });
  const { values } = view;
  const asked = useBet(definition, data, schema, {
    guess: settings.guess,
    live: latest,
    shared: sharedRun,
    isDone: run.state === 'done' || run.state === 'failed',
  });
  const moved =
    Boolean(input) ||
    Object.keys(schema).some(
      (name) => !['reveal', 'seconds'].includes(name) && values[name] !== asked?.values[name],
    );
  const whole =
    showsShared &&
    !sharedRun &&
    shared.classOf?.(definition, shared.runs, (each) =>
      viewOf(definition, data, { ...settings, live, shared: each }),
    );
  const hidden = bet !== undefined && values.reveal !== 1;
  const plan = planOf(definition, values, input !== undefined);
  const planned = plan.flatMap(({ variants }) => variants);

  const { inView, folded } = controlsOf(definition, schema, values, input && accepts?.replaces);
  const offered = { ...inView, ...folded };
  const controls = (parameters: Schema): ReactNode =>
    Object.entries(parameters).map(([name, parameter]) => (
      <Control
        key={name}
        name={name}
        parameter={parameter}
        value={values[name]}
        onChange={(value) => settings.set({ [name]: value })}
      />
    ));

  // A class's chart holds none of the figure's recordings.
  const drawn = whole ? { ...view, datasets: [], quoted: {} } : view;
  const printed = settingsOf(definition, offered, drawn);
  const picture = whole
    ? whole.picture
    : definition.picture(view, (changes) => settings.point(changes as Values));

  function start(): void {
    const changes = { ...changesOnRun(definition, values), ...(hidden && { reveal: 1 }) };
    if (Object.keys(changes).length > 0) settings.set(changes);
    run.start({ sweeps: plan, budgetSeconds: Number(values.seconds) * (1 - BUDGET_MARGIN), input });
  }
  useCommands(element, {
    schema: bet ? { ...offered, reveal: schema.reveal } : offered,
    values,
    set: settings.set,
    run: measures && (run.state === 'running' ? run.stop : start),
  });
  /** The button that was pressed is about to vanish, and would take the keyboard's place with it. */
  const thenFocusStage = (action: () => void): void => {
    action();
    stage.current?.focus({ preventScroll: true });
  };
  function onDrag(event: DragEvent): void {
    if (!(measures ?? accepts) || !event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    if (event.type !== 'drop') return;
    const { files } = event.dataTransfer;
    if (!accepts || [...files].some(({ name }) => /\.json$/i.test(name))) shared.open([...files]);
    else file.read(files);
  }

  return (
    <figure
      id={id}
      ref={element}
      className="be-figure not-content"
      data-figure={id}
      data-source={whole ? 'recorded' : sourceOf(view)}
      data-state={run.state}
      data-bet={bet && (hidden ? 'open' : 'revealed')}
      onDragOver={onDrag}
      onDrop={onDrag}
    >
      <p className="be-title">
        {number && <span>Figure {number}</span>} {definition.title}
      </p>
      <div className="be-notices" role="status">
        <Paragraphs
          texts={[...settings.notices, ...narrowedNotes(settings.linked, view), ...shared.problems]}
        />
      </div>
      {/* Until the page's script has arrived, a control would do nothing. */}
      <fieldset disabled={!settings.ready} className="be-body">
        <div className="be-main">
          <div className="be-controls be-needs-script">
            {measures && <RunButton run={run} onRun={start} />}
            {controls(inView)}
            {Object.keys(folded).length > 0 && (
              <MoreSettings
                usesThreads={planned.some((each) => variantOf(view, each).rung === 'all-cores')}
              >
                {controls(folded)}
              </MoreSettings>
            )}
          </div>
          {printed && <p className="be-settings">{printed}.</p>}
          {accepts && <FilePicker kind={accepts.kind} file={file} idle={showsShared} />}
          {receiver && <receiver.SharedBar shared={shared} drawn={showsShared} />}
          <RunProgress run={run} variants={view.variants} />
          <div className="be-stage" ref={stage} tabIndex={-1}>
            <div className="be-picture">
              <Canvas
                alt={whole ? 'The figure’s quantity on each machine of the class.' : definition.alt}
              >
                {picture}
              </Canvas>
            </div>
            {bet && (
              <BetCard
                {...bet}
                onGuess={(guess) => thenFocusStage(() => settings.bet(guess))}
                onSkip={() => thenFocusStage(() => settings.set({ reveal: 1 }))}
              />
            )}
          </div>
        </div>
        <Findings
          id={id}
          definition={definition}
          view={view}
          run={run}
          live={live}
          hidden={hidden}
          controls={offered}
          usesGpu={planned.some((each) => isOnGpu(view, each))}
          onBetAgain={
            bet && !hidden ? () => thenFocusStage(() => settings.bet(undefined)) : undefined
          }
          shared={showsShared ? shared : undefined}
          bet={asked && settlement(definition, asked, moved)}
          outdated={countRows(live) < countRows(latest)}
          ofClass={whole || undefined}
          ready={settings.ready}
        />
      </fieldset>
      <fieldset disabled={!settings.ready} className="be-last">
        <Tools
          data={data}
          definition={definition}
          alone={alone}
          shared={shared}
          picture={picture}
          view={drawn}
          controls={offered}
          live={run.state === 'running' ? [] : live}
          unlinked={input ? 'file' : handmade === undefined ? undefined : definition.state?.name}
        >
          <Provenance view={drawn} />
        </Tools>
      </fieldset>
      <figcaption className="be-answer">{definition.caption}</figcaption>
    </figure>
  );
}
