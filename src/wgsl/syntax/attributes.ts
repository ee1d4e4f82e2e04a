import { KernelFault, type Span } from '../../simulator/fault.ts';
import { parseExpression } from './expressions.ts';
import type { Tokens } from './tokens.ts';
import type { Attributes, Diagnostic } from './tree.ts';

const BARE = ['compute', 'fragment', 'invariant', 'must_use', 'vertex'];
// prettier-ignore
const WITH_VALUES = [
  'align', 'binding', 'blend_src', 'builtin', 'group', 'id', 'interpolate', 'location', 'size',
  'subgroup_size', 'workgroup_size',
];
const SEVERITIES = ['error', 'warning', 'info', 'off'];

export const STAGES = ['compute', 'vertex', 'fragment'];
/** They say where an entry point's input comes from, or where its output goes. */
export const INTERFACE = ['builtin', 'location', 'blend_src', 'interpolate', 'invariant'];

/** The attributes that each part of a module may have. */
const ALLOWED = {
  'a function': [...STAGES, 'workgroup_size', 'subgroup_size', 'must_use', 'diagnostic'],
  'a variable': ['group', 'binding'],
  'an override': ['id'],
  'a member': [...INTERFACE, 'align', 'size'],
  'an entry point’s parameter or result': INTERFACE,
  'an ordinary function’s parameter or result': [],
  'a block': ['diagnostic'],
  'this statement': [],
  'this declaration': [],
} satisfies Record<string, string[]>;

export type Attributed = keyof typeof ALLOWED;

export function requireAllowed(attributes: Attributes, owner: Attributed, span: Span): void {
  const allowed: string[] = ALLOWED[owner];
  const stray = [...attributes.keys()].find((name) => !allowed.includes(name));
  if (stray) throw new KernelFault('syntax', span, `@${stray} does not belong on ${owner}.`);
}

/** What follows the word `diagnostic`, as a directive or an attribute. `others` stand in the same place. */
export function parseDiagnostic(tokens: Tokens, others: readonly Diagnostic[]): Diagnostic {
  const { span } = tokens.next;
  tokens.expect('(');
  const [severity, rule, extra] = tokens.list(')', () => {
    const word = tokens.word();
    return tokens.accept('.') ? `${word}.${tokens.word()}` : word;
  });
  if (!SEVERITIES.includes(severity) || !rule || extra) {
    const message = `A diagnostic takes a severity (${SEVERITIES.join(', ')}) and then a rule.`;
    throw new KernelFault('syntax', span, message);
  }
  if (others.some((other) => other.rule === rule && other.severity !== severity))
    throw new KernelFault('syntax', span, `“${rule}” is given two severities.`);
  return { rule, severity };
}

/** Reads any attributes, and then what they belong to, which is the range of a @diagnostic among them. */
export function withAttributes<T>(tokens: Tokens, read: (attributes: Attributes) => T): T {
  const start = tokens.next.span;
  const attributes: Attributes = new Map();
  const diagnostics: Diagnostic[] = [];
  while (tokens.accept('@')) {
    const { span } = tokens.next;
    const name = tokens.word();
    if (name === 'diagnostic') diagnostics.push(parseDiagnostic(tokens, diagnostics));
    else if (attributes.has(name))
      throw new KernelFault('syntax', span, `@${name} is given twice.`);
    else if (!BARE.includes(name) && !WITH_VALUES.includes(name))
      throw new KernelFault('syntax', span, `WGSL has no attribute @${name}.`);
    const hasValues = WITH_VALUES.includes(name);
    if (hasValues) tokens.expect('(');
    attributes.set(name, hasValues ? tokens.list(')', () => parseExpression(tokens)) : []);
  }
  const result = read(attributes);
  const range = { start, end: tokens.next.span };
  for (const each of diagnostics) tokens.diagnostics.push({ ...each, range });
  return result;
}
