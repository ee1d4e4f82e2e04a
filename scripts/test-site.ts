// The one build of the book that the tests, the drills and the benchmarks share.

/** A sub-path, where a link that forgets the base fails. The drill of the package has it at the root. */
export const TEST_BASE = '/courses/gpu';

/** From the project's root. */
export const TEST_SITE = `.cache/site${TEST_BASE}`;
