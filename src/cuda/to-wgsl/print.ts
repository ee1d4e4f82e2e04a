// Writes the WGSL, and notes for each of its lines which of the reader's it comes from.
import type { Origin } from '../../wgsl/origin.ts';
import type { Code, Simple, WgslFunction } from './wgsl.ts';

function simple(code: Simple): string {
  if (code.kind === 'do') return code.text;
  return `${code.kind} ${code.name}${code.value === undefined ? `: ${code.type}` : ` = ${code.value}`}`;
}

class Printer {
  readonly texts: string[] = [];
  readonly lines: Origin['lines'][number][] = [];
  #indent = '';

  put(text: string, { line, isStep }: Pick<Code, 'line' | 'isStep'>): void {
    for (const part of text.split('\n')) {
      this.texts.push(part && this.#indent + part);
      this.lines.push({ line, isAside: !isStep });
    }
  }

  #indented(work: () => void): void {
    this.#indent += '  ';
    work();
    this.#indent = this.#indent.slice(2);
  }

  /** The head, and the statements within. The caller closes the brace. */
  open(head: string, own: Pick<Code, 'line' | 'isStep'>, body: readonly Code[]): void {
    this.put(`${head}{`, own);
    this.#indented(() => body.forEach((code) => this.#statement(code)));
  }

  #branch(code: Code & { kind: 'if' }, before = ''): void {
    const { test, then, otherwise, line } = code;
    this.open(`${before}if (${test}) `, code, then);
    if (otherwise.length === 1 && otherwise[0].kind === 'if')
      return this.#branch(otherwise[0], '} else ');
    if (otherwise.length > 0) this.open('} else ', { line }, otherwise);
  }

  #loop(code: Code & { kind: 'loop' }): void {
    const { start, test = '', body, continuing, until, line, isStep } = code;
    if (isStep && !until) {
      const [first, next] = [start, continuing.at(0) as Simple | undefined].map((each) =>
        each ? simple(each) : '',
      );
      return this.open(
        first || next || !test ? `for (${first}; ${test}; ${next}) ` : `while (${test}) `,
        code,
        body,
      );
    }
    this.open('loop ', { line }, body);
    if (continuing.length === 0 && !until) return;
    this.#indented(() => {
      this.open('continuing ', { line }, continuing);
      if (until) this.put(`  break if ${until};`, code);
      this.put('}', { line });
    });
  }

  #statement(code: Code): void {
    const { line } = code;
    switch (code.kind) {
      case 'block':
        if (code.body.length === 0) return;
        this.open('', { line }, code.body);
        break;
      case 'if':
        this.#branch(code);
        break;
      case 'loop':
        this.#loop(code);
        break;
      case 'switch':
        this.put(`switch (${code.selector}) {`, code);
        this.#indented(() => {
          for (const { labels, body } of code.cases) {
            this.open(`case ${labels.join(', ')}: `, { line }, body);
            this.put('}', { line });
          }
        });
        break;
      case 'break':
      case 'continue':
      case 'return':
        return this.put(
          `${code.kind}${'value' in code && code.value ? ` ${code.value}` : ''};`,
          code,
        );
      default:
        return this.put(`${simple(code)};`, code);
    }
    this.put('}', { line });
  }
}

export function print(
  declarations: readonly [text: string, line: number][],
  functions: readonly WgslFunction[],
): { wgsl: string; lines: Origin['lines'] } {
  const printer = new Printer();
  for (const [text, line] of declarations) printer.put(text, { line });
  for (const { head, result, line, body } of functions) {
    printer.open(`\n${head} ${result ? `-> ${result} ` : ''}`, { line }, body);
    printer.put('}', { line });
  }
  return { wgsl: `${printer.texts.join('\n')}\n`, lines: printer.lines };
}
