// Reads a WGSL module's text into its syntax tree.
import { KernelFault, type Span } from '../simulator/fault.ts';
import { LIMITS } from '../simulator/limits.ts';
import { parseDiagnostic, requireAllowed, STAGES, withAttributes } from './syntax/attributes.ts';
import type { Attributed } from './syntax/attributes.ts';
import { parseName } from './syntax/expressions.ts';
import { DECLARING, parseBlock, parseDeclaration, parseStatement } from './syntax/statements.ts';
import { Tokens } from './syntax/tokens.ts';
import type { Attributes, Diagnostic, Expression, Field, Global, Program } from './syntax/tree.ts';

/** The extensions that `enable` or `requires` may name. Those for drawing are of no effect here. */
const EXTENSIONS = {
  enable: ['f16', 'subgroups', 'clip_distances', 'dual_source_blending', 'primitive_index'],
  requires: [
    'linear_indexing',
    'packed_4x8_integer_dot_product',
    'pointer_composite_access',
    'subgroup_id',
    'subgroup_uniformity',
    'uniform_buffer_standard_layout',
    'unrestricted_pointer_parameters',
  ],
};

function field(tokens: Tokens, owner: Attributed): Field {
  return withAttributes(tokens, (attributes) => {
    const { span } = tokens.next;
    requireAllowed(attributes, owner, span);
    const name = tokens.newName();
    tokens.expect(':');
    return { span, name, type: parseName(tokens), attributes };
  });
}

function directives(tokens: Tokens): { enabled: Set<string>; diagnostics: Diagnostic[] } {
  const enabled = new Set<string>();
  const diagnostics: Diagnostic[] = [];
  for (;;) {
    const { text, span } = tokens.next;
    if (tokens.accept('diagnostic')) {
      diagnostics.push(parseDiagnostic(tokens, diagnostics));
      tokens.expect(';');
    } else if (text === 'enable' || text === 'requires') {
      tokens.take();
      for (const name of tokens.someOf(';', () => tokens.word())) {
        const message = `The simulator does not support the extension “${name}”.`;
        if (!EXTENSIONS[text].includes(name)) throw new KernelFault('unsupported', span, message);
        enabled.add(name);
      }
    } else {
      return { enabled, diagnostics };
    }
  }
}

/** What follows the word `fn`. */
function parseFunction(tokens: Tokens, span: Span, attributes: Attributes): Global {
  requireAllowed(attributes, 'a function', span);
  const stages = STAGES.filter((stage) => attributes.has(stage));
  if (stages.length > 1)
    throw new KernelFault('syntax', span, `A function cannot be both @${stages.join(' and @')}.`);
  const owner: Attributed =
    stages.length > 0
      ? 'an entry point’s parameter or result'
      : 'an ordinary function’s parameter or result';
  function resultType(own: Attributes): Expression {
    requireAllowed(own, owner, tokens.next.span);
    return parseName(tokens);
  }
  const name = tokens.newName();
  tokens.expect('(');
  const params = tokens.list(')', () => field(tokens, owner));
  const result = tokens.accept('->') ? withAttributes(tokens, resultType) : undefined;
  return { kind: 'function', span, name, params, result, body: parseBlock(tokens), attributes };
}

function global(tokens: Tokens, attributes: Attributes): Global {
  const { text, span } = tokens.next;
  if (tokens.accept('fn')) return parseFunction(tokens, span, attributes);
  if (['enable', 'requires', 'diagnostic'].includes(text))
    throw new KernelFault('syntax', span, `“${text}” must come before every declaration.`);
  if (![...DECLARING, 'struct', 'alias'].includes(text))
    throw tokens.unexpected('a declaration, such as “fn” or “var”');
  const owner =
    text === 'var' ? 'a variable' : text === 'override' ? 'an override' : 'this declaration';
  requireAllowed(attributes, owner, span);
  if (DECLARING.includes(text)) {
    const declaration = parseDeclaration(tokens, attributes);
    tokens.expect(';');
    return declaration;
  }
  tokens.take();
  const name = tokens.newName();
  if (text === 'struct') {
    tokens.expect('{');
    const members = tokens.list('}', () => field(tokens, 'a member'));
    return { kind: 'struct', span, name, members };
  }
  tokens.expect('=');
  const type = parseName(tokens);
  tokens.expect(';');
  return { kind: 'alias', span, name, type };
}

/** Checks the grammar, and throws a KernelFault. */
export function parse(source: string, mostCharacters: number = LIMITS.characters): Program {
  if (source.length > mostCharacters) {
    const limit = mostCharacters.toLocaleString('en');
    throw new KernelFault('budget', 1, `The simulator takes kernels of up to ${limit} characters.`);
  }
  const tokens = new Tokens(source);
  const { enabled, diagnostics } = directives(tokens);
  const globals: Program['globals'] = new Map();
  const assertions: Program['assertions'] = [];
  while (tokens.next.kind !== 'end') {
    if (tokens.next.text === 'const_assert') {
      assertions.push(parseStatement(tokens));
    } else if (!tokens.accept(';')) {
      const declared = withAttributes(tokens, (attributes) => global(tokens, attributes));
      if (globals.has(declared.name))
        throw new KernelFault('type', declared.span, `“${declared.name}” is declared twice.`);
      globals.set(declared.name, declared);
    }
  }
  return { globals, assertions, enabled, diagnostics: [...tokens.diagnostics, ...diagnostics] };
}
