// The syntax tree of a WGSL module. A type is written as an expression too.
import type { Span } from '../../simulator/fault.ts';
import type { Value } from '../../simulator/ir/scalars.ts';
import type { Scalar } from '../scalars.ts';

export interface Name {
  kind: 'name';
  name: string;
  /** What stands in angle brackets. */
  template: Expression[];
}

export type Expression = { span: Span } & (
  | Name
  | { kind: 'literal'; scalar: Scalar; value: Value }
  | { kind: 'call'; callee: Name & { span: Span }; args: Expression[] }
  | { kind: 'unary'; operator: string; operand: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'index'; base: Expression; index: Expression }
  | { kind: 'member'; base: Expression; name: string }
);

export type Attributes = Map<string, Expression[]>;

export interface Declaration {
  kind: 'declare';
  span: Span;
  keyword: 'let' | 'var' | 'const' | 'override';
  name: string;
  /** Such as ["storage", "read_write"]. */
  space: string[];
  type?: Expression;
  value?: Expression;
  attributes: Attributes;
}

export interface Clause {
  selectors: Expression[];
  isDefault: boolean;
  body: Statement[];
}

/** `for`, `while` and `loop` alike. */
export interface Loop {
  kind: 'loop';
  start?: Statement;
  condition?: Expression;
  body: Statement[];
  continuing: Statement[];
}

export type Statement = { span: Span } & (
  | Declaration
  | Loop
  | { kind: 'assign'; target: Expression; operator?: string; value: Expression }
  | { kind: 'increment'; target: Expression; operator: string }
  /** A call on its own, or with `phony` what follows `_ =`. */
  | { kind: 'evaluate'; value: Expression; phony?: boolean }
  | { kind: 'assert'; condition: Expression }
  | { kind: 'block'; body: Statement[] }
  | { kind: 'if'; condition: Expression; then: Statement[]; otherwise: Statement[] }
  | { kind: 'switch'; selector: Expression; clauses: Clause[] }
  | { kind: 'break'; condition?: Expression }
  | { kind: 'continue' | 'discard' }
  | { kind: 'return'; value?: Expression }
);

/** A function's parameter or a struct's member. */
export interface Field {
  span: Span;
  name: string;
  type: Expression;
  attributes: Attributes;
}

export interface FunctionDeclaration {
  kind: 'function';
  span: Span;
  name: string;
  params: Field[];
  result?: Expression;
  body: Statement[];
  attributes: Attributes;
}

export type Global =
  | Declaration
  | FunctionDeclaration
  | { kind: 'struct'; span: Span; name: string; members: Field[] }
  | { kind: 'alias'; span: Span; name: string; type: Expression };

/** How seriously a compiler takes a rule. Without a range, it holds for the whole module. */
export interface Diagnostic {
  rule: string;
  severity: string;
  range?: { start: Span; end: Span };
}

export interface Program {
  globals: Map<string, Global>;
  assertions: Statement[];
  /** What `enable` names. */
  enabled: Set<string>;
  /** The innermost first. */
  diagnostics: Diagnostic[];
}
