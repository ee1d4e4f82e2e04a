// The start of a whole program's memory, in bytes. A kernel's header comes first, and the heap last.

const MEBIBYTE = 2 ** 20;

/** An entry for each allocation's number, through which a thread that runs alone follows a pointer. */
export const TABLE = { start: 4 * MEBIBYTE, entries: 2 ** 20, entryBytes: 32 } as const;

/**
 * Of an entry. A side that may not touch the allocation without asking the runtime sees a size of 0. Each size is
 * followed by the high word of the allocation's pointer, so that the two together are a pointer to its end.
 */
export const ENTRY = {
  hostBytes: 0,
  hostHigh: 4,
  deviceBytes: 8,
  deviceHigh: 12,
  start: 16,
  local: 20,
} as const;

/** The numbers from here on are those of the host's local variables, and are a stack. */
export const FIRST_STACK_ID = TABLE.entries - 2 ** 17;

const HOST_START = TABLE.start + TABLE.entries * TABLE.entryBytes;

export const HOST = {
  /** The work that the host may do before it next calls `tick`. */
  fuel: HOST_START,
  /** The next free byte of its stack, and the next free number. */
  stackTop: HOST_START + 4,
  nextId: HOST_START + 8,
  /** The site of the latest call in the reader's own code. */
  callSite: HOST_START + 12,
  /** A function's own values of `stackTop` and `nextId`, while it starts itself anew. */
  resumedFrame: HOST_START + 16,
  resumedId: HOST_START + 20,
  /** How many allocations have a guard. */
  guards: HOST_START + 24,
  /** The slots through which registers go to the runtime. */
  slots: HOST_START + 32,
  stack: HOST_START + 4 * MEBIBYTE,
  stackEnd: HOST_START + 20 * MEBIBYTE,
} as const;

export const HEAP_START = HOST.stackEnd;
