import { quote } from '../../runtime/faults.ts';
import { atLine, KernelFault, Misuse, type Span } from '../../simulator/fault.ts';
import type { Declaration, FunctionDeclaration, StructDeclaration, Unit } from '../syntax/tree.ts';
import { undeclared } from '../syntax/undeclared.ts';
import type { Expr, Fn } from './tree.ts';
import type { Type } from './types.ts';

export interface Overload {
  declaration: FunctionDeclaration;
  scope: Scope;
}

/** What a name stands for. */
export interface ScopeSymbol {
  value?: Expr;
  type?: Type;
  overloads?: Overload[];
  generic?: { declarations: StructDeclaration[]; scope: Scope };
}

export const unsupported = (what: string): Misuse =>
  new Misuse(`This book’s CUDA does not support ${what}.`, 'unsupported');

/** A fault within the library belongs to the reader's line that led there. */
export function at<T>(span: Span | number, work: () => T): T {
  try {
    return atLine(span, work);
  } catch (error) {
    if (error instanceof KernelFault && error.line === 0)
      throw new KernelFault(error.kind, span, error.message);
    throw error;
  }
}

/** What all the scopes of a file share. */
export interface File {
  unit: Unit;
  /** By declaration, and then by template arguments. One that is being checked has no entry yet. */
  functions: Map<FunctionDeclaration, Map<string, Fn | undefined>>;
  structs: Map<StructDeclaration, Map<string, Type>>;
  /** Of calls within calls, and of all expressions so far. */
  depth: number;
  work: number;
  symbolOf(declarations: readonly Declaration[], scope: Scope): ScopeSymbol;
}

export class Scope {
  readonly file: File;
  readonly #parent: Scope | undefined;
  readonly #meanings = new Map<string, ScopeSymbol | 'checking'>();
  /** A file's or a struct's, which are checked when first needed. */
  readonly #waiting: ReadonlyMap<string, readonly Declaration[]>;

  constructor(
    outer: Scope | File,
    waiting: ReadonlyMap<string, readonly Declaration[]> = new Map(),
  ) {
    this.#parent = outer instanceof Scope ? outer : undefined;
    this.file = outer instanceof Scope ? outer.file : outer;
    this.#waiting = waiting;
  }

  declare(name: string, meaning: ScopeSymbol): void {
    if (name && this.#meanings.has(name))
      throw new Misuse(`${quote(name)} is declared twice in this block.`);
    this.#meanings.set(name, meaning);
  }

  own(name: string): ScopeSymbol | undefined {
    const [known, declarations] = [this.#meanings.get(name), this.#waiting.get(name)];
    if (known === 'checking') throw new Misuse(`${quote(name)} is defined by itself.`);
    if (known || !declarations) return known;
    this.#meanings.set(name, 'checking');
    try {
      const meaning = at(declarations[0], () => this.file.symbolOf(declarations, this));
      this.#meanings.set(name, meaning);
      return meaning;
    } catch (error) {
      this.#meanings.delete(name);
      throw error;
    }
  }

  find(name: string): ScopeSymbol | undefined {
    return this.own(name) ?? this.#parent?.find(name);
  }

  /** The reader's before the library's. */
  overloads(name: string): Overload[] {
    return [...(this.own(name)?.overloads ?? []), ...(this.#parent?.overloads(name) ?? [])];
  }

  #names(): string[] {
    return [
      ...this.#meanings.keys(),
      ...this.#waiting.keys(),
      ...(this.#parent ? this.#parent.#names() : []),
    ];
  }

  unknown(name: string, span: Span, others: readonly string[] = []): KernelFault {
    return undeclared(this.file.unit, name, span, [...this.#names(), ...others]);
  }
}
