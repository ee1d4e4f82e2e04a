import { KernelFault } from '../simulator/fault.ts';
import { LIMITS } from '../simulator/limits.ts';
import type { Origin } from './origin.ts';
import { parseAttributes, parseDiagnostic } from './syntax/attributes.ts';
import { parseName } from './syntax/expressions.ts';
import { DECLARING, parseBlock, parseDeclaration, parseStatement } from './syntax/statements.ts';
import { Tokens } from './syntax/tokens.ts';
import type { Field, Global, Program } from './syntax/tree.ts';

/** The extensions that `enable` or `requires` may name. Those for drawing are of no effect here. */
const EXTENSIONS = {
  enable: /^(f16|subgroups|clip_distances|dual_source_blending|primitive_index)$/,
  requires:
    /^(linear_indexing|packed_4x8_integer_dot_product|pointer_composite_access|subgroup_id|subgroup_uniformity|uniform_buffer_standard_layout|unrestricted_pointer_parameters)$/,
};

function field(tokens: Tokens): Field {
  const [attributes, { line }, name] = [parseAttributes(tokens), tokens.next, tokens.newName()];
  tokens.expect(':');
  return { line, name, type: parseName(tokens), attributes };
}

/** Reads the directives, and returns what they enable. */
function directives(tokens: Tokens): Set<string> {
  const enabled = new Set<string>();
  for (;;) {
    const { text, line } = tokens.next;
    if (tokens.accept('diagnostic')) {
      parseDiagnostic(tokens);
      tokens.expect(';');
    } else if (text === 'enable' || text === 'requires') {
      tokens.take();
      for (const name of tokens.list(';', () => tokens.word())) {
        const message = `The stepper does not support the extension “${name}”.`;
        if (!EXTENSIONS[text].test(name)) throw new KernelFault('unsupported', line, message);
        enabled.add(name);
      }
    } else {
      return enabled;
    }
  }
}

function global(tokens: Tokens): Global {
  const attributes = parseAttributes(tokens);
  const { text, line } = tokens.next;
  if (DECLARING.includes(text)) {
    const declaration = parseDeclaration(tokens, attributes);
    tokens.expect(';');
    return declaration;
  }
  if (/^(enable|requires|diagnostic)$/.test(text))
    throw new KernelFault('syntax', line, `“${text}” must come before every declaration.`);
  if (!['fn', 'struct', 'alias'].some((keyword) => tokens.accept(keyword))) {
    throw tokens.unexpected('a declaration, such as “fn” or “var”');
  }
  const name = tokens.newName();
  tokens.expect(text === 'fn' ? '(' : text === 'struct' ? '{' : '=');
  if (text === 'struct')
    return { kind: 'struct', line, name, members: tokens.list('}', () => field(tokens)) };
  if (text === 'alias') {
    const type = parseName(tokens);
    tokens.expect(';');
    return { kind: 'alias', line, name, type };
  }
  const params = tokens.list(')', () => field(tokens));
  const result = tokens.accept('->') && parseAttributes(tokens) ? parseName(tokens) : undefined;
  return { kind: 'function', line, name, params, result, body: parseBlock(tokens), attributes };
}

/** Checks the grammar, and throws a KernelFault. */
export function parse(source: string, origin?: Origin): Program {
  if (source.length > LIMITS.characters && !origin) {
    const limit = LIMITS.characters.toLocaleString('en');
    throw new KernelFault('budget', 1, `The stepper takes kernels of up to ${limit} characters.`);
  }
  const tokens = new Tokens(source, origin);
  const { relaxed } = tokens;
  const enabled = directives(tokens);
  const program: Program = { globals: new Map(), assertions: [], enabled, relaxed, origin };
  while (tokens.next.kind !== 'end') {
    if (tokens.next.text === 'const_assert') {
      program.assertions.push(parseStatement(tokens));
    } else if (!tokens.accept(';')) {
      const declared = global(tokens);
      if (program.globals.has(declared.name))
        throw new KernelFault('type', declared.line, `“${declared.name}” is declared twice.`);
      program.globals.set(declared.name, declared);
    }
  }
  return program;
}
