// A worker's side of `askWorker` and `KeptWorker`.
import { RunControl } from '../../runtime/control.ts';
import { causeOf } from '../../runtime/faults.ts';
import type { PageNotice, WorkerNotice } from './ask.ts';

export interface Page<Update> {
  /** Follows Stop and the tab's visibility, if the page asked with `measures`. */
  control: RunControl;
  update: (update: Update) => void;
  /** Says that its code is loaded, and the work itself begins. */
  begin: () => void;
  /** Moves memory to the page with the reply, in place of copying it. */
  handOver: (buffers: readonly ArrayBufferLike[]) => void;
}

/** Replies to the page's request with what `handle` returns or throws. */
export function answer<Update>(
  handle: (request: never, page: Page<Update>) => Promise<unknown>,
): void {
  const control = new RunControl();
  const tell = (notice: WorkerNotice<Update>): void => self.postMessage(notice);
  const update = (workerUpdate: Update): void => tell({ workerUpdate });

  self.onmessage = ({ data }: MessageEvent<PageNotice>) => {
    if (data.pageHidden !== undefined) return control.setHidden(data.pageHidden);
    if (data.pageStopped) return control.stop();
    let transfer: Transferable[] = [];
    const begin = (): void => tell({ workerBegan: true });
    const handOver = (buffers: readonly ArrayBufferLike[]): void => {
      transfer = [...new Set(buffers)] as ArrayBuffer[];
    };
    handle(data as never, { control, update, begin, handOver })
      .then((reply) => self.postMessage(reply, { transfer }))
      .catch((error: unknown) => tell({ workerError: causeOf(error) }));
  };
}
