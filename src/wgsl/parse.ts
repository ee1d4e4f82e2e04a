import { KernelFault } from '../simulator/fault.ts';
import { LIMITS } from '../simulator/limits.ts';
import { parseAttributes, parseDiagnostic } from './syntax/attributes.ts';
import { parseName } from './syntax/expressions.ts';
import { DECLARING, parseBlock, parseDeclaration, parseStatement } from './syntax/statements.ts';
import { Tokens } from './syntax/tokens.ts';
import type { Attributes, Field, Global, Program } from './syntax/tree.ts';

/** The extensions that `enable` or `requires` may name. Those for drawing are of no effect here. */
const EXTENSIONS = {
  enable: /^(f16|subgroups|clip_distances|dual_source_blending|primitive_index)$/,
  requires:
    /^(linear_indexing|packed_4x8_integer_dot_product|pointer_composite_access|subgroup_id|subgroup_uniformity|uniform_buffer_standard_layout|unrestricted_pointer_parameters)$/,
};

function field(tokens: Tokens): Field {
  const attributes = parseAttributes(tokens);
  const { span } = tokens.next;
  const name = tokens.newName();
  tokens.expect(':');
  return { span, name, type: parseName(tokens), attributes };
}

/** Reads the directives, and returns what they enable. */
function directives(tokens: Tokens): Set<string> {
  const enabled = new Set<string>();
  for (;;) {
    const { text, span } = tokens.next;
    if (tokens.accept('diagnostic')) {
      parseDiagnostic(tokens);
      tokens.expect(';');
    } else if (text === 'enable' || text === 'requires') {
      tokens.take();
      for (const name of tokens.list(';', () => tokens.word())) {
        const message = `The stepper does not support the extension “${name}”.`;
        if (!EXTENSIONS[text].test(name)) throw new KernelFault('unsupported', span, message);
        enabled.add(name);
      }
    } else {
      return enabled;
    }
  }
}

function global(tokens: Tokens): Global {
  const attributes = parseAttributes(tokens);
  const { text, span } = tokens.next;
  if (DECLARING.includes(text)) {
    const declaration = parseDeclaration(tokens, attributes);
    tokens.expect(';');
    return declaration;
  }
  if (/^(enable|requires|diagnostic)$/.test(text))
    throw new KernelFault('syntax', span, `“${text}” must come before every declaration.`);
  if (!['fn', 'struct', 'alias'].some((keyword) => tokens.accept(keyword))) {
    throw tokens.unexpected('a declaration, such as “fn” or “var”');
  }
  const name = tokens.newName();
  tokens.expect(text === 'fn' ? '(' : text === 'struct' ? '{' : '=');
  if (text === 'struct')
    return { kind: 'struct', span, name, members: tokens.list('}', () => field(tokens)) };
  if (text === 'alias') {
    const type = parseName(tokens);
    tokens.expect(';');
    return { kind: 'alias', span, name, type };
  }
  const params = tokens.list(')', () => field(tokens));
  const hasResult = tokens.accept('->');
  const resultAttributes: Attributes = hasResult ? parseAttributes(tokens) : new Map();
  const result = hasResult ? parseName(tokens) : undefined;
  const body = parseBlock(tokens);
  return { kind: 'function', span, name, params, result, resultAttributes, body, attributes };
}

/** Checks the grammar, and throws a KernelFault. */
export function parse(source: string): Program {
  if (source.length > LIMITS.characters) {
    const limit = LIMITS.characters.toLocaleString('en');
    throw new KernelFault('budget', 1, `The stepper takes kernels of up to ${limit} characters.`);
  }
  const tokens = new Tokens(source);
  const { relaxed } = tokens;
  const enabled = directives(tokens);
  const program: Program = { globals: new Map(), assertions: [], enabled, relaxed };
  while (tokens.next.kind !== 'end') {
    if (tokens.next.text === 'const_assert') {
      program.assertions.push(parseStatement(tokens));
    } else if (!tokens.accept(';')) {
      const declared = global(tokens);
      if (program.globals.has(declared.name))
        throw new KernelFault('type', declared.span, `“${declared.name}” is declared twice.`);
      program.globals.set(declared.name, declared);
    }
  }
  return program;
}
