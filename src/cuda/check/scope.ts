// What names stand for, in a block, a struct or the whole file.
import { quote } from '../../runtime/faults.ts';
import { atLine, KernelFault, Misuse, NO_SPAN, type Span } from '../../simulator/fault.ts';
import { MOST, type Budget } from '../budgets.ts';
import type {
  Declaration,
  FunctionDeclaration,
  Unit,
  VariableDeclaration,
} from '../syntax/tree.ts';
import { undeclared } from '../syntax/undeclared.ts';
import type { CheckedKernel } from './launches.ts';
import type { Definition } from './structs.ts';
import type { Expr, Fn, Side, Stmt } from './tree.ts';
import type { Declared, StructType, Type } from './types.ts';
import type { Virtuals } from './virtuals.ts';

export interface Overload {
  declaration: FunctionDeclaration;
  scope: Scope;
  /** By its template's arguments, and by how its own are passed. */
  instances: Map<string, Fn>;
}

/** Of a struct, an alias or a variable, with its specialisations. */
export interface Template {
  declarations: readonly Declaration[];
  scope: Scope;
  instances: Map<string, ScopeSymbol>;
}

/** What a name stands for. */
export interface ScopeSymbol {
  value?: Expr;
  type?: Type;
  /** Of a type that is an alias of a reference. */
  reference?: Declared['reference'];
  overloads?: Overload[];
  template?: Template;
  pack?: ScopeSymbol[];
  /** It is a member of this struct, and needs an object. */
  fieldOf?: StructType;
  /** Why its value cannot be used here. Its type can. */
  refusal?: string;
}

export const unsupported = (what: string): Misuse =>
  new Misuse(`This book’s CUDA does not support ${what}.`, 'unsupported');

/** A fault within the library belongs to the reader's line that led there. */
export function at<T>(span: Span | number, work: () => T): T {
  try {
    return atLine(span, work);
  } catch (error) {
    const line = typeof span === 'number' ? span : span.line;
    if (error instanceof KernelFault && error.line === 0 && line > 0)
      throw new KernelFault(error.kind, span, error.message);
    throw error;
  }
}

/** A fault, with its stack, costs as much as checking this many expressions. */
const FAULT_COST = 10;

/** What all the scopes of a file share. */
export class File {
  readonly unit: Unit;
  readonly budget: Budget;
  readonly symbolOf: (declarations: readonly Declaration[], scope: Scope) => ScopeSymbol;
  /** The reader's outermost scope, where operators and functions are found by their arguments. */
  scope: Scope | undefined;
  /** How many calls of `attempt` are under way. */
  attempts = 0;
  /** How many structs and enums have each name. */
  readonly #typeNames = new Map<string, number>();
  /** The structs that were named and are not yet laid out, and how many are being laid out. */
  readonly unfinished: Definition[] = [];
  layingOut = 0;
  /** To forget each function that was checked since the outermost began, should that fail. */
  readonly #undo: (() => void)[] = [];
  /** The functions whose addresses were taken, and what calls through each type of pointer. */
  readonly addressed = new Map<Fn, Expr>();
  readonly dispatchers = new Map<string, Fn>();
  readonly virtuals: Record<Side, Virtuals> = {
    host: { classes: new Map(), calls: new Map() },
    device: { classes: new Map(), calls: new Map() },
  };
  /** The names of those that are thrown or caught. */
  readonly exceptionTypes: string[] = [];
  /** A function's static and shared variables, by its instance. */
  readonly statics = new Map<VariableDeclaration, Map<string, ScopeSymbol>>();
  /** The kernels whose addresses host code takes. */
  readonly kernels: CheckedKernel[] = [];
  /** What gives the host's variables their first values, before `main`. */
  readonly initialisers: Stmt[] = [];
  /** Functions that nothing calls are being searched for mistakes. */
  isSurveying = false;
  /** Of the code in hand. */
  side: Side = 'device';
  /** A template's arguments are being tried, and a mistake only rules them out. */
  isSubstituting = false;
  #depth = 0;
  #unevaluated = 0;

  constructor(unit: Unit, budget: Budget, symbolOf: File['symbolOf']) {
    this.unit = unit;
    this.budget = budget;
    this.symbolOf = symbolOf;
  }

  spend(work = 1): void {
    this.budget.spend('checking', work, NO_SPAN);
  }

  /** For what may need more of its kind: an instance of a template, a function, or a constant. */
  deeper<T>(work: () => T): T {
    const unevaluated = this.#unevaluated;
    this.#unevaluated = 0;
    try {
      if (++this.#depth > MOST.instantiationDepth)
        throw new Misuse(
          'Templates or calls are nested too deeply here, or without end.',
          'budget',
        );
      this.spend(4);
      return work();
    } finally {
      this.#depth--;
      this.#unevaluated = unevaluated;
    }
  }

  on<T>(side: Side, work: () => T): T {
    const outer = this.side;
    this.side = side;
    try {
      return work();
    } finally {
      this.side = outer;
    }
  }

  /** Checks a function that is on record already, so that it can call itself. Should that fail, it is forgotten. */
  undoably(forget: () => void, check: () => void): void {
    const mark = this.#undo.push(forget) - 1;
    try {
      this.substituting(false, () => this.deeper(check));
    } catch (error) {
      // Those that were checked meanwhile may call this one.
      for (const each of this.#undo.splice(mark)) each();
      throw error;
    }
    if (mark === 0) this.#undo.length = 0;
  }

  substituting<T>(is: boolean, work: () => T): T {
    const outer = this.isSubstituting;
    this.isSubstituting = is;
    try {
      return work();
    } finally {
      this.isSubstituting = outer;
    }
  }

  /** Tries a template's arguments. */
  substitute<T>(work: () => T): T | Error {
    return this.attempt(() => this.substituting(true, work));
  }

  get isUnevaluated(): boolean {
    return this.#unevaluated > 0;
  }

  /** For the operand of `sizeof` or `decltype`, which never runs. */
  unevaluated<T>(work: () => T): T {
    try {
      this.#unevaluated++;
      return work();
    } finally {
      this.#unevaluated--;
    }
  }

  /** Returns a fault in the types in place of throwing it, as when an overload does not fit. */
  attempt<T>(work: () => T): T | Error {
    this.attempts++;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Misuse || error instanceof KernelFault) || error.kind !== 'type')
        throw error;
      this.spend(FAULT_COST);
      return error;
    } finally {
      this.attempts--;
    }
  }

  /** Types are told apart by name, so the second `Pair` in some other function is "Pair #2". */
  uniqueName(name: string): string {
    if (name.length > MOST.typeName) throw new Misuse('This type is nested too deeply.', 'budget');
    const count = (this.#typeNames.get(name) ?? 0) + 1;
    this.#typeNames.set(name, count);
    return count === 1 ? name : `${name} #${count}`;
  }
}

export class Scope {
  readonly file: File;
  readonly #parent: Scope | undefined;
  readonly #symbols = new Map<string, ScopeSymbol | 'checking'>();
  /** A file's or a struct's, which are checked when first needed. */
  readonly #waiting: ReadonlyMap<string, readonly Declaration[]> | undefined;
  /** The reader's file or the library, whose names are keys with namespaces. */
  outermost: Scope;
  /** Of a struct's own scope. */
  definition: Definition | undefined;
  /** Whether some struct is around it. */
  isInStruct: boolean;
  /** Within a method: `*this`. */
  object: Expr | undefined;
  /** Names the instance of the function that it is in. */
  instance: string;

  constructor(outer: Scope | File, waiting?: ReadonlyMap<string, readonly Declaration[]>) {
    this.#parent = outer instanceof Scope ? outer : undefined;
    this.file = outer instanceof Scope ? outer.file : outer;
    this.#waiting = waiting;
    this.outermost = this.#parent?.outermost ?? this;
    this.object = this.#parent?.object;
    this.isInStruct = this.#parent?.isInStruct ?? false;
    this.instance = this.#parent?.instance ?? '';
  }

  /** The scope of a file that sees this one. */
  withGlobals(globals: Unit['globals']): Scope {
    const scope = new Scope(this, globals);
    scope.outermost = scope;
    return scope;
  }

  declare(name: string, symbol: ScopeSymbol): void {
    if (name && this.#symbols.has(name))
      throw new Misuse(`${quote(name)} is declared twice in this block.`);
    this.#symbols.set(name, symbol);
  }

  own(name: string): ScopeSymbol | undefined {
    const known = this.#symbols.get(name);
    if (known === 'checking') throw new Misuse(`${quote(name)} is defined by itself.`);
    const declarations = known ? undefined : this.#waiting?.get(name);
    if (!declarations) return known;
    this.#symbols.set(name, 'checking');
    try {
      const symbol = at(declarations[0], () =>
        this.file.deeper(() => this.file.symbolOf(declarations, this)),
      );
      this.#symbols.set(name, symbol);
      return symbol;
    } catch (error) {
      this.#symbols.delete(name);
      throw error;
    }
  }

  /** Whether it is a member that only its struct may use. */
  isPrivate(name: string): boolean {
    const declarations = this.#waiting?.get(name) ?? [];
    this.file.spend(declarations.length / 64);
    return declarations.length > 0 && declarations.every(({ isPublic }) => !isPublic);
  }

  /** Its own, or one that a struct inherits. */
  member(name: string): ScopeSymbol | undefined {
    const own = this.own(name);
    if (own && !(own.overloads && this.definition?.declaration.unhidden?.has(name))) return own;
    for (const scope of this.definition?.inherited() ?? []) {
      this.file.spend();
      const found = scope.member(name);
      if (found)
        return own?.overloads ? { overloads: own.overloads.concat(found.overloads ?? []) } : found;
    }
    return own;
  }

  /** In the blocks, structs and templates around here. */
  local(name: string): ScopeSymbol | undefined {
    if (this.outermost === this) return undefined;
    this.file.spend(1 / 32);
    return this.member(name) ?? this.#parent?.local(name);
  }

  find(name: string): ScopeSymbol | undefined {
    return this.member(name) ?? this.#parent?.find(name);
  }

  /** Outside any struct, by key. The reader's come before the library's. */
  overloads(key: string): Overload[] {
    const { outermost } = this;
    return (outermost.own(key)?.overloads ?? []).concat(outermost.#parent?.overloads(key) ?? []);
  }

  /** The library's, for a scope of the reader's file. */
  hidden(key: string): ScopeSymbol | undefined {
    return this.outermost === this ? this.#parent?.find(key) : undefined;
  }

  *#names(): Iterable<string> {
    yield* this.#symbols.keys();
    yield* this.#waiting?.keys() ?? [];
    if (this.#parent) yield* this.#parent.#names();
  }

  unknown(name: string, span: Span, others: Iterable<string> = []): KernelFault {
    this.file.spend(this.file.unit.broken.length / 32);
    return undeclared(this.file.unit, name, span, this.#names(), others);
  }
}
