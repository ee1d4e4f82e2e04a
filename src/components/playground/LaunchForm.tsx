// The launch as a small form, or as the JSON that the command reads.
import { useMemo, useState, type ReactNode } from 'react';
import { ELEMENT_TYPES, FILLS, readLaunch, writeLaunch } from '../../launch/format.ts';
import type {
  ElementType,
  WrittenBuffer,
  WrittenLaunch,
  WrittenPass,
} from '../../launch/format.ts';
import { withoutOutdated } from '../../playground/form.ts';
import type { Work } from '../../playground/work.ts';
import { Field } from './Field.tsx';
import { amountOf, itemsOf, pairsOf, pairsText } from './launch-text.ts';
import type { Analysed } from './useAnalysis.ts';

const PAIRS = 'Write names and values, as in “n = 64, m = 2 * n”.';
/** More rows than this, or more numbers in a field, are left to the JSON. */
const MOST = 64;

interface Shared {
  entries: string[];
  isCuda: boolean;
  /** Works out a whole launch for another kernel of the file. */
  pick?: (entry: string) => void;
}

function Choice<T extends string>({
  label,
  value,
  values,
  onChange,
}: {
  label: string;
  value: T;
  values: readonly T[];
  onChange: (value: T) => void;
}): ReactNode {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value as T)}>
      {[...new Set([...values, value])].map((each) => (
        <option key={each}>{each}</option>
      ))}
    </select>
  );
}

function BufferRow({
  name,
  buffer,
  set,
}: {
  name: string;
  buffer: WrittenBuffer;
  set: (buffer?: WrittenBuffer) => void;
}): ReactNode {
  const { type, types, data, length, fill = 'zeros' } = buffer;
  const refill = (chosen: typeof fill | 'data'): void =>
    set(
      chosen === 'data'
        ? { ...buffer, data: [0], length: undefined, fill: undefined, expected: undefined }
        : { ...buffer, data: undefined, length: length ?? data?.length, fill: chosen },
    );
  return (
    <div className="be-form-row">
      <b>{name}</b>
      <Choice
        label={`Type of ${name}`}
        value={types ? 'mixed' : type}
        values={ELEMENT_TYPES}
        onChange={(own) => set({ ...buffer, type: own as ElementType, types: undefined })}
      />
      <Choice
        label={`Fill of ${name}`}
        value={data ? 'data' : fill}
        values={[...FILLS, 'data']}
        onChange={refill}
      />
      {!data && (
        <Field
          isBare
          label={`Length of ${name}`}
          keptAs={`length ${name}`}
          value={length ?? ''}
          onEnter={(text) => set({ ...buffer, length: amountOf(text) })}
        />
      )}
      {data && data.length > MOST && <span>{data.length} numbers</span>}
      {data && data.length <= MOST && (
        <Field
          isBare
          label={`Data of ${name}`}
          keptAs={`data ${name}`}
          value={data.join(', ')}
          onEnter={(text) =>
            set({ ...buffer, length: undefined, data: itemsOf(text).map(amountOf) })
          }
        />
      )}
      <button type="button" aria-label={`Remove ${name}`} onClick={() => set()}>
        ×
      </button>
    </div>
  );
}

function PassRow({
  index,
  pass,
  inUse = pass,
  entries,
  isCuda,
  pick,
  set,
}: Shared & {
  index: number;
  pass: WrittenPass;
  /** With what was worked out for it. */
  inUse?: WrittenPass;
  set: (pass?: WrittenPass) => void;
}): ReactNode {
  function reshape(field: 'grid' | 'block', text: string): unknown {
    const grid = itemsOf(text).map(amountOf);
    return grid.length >= 1 && grid.length <= 3
      ? set({ ...pass, [field]: grid })
      : `A ${field} has one to three sides, with commas between.`;
  }
  function reargue(text: string): unknown {
    const args = pairsOf(text);
    return args ? set({ ...pass, args }) : PAIRS;
  }
  const guessed = Object.entries(inUse.args ?? {}).filter(
    ([name]) => !Object.hasOwn(pass.args ?? {}, name),
  );
  return (
    <div className="be-form-row" role="group" aria-label={`Pass ${index}`}>
      <b>Pass {index}</b>
      {(pass.entry !== undefined || entries.length > 1) && (
        <Choice
          label="Entry point"
          value={pass.entry?.replace(/<.*/, '') ?? ''}
          values={entries}
          onChange={(entry) =>
            pick ? pick(entry) : set({ ...pass, entry, args: isCuda ? undefined : pass.args })
          }
        />
      )}
      {isCuda && pass.entry?.includes('<') && (
        <Field
          label="Template"
          keptAs={`template ${index}`}
          value={pass.entry}
          onEnter={(entry) => set({ ...pass, entry })}
        />
      )}
      <Field
        label={isCuda ? 'Grid' : 'Workgroups'}
        keptAs={`grid ${index}`}
        value={pass.grid.join(', ')}
        onEnter={(text) => reshape('grid', text)}
      />
      {isCuda && (
        <Field
          label="Block"
          keptAs={`block ${index}`}
          value={(pass.block ?? inUse.block)?.join(', ') ?? ''}
          onEnter={(text) => reshape('block', text)}
        />
      )}
      {isCuda && inUse.sharedBytes !== undefined && (
        <Field
          label="Shared bytes"
          keptAs={`shared bytes ${index}`}
          value={pass.sharedBytes ?? inUse.sharedBytes}
          onEnter={(text) => set({ ...pass, sharedBytes: amountOf(text) })}
        />
      )}
      <Field
        label="Arguments"
        keptAs={`arguments ${index}`}
        placeholder="x = y, y = x"
        value={pairsText(pass.args)}
        onEnter={reargue}
      />
      <button type="button" aria-label={`Remove pass ${index}`} onClick={() => set()}>
        ×
      </button>
      {guessed.length > 0 && (
        <p className="be-legend">
          Until you give them: <code>{pairsText(Object.fromEntries(guessed))}</code>
        </p>
      )}
    </div>
  );
}

function Form({
  launch,
  inUse,
  set,
  ...shared
}: Shared & {
  launch: WrittenLaunch;
  inUse?: WrittenLaunch;
  set: (change: Partial<WrittenLaunch>) => void;
}): ReactNode {
  const { buffers, passes } = launch;
  function setBuffer(name: string, buffer?: WrittenBuffer): void {
    const all = new Map(Object.entries(buffers));
    if (buffer) all.set(name, buffer);
    else all.delete(name);
    set({ buffers: Object.fromEntries(all) });
  }
  function resize(text: string): unknown {
    const sizes = pairsOf(text);
    return sizes ? set({ sizes }) : PAIRS;
  }
  function add(name: string): unknown {
    if (Object.hasOwn(buffers, name) || name.length > 80) return 'Choose another name.';
    if (name)
      setBuffer(name, { type: 'f32', length: Object.keys(launch.sizes ?? {}).at(0) ?? 256 });
  }
  return (
    <>
      <div className="be-form-row">
        <Field
          label="Sizes"
          keptAs="sizes"
          placeholder="n = 256"
          value={pairsText(launch.sizes)}
          onEnter={resize}
        />
        <Field
          label="Repeat"
          keptAs="repeat"
          size={3}
          value={launch.repeat ?? 1}
          onEnter={(text) => set({ repeat: amountOf(text) })}
        />
        <Field label="New buffer" keptAs="new buffer" placeholder="name" value="" onEnter={add} />
      </div>
      {Object.entries(buffers).map(([name, buffer]) => (
        <BufferRow key={name} name={name} buffer={buffer} set={(own) => setBuffer(name, own)} />
      ))}
      {passes.map((pass, index) => (
        <PassRow
          key={index}
          index={index}
          pass={pass}
          inUse={inUse?.passes.at(index)}
          {...shared}
          set={(own) =>
            (own || passes.length > 1) &&
            set({ passes: passes.toSpliced(index, 1, ...(own ? [own] : [])) })
          }
        />
      ))}
    </>
  );
}

function readable(text: string): WrittenLaunch | undefined {
  try {
    return readLaunch(text);
  } catch {
    return undefined;
  }
}

export function LaunchForm({
  work,
  analysis,
  edit,
}: {
  work: Work;
  analysis?: Analysed;
  edit: (change: Partial<Work>) => void;
}): ReactNode {
  const [json, setJson] = useState<{ text?: string }>();
  // On a phone the run lies below it.
  const [isWide] = useState(() => matchMedia('(width >= 60rem)').matches);
  const written = useMemo(() => readable(work.launch), [work.launch]);
  // The form stays as it was while the kernel does not compile.
  const [latest, setLatest] = useState<Analysed>();
  if (analysis?.launch && analysis !== latest) setLatest(analysis);
  const current = latest?.version.launch === work.launch ? latest : undefined;
  // The run may have added buffers to it, or guessed another.
  const launch = current?.editable ?? written;
  const isLong = launch && Object.keys(launch.buffers).length + launch.passes.length > MOST;
  const isCuda = work.language === 'cuda';
  const needsJson = isLong || (!launch && work.launch.trim() !== '');
  const set = (change: Partial<WrittenLaunch>): void =>
    launch && edit({ launch: writeLaunch(withoutOutdated({ ...launch, ...change })) });
  function type(text: string): void {
    setJson({ text });
    edit({ launch: text });
  }
  return (
    <details open={isWide} className="be-launch">
      <summary>
        <span>Launch</span>
        {current?.isGuess && <span className="be-legend"> is a guess, until you change it</span>}
      </summary>
      {json || needsJson ? (
        <textarea
          aria-label="The launch as JSON"
          rows={12}
          spellCheck={false}
          value={json?.text === work.launch || !launch ? work.launch : writeLaunch(launch)}
          onChange={({ target }) => type(target.value)}
        />
      ) : (
        launch && (
          <Form
            launch={launch}
            inUse={current?.launch}
            set={set}
            isCuda={isCuda}
            pick={isCuda && current?.isGuess ? (entry) => edit({ entry, launch: '' }) : undefined}
            entries={latest?.entries ?? []}
          />
        )
      )}
      <div className="be-controls">
        {launch && !json && !needsJson && (
          <button
            type="button"
            onClick={() =>
              set({ passes: [...launch.passes, launch.passes[launch.passes.length - 1]] })
            }
          >
            Add a pass
          </button>
        )}
        {!needsJson && (
          <button type="button" onClick={() => setJson(json ? undefined : {})}>
            {json ? 'Show the form' : 'Edit as JSON'}
          </button>
        )}
        {analysis?.offered && !work.exercise && (
          <button
            type="button"
            onClick={() => set({ sizes: undefined, repeat: undefined, ...analysis.offered })}
          >
            Use the file’s {`<<<…>>>`}
          </button>
        )}
        {work.launch !== '' && (
          <button
            type="button"
            onClick={() => {
              setJson(undefined);
              edit({ launch: '' });
            }}
          >
            {work.exercise ? 'Use the exercise’s' : 'Work it out from the kernel'}
          </button>
        )}
      </div>
    </details>
  );
}
