import { KernelFault } from '../../simulator/fault.ts';
import { parseExpression } from './expressions.ts';
import type { Tokens } from './tokens.ts';
import type { Attributes } from './tree.ts';

const BARE = /^(compute|fragment|invariant|must_use|vertex)$/;
const WITH_VALUES =
  /^(align|binding|blend_src|builtin|group|id|interpolate|location|size|subgroup_size|workgroup_size)$/;

/** What follows the word `diagnostic`, as a directive or an attribute. */
export function parseDiagnostic(tokens: Tokens): void {
  tokens.expect('(');
  const [severity, rule] = tokens.list(')', () => {
    const word = tokens.word();
    return tokens.accept('.') ? `${word}.${tokens.word()}` : word;
  });
  if (severity !== 'error') tokens.relaxed.add(rule);
}

export function parseAttributes(tokens: Tokens): Attributes {
  const attributes: Attributes = new Map();
  while (tokens.accept('@')) {
    const { span } = tokens.next;
    const name = tokens.word();
    if (attributes.has(name)) throw new KernelFault('syntax', span, `@${name} is given twice.`);
    if (name === 'diagnostic') {
      parseDiagnostic(tokens);
    } else if (BARE.test(name)) {
      attributes.set(name, []);
    } else if (WITH_VALUES.test(name)) {
      tokens.expect('(');
      attributes.set(
        name,
        tokens.list(')', () => parseExpression(tokens)),
      );
    } else {
      throw new KernelFault('syntax', span, `WGSL has no attribute @${name}.`);
    }
  }
  return attributes;
}
