// OpenMP has one thread, so work that is dealt out by thread number must be refused, not left undone.
import { expect, test } from 'vitest';
import { runProgram } from '../../../src/program/run.ts';

function faultsWith(threads) {
  const source = `#include <assert.h>
#include <omp.h>
int main() {
  int done[${threads}] = {0};
  omp_set_num_threads(${threads});
#pragma omp parallel
  done[omp_get_thread_num()] = 1;
  assert(done[${threads} - 1]);
}`;
  const files = new Map([['a.cu', Buffer.from(source)]]);
  return runProgram({ files, first: 'a.cu', args: [] }).faults;
}

test('work dealt out to one thread is done', () => {
  expect(faultsWith(1)).toEqual([]);
});

test('work dealt out to several is unsupported, and not the reader’s mistake', () => {
  expect(faultsWith(4)).toMatchObject([
    { kind: 'unsupported', line: 7, message: expect.stringContaining('several OpenMP threads') },
  ]);
});
