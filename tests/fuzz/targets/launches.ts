// A playground's launch, and its link.
import assert from 'node:assert/strict';
import { analyse } from '../../../src/playground/analyse.ts';
import { EXAMPLES } from '../../../src/playground/examples.ts';
import { readFragment, writeFragment } from '../../../src/playground/link.ts';
import { worstLine } from '../../../src/playground/profile.ts';
import { fragmentOf, START } from '../../../src/playground/work.ts';
import { damagedJson } from '../json.ts';
import { assertNoLeak, refused } from '../outcome.ts';
import { textChanges } from '../text.ts';

const WORDS = [
  'n',
  'n * n',
  '-n',
  'pow(n, n)',
  'max()',
  '(',
  'log2(0)',
  '"__proto__"',
  '1e400',
  '"args": {"a": "b"},',
  '"repeat": 4000,',
  '%',
  '&width=128',
  '&pass=99',
];

export function outcomeOfVersion(version, input, watch = { width: 32 }, read = undefined) {
  const { problem, faults, run } = analyse(version, watch, read);
  for (const { line } of faults)
    assert(line >= 1 && line <= version.kernel.split(/\r\n?|\n/).length);
  if (run) assertNoLeak(worstLine(run, watch.width).sentence, input, 'The worst line');
  const messages = [...faults.map(({ message }) => message), ...(problem ? [problem] : [])];
  for (const message of messages) refused(message, input);
  return messages.length > 0 ? 'refused' : 'read';
}

export const launch = {
  generate(random, { longest }) {
    const [id, example] = random.pick([...EXAMPLES.wgsl]);
    const text = random.oneIn(2)
      ? damagedJson(random, JSON.parse(example.launch), longest)
      : random.damage(example.launch, textChanges(random, WORDS, longest), 2);
    return Buffer.from(`${id}\n${text}`);
  },
  check(input) {
    const [, id, text] = /(.*)\n([^]*)/.exec(Buffer.from(input).toString());
    return outcomeOfVersion({ kernel: EXAMPLES.wgsl.get(id).kernel, launch: text }, input);
  },
};

export const playgroundLink = {
  async generate(random, { longest }) {
    const { kernel, launch } = random.pick([...EXAMPLES.wgsl.values()]);
    const position = {
      ...START,
      group: random.size(1e9),
      warp: random.below(9),
      pass: random.below(30),
    };
    const fragment = random.oneIn(2)
      ? await writeFragment({ kernel, launch }, position)
      : fragmentOf({ kernel, launch, ...position });
    return Buffer.from(random.damage(fragment, textChanges(random, WORDS, longest), 1));
  },
  async check(input) {
    const { work, position, problem } = await readFragment(Buffer.from(input).toString());
    if (problem) return refused(problem, input);
    return work
      ? outcomeOfVersion(work, input, { width: position.width, follow: position })
      : 'read';
  },
};
