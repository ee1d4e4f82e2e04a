import type { ReactNode } from 'react';

/** What a kernel's printf wrote. It shows above every view. */
export function Printed({ text }: { text?: string }): ReactNode {
  if (!text) return null;
  return (
    <details open className="be-printed">
      <summary>Printed by the kernel</summary>
      <pre className="be-generated" role="group" aria-label="Printed" tabIndex={0}>
        {text}
      </pre>
    </details>
  );
}
