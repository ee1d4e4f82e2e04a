// A worker that stays from request to request, joined to its page without a thread.
import { afterEach, expect, test, vi } from 'vitest';
import { answer } from '../../src/components/worker/answer.ts';
import { KeptWorker } from '../../src/components/worker/kept.ts';

afterEach(() => vi.unstubAllGlobals());

/** It replies with a request's `reply`, once that has settled. */
function kept() {
  const workers = [];
  const handled = [];
  function start() {
    const inside = { postMessage: (data) => worker.onmessage({ data }) };
    const worker = { postMessage: (data) => inside.onmessage({ data }), terminate: vi.fn() };
    vi.stubGlobal('self', inside);
    answer(async ({ reply }, { begin }) => {
      handled.push(reply);
      begin();
      return reply;
    });
    workers.push(worker);
    return worker;
  }
  return { workers, handled, worker: new KeptWorker(start) };
}

const { signal: never } = new AbortController();

test('one worker answers in turn, and skips what is no longer wanted', async () => {
  const { worker, workers, handled } = kept();
  const abort = new AbortController();
  const replies = [never, abort.signal, never].map((signal, reply) =>
    worker.ask({ reply }, signal),
  );
  abort.abort();
  const settled = await Promise.allSettled(replies);
  expect(settled.map(({ value }) => value)).toEqual([0, undefined, 2]);
  expect([workers.length, handled]).toEqual([1, [0, 2]]);
  expect(workers[0].terminate).not.toHaveBeenCalled();
});

test.each([
  ['soon ends is waited for', () => new Promise((resolve) => setTimeout(resolve, 20)), 1],
  ['never ends costs its worker', () => new Promise(() => undefined), 2],
])('an unwanted request that %s', async (_, work, count) => {
  const { worker, workers } = kept();
  const abort = new AbortController();
  const first = worker.ask({ reply: work() }, abort.signal);
  await new Promise((resolve) => setTimeout(resolve));
  abort.abort(new Error('Enough.'));
  const second = worker.ask({ reply: 2 }, never);
  await expect(first).rejects.toThrow('Enough.');
  expect([await second, workers.length]).toEqual([2, count]);
  expect(workers[0].terminate).toHaveBeenCalledTimes(count - 1);
});
