// What the playground's workers share in talking to the page.
import type { Stepped } from '../../launch/step.ts';

/** A shorter run shows no progress. */
const PROGRESS_MILLISECONDS = 200;

export function throttled(update: (share: number) => void): (share: number) => void {
  let last = performance.now();
  return (share) => {
    if (performance.now() - last < PROGRESS_MILLISECONDS) return;
    last = performance.now();
    update(share);
  };
}

/** The page gets these as they are. A copy of a large one would hold it up. */
export function memoryOf({ results = [], logs = [] }: Partial<Stepped> = {}): ArrayBufferLike[] {
  const arrays = [...results.map(({ numbers }) => numbers), ...logs.map(({ start }) => start)];
  return arrays.flatMap((array) => (ArrayBuffer.isView(array) ? array.buffer : []));
}
