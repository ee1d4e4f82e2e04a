// What the stepper is told of WGSL that was translated from CUDA, so that it can speak in the reader's terms.
// Such a module follows CUDA's rules where they differ: threads that have returned are excused from
// barriers, and workgroup memory starts unset. It may also use the few functions of check/dialect.ts.

export interface Origin {
  /**
   * For each line of the WGSL, the reader's. An aside is the translation's own statement, which is
   * no step. Line 0 is a library's, and counts as its caller's.
   */
  lines: readonly { line: number; isAside: boolean }[];
  /** The reader's names for variables. Others are not shown. */
  names: ReadonlyMap<string, string>;
  /** What `trace` prints and `trap` reports, by their first argument. */
  texts: readonly ((values: number[]) => string)[];
}
