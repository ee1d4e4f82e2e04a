import { useState, type ReactNode } from 'react';
import type { Language } from '../../launch/language.ts';
import { EXAMPLES } from '../../playground/examples.ts';
import { writeFragment } from '../../playground/link.ts';
import { PROGRAM_EXAMPLES } from '../../playground/program/examples.ts';
import { isProgram } from '../../playground/program/files.ts';
import type { Work } from '../../playground/work.ts';
import { counted, quote } from '../../runtime/faults.ts';
import { FileButton } from '../FileButton.tsx';
import { chooseLanguage } from '../language.ts';
import { drafts } from '../stored.ts';
import { bookUrl } from '../urls.ts';
import { LanguageSwitch } from '../workbench/LanguageSwitch.tsx';
import type { FileOpener } from './program/useOpenFiles.ts';
import { savedDrafts } from './saved-drafts.ts';
import { latestIn, versionOf, type Draft } from './useDraft.ts';

/** Its first comment, or else its first function, after the name that its file was given. */
function nameOf({ kernel, name: file }: Work): string {
  const [, comment, name] = (/^\s*\/\/ *(.+)|(?:fn|void) +(\w+)/.exec(kernel) ?? []) as (
    string | undefined
  )[];
  const title = (comment ?? name ?? (file ? 'a program' : 'A kernel')).slice(0, 60);
  return file ? `${file}, ${title}` : title;
}

/** An example that is unchanged becomes its twin. */
export function switchLanguage({ work, open }: Draft, language: Language): void {
  chooseLanguage(language);
  const [id = ''] =
    [...EXAMPLES[work.language ?? 'wgsl']].find(([, { kernel }]) => kernel === work.kernel) ?? [];
  const twin = EXAMPLES[language].get(id);
  open(twin ? versionOf(twin) : latestIn(language));
}

function Drafts({ open }: Pick<Draft, 'open'>): ReactNode {
  const [saved, setSaved] = useState<ReturnType<typeof savedDrafts>>();
  function forget(id: string): void {
    if (!confirm('Delete this draft for good?')) return;
    drafts.save(id, undefined);
    setSaved(savedDrafts());
  }
  return (
    <>
      <button
        type="button"
        aria-expanded={saved !== undefined}
        onClick={() => setSaved(saved ? undefined : savedDrafts())}
      >
        Drafts
      </button>
      {saved && (
        <ul className="be-drafts">
          {saved.length === 0 && <li>What you edit is kept here, in this browser.</li>}
          {saved.map(({ id, date, work }) => (
            <li key={id}>
              <button
                type="button"
                className="be-quiet"
                onClick={() => {
                  open(work);
                  setSaved(undefined);
                }}
              >
                {date.toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })}:{' '}
                {nameOf(work)}
              </button>{' '}
              <button type="button" onClick={() => forget(id)}>
                Delete
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function Options(props: {
  label: string;
  examples: ReadonlyMap<string, { title: string }>;
}): ReactNode {
  return (
    <optgroup label={props.label}>
      {[...props.examples].map(([id, { title }]) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </optgroup>
  );
}

/** Mail and chat may cut a longer one. */
const SAFE_LINK = 8000;

interface Copied {
  work: Work;
  /** There is none if it would be too long. */
  link?: string;
  isInClipboard?: boolean;
}

function wordsOn({ work, link, isInClipboard }: Copied): string {
  if (!link) return 'This is too long for a link, so none was made. Hand on the files themselves.';
  const holds = isProgram(work)
    ? 'the files, the arguments and the input'
    : 'the kernel, the launch and this step';
  const lacked = work.files?.filter(({ heldAs }) => heldAs).map(({ name }) => quote(name)) ?? [];
  return [
    isInClipboard ? `Link copied. It holds ${holds}.` : 'Copy the link from here.',
    lacked.length > 0 ? `Too large for it, and left out: ${lacked.join(', ')}.` : '',
    link.length > SAFE_LINK
      ? `It has ${counted(link.length, 'character')}, and mail or chat may cut it short.`
      : '',
  ].join(' ');
}

export function Header({ draft, opener }: { draft: Draft; opener: FileOpener }): ReactNode {
  const { work, position, open, notice } = draft;
  const { language = 'wgsl' } = work;
  const [copied, setCopied] = useState<Copied>();

  async function copy(): Promise<void> {
    const fragment = await writeFragment(work, position);
    if (!fragment) return setCopied({ work });
    const link = new URL(fragment, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      setCopied({ link, work, isInClipboard: true });
    } catch {
      // There is no clipboard on plain HTTP, or in most iframes.
      setCopied({ link, work });
    }
  }
  function choose(id: string): void {
    const example = EXAMPLES[language].get(id);
    if (example) open({ ...versionOf(example), pinned: work.pinned });
    const program = PROGRAM_EXAMPLES.get(id);
    if (!program) return;
    chooseLanguage('cuda');
    open(program.work);
  }

  const { message } = opener;
  const fresh = copied?.work === work ? copied : undefined;
  return (
    <header>
      <h1>
        <a href={bookUrl('')} target="_top">
          Break-Even
        </a>{' '}
        playground
      </h1>
      <LanguageSwitch language={language} onChoose={(other) => switchLanguage(draft, other)} />
      <button
        type="button"
        onClick={() => open({ kernel: '', launch: '', language, pinned: work.pinned })}
      >
        New
      </button>
      <select aria-label="Examples" value="" onChange={({ target }) => choose(target.value)}>
        <option value="">Examples…</option>
        <Options label="Whole CUDA programs" examples={PROGRAM_EXAMPLES} />
        <Options label="Kernels" examples={EXAMPLES[language]} />
      </select>
      <FileButton label="Open files…" multiple onFiles={opener.choose} />
      <button type="button" onClick={() => void copy()}>
        Copy link
      </button>
      <a href={bookUrl('playground-help/')} target="_blank">
        Help
      </a>
      <Drafts open={open} />
      <p role="status">
        {notice && <span className="be-problem">{notice} </span>}
        {fresh ? (
          <span className={fresh.link ? undefined : 'be-problem'}>{wordsOn(fresh)}</span>
        ) : (
          message && (
            <span className={message.isProblem ? 'be-problem' : undefined}>{message.text}</span>
          )
        )}
      </p>
      {fresh?.link && !fresh.isInClipboard && (
        <input
          readOnly
          aria-label="Link to this kernel"
          value={fresh.link}
          onFocus={({ target }) => target.select()}
        />
      )}
    </header>
  );
}
