export type FaultKind =
  'syntax' | 'type' | 'unsupported' | 'race' | 'bounds' | 'barrier' | 'budget';

/** A thread: its workgroup's number in the grid, and its own in that. Passes count on through repeats. */
export interface Thread {
  pass: number;
  group: number;
  index: number;
}

/** Something wrong with a kernel, or beyond the stepper, at a line of its source. */
export interface Fault {
  kind: FaultKind;
  line: number;
  message: string;
  /** Where one thread is to blame. */
  thread?: Thread;
}

export class KernelFault extends Error implements Fault {
  readonly kind: FaultKind;
  readonly line: number;
  readonly thread: Thread | undefined;

  constructor(kind: FaultKind, line: number, message: string, thread?: Thread) {
    super(message);
    this.kind = kind;
    this.line = line;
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

/** Valid WGSL that the stepper lacks. */
export function unsupported(what: string): Misuse {
  return new Misuse(`The stepper does not support ${what}.`, 'unsupported');
}

export function atLine<T>(line: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Misuse) throw new KernelFault(error.kind, line, error.message);
    // Chrome's and Safari's words for a full stack, and Firefox's. A long chain of calls gets there.
    if (error instanceof Error && /call stack|too much recursion/.test(error.message))
      throw new KernelFault('budget', line, 'This is nested too deeply for the stepper.');
    throw error;
  }
}
