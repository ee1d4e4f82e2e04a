// The directives: #define and #undef, the #if family, and #error. Headers are not read.
import { quote } from '../../runtime/faults.ts';
import { KernelFault } from '../../simulator/fault.ts';
import { Macros } from './macros.ts';
import { spelling, type Token } from './tokens.ts';

export interface Preprocessed {
  tokens: Token[];
  macros: Macros;
  /** The headers that may be the reader's own, and so declare what the file uses. */
  headers: string[];
}

/** Those of C, C++, CUDA and HIP, whose device code the library stands in for. */
const KNOWN_HEADER =
  /^(c?(std\w+|math|assert|float|limits|string|time)(\.h)?|[a-z_]+|(cuda|device_|cooperative_groups|hip\/|sys\/|unistd|math_).*)$/;

/** `holds` works out the condition of an #if, whose macros are expanded. */
export function preprocess(
  source: readonly Token[],
  known: Macros | undefined,
  holds: (condition: Token[], line: number) => boolean,
): Preprocessed {
  const result: Preprocessed = { tokens: [], macros: new Macros(known), headers: [] };
  const { macros } = result;
  /** For each open #if: whether this branch is taken, and whether no later one can be. */
  const open: { line: number; isTaken: boolean; isSettled: boolean }[] = [];
  let text: Token[] = [];
  const flush = (): void => {
    for (const token of macros.expand(text)) result.tokens.push(token);
    text = [];
  };

  function condition(name: string, rest: Token[], line: number): boolean {
    if (name.endsWith('def')) return macros.has(rest.at(0)?.text ?? '') !== name.endsWith('ndef');
    const number = (token: Token, value: boolean): Token => ({
      ...token,
      kind: 'number',
      text: String(Number(value)),
    });
    const tokens: Token[] = [];
    for (let i = 0; i < rest.length; i++) {
      const inBrackets = rest.at(i + 1)?.text === '(';
      if (rest[i].text !== 'defined') tokens.push(rest[i]);
      else tokens.push(number(rest[i], macros.has(rest.at(i + (inBrackets ? 2 : 1))?.text ?? '')));
      if (rest[i].text === 'defined') i += inBrackets ? 3 : 1;
    }
    return holds(
      macros
        .expand(tokens)
        .map((token) => (token.kind === 'word' ? number(token, token.text === 'true') : token)),
      line,
    );
  }

  function directive(name: string, rest: Token[], line: number): void {
    const isLive = open.at(-1)?.isTaken ?? true;
    if (name.startsWith('if')) open.push({ line, isTaken: false, isSettled: !isLive });
    const branch = open.at(-1);
    if (/^(if|elif|else|endif)/.test(name)) {
      if (!branch) throw new KernelFault('syntax', line, `This #${name.slice(0, 8)} has no #if.`);
      if (name === 'endif') return void open.pop();
      branch.isTaken = !branch.isSettled && (name === 'else' || condition(name, rest, line));
      branch.isSettled ||= branch.isTaken;
    } else if (isLive) {
      if (name === 'define' || name === 'undef') flush();
      if (name === 'define') macros.define(rest, { line });
      else if (name === 'undef') macros.undefine(spelling(rest));
      else if (name === 'error')
        throw new KernelFault('syntax', line, `#error ${quote(spelling(rest))}`);
      else if (name === 'include')
        result.headers.push(
          ...[spelling(rest).slice(1, -1)].filter((header) => !KNOWN_HEADER.test(header)),
        );
      else if (!/^(pragma|warning|line|\d*)$/.test(name))
        throw new KernelFault('syntax', line, `There is no directive ${quote(`#${name}`)}.`);
    }
  }

  for (let at = 0; at < source.length;) {
    const token = source[at++];
    if (token.text === '#' && token.gap === 'line') {
      const start = at;
      while (at < source.length && source[at].gap !== 'line') at++;
      directive(start < at ? source[start].text : '', source.slice(start + 1, at), token.line);
    } else if (open.at(-1)?.isTaken ?? true) text.push(token);
  }
  if (open.length > 0)
    throw new KernelFault('syntax', open[open.length - 1].line, 'This #if has no #endif.');
  flush();
  return result;
}
