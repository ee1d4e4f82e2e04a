// A program's run: how it stands or ended, its faults, its output, its files and its launches.
import type { ReactNode } from 'react';
import { FAULT_HEADINGS } from '../../../launch/faults.ts';
import type { EndedRun, RunSoFar } from '../../../playground/program/live-run.ts';
import type { ProgramFault } from '../../../program/report.ts';
import { counted } from '../../../runtime/faults.ts';
import { formatBytes } from '../../charts/sizes.ts';
import { download } from '../../download.ts';
import { Activities, isLaunch } from './Activities.tsx';
import { Output } from './Output.tsx';
import { Place } from './Place.tsx';
import type { Program } from './useProgram.ts';
import type { ProgramRun } from './useRun.ts';

const COMPILER_KINDS = ['syntax', 'type'];

export function Fault({ fault, program }: { fault: ProgramFault; program: Program }): ReactNode {
  const { kind, message, launch } = fault;
  const { run } = program;
  const own = run?.soFar?.activities.filter(isLaunch).find(({ number }) => number === launch);
  const hasSteps = launch !== undefined && own?.checkedBlocks !== 0 && run?.state !== 'running';
  return (
    <p className="be-problem" data-fault={kind}>
      <Place span={fault} program={program} />
      {fault.line > 0 && ': '}
      {/* A race's message begins with its own heading. */}
      {!message.startsWith(FAULT_HEADINGS[kind]) && <b>{FAULT_HEADINGS[kind]}. </b>}
      {message}{' '}
      {hasSteps && fault.thread && (
        <button
          type="button"
          className="be-quiet"
          onClick={() => program.launch.open(launch, fault)}
        >
          Show it
        </button>
      )}
    </p>
  );
}

function endingOf({ exitStatus, faults }: EndedRun): string {
  if (exitStatus === undefined) {
    const kind = faults.at(-1)?.kind ?? '';
    if (kind === 'unsupported') return 'It needs something that the simulator lacks.';
    return COMPILER_KINDS.includes(kind) ? 'It does not compile.' : 'It was ended by a fault.';
  }
  const found = faults.length > 0 ? `, and ${counted(faults.length, 'fault')}` : '';
  return `It ended with exit status ${exitStatus}${found}.`;
}

function Standing({ progress }: Pick<RunSoFar, 'progress'>): ReactNode {
  const { launch, span } = progress ?? {};
  const place = span?.line ? `On the host, at line ${span.line}` : 'Running…';
  return (
    <>
      <progress aria-label="The share of the launch that has run" value={launch?.share} />
      <span>
        {launch
          ? `Launch ${(launch.number + 1).toLocaleString('en')}: ${Math.floor(100 * launch.share)}%`
          : place}
      </span>
    </>
  );
}

function statusOf({ run, mistakes, isOutdated }: Program): string {
  if (run?.state === 'running') return '';
  if (!run) return mistakes.faults.length > 0 ? '' : 'This is a whole program. Run it from main.';
  const ending = run.ended ? endingOf(run.ended) : run.state === 'stopped' ? 'You stopped it.' : '';
  return isOutdated ? 'You have made changes since the run below.' : ending;
}

function RunBar({ program }: { program: Program }): ReactNode {
  const { run, first, hasChoice, isOutdated, start, stop } = program;
  const isRunning = run?.state === 'running';
  const { exitStatus, faults = [] } = run?.ended ?? {};
  const isSound = exitStatus === 0 && faults.length === 0;
  const tone = run?.ended && !isOutdated && (isSound ? 'be-passed' : 'be-problem');
  return (
    <div className="be-controls be-run-bar" data-run={run?.state}>
      <button type="button" className="be-run" onClick={isRunning ? stop : start}>
        {isRunning ? 'Stop' : hasChoice ? `Run ${first}` : 'Run'}
      </button>
      {isRunning && <Standing progress={run.soFar?.progress} />}
      <p role="status" className={tone || undefined}>
        {statusOf(program)}
      </p>
    </div>
  );
}

function Downloads({ ended: { written, wholeOutput } }: { ended: EndedRun }): ReactNode {
  const save = (path: string, bytes: Uint8Array): void =>
    download(path.slice(path.lastIndexOf('/') + 1), bytes as BlobPart, 'application/octet-stream');
  return (
    <>
      {wholeOutput && (
        <button type="button" onClick={() => download('output.txt', wholeOutput, 'text/plain')}>
          Download all the output
        </button>
      )}
      {written.size > 0 && (
        <>
          <h2>Files that it wrote</h2>
          <div className="be-controls be-written">
            {[...written].map(([path, bytes]) => (
              <button key={path} type="button" onClick={() => save(path, bytes)}>
                Download <code>{path}</code> ({formatBytes(bytes.length, 3)})
              </button>
            ))}
          </div>
        </>
      )}
    </>
  );
}

function Report({ run, program }: { run: ProgramRun; program: Program }): ReactNode {
  const { soFar, ended } = run;
  if (!soFar) return null;
  const { excerpt, activities } = soFar;
  const hasOutput = excerpt.start.length > 0;
  return (
    <>
      {hasOutput && <Output excerpt={excerpt} />}
      {!hasOutput && ended?.exitStatus !== undefined && <p>It printed nothing.</p>}
      {ended?.lackedInput && (
        <p>
          It read its standard input, which is empty. Type that under <b>Standard input</b>, and run
          it again.
        </p>
      )}
      {ended?.notes.map((note, i) => (
        <p key={i} className="be-note">
          <Place span={note} program={program} />
          {note.line > 0 && ': '}
          {note.text}
        </p>
      ))}
      {ended && <Downloads ended={ended} />}
      <Activities activities={activities} program={program} />
    </>
  );
}

export function RunView({ program }: { program: Program }): ReactNode {
  const { run, mistakes, isOutdated } = program;
  const ran = run?.soFar?.faults ?? [];
  // What the compiler says of the text in hand replaces what it said of the one that was run.
  const wasRefused =
    run?.ended !== undefined && ran.some(({ kind }) => COMPILER_KINDS.includes(kind));
  const faults = mistakes.faults.length > 0 || (isOutdated && wasRefused) ? mistakes.faults : ran;
  const problem = run?.problem ?? mistakes.problem;
  return (
    <div className="be-program-run">
      <RunBar program={program} />
      <div role="status" className="be-faults">
        {problem && <p className="be-problem">{problem}</p>}
        {faults.map((fault, i) => (
          <Fault key={i} fault={fault} program={program} />
        ))}
      </div>
      {run && <Report key={run.id} run={run} program={program} />}
    </div>
  );
}
