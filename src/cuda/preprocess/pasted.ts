// What comes along when code is copied from slides, a PDF or a web page.
import { quote } from '../../runtime/faults.ts';
import { KernelFault } from '../../simulator/fault.ts';
import type { Token } from './tokens.ts';

const COPIED = 'It comes with code that is copied from slides, a PDF or a web page.';

/** Characters, what they are, and what to do. */
const LOOKALIKES: [RegExp, string, string][] = [
  [/[“”„‟″«»]/, 'a curly quote', 'Type a straight one, ", in its place.'],
  [/[‘’‚′´]/, 'a curly quote', "Type a straight one, ', in its place."],
  [/[\u2010-\u2015\u2212]/, 'a dash, and not a minus', 'Type - in its place.'],
  [/[\u00a0\u2007\u202f]/, 'a non-breaking space', 'Replace each with an ordinary space.'],
  [/[\p{Z}]/u, 'a space of a special kind', 'Replace each with an ordinary space.'],
  [/[\p{Cf}]/u, 'an invisible character', 'Delete it, or type the line again.'],
  [/[×∗⋅·]/, 'a multiplication sign', 'Type * in its place.'],
  [/[≤≥≠]/, 'a mathematical sign', 'Type <=, >= or != in its place.'],
  [/[…]/, 'an ellipsis', 'Some code was left out here.'],
  [/[`]/, 'a backtick, as Markdown puts around code', 'Delete it.'],
  [/[\uff01-\uff5e\u037e]/, 'a lookalike of one of C’s signs', 'Type it again.'],
];

export function strayFault(token: Token): KernelFault {
  const { text } = token;
  const fault = (message: string): KernelFault => new KernelFault('syntax', token, message);
  if (text.startsWith('"')) return fault('This string is not closed on its line.');
  if (text === "'") return fault('Single quotes hold one character. A string needs double quotes.');
  const code = `U+${(text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
  const shown = /[\p{Z}\p{C}]/u.test(text) ? code : text;
  const lookalike = LOOKALIKES.find(([pattern]) => pattern.test(text));
  if (!lookalike) return fault(`The character ${quote(shown)} has no meaning in C++.`);
  const [, what, remedy] = lookalike;
  return fault(`This ${shown} is ${what}. ${COPIED} ${remedy}`);
}

/** In C++ no file starts with a number, and no number is followed by a name, a number or a “{”. */
export function refuseLineNumbers(tokens: readonly Token[]): void {
  const numbered = tokens.filter(({ kind, gap }, i) => {
    if (kind !== 'number' || gap !== 'line') return false;
    const next = tokens.at(i + 1);
    return next?.kind === 'word' || next?.kind === 'number' || next?.text === '{';
  });
  const counting = numbered.find(
    ({ text }, i) => parseInt(numbered.at(i + 1)?.text ?? '') === parseInt(text) + 1,
  );
  const first = tokens.at(0)?.kind === 'number' ? tokens[0] : counting;
  if (!first) return;
  throw new KernelFault(
    'syntax',
    first,
    `This ${parseInt(first.text) || 0} looks like a line number, copied with a listing. Delete the number at the start of each line.`,
  );
}
