// The two things that a parser may do with an input.
import assert from 'node:assert/strict';
import { BadInput } from '../../src/runtime/faults.ts';

const LONGEST_MESSAGE = 400;
/** A message may say that C leaves something undefined. */
const LEAK = /NaN|(?<!C leaves (?:that )?)undefined|Infinity|\[object \w+\]/g;

/** What JavaScript prints where a program has gone wrong. The input's own words may be quoted. */
export function assertNoLeak(text, input, what) {
  for (const { 0: word, index } of text.matchAll(LEAK)) {
    const around = text.slice(Math.max(0, index - 60), index + 40);
    assert(Buffer.from(input).includes(word), `${what} has ${word}: …${around}…`);
  }
}

/** A clear refusal is one short line. */
export function refused(message, input) {
  assert.match(message, /^\P{Cc}{10,}$/u);
  assert(message.length <= LONGEST_MESSAGE, `A refusal has ${message.length} characters.`);
  assertNoLeak(message, input, 'A refusal');
  return 'refused';
}

/** `read` may throw BadInput, and nothing else. `verify` asserts that its result is sound. */
export async function outcomeOf(input, read, verify) {
  let result;
  try {
    result = await read();
  } catch (error) {
    if (error instanceof BadInput) return refused(error.message, input);
    throw error;
  }
  return (await verify(result)) ?? 'read';
}
