// The syntax tree of a CUDA file.
import type { KernelFault, Span } from '../../simulator/fault.ts';

export interface Name {
  name: string;
  line: number;
  column?: number;
  /** What stands in angle brackets. */
  args?: TemplateArgument[];
  /** The struct before a “::”. Namespaces are dropped. */
  owner?: WrittenType;
}

export type TemplateArgument = { type: WrittenType } | { value: Expression };

export type WrittenType = { isConst?: boolean; isVolatile?: boolean } & (
  | ({ kind: 'named' } & Name)
  | { kind: 'pointer' | 'reference'; target: WrittenType }
  | { kind: 'array'; target: WrittenType; length?: Expression }
);

export type Expression = Span &
  (
    | ({ kind: 'name' } & Name)
    | { kind: 'number' | 'char' | 'string'; text: string }
    | { kind: 'unary' | 'postfix'; operator: string; operand: Expression }
    /** Assignments and the comma too. */
    | { kind: 'binary'; operator: string; left: Expression; right: Expression }
    | { kind: 'choice'; test: Expression; yes: Expression; no: Expression }
    | { kind: 'index'; base: Expression; index: Expression }
    | { kind: 'member'; base: Expression; name: string; args?: TemplateArgument[] }
    | { kind: 'call'; callee: Expression; args: Expression[] }
    /** `(T)x`, `T(x, y)`, `T{x}` and the named casts. */
    | { kind: 'cast'; type: WrittenType; value: Expression }
    | { kind: 'sizeof'; of: TemplateArgument }
    /** In braces, or the arguments of a constructor. */
    | { kind: 'list'; items: Expression[] }
  );

export interface VariableDeclaration {
  kind: 'variable';
  name: string;
  line: number;
  column?: number;
  type: WrittenType;
  value?: Expression;
  /** Such as `extern`, `__shared__` and `constexpr`. */
  words: ReadonlySet<string>;
}

export interface TemplateParameter {
  name: string;
  /** A parameter that stands for a type has none. */
  type?: WrittenType;
  fallback?: TemplateArgument;
}

interface Generic {
  name: string;
  line: number;
  column?: number;
  template?: TemplateParameter[];
  /** For an explicit specialisation, the arguments that it is for. */
  special?: TemplateArgument[];
}

export interface FunctionDeclaration extends Generic {
  kind: 'function';
  words: ReadonlySet<string>;
  /** A constructor has none. */
  result?: WrittenType;
  params: VariableDeclaration[];
  /** A prototype and a host function have none. A mistake in it counts only when it is needed. */
  body?: Statement[] | KernelFault;
  /** A constructor's `: a(x), b(y)`. */
  initialisers?: Map<string, Expression>;
}

export interface StructDeclaration extends Generic {
  kind: 'struct';
  members: Declaration[];
  align?: Expression;
}

export type Declaration =
  | VariableDeclaration
  | FunctionDeclaration
  | StructDeclaration
  | { kind: 'alias'; name: string; line: number; type: WrittenType };

export interface Case {
  line: number;
  column?: number;
  /** The default has none. */
  label?: Expression;
  body: Statement[];
}

export type Statement = Span &
  (
    | { kind: 'declare'; declarations: Declaration[] }
    | { kind: 'evaluate' | 'assert'; value: Expression }
    | { kind: 'block'; body: Statement[] }
    | { kind: 'if'; test: Expression; isConstexpr: boolean; then: Statement; otherwise?: Statement }
    | {
        kind: 'loop';
        start?: Statement;
        test?: Expression;
        step?: Expression;
        body: Statement;
        testsLast?: boolean;
      }
    | { kind: 'switch'; selector: Expression; cases: Case[] }
    | { kind: 'break' | 'continue' }
    | { kind: 'return'; value?: Expression }
  );

/** A `kernel<<<grid, block, bytes>>>(args)` in host code, and what comes before it in its function. */
export interface HostLaunch {
  kernel: Name;
  configuration: Expression[];
  args: Expression[];
  /** The locals that are set once and never changed. */
  constants: VariableDeclaration[];
  /** The bytes that `cudaMalloc` gives to each pointer. */
  allocations: ReadonlyMap<string, Expression>;
}

export interface Unit {
  /** Overloads and specialisations share a name. */
  globals: Map<string, Declaration[]>;
  launches: HostLaunch[];
  /** What could not be parsed outside any function, with the words in it. It may be host code, and no matter. */
  broken: { fault: KernelFault; words: ReadonlySet<string> }[];
  headers: readonly string[];
  /** The line of the first host function. */
  hostLine?: number;
}
