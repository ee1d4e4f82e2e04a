// A whole file. What is not device code may fail to parse, and is then passed over.
import { KernelFault } from '../../simulator/fault.ts';
import type { Cursor } from './cursor.ts';
import { parseDeclarations } from './declarations.ts';

/** The start of a namespace or of `extern "C" {`, whose contents count as global. */
function opensScope(cursor: Cursor): boolean {
  const ahead = cursor.tokens
    .slice(cursor.at, cursor.at + 8)
    .findIndex(({ text }) => /^[{;=(]$/.test(text));
  const { text } = cursor.next;
  const opens =
    (text === 'namespace' || (text === 'extern' && ahead === 2)) && cursor.peek(ahead).text === '{';
  if (opens) cursor.at += ahead + 1;
  return opens;
}

/** To the end of a declaration, or to the next piece of device code, if a macro stood alone. */
function recover(cursor: Cursor): void {
  for (let text = ''; !/^[;{]$/.test(text) && cursor.next.kind !== 'end';) {
    if (
      text === '(' &&
      cursor.next.gap === 'line' &&
      /^(template|__(global|device)__)$/.test(cursor.next.text)
    )
      return;
    ({ text } = cursor.next);
    cursor.skip();
  }
}

/** Fills the cursor's unit. */
export function parseUnit(cursor: Cursor): void {
  const { globals, broken } = cursor.unit;
  for (let open = 0; cursor.next.kind !== 'end';) {
    const [start, { line }] = [cursor.at, cursor.next];
    if (opensScope(cursor)) open++;
    else if (cursor.accept('}') && --open < 0)
      throw new KernelFault('syntax', line, 'This “}” has no “{”.');
    if (cursor.at > start || cursor.accept(';')) continue;
    const declared = cursor.attempt(() => parseDeclarations(cursor, { isOuter: true }));
    if (declared instanceof Error) {
      cursor.at = start;
      cursor.attempt(() => recover(cursor));
      const tokens = cursor.tokens.slice(start, cursor.at);
      // A function's body declares nothing for others, unlike a struct's or an enum's.
      const body = tokens.findIndex(({ text }, i) => text === '{' && tokens[i - 1]?.text === ')');
      broken.push({
        fault: declared,
        words: new Set(tokens.slice(0, body < 0 ? undefined : body).map(({ text }) => text)),
      });
    } else {
      for (const each of declared)
        globals.set(each.name, [...(globals.get(each.name) ?? []), each]);
    }
  }
}
