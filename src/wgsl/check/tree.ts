// A kernel once it is checked: every name is resolved, every type known, and every constant worked out.
import type { FaultKind, KernelFault, Span } from '../../simulator/fault.ts';
import type { Triple } from '../../runtime/launch.ts';
import type { Value } from '../../simulator/ir/scalars.ts';
import type { Operation } from '../functions/overload.ts';
import type { Access, Member, Sequence, Type } from '../types.ts';

/** A `let` or a parameter. */
export interface Local {
  name: string;
  type: Type;
}

export interface Variable extends Local {
  span: Span;
  access: Access;
  /** Of a storage or uniform variable. */
  slot?: { group: number; binding: number };
  /** Of a private one. */
  initial?: Expr;
}

export interface Constant {
  kind: 'constant';
  /** Those of an abstract integer are bigints. */
  values: readonly Value[];
  /** It follows from an `override`, so it is no constant to the compiler. */
  overridden?: boolean;
}

export interface Objection {
  message: string;
  kind?: FaultKind;
  /** It follows from an `override`, so another value may mend it. */
  overridden?: boolean;
}

export type Expr = {
  type: Type;
  span: Span;
  /** Set on a reference: a place in memory that holds a `type`. */
  access?: Access;
  /** What WGSL refuses in its constants' values, such as a division by zero. */
  objection?: Objection;
} & (
  | Constant
  | { kind: 'local'; local: Local }
  | { kind: 'variable'; variable: Variable }
  | { kind: 'load'; place: Expr }
  | { kind: 'member'; base: Expr; member: Member }
  | { kind: 'element'; base: Expr; index: Expr; of: Sequence }
  /** Scalars taken by number from the arguments, laid end to end: a constructor or a swizzle. */
  | { kind: 'pick'; args: Expr[]; picks: number[] }
  /** `collective` is the name of a subgroup function. */
  | { kind: 'apply'; args: Expr[]; operation: Operation; collective?: string }
  | { kind: 'logical'; args: Expr[]; isOr: boolean }
  | { kind: 'call'; args: Expr[]; callee: Fn }
  /** An atomic function, a barrier, workgroupUniformLoad or arrayLength. */
  | { kind: 'intrinsic'; args: Expr[]; name: string }
);

export type ExprOf<Kind> = Extract<Expr, { kind: Kind }>;

/** The names in scope, the latest first. */
export interface Visible {
  local: Local;
  outer?: Visible;
}

/** What a warp does in one step. */
export interface Step {
  span: Span;
  visible?: Visible;
}

export interface Test extends Step {
  value: Expr;
}

/** The ways in which a thread may leave a statement, as bits. The specification calls them behaviors. */
export const NEXT = 1;
export const RETURN = 2;
export const BREAK = 4;
export const CONTINUE = 8;

export type Action =
  | { kind: 'let'; local: Local; value: Expr }
  | { kind: 'var'; variable: Variable; value?: Expr }
  /** In `a += b`, `value` reads what the target held as `old`. */
  | { kind: 'assign'; target: Expr; value: Expr; old?: Local }
  | { kind: 'evaluate'; value: Expr }
  | { kind: 'return' | 'break' | 'continue'; value?: Expr };

export type Stmt = Step & { exits: number } & (
    | Action
    | { kind: 'if'; test: Test; then: Stmt[]; otherwise: Stmt[] }
    | { kind: 'switch'; test: Test; clauses: Clause[] }
    | { kind: 'loop'; test?: Test; body: Stmt[]; continuing: Stmt[] }
  );

export type StmtOf<Kind> = Extract<Stmt, { kind: Kind }>;

export interface Clause {
  labels: number[];
  isDefault: boolean;
  body: Stmt[];
}

/** `x += 1` and an atomic function count as writing only. */
export type Touches = Record<'reads' | 'writes', Set<Local>>;

export interface Fn {
  name: string;
  span: Span;
  params: Local[];
  result?: Type;
  body: Stmt[];
  /** How it and its callees use the module's variables and its own pointer parameters. */
  touches: Touches;
}

export interface Override {
  name: string;
  span: Span;
  type: Type;
  /** What WebGPU knows it by: its `@id`, or else its name. */
  key: string;
  hasDefault: boolean;
}

/** The built-in values that a compute shader may ask for, with their types. */
export const BUILTINS = {
  local_invocation_id: 'vec3<u32>',
  global_invocation_id: 'vec3<u32>',
  workgroup_id: 'vec3<u32>',
  num_workgroups: 'vec3<u32>',
  local_invocation_index: 'u32',
  global_invocation_index: 'u32',
  workgroup_index: 'u32',
  subgroup_invocation_id: 'u32',
  subgroup_id: 'u32',
  subgroup_size: 'u32',
  num_subgroups: 'u32',
} as const;

export type Builtin = keyof typeof BUILTINS;

export const isBuiltin = (name: string): name is Builtin => Object.hasOwn(BUILTINS, name);

/** An entry point, with all of the module that it can reach. */
export interface Entry extends Fn {
  size: Triple;
  /** The built-in values that make up each parameter. */
  builtins: Builtin[][];
  variables: Variable[];
  overrides: Override[];
  /** Why WebGPU would make no pipeline of it, with these values of its overrides. */
  refusal?: KernelFault;
}

export function exitsOf(body: readonly Stmt[]): number {
  return body.reduce((all, { exits }) => (all & NEXT ? (all & ~NEXT) | exits : all), NEXT);
}
