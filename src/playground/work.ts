// What a reader has in the playground, and where in it they are. The book's page /playground-help/ describes the link.

import type { Language } from '../launch/language.ts';

/** A kernel and its launch, as text. With no launch, one is worked out. */
export interface Version {
  kernel: string;
  launch: string;
  /** Without it, WGSL. */
  language?: Language;
  /** The kernel to work a launch out for, where a file has several. */
  entry?: string;
  /** An exercise, whose trial then gives the launch. Without `trial`, the last. */
  exercise?: string;
  trial?: number;
  seed?: number;
}

export interface Work extends Version {
  /** The version that this one is compared with. */
  pinned?: Version;
}

export const VIEWS = ['step', 'results', 'profile', 'time'] as const;

export interface Position {
  view: (typeof VIEWS)[number];
  width: number;
  /** The seed of the order in which threads run. */
  schedule: number;
  /** The warp that is followed, and how many of its steps are done. */
  pass: number;
  group: number;
  warp: number;
  step: number;
  /** The roofline's. */
  device: string;
}

export const START: Position = {
  view: 'step',
  width: 32,
  schedule: 0,
  pass: 0,
  group: 0,
  warp: 0,
  step: 0,
  device: 'laptop',
};

/** A link's fragment, in plain text. */
export function fragmentOf(
  fields: Partial<Version & Position> & { work?: string; against?: 'book' },
): string {
  const usual: Record<string, unknown> = { ...START, launch: '' };
  const given = Object.entries<unknown>(fields).filter(
    ([name, value]) => value !== undefined && value !== usual[name],
  );
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}
