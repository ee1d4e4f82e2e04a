// What a variable holds part of the way through a followed warp's steps, and what a step does to it.
import { BANKS, SECTOR_BYTES } from '../simulator/costs.ts';
import { bytesOf, readScalar } from '../wgsl/scalars.ts';
import type { MemoryLog, Request, Step } from '../simulator/trace.ts';

export const entryBytes = ({ scalars }: MemoryLog): number => bytesOf(scalars[0]);

/** Gives nothing for workgroup memory that no thread has written yet. */
export function contentsAfter(log: MemoryLog, done: number): (entry: number) => number | undefined {
  const { start, stores, scalars, space } = log;
  const written = new Map<number, number>();
  for (let i = 0; i < stores.length && stores[i] < done; i += 3)
    written.set(stores[i + 1], stores[i + 2]);
  const view = new DataView(new ArrayBuffer(4));
  return (entry) => {
    const address = entry * entryBytes(log);
    const bits =
      written.get(address >> 2) ?? (space === 'storage' ? start[address >> 2] : undefined);
    if (bits === undefined) return undefined;
    view.setUint32(0, bits, true);
    return readScalar(view, address % 4, scalars[entry % scalars.length]);
  };
}

/** Only so much of one lane's request is drawn. */
const MOST_BYTES = 256;

function cellsOf({ addresses, bytes }: Request, size: number): number[] {
  const count = Math.ceil(Math.min(bytes, MOST_BYTES) / size);
  return addresses.flatMap((address) =>
    address === null ? [] : Array.from({ length: count }, (_, i) => Math.floor(address / size) + i),
  );
}

export type Touches = Record<'fetched' | 'read' | 'written' | 'raced', number[]>;

export function touchesOf(log: MemoryLog, step: Step | undefined): Touches {
  const size = entryBytes(log);
  const requests = step?.requests.filter(({ variable }) => variable === log.variable) ?? [];
  const inSector = SECTOR_BYTES / size;
  const cells = (write: boolean): number[] =>
    requests.filter((each) => each.write === write).flatMap((each) => cellsOf(each, size));
  return {
    fetched: requests
      .flatMap(({ sectors }) => sectors)
      .flatMap((sector) => Array.from({ length: inSector }, (_, i) => sector * inSector + i)),
    read: cells(false),
    written: cells(true),
    raced: (step?.races ?? [])
      .filter(({ variable }) => variable === log.variable)
      .map(({ address }) => Math.floor(address / size)),
  };
}

/** The entry to keep in view: one that the latest request touched, or else the next. */
export function focusOf(log: MemoryLog, steps: readonly Step[], done: number): number {
  const isOwn = ({ variable }: Request): boolean => variable === log.variable;
  const touches = ({ requests }: Step): boolean => requests.some(isOwn);
  const step = steps.findLast((each, i) => i < done && touches(each)) ?? steps.find(touches);
  const address = step?.requests.find(isOwn)?.addresses.find((each) => each !== null);
  return Math.floor((address ?? 0) / entryBytes(log));
}

/** How many different words a request wants of each bank. */
export function bankQueues(request: Request): number[] {
  const queues = new Array<number>(BANKS).fill(0);
  for (const word of new Set(cellsOf(request, 4))) queues[word % BANKS]++;
  return queues;
}
