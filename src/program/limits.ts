// What a whole program may do before it is stopped. Its memory's limits are the simulator's own.

export const PROGRAM_LIMITS = {
  /** Characters, of stdout and stderr together. */
  printed: 4_000_000,
  /** Of all the files that it writes. */
  writtenBytes: 2 ** 28,
  openFiles: 1024,
  /** How many of each are kept in the report. */
  activities: 4000,
  faults: 50,
  notes: 50,
  /** Of the host's, in the units of wasm/work.ts, while it makes no headway. */
  idleWork: 1e10,
  /** Of each buffer's start, that an inspected launch gives. */
  inspectedBytes: 2 ** 24,
  /** An inspected launch's blocks are checked until they have taken this much work. */
  inspectedWork: 3e9,
} as const;
