// What a CUDA kernel becomes for WebGPU, and the way to take it to a machine that has nvcc.
import { useState, type ReactNode } from 'react';
import type { Version } from '../../playground/work.ts';
import { download } from '../download.ts';
import { useWorker } from '../worker/useWorker.ts';
import { Code } from './Code.tsx';
import { askStepper, type Asked } from './stepper.ts';

const watch = { width: 32 };

function Wgsl({ version }: { version: Version }): ReactNode {
  const latest = useWorker(version, (asked, signal) =>
    askStepper('side', { wanted: 'wgsl', version: asked, watch }, signal),
  );
  if (!latest?.reply) return <p>{latest?.problem ?? 'Translating…'}</p>;
  return (
    <pre className="be-generated">
      {latest.reply.split('\n').map((text, i) => (
        <div key={i}>
          <Code text={text || ' '} />
        </div>
      ))}
    </pre>
  );
}

export function Translation({
  version,
  isHalted,
}: {
  version: Version;
  isHalted: boolean;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [asked, setAsked] = useState<Asked>();
  const program = useWorker(asked, async (request, signal) => {
    const text = await askStepper('side', { ...request, wanted: 'program' }, signal);
    download('kernel.cu', text, 'text/plain');
    return text;
  });
  const isWriting = asked !== undefined && program?.request !== asked;
  return (
    <>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>The generated WGSL</summary>
        {isOpen && <Wgsl version={version} />}
      </details>
      {!isHalted && (
        <button type="button" disabled={isWriting} onClick={() => setAsked({ version, watch })}>
          Download as a CUDA program
        </button>
      )}
      {!isWriting && program?.problem && <p className="be-problem">{program.problem}</p>}
      <p className="be-legend">
        Only Time uses the translation to WGSL. Its times are WebGPU’s, and not nvcc’s.
      </p>
    </>
  );
}
