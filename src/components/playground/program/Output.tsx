// What a program prints, as it comes.
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import type { Excerpt } from '../../../playground/program/transcript.ts';
import { counted } from '../../../runtime/faults.ts';

/** A reader who has scrolled further up than this is left there. */
const NEAR_END_PIXELS = 40;

function Parts({ parts }: { parts: Excerpt['start'] }): ReactNode {
  return parts.map(({ stream, text }, i) => (
    <span key={i} data-stream={stream}>
      {text}
    </span>
  ));
}

export function Output({ excerpt }: { excerpt: Excerpt }): ReactNode {
  const { start, omitted, end } = excerpt;
  const box = useRef<HTMLPreElement>(null);
  const followsEnd = useRef(true);
  useLayoutEffect(() => {
    if (box.current && followsEnd.current) box.current.scrollTop = box.current.scrollHeight;
  }, [excerpt]);
  const hasErrors = [...start, ...end].some(({ stream }) => stream === 'stderr');
  return (
    <>
      <pre
        ref={box}
        className="be-output"
        role="group"
        aria-label="Output"
        tabIndex={0}
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
          followsEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS;
        }}
      >
        <Parts parts={start} />
        {omitted > 0 && <i>Left out here: {counted(omitted, 'character')}</i>}
        <Parts parts={end} />
      </pre>
      {hasErrors && (
        <p className="be-legend">
          What is <span data-stream="stderr">marked like this</span> went to stderr.
        </p>
      )}
    </>
  );
}
