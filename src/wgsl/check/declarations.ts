// Checks what is declared outside any function, and the functions themselves.
import { BadInput } from '../../runtime/faults.ts';
import { atLine, Misuse } from '../../simulator/fault.ts';
import { asScalar, fits } from '../scalars.ts';
import type {
  Attributes,
  Declaration,
  Field,
  FunctionDeclaration,
  Global,
} from '../syntax/tree.ts';
import { isScalarOrVector, requireSmall, structType, tailOf, type Type } from '../types.ts';
import { touchesOf } from './aliases.ts';
import { integerOf } from './expressions.ts';
import { accessOf, requirePart, requireStorable, resolveType } from './resolve-type.ts';
import type { ScopeSymbol, Scope } from './scope.ts';
import { declared, sequenceOf } from './statements.ts';
import { BUILTINS, exitsOf, isBuiltin, NEXT, RETURN, type Expr, type Variable } from './tree.ts';
import { isKnown, requireValueType } from './values.ts';

function numberIn(attributes: Attributes, name: string, scope: Scope): number | undefined {
  const written = attributes.get(name);
  if (written && written.length !== 1) throw new Misuse(`@${name} takes one number.`);
  return written && integerOf(written[0], scope, `The value of @${name}`, 0);
}

/** Those of vertex and fragment shaders, which a struct may name though no kernel can take it. */
// prettier-ignore
const FOR_DRAWING = [
  'position', 'vertex_index', 'instance_index', 'front_facing', 'frag_depth', 'sample_index',
  'sample_mask', 'clip_distances', 'primitive_index',
];
const LAST_ID = 65_535;

/** The built-in value that a member or a parameter is, once its attributes are checked against its type. */
export function builtinOf({ attributes }: Field, type: Type): string | undefined {
  const [written, extra] = attributes.get('builtin') ?? [];
  const name = written?.kind === 'name' && written.template.length === 0 ? written.name : undefined;
  if (attributes.has('location') && (written || !isScalarOrVector(type)))
    throw new Misuse('@location is for a scalar or a vector that is no @builtin.');
  if (attributes.has('invariant') && name !== 'position')
    throw new Misuse('@invariant is for @builtin(position).');
  if (!attributes.has('builtin') || (name && FOR_DRAWING.includes(name))) return name;
  if (!name || extra) throw new Misuse('@builtin takes one name.');
  if (!isBuiltin(name)) throw new Misuse(`A compute shader has no @builtin(${name}).`);
  if (type.name !== BUILTINS[name]) throw new Misuse(`@builtin(${name}) is a ${BUILTINS[name]}.`);
  return name;
}

function struct(name: string, members: readonly Field[], scope: Scope): Type {
  if (members.length === 0 || new Set(members.map((each) => each.name)).size < members.length)
    throw new Misuse('A struct needs members, each with a name of its own.');
  const fields = members.map((member, i) =>
    atLine(member.span, () => {
      const type = requirePart(resolveType(member.type, scope), i === members.length - 1);
      const [size, align] = ['size', 'align'].map((each) =>
        numberIn(member.attributes, each, scope),
      );
      if (size !== undefined && tailOf(type))
        throw new Misuse('An array of unknown length takes no @size.');
      if (size !== undefined && size < type.size)
        throw new Misuse(`@size must be at least the ${type.size} bytes of ${type.name}.`);
      if (align !== undefined && (align < type.align || !Number.isInteger(Math.log2(align))))
        throw new Misuse(`@align must be a power of two, and at least ${type.align}.`);
      return { name: member.name, type, size, align, builtin: builtinOf(member, type) };
    }),
  );
  return structType(name, fields);
}

function variable(written: Declaration, scope: Scope): Expr {
  const { name, span, attributes } = written;
  const { type, value } = declared(written, scope);
  const access = accessOf(written.space);
  const { space } = access;
  const [group, binding] = ['group', 'binding'].map((each) => numberIn(attributes, each, scope));
  const slot = group === undefined || binding === undefined ? undefined : { group, binding };
  const isBuffer = space === 'storage' || space === 'uniform';
  if (space === 'function') throw new Misuse('This must be declared inside a function.');
  if (isBuffer ? !slot : (group ?? binding) !== undefined)
    throw new Misuse(`“${name}” ${isBuffer ? 'needs a' : 'takes no'} @group and @binding.`);
  if (value && (space !== 'private' || !isKnown(value)))
    throw new Misuse('Outside a function, only a private variable has a first value, a constant.');
  requireStorable(type, access);
  if (space === 'private') requireSmall(type);
  const variable: Variable = { name, type, span, access, slot, initial: value };
  return { kind: 'variable', type, span, access, variable };
}

/** One that has no value is taken as 1, and no launch runs with that. */
function override(written: Declaration, scope: Scope, given: number | undefined): ScopeSymbol {
  const { name, span, attributes } = written;
  // A default that the launch replaces is never worked out.
  const check = (): ReturnType<typeof declared> => declared(written, scope);
  const { type, value } = given === undefined ? check() : scope.module.skipping(check);
  if (type.kind !== 'scalar' || (value && !isKnown(value)))
    throw new Misuse('An override is a scalar, and its default a constant.');
  if (given !== undefined && !fits(given, type.scalar))
    throw new BadInput(`The launch sets “${name}” to ${given}, which is no ${type.name}.`);
  const values = [asScalar(given ?? value?.values[0] ?? 1, type.scalar)];
  const id = numberIn(attributes, 'id', scope);
  if (id !== undefined && id > LAST_ID) throw new Misuse(`@id must be 0 to ${LAST_ID}.`);
  const key = String(id ?? name);
  return {
    value: { kind: 'constant', type, span, values, overridden: true },
    override: { name, span, type, key, hasDefault: value !== undefined },
  };
}

function fn(written: FunctionDeclaration, scope: Scope): ScopeSymbol['fn'] {
  const { name, span, attributes } = written;
  const params = written.params.map((param) => ({
    name: param.name,
    type: atLine(param.span, () => resolveType(param.type, scope)),
  }));
  const result = written.result && resolveType(written.result, scope);
  if (result) requireValueType(result);
  for (const local of params) {
    if (local.type.kind !== 'pointer') requireValueType(local.type);
    scope.declare(local, { kind: 'local', type: local.type, span, local });
  }
  const body = sequenceOf(written.body, scope, { result, exits: RETURN });
  if (result && exitsOf(body) & NEXT) throw new Misuse(`${name} can end without a value.`);
  const [isEntry, mustUse] = ['compute', 'must_use'].map((each) => attributes.has(each));
  if (mustUse && !result) throw new Misuse('@must_use is for a function that returns a value.');
  if (!isEntry && attributes.has('workgroup_size'))
    throw new Misuse('Only a function marked @compute has a @workgroup_size.');
  return { name, span, params, result, body, touches: touchesOf(body), isEntry, mustUse };
}

/** `given` is the launch's value, for an override. */
export function symbolOf(written: Global, scope: Scope, given: number | undefined): ScopeSymbol {
  if (written.kind === 'alias') return { type: resolveType(written.type, scope) };
  if (written.kind === 'struct') return { type: struct(written.name, written.members, scope) };
  if (written.kind === 'function') return { fn: fn(written, scope) };
  if (written.keyword === 'let') throw new Misuse('Outside a function, write “const” for “let”.');
  if (written.keyword === 'override') return override(written, scope, given);
  return {
    value: written.keyword === 'var' ? variable(written, scope) : declared(written, scope).value,
  };
}
