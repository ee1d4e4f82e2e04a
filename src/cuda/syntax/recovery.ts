// Passes over a declaration that could not be parsed, and notes it in case device code needs it.
import type { KernelFault } from '../../simulator/fault.ts';
import type { Token } from '../preprocess/tokens.ts';
import type { Cursor } from './cursor.ts';
import { DEVICE_WORDS } from './functions.ts';
import type { Broken } from './tree.ts';

const NOT_FUNCTIONS = ['__launch_bounds__', '__attribute__', '__align__', 'alignas', 'decltype'];

/** To the end of a declaration, or to the next piece of device code, if a macro stood alone. */
function skipDeclaration(cursor: Cursor): void {
  const start = cursor.at;
  while (!cursor.isAtEnd && !cursor.sees('}')) {
    const startsDevice =
      cursor.next.gap === 'line' && cursor.sees('template', '__global__', '__device__');
    if (startsDevice && cursor.at > start && cursor.peek(-1).text === ')') return;
    const isLast = cursor.sees(';', '{');
    cursor.skip();
    if (isLast) return;
  }
}

/** The name before the first “(”, if no “=” or “{” comes first. */
function functionNameIn(tokens: readonly Token[]): string | undefined {
  let depth = 0;
  for (const [i, { text }] of tokens.entries()) {
    if (text === 'operator')
      return text + (tokens.at(i + 1)?.text ?? '').replace('(', '()').replace('[', '[]');
    depth += Number(text === '<') - Number(text === '>');
    if (text === '{' || (depth === 0 && text === '=')) return undefined;
    const before = tokens[i - 1]?.text;
    if (depth === 0 && text === '(' && !NOT_FUNCTIONS.includes(before)) return before;
  }
  return undefined;
}

export function skipBroken(cursor: Cursor, fault: KernelFault): Broken & { isFunction: boolean } {
  const start = cursor.at;
  const unclosed = cursor.attempt(() => skipDeclaration(cursor));
  if (unclosed) cursor.at = cursor.tokens.length - 1;
  const tokens = cursor.tokens.slice(start, cursor.at);
  const name = functionNameIn(tokens);
  // A function's body declares nothing for others, unlike a struct's or an enum's.
  const body = name === undefined ? -1 : tokens.findIndex(({ text }) => text === '{');
  const words = new Set(tokens.slice(0, body < 0 ? undefined : body).map(({ text }) => text));
  const isWanted = cursor.unit.isProgram || DEVICE_WORDS.some((word) => words.has(word));
  const functionName = isWanted ? name : undefined;
  const broken = { fault, words, functionName };
  cursor.unit.broken.push(broken);
  return { ...broken, isFunction: name !== undefined };
}
