// Everything that takes a figure out of the book, and the way in for a class's runs.
import { useId, useState, type ReactNode } from 'react';
import { packText } from '../../lab/run-link.ts';
import { MOST_BYTES, writeRun } from '../../lab/saved-run.ts';
import type { Recording } from '../../lab/recording-schema.ts';
import { causeOf } from '../../runtime/faults.ts';
import type { Schema } from '../../runtime/parameters.ts';
import { marksIn } from '../charts/drawn.ts';
import { download } from '../download.ts';
import type { FigureDefinition, View } from '../view/definition.ts';
import { DATA_HASH, type Shared } from './useShared.ts';
import { pngOf, svgOf } from './export-picture.ts';
import { tableOf } from './export-table.ts';
import { QrCode } from './QrCode.tsx';
import { creditsOf } from './credits.ts';
import { settingsOf, settlingNote } from './small-print.ts';

export interface ShareProps {
  id: string;
  definition: FigureDefinition;
  view: View;
  picture: ReactNode;
  controls: Schema;
  /** To the figure's own page, in its present state. */
  link: () => string;
  /** What that link leaves out, if anything. */
  linkNote?: string;
  /** The reader's run, once it has ended. */
  live: readonly Recording[];
  shared: Shared;
}

function embedOf(link: string, title: string): string {
  const attributes = {
    src: link,
    title,
    width: '960',
    height: '540',
    allow: 'cross-origin-isolated; fullscreen; clipboard-write',
    style: 'border: 0',
  };
  const frame = document.createElement('iframe');
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

function bookCredit({ link }: ShareProps): string {
  return `From Break-Even, CC BY 4.0. ${link().split('?')[0]}`;
}

function pictureOf(props: ShareProps): string {
  const { id, definition, view, controls } = props;
  const figure = document.getElementById(id) as HTMLElement;
  const texts = (selector: string): string[] =>
    [...figure.querySelectorAll(selector)].map((each) => each.textContent);
  const settings = settingsOf(definition, controls, view);
  const { recording, related = [] } = view.own ?? {};
  const settling = settlingNote([recording, ...related].flatMap((each) => each?.rows ?? []));
  return svgOf(figure, {
    title: definition.title,
    paragraphs: [
      ...texts('.be-verdict p:not(.be-guess)'),
      ...(settling ? [settling] : []),
      definition.caption,
    ],
    credits: [
      ...(settings ? [`Settings. ${settings}.`] : []),
      ...texts('.be-key li'),
      ...creditsOf(props.picture, view),
      bookCredit(props),
    ],
  });
}

function csvFor(props: ShareProps): string {
  const settings = settingsOf(props.definition, props.controls, props.view);
  return tableOf({ ...props, runs: props.shared.runs, settings, credit: bookCredit(props) });
}

export default function SharePanel(props: ShareProps): ReactNode {
  const { id, definition, link, live, shared } = props;
  const [name, setName] = useState('');
  const [links, setLinks] = useState('');
  const qr = useId();
  const [reply, setReply] = useState<{ message: string; text?: string }>();

  async function copy(what: string, text: string): Promise<void> {
    // There is no clipboard on plain HTTP, or in most iframes.
    const done = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => true,
        () => false,
      );
    setReply({ message: done ? `Copied the ${what}.` : `Copy the ${what} from here.`, text });
  }
  const action = (label: string, work: () => unknown): ReactNode => (
    <button
      type="button"
      onClick={() =>
        void Promise.resolve()
          .then(work)
          .catch((error: unknown) => setReply({ message: `That failed. ${causeOf(error)}` }))
      }
    >
      {label}
    </button>
  );
  // A run that came in a link can be passed on, under its own name.
  const run = live.length > 0 ? { name: name.trim(), recordings: live } : shared.shown;
  function written(): string {
    const text = run ? writeRun(run) : '';
    if (new Blob([text]).size > MOST_BYTES)
      throw new Error('The run is too large to share. Download it under Data.');
    return text;
  }

  return (
    <div className="be-share">
      <p>
        {action('Copy iframe', () => copy('iframe', embedOf(link(), definition.title)))}
        <button type="button" popoverTarget={qr}>
          QR code
        </button>
        {action('Save SVG', () => download(`${id}.svg`, pictureOf(props), 'image/svg+xml'))}
        {action('Save PNG', async () =>
          download(`${id}.png`, await pngOf(pictureOf(props)), 'image/png'),
        )}
        {(definition.measures ?? marksIn(props.picture).at(0)) &&
          action('Save CSV', () => download(`${id}.csv`, csvFor(props), 'text/csv'))}
      </p>
      {props.linkNote && <p>{props.linkNote}</p>}
      <div id={qr} className="be-qr" popover="auto">
        <QrCode text={link()} />
      </div>
      {definition.measures && (
        <p>
          {live.length > 0 && (
            <label>
              Name of this machine{' '}
              <input
                value={name}
                maxLength={60}
                placeholder="Office desktop"
                onChange={({ target }) => setName(target.value)}
              />
            </label>
          )}
          {run &&
            action('Copy link with measurements', async () =>
              copy('link', link() + DATA_HASH + (await packText(written()))),
            )}
          {run &&
            action('Save run as a file', () =>
              download(
                `${[id, run.name]
                  .filter(Boolean)
                  .join('-')
                  .replace(/[^\p{L}\p{N}]+/gu, '-')}.json`,
                written(),
                'application/json',
              ),
            )}
          <label className="be-button">
            Open saved runs
            <input
              type="file"
              multiple
              accept=".json,.txt,.csv,application/json"
              onChange={({ target }) => {
                shared.open([...(target.files ?? [])]);
                target.value = '';
              }}
            />
          </label>
          {!run && <span>After a run, you can save it or put it in a link.</span>}
        </p>
      )}
      {definition.measures && (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            shared.paste(links);
            setLinks('');
          }}
        >
          <label>
            Links with measurements{' '}
            <textarea
              rows={2}
              value={links}
              placeholder="Paste one, or a whole class’s"
              onChange={({ target }) => setLinks(target.value)}
            />
          </label>
          <button>Add links</button>
        </form>
      )}
      <p role="status">{reply?.message}</p>
      {reply?.text && (
        <input
          readOnly
          aria-label="What was copied"
          value={reply.text}
          onFocus={({ target }) => target.select()}
        />
      )}
    </div>
  );
}
