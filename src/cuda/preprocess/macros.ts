// Expands macros as C does: arguments first, and never a macro within itself.
import { counted, quote } from '../../runtime/faults.ts';
import { KernelFault, type Span } from '../../simulator/fault.ts';
import { MOST, type Budget } from '../budgets.ts';
import { quoted, spelling, tokenise, type Token } from './tokens.ts';

interface Macro {
  /** Each name's number. An object-like macro has none. */
  params?: Map<string, number>;
  /** Its last parameter takes all the arguments that are left. */
  isVariadic?: boolean;
  body: Token[];
}

const CHARACTERS_PER_TOKEN = 16;

/** A copy with some parts changed. Tokens keep one shape, which makes expansion several times as fast. */
function copyOf(token: Token, span: Span, gap = token.gap, hidden = token.hidden): Token {
  const { line, column, file } = span;
  return { kind: token.kind, text: token.text, line, column, file, gap, hidden };
}

export class Macros {
  /** What `__FILE__` gives for a token that names no file. */
  firstFile = 'kernel.cu';
  /** Nothing stands for one of the library's that was undefined. */
  readonly #macros = new Map<string, Macro | undefined>();
  readonly #library: Macros | undefined;
  readonly #budget: Budget;
  #counter = 0;

  constructor(budget: Budget, library?: Macros) {
    this.#budget = budget;
    this.#library = library;
  }

  #find(name: string): Macro | undefined {
    if (this.#macros.has(name) || !this.#library) return this.#macros.get(name);
    return this.#library.#find(name);
  }

  /** Takes on all that another has defined itself. */
  adopt(other: Macros): this {
    for (const [name, macro] of other.#macros) this.#macros.set(name, macro);
    return this;
  }

  has(name: string): boolean {
    return this.#find(name) !== undefined;
  }

  undefine(name: string): void {
    this.#macros.set(name, undefined);
  }

  /** From what follows `#define`. */
  define(tokens: Token[], span: Span): void {
    const name = tokens.at(0);
    const open = tokens.at(1);
    if (name?.kind !== 'word') throw new KernelFault('syntax', span, '#define needs a name.');
    if (open?.text !== '(' || open.gap !== 'none') {
      this.#macros.set(name.text, { body: tokens.slice(1) });
      return;
    }
    const close = tokens.findIndex(({ text }) => text === ')');
    if (close < 0)
      throw new KernelFault('syntax', open, `The parameters of ${quote(name.text)} need a “)”.`);
    const names = tokens.slice(2, close).flatMap(({ kind, text }) => (kind === 'word' ? text : []));
    const isVariadic = tokens[close - 1].text === '...';
    // GNU's "args..." gives the rest a name.
    if (isVariadic && tokens[close - 2].kind !== 'word') names.push('__VA_ARGS__');
    const params = new Map(names.map((each, i) => [each, i]));
    this.#macros.set(name.text, { params, isVariadic, body: tokens.slice(close + 1) });
  }

  /** `waiting` has the next token last, and begins with the “(”. */
  #arguments(name: Token, { params, isVariadic }: Macro, waiting: Token[]): Token[][] {
    if (!params) return [];
    const args: Token[][] = [[]];
    waiting.pop();
    for (let depth = 0; ;) {
      const token = waiting.pop();
      if (!token)
        throw new KernelFault('syntax', name, `The arguments of ${quote(name.text)} need a “)”.`);
      this.#budget.spend('macros', 1, name);
      depth += Number(token.text === '(') - Number(token.text === ')');
      if (depth < 0) break;
      const isRest = isVariadic && args.length === params.size;
      if (token.text === ',' && depth === 0 && !isRest) args.push([]);
      else args[args.length - 1].push(token);
    }
    if (isVariadic && args.length < params.size) args.push([]);
    if (args.length === params.size || params.size + args.flat().length === 0) return args;
    const message = `The macro ${quote(name.text)} takes ${counted(params.size, 'argument')}, not ${args.length}.`;
    throw new KernelFault('syntax', name, message);
  }

  /** The body with its arguments in place, and with # and ## carried out. */
  #substituted(name: Token, { params, body }: Macro, args: Token[][], depth: number): Token[] {
    const made: Token[] = [];
    const expanded = new Map<Token[], Token[]>();
    const argumentAt = (i: number): Token[] | undefined => args[params?.get(body[i]?.text) ?? -1];
    // An empty argument before a ## leaves nothing to paste to.
    let hasLeft = false;
    for (let i = 0; i < body.length; i++) {
      const { text, gap } = body[i];
      if (text === '##') continue;
      const given = argumentAt(i);
      const isPasted = body[i - 1]?.text === '##';
      const stringified = text === '#' && argumentAt(i + 1);
      let tokens = given ?? [copyOf(body[i], name)];
      if (stringified) {
        this.#spend(stringified, name);
        tokens = [{ ...tokens[0], kind: 'string', text: quoted(spelling(stringified)) }];
        i++;
      } else if (given && !isPasted && body[i + 1]?.text !== '##') {
        tokens = expanded.get(given) ?? this.expand(given, depth + 1);
        expanded.set(given, tokens);
      }
      const left = isPasted && hasLeft ? made.at(-1) : undefined;
      hasLeft = tokens.length > 0 || (isPasted && hasLeft);
      // ", ## __VA_ARGS__" drops the comma if nothing follows.
      if (left?.text === ',' && tokens.length === 0) made.pop();
      else if (left && left.text !== ',' && tokens.length > 0) {
        const joined = tokenise(left.text + tokens[0].text).map((token) => copyOf(token, name));
        made.pop();
        tokens = joined.concat(tokens.slice(1));
      }
      this.#spend(tokens, name);
      tokens.forEach((token, at) => made.push(at ? token : copyOf(token, token, left?.gap ?? gap)));
    }
    return made;
  }

  #spend(tokens: readonly Token[], name: Token): void {
    const characters = tokens.reduce((sum, { text }) => sum + text.length, 0);
    const cost = Math.max(1, tokens.length) + Math.floor(characters / CHARACTERS_PER_TOKEN);
    this.#budget.spend('macros', cost, name);
  }

  #replacement(name: Token, macro: Macro, args: Token[][], depth: number): Token[] {
    if (depth > MOST.macroDepth)
      throw new KernelFault('budget', name, `The macro ${quote(name.text)} is nested too deeply.`);
    const own = new Set(name.hidden).add(name.text);
    this.#budget.spend('macros', own.size, name);
    return this.#substituted(name, macro, args, depth).map((token, at) => {
      const staysHidden = token.hidden?.has(token.text) && !own.has(token.text);
      if (staysHidden) this.#budget.spend('macros', own.size, name);
      const hidden = staysHidden ? new Set(own).add(token.text) : own;
      return copyOf(token, token, at === 0 ? 'space' : token.gap, hidden);
    });
  }

  /** `__LINE__` and `__COUNTER__` become numbers, and `__FILE__` a string. */
  #predefined(token: Token): Token {
    if (token.text === '__LINE__') return { ...token, kind: 'number', text: String(token.line) };
    if (token.text === '__FILE__')
      return { ...token, kind: 'string', text: quoted(token.file ?? this.firstFile) };
    if (token.text !== '__COUNTER__') return token;
    return { ...token, kind: 'number', text: String(this.#counter++) };
  }

  expand(tokens: readonly Token[], depth = 0): Token[] {
    const waiting = tokens.toReversed();
    const done: Token[] = [];
    for (let token = waiting.pop(); token; token = waiting.pop()) {
      const isFree = token.kind === 'word' && !token.hidden?.has(token.text);
      const macro = isFree ? this.#find(token.text) : undefined;
      if (!macro || (macro.params && waiting.at(-1)?.text !== '(')) {
        done.push(this.#predefined(token));
        continue;
      }
      const args = this.#arguments(token, macro, waiting);
      for (const each of this.#replacement(token, macro, args, depth).reverse()) waiting.push(each);
    }
    return done;
  }
}
