// What a variable holds part of the way through a followed warp's steps, and what a step does to it.
import { addressOf, typeAt, type Layout } from '../launch/layout.ts';
import { BANKS, SECTOR_BYTES } from '../simulator/costs.ts';
import { readValue, SCALAR_BYTES, type Value } from '../simulator/ir/scalars.ts';
import type { MemoryLog, Request, Step } from '../simulator/trace.ts';

/** An element with no fields is drawn as its bytes. */
function layoutOf({ element: { bytes, fields } }: MemoryLog): Layout {
  if (fields.length === 0) return { types: ['u8'], offsets: [0], stride: 1 };
  return {
    types: fields.map(({ type }) => type),
    offsets: fields.map(({ offset }) => offset),
    stride: bytes,
  };
}

/** How many entries begin before an address. */
function entriesBefore({ offsets, stride }: Layout, address: number): number {
  const within = offsets.filter((offset) => offset < address % stride).length;
  return Math.floor(address / stride) * offsets.length + within;
}

/** Those that have any of these bytes. */
function entriesIn(layout: Layout, address: number, bytes: number): number[] {
  const first = Math.max(0, entriesBefore(layout, address + 1) - 1);
  const end = entriesBefore(layout, address + bytes);
  return Array.from({ length: end - first }, (_, i) => first + i).filter(
    (entry) => addressOf(layout, entry) + SCALAR_BYTES[typeAt(layout, entry)] > address,
  );
}

export const lengthOf = (log: MemoryLog): number => entriesBefore(layoutOf(log), log.bytes);

/** Gives nothing for workgroup memory that no thread has written yet. */
export function contentsAfter(log: MemoryLog, done: number): (entry: number) => Value | undefined {
  const { start, stores, space } = log;
  const layout = layoutOf(log);
  const written = new Map<number, number>();
  for (let i = 0; i < stores.length && stores[i] < done; i += 3)
    written.set(stores[i + 1], stores[i + 2]);
  const view = new DataView(new ArrayBuffer(12));
  return (entry) => {
    const address = addressOf(layout, entry);
    const first = Math.floor(address / 4);
    if (space === 'workgroup' && !written.has(first)) return undefined;
    for (let i = 0; i < 3; i++)
      view.setUint32(4 * i, written.get(first + i) ?? start.at(first + i) ?? 0, true);
    return readValue(view, address % 4, typeAt(layout, entry));
  };
}

/** Only so much of one lane's request is drawn. */
const MOST_BYTES = 256;

export type Touches = Record<'fetched' | 'read' | 'written' | 'raced', number[]>;

export function touchesOf(log: MemoryLog, step: Step | undefined): Touches {
  const layout = layoutOf(log);
  const requests = step?.requests.filter(({ variable }) => variable === log.variable) ?? [];
  const entriesOf = ({ addresses, bytes }: Request): number[] =>
    addresses.flatMap((address) =>
      address === null ? [] : entriesIn(layout, address, Math.min(bytes, MOST_BYTES)),
    );
  return {
    fetched: requests
      .flatMap(({ sectors }) => sectors)
      .flatMap((sector) => entriesIn(layout, sector * SECTOR_BYTES, SECTOR_BYTES)),
    read: requests.filter(({ write }) => !write).flatMap(entriesOf),
    written: requests.filter(({ write }) => write).flatMap(entriesOf),
    raced: (step?.races ?? []).flatMap(({ variable, address }) =>
      variable === log.variable && address !== undefined ? entriesIn(layout, address, 1) : [],
    ),
  };
}

/** The entry to keep in view: one that the latest request touched, or else the next. */
export function focusOf(log: MemoryLog, steps: readonly Step[], done: number): number {
  const isOwn = ({ variable }: Request): boolean => variable === log.variable;
  const touches = ({ requests }: Step): boolean => requests.some(isOwn);
  const step = steps.findLast((each, i) => i < done && touches(each)) ?? steps.find(touches);
  const address = step?.requests.find(isOwn)?.addresses.find((each) => each !== null);
  return entriesBefore(layoutOf(log), address ?? 0);
}

/** The lanes that the banks serve together, and how many different words those want of each bank. */
export interface Phase {
  first: number;
  lanes: number;
  queues: number[];
}

/** Accesses of 8 and 16 bytes are served by half and quarter warps. This is the one with the longest queue. */
export function busiestPhase({ addresses, bytes }: Request): Phase {
  const words = Math.ceil(Math.min(bytes, MOST_BYTES) / 4);
  const lanes = words === 1 ? addresses.length : BANKS / (words === 2 ? 2 : 4);
  const phases: Phase[] = [];
  for (let first = 0; first < addresses.length; first += lanes) {
    const wanted = addresses
      .slice(first, first + lanes)
      .flatMap((address) =>
        address === null ? [] : Array.from({ length: words }, (_, i) => (address >> 2) + i),
      );
    const queues = new Array<number>(BANKS).fill(0);
    for (const word of new Set(wanted)) queues[word % BANKS]++;
    phases.push({ first, lanes, queues });
  }
  const longest = ({ queues }: Phase): number => Math.max(...queues);
  return phases.reduce((busiest, phase) => (longest(phase) > longest(busiest) ? phase : busiest));
}
