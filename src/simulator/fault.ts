export type FaultKind =
  | 'syntax'
  | 'type'
  | 'unsupported'
  /** A launch that a GPU would refuse. */
  | 'launch'
  /** Any other call that CUDA's runtime would refuse. */
  | 'call'
  | 'race'
  /** A value that nothing set reaches a result. */
  | 'unset'
  /** What C leaves undefined. */
  | 'arithmetic'
  | 'bounds'
  /** A barrier, or a warp function's mask, that some thread does not keep to. */
  | 'barrier'
  | 'deadlock'
  | 'assertion'
  /** The result depends on the schedule. */
  | 'order'
  | 'budget';

/** A place in the reader's source, counted from 1. Line 0 is the library's, and counts as its caller's. */
export interface Span {
  line: number;
  column?: number;
  /** In a program of several files. The first goes without. */
  file?: string;
}

/** Of what stands nowhere in the reader's source. */
export const NO_SPAN: Span = { line: 0 };

/** The span alone, of a token or a node. */
export function spanOf({ line, column, file }: Span): Span {
  return file === undefined ? { line, column } : { line, column, file };
}

/** A thread: its workgroup's number in the grid, and its own in that. Passes count on through repeats. */
export interface Thread {
  pass: number;
  group: number;
  index: number;
}

/** Something wrong with a kernel, or beyond the simulator, at a line of its source. */
export interface Fault extends Span {
  kind: FaultKind;
  message: string;
  /** Where one thread is to blame. */
  thread?: Thread;
  /** It is in WGSL that reads like CUDA, so a page offers to switch. */
  looksLikeCuda?: boolean;
}

/** An access past the end of a launch's buffer, or without one of `extern __shared__`. */
export interface Overrun {
  buffer?: string;
  /** What it would have to hold. */
  bytes: number;
}

export class KernelFault extends Error implements Fault {
  readonly kind: FaultKind;
  readonly line: number;
  readonly column: number | undefined;
  readonly file: string | undefined;
  readonly thread: Thread | undefined;
  /** Of a thread's access that is out of bounds. */
  pointer?: bigint;
  looksLikeCuda?: boolean;
  overrun?: Overrun;

  constructor(kind: FaultKind, at: Span | number, message: string, thread?: Thread) {
    super(message);
    this.kind = kind;
    this.line = typeof at === 'number' ? at : at.line;
    this.column = typeof at === 'number' ? undefined : at.column;
    this.file = typeof at === 'number' ? undefined : at.file;
    this.thread = thread;
  }
}

/** Thrown by code that does not know the line. `atLine` adds it. */
export class Misuse extends Error {
  readonly kind: FaultKind;

  constructor(message: string, kind: FaultKind = 'type') {
    super(message);
    this.kind = kind;
  }
}

/** Valid WGSL that the simulator lacks. */
export function unsupported(what: string): Misuse {
  return new Misuse(`The simulator does not support ${what}.`, 'unsupported');
}

/** By Chrome's and Safari's words for it, and Firefox's. */
export function isStackOverflow(error: unknown): boolean {
  return error instanceof Error && /call stack|too much recursion/.test(error.message);
}

export function atLine<T>(at: Span | number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Misuse) throw new KernelFault(error.kind, at, error.message);
    // A long chain of calls gets there.
    if (isStackOverflow(error))
      throw new KernelFault('budget', at, 'This is nested too deeply for the simulator.');
    throw error;
  }
}
