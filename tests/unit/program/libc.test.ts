// Mistakes with C's library, each with its mended twin, and programs that do not end.
import { describe, expect, test } from 'vitest';
import { executableOf } from '../../../src/cuda/executable.ts';
import { PROGRAM_LIMITS } from '../../../src/program/limits.ts';
import { openLoopsOf } from '../../../src/program/open-loops.ts';
import { inspectLaunch, runProgram } from '../../../src/program/run.ts';

/** The body's first line is line 3. */
const inputOf = (body, before = '') => ({
  files: new Map([['a.cu', Buffer.from(`#include <stdio.h>\n${before} int main() {\n${body}\n}`)]]),
  first: 'a.cu',
  args: [],
});
const run = (body, before) => runProgram(inputOf(body, before));
const printed = ({ output }) => output.map(({ text }) => text).join('');
const fault = (kind, line, words) =>
  expect.objectContaining({ kind, line, message: expect.stringContaining(words) });

const HEAP = 'char* p = (char*)malloc(8);';

// What comes first, the mistake, its mending, and the fault.
// prettier-ignore
const MISTAKES = [
  [HEAP, 'free(p); free(p);', 'free(p);', 'bounds', 'again: that was freed on line 4'],
  [HEAP, 'free(p + 1);', 'free(p);', 'bounds', 'byte 1 of the 8 bytes allocated on line 3'],
  ['int a[4];', 'free(a);', 'free(NULL);', 'bounds', '“a”, a variable that is not from malloc'],
  ['int* d; cudaMalloc(&d, 4);', 'free(d);', 'cudaFree(d);', 'bounds', 'Use cudaFree'],
  ['int* p = new int[4];', 'delete p;', 'delete[] p;', 'bounds', 'Use delete[]'],
  [`${HEAP} char* q = (char*)realloc(p, 16);`, 'p[0] = 1;', 'q[15] = 1;', 'bounds', 'freed on line 3'],
  [HEAP, 'strcpy(p, "8 chars!");', 'strcpy(p, "7 chars");', 'bounds', 'strcpy writes'],
  [HEAP, 'memset(p, 1, 8); puts(p);', 'memset(p, 1, 7); puts(p);', 'bounds', 'puts reads a string that has no closing zero'],
  [HEAP, 'memcpy(p + 1, p, 5);', 'memmove(p + 1, p, 5);', 'bounds', 'Use memmove'],
  [HEAP, 'sprintf(p, "%f", 1.5);', 'snprintf(p, 8, "%f", 1.5);', 'bounds', 'sprintf writes'],
  ['float x = 1;', 'printf("%d", x);', 'printf("%f %d", x, sizeof x);', 'type', 'Write “%f”'],
  ['int n = 1;', 'printf("%s", n);', 'printf("%ld", n);', 'type', 'Write “%d”'],
  ['', 'printf("100% done");', 'printf("100%% done");', 'type', 'no value left for its “% d”'],
  ['int n = 0;', 'sscanf("1", "%d", n);', 'sscanf("1", "%d", &n);', 'type', '“&” missing'],
  ['double x;', 'sscanf("1", "%f", &x);', 'sscanf("1", "%lf", &x);', 'type', 'Write “%lf”'],
  ['FILE* f = fopen("/etc/passwd", "r");', 'fgetc(f);', 'if (f) abort();', 'bounds', 'did not find “/etc/passwd”'],
  ['FILE* f = fopen("x", "w");', 'fclose(f); fputs("", f);', 'fputs("", f); fclose(f);', 'bounds', 'closed on line 4'],
  ['char* p = (char*)malloc(3ul << 30);', '*p = 1;', 'if (p) abort();', 'budget', 'malloc returned NULL on line 3: 3,221,225,472 bytes'],
  ['int n;', 'printf("%n", &n);', 'n = printf("");', 'unsupported', 'printf’s “%n”'],
];

test.each(MISTAKES)('%s %s is named', (start, mistake, mended, kind, words) => {
  expect(run(`${start}\n${mistake}`).faults).toEqual([fault(kind, 4, words)]);
  expect(run(`${start}\n${mended}`)).toMatchObject({ faults: [], exitStatus: 0 });
});

test('a kernel that frees twice is blamed at its own line', () => {
  const kernel = '__global__ void k() { void* p = malloc(4); free(p); free(p); }';
  const { faults } = run('k<<<1, 1>>>(); cudaDeviceSynchronize();', kernel);
  expect(faults).toEqual([fault('bounds', 2, 'free is given')]);
});

test('leaks are one note, and written files are in the report', () => {
  const { notes, written } = run(
    'malloc(3);\nmalloc(4); fputs("é", fopen("./out/../b.txt", "w"));',
  );
  expect(notes).toMatchObject([{ line: 3, text: expect.stringContaining('7 bytes') }]);
  expect(written).toEqual(new Map([['b.txt', Uint8Array.of(0xc3, 0xa9)]]));
});

test('clocks count work, and the environment is the program’s own', () => {
  const body = `time_t start = time(NULL); sleep(90); setenv("A", "1", 0); setenv("A", "2", 0);
    struct stat source; stat("a.cu", &source);
    printf("%ld %s %s %d %ld", time(NULL) - start, getenv("A"), getenv("PATH"), S_ISREG(source.st_mode), clock());`;
  const text = printed(run(body, '#include <unistd.h>\n#include <sys/stat.h>\n'));
  expect(text).toMatch(/^90 1 \(null\) 1 9000\d{4}$/);
  expect(printed(run(body, '#include <unistd.h>\n#include <sys/stat.h>\n'))).toBe(text);
});

describe('a program that does not end', () => {
  /** With limits that a test can reach. */
  function within(limits, input) {
    const usual = { ...PROGRAM_LIMITS };
    Object.assign(PROGRAM_LIMITS, limits);
    try {
      return runProgram(input);
    } finally {
      Object.assign(PROGRAM_LIMITS, usual);
    }
  }

  test('has its loops told apart', () => {
    const counted = [
      'for (int i = 0; i < n; i++) a[i] = 0;',
      'for (int i = n - 1; i >= 0; --i) if (a[i]) continue;',
      'for (size_t i = 0; n * n > i; i += n) a[i] = 0;',
      'for (int i = 0; x > 1 && i < n; i++) x /= 2;',
      'while (x > 1 && j++ < n) x /= 2;',
      'while (true) { x /= 2; if (++j >= n) break; }',
      'do a[j] = 0; while (++j != n);',
      'for (int each : a) x += each;',
    ];
    const open = [
      'while (j < n) a[j] = 0;',
      'for (int i = 0; i < n; j++) a[i] = 0;',
      'for (int i = 0; i < n; i--) x++;',
      'for (unsigned i = n; i >= 0; i--) x++;',
      'for (char i = 0; i < 200; i++) x++;',
      'for (int i = 0; i != n; i += 2) x++;',
      'for (int i = 0; i < n; i++) n++;',
      'for (int i = 0; i < n; i *= 2) x++;',
      'for (long i = 0; i < LONG_MAX; i++) x++;',
      'while (j < n) { if (a[j]) continue; j++; }',
      'while (x > 1e-9) x = x / 2 + 1;',
    ];
    const lines = ['int n = rand(), j = 0, a[9] = {}; float x = n;', ...counted, ...open];
    const loops = openLoopsOf(executableOf(inputOf(lines.join('\n'))).main);
    expect(loops.map(({ span }) => lines[span.line - 3]).sort()).toEqual(open.toSorted());
  });

  const SLOW =
    'double slow() { double x = 0; for (int i = 0; i < 600000; i++) x += clock(); return x; }';
  const LIMITS = { idleWork: 2e7, openLoopActivities: 100, printed: 1000, writtenBytes: 10_000 };

  test('is stopped at the open loop, and not at the counted one within it', () => {
    expect(within(LIMITS, inputOf('slow();', SLOW)).exitStatus).toBe(0);
    const { faults, exitStatus } = within(
      LIMITS,
      inputOf('int i = 0;\nwhile (i < 5)\nslow();', SLOW),
    );
    expect(faults).toEqual([fault('budget', 4, 'no output, copy or launch')]);
    expect(exitStatus).toBeUndefined();
  });

  test.each([
    ['puts("again");', 'printed more than'],
    ['fputs("again", f);', 'to files'],
    ['cudaMemset(d, 0, 4);', '100 launches and copies'],
    ['malloc(1 << 28);', 'out of memory'],
    ['new char[1 << 28];', 'out of memory'],
  ])('is stopped if it repeats %s', (statement, words) => {
    const body = `FILE* f = fopen("x", "w"); int* d; cudaMalloc(&d, 4);\nwhile (true) ${statement}`;
    const report = within(LIMITS, inputOf(body));
    expect(report.faults).toEqual([fault('budget', 4, words)]);
    expect(printed(report).length).toBeLessThanOrEqual(LIMITS.printed);
  });

  test('may go on if it is unlimited', () => {
    const input = inputOf('int i = 0;\nwhile (!i) i = slow() > 0;\nprintf("%2000s", "");', SLOW);
    expect(within(LIMITS, { ...input, isUnlimited: true }).exitStatus).toBe(0);
  });
});

test('a launch is inspected as the program reached it', () => {
  const input = inputOf(
    `int* d; cudaMalloc(&d, 16); cudaMemset(d, 0, 16);
    for (int i = 1; i <= 3; i++) add<<<2, 1>>>(d + 1, i);`,
    '__global__ void add(int* x, int by) { x[blockIdx.x] += by; }',
  );
  const watch = { follow: { group: 1, warp: 0 }, probe: { buffer: 'x', address: 8 } };
  const inspection = structuredClone(inspectLaunch(input, 1, watch));
  expect(inspection).toMatchObject({
    kernel: 'add',
    span: { line: 4 },
    checkedBlocks: 2,
    scalars: [{ name: 'by', value: 2 }],
    variables: [{ name: 'x', offset: 4, before: Uint32Array.of(0, 1, 1, 0) }],
    steps: [{ line: 2 }],
    writer: { group: 1, line: 2 },
  });
  expect(inspection.buffers.get('x')).toEqual(Uint32Array.of(0, 3, 3, 0));
  expect(inspectLaunch(input, 3)).toBeUndefined();
});
