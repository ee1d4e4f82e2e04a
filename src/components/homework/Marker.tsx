// Where a lecturer drops a class's hand-ins, and gets their marks.
import { useMemo, useState, type DragEvent, type ReactNode } from 'react';
import { wholeText } from '../../formats/text/bytes.ts';
import { readAssignment, type Assignment } from '../../homework/formats.ts';
import { feedbackOf, marksCsv, totalOf } from '../../homework/results.ts';
import { causeOf, counted } from '../../runtime/faults.ts';
import { download } from '../download.ts';
import { homework } from '../stored.ts';
import { assignmentOf, compositionIn } from './composition.ts';
import { FileButton } from '../FileButton.tsx';
import { useHomeworkWorker } from './useHomeworkWorker.ts';

function composedHere(): Assignment | undefined {
  try {
    const composition = compositionIn(homework.load('composed') ?? '');
    return composition && assignmentOf(composition);
  } catch {
    return undefined;
  }
}

export function Marker(): ReactNode {
  const [assignment, setAssignment] = useState(composedHere);
  const [files, setFiles] = useState<File[]>([]);
  const [refusal, setRefusal] = useState('');
  const request = useMemo(
    () => (assignment && files.length > 0 ? { assignment, files } : undefined),
    [assignment, files],
  );
  const { reply: result, problem, update: progress } = useHomeworkWorker('mark', request);

  const notMarked = result ? [...result.skipped, ...result.unmarked] : [];

  /** The assignment may come among the hand-ins, but only its own button can change one that is there. */
  async function take(given: File[], isAssignment = false): Promise<void> {
    const rest: File[] = [];
    for (const file of given) {
      const text =
        file.size < 2 ** 22 && (isAssignment || !assignment)
          ? await wholeText(file).catch((error: unknown) => {
              if (isAssignment) throw error;
              return '';
            })
          : '';
      if (isAssignment || /"kind":\s*"assignment"/.test(text)) setAssignment(readAssignment(text));
      else rest.push(file);
    }
    setFiles((old) => [...old, ...rest]);
    setRefusal('');
  }
  const accept = (given: File[], isAssignment?: boolean): void =>
    void take(given, isAssignment).catch((error: unknown) => setRefusal(causeOf(error)));
  function drop(event: DragEvent): void {
    event.preventDefault();
    accept([...event.dataTransfer.files]);
  }
  return (
    <div
      className="be-figure be-homework be-drop not-content"
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
    >
      <p>
        {assignment ? (
          <>
            Marking <b>{assignment.title}</b>. Drop the hand-ins here.
          </>
        ) : (
          'Drop your copy of the assignment here, with the hand-ins.'
        )}{' '}
        They never leave your browser.
      </p>
      <div className="be-controls">
        <FileButton
          label="Open your copy of the assignment"
          onFiles={(given) => accept(given, true)}
        />
        <FileButton label="Add hand-ins" multiple onFiles={accept} />
        {files.length > 0 && (
          <button type="button" onClick={() => setFiles([])}>
            {result || !request ? 'Clear' : 'Stop'}
          </button>
        )}
      </div>
      <p role="status">
        {files.length > 0 &&
          !assignment &&
          `${counted(files.length, 'file')} waiting for the assignment.`}
        {request && !result && !problem && 'Marking…'}
        {result && `Marked ${counted(result.marked.length, 'hand-in')}.`}
      </p>
      {progress && (
        <progress aria-label="Hand-ins marked" value={progress.done} max={progress.all} />
      )}
      {[refusal, problem, ...notMarked.map((line) => `Not marked: ${line}`)]
        .filter(Boolean)
        .map((line, i) => (
          <p key={i} className="be-problem">
            {line}
          </p>
        ))}
      {assignment && result && result.marked.length > 0 && (
        <>
          <div className="be-controls">
            <button
              type="button"
              className="be-run"
              onClick={() =>
                download(
                  `${assignment.id}-marks.csv`,
                  marksCsv(assignment.title, result.marked),
                  'text/csv',
                )
              }
            >
              Save the marks as CSV
            </button>
          </div>
          {result.marked.map(({ name, login, scores }, i) => (
            <details key={i}>
              <summary>
                {name}
                {login && ` (${login})`}: <b>{totalOf(scores)}</b>
              </summary>
              {feedbackOf(scores).map((line, j) => (
                <p key={j}>{line}</p>
              ))}
            </details>
          ))}
        </>
      )}
    </div>
  );
}
