// Expands macros as C does: arguments first, and never a macro within itself.
import { counted, quote } from '../../runtime/faults.ts';
import { KernelFault, spanOf, type Span } from '../../simulator/fault.ts';
import { spelling, tokenise, type Token } from './tokens.ts';

interface Macro {
  /** An object-like macro has none. The last may be `__VA_ARGS__`. */
  params?: string[];
  body: Token[];
}

const MOST_TOKENS = 200_000;
const MOST_DEPTH = 100;

export class Macros {
  readonly #macros: Map<string, Macro>;
  #made = 0;

  constructor(known?: Macros) {
    this.#macros = new Map(known ? known.#macros : []);
  }

  has(name: string): boolean {
    return this.#macros.has(name);
  }

  undefine(name: string): void {
    this.#macros.delete(name);
  }

  /** From what follows `#define`. */
  define(tokens: Token[], span: Span): void {
    const [name, open] = [tokens.at(0), tokens.at(1)];
    if (name?.kind !== 'word') throw new KernelFault('syntax', span, '#define needs a name.');
    if (open?.text !== '(' || open.gap !== 'none')
      return void this.#macros.set(name.text, { body: tokens.slice(1) });
    const close = tokens.findIndex(({ text }) => text === ')');
    if (close < 0)
      throw new KernelFault('syntax', span, `The parameters of ${quote(name.text)} need a “)”.`);
    const params = tokens
      .slice(2, close)
      .flatMap(({ text }) => (text === ',' ? [] : text === '...' ? '__VA_ARGS__' : text));
    this.#macros.set(name.text, { params, body: tokens.slice(close + 1) });
  }

  /** `waiting` has the next token last, and begins after the “(”. */
  #arguments(name: Token, params: string[], waiting: Token[]): Token[][] {
    const args: Token[][] = [[]];
    for (let depth = 0; ;) {
      const token = waiting.pop();
      if (!token)
        throw new KernelFault('syntax', name, `The arguments of ${quote(name.text)} need a “)”.`);
      this.#made++;
      depth += Number(token.text === '(') - Number(token.text === ')');
      if (depth < 0) break;
      if (token.text === ',' && depth === 0 && params[args.length - 1] !== '__VA_ARGS__')
        args.push([]);
      else args[args.length - 1].push(token);
    }
    if (params.at(-1) === '__VA_ARGS__' && args.length < params.length) args.push([]);
    if (args.length === params.length || params.length + args.flat().length === 0) return args;
    throw new KernelFault(
      'syntax',
      name,
      `The macro ${quote(name.text)} takes ${counted(params.length, 'argument')}, not ${args.length}.`,
    );
  }

  #spend(count: number, name: Token, depth: number): void {
    if ((this.#made += count) <= MOST_TOKENS && depth <= MOST_DEPTH) return;
    throw new KernelFault(
      'budget',
      name,
      `The macro ${quote(name.text)} expands too far, or without end.`,
    );
  }

  #replacement(name: Token, { params = [], body }: Macro, args: Token[][], depth: number): Token[] {
    const made: Token[] = [];
    const argumentAt = (i: number): Token[] | undefined => args[params.indexOf(body[i]?.text)];
    let pastes = false;
    for (let i = 0; i < body.length; i++) {
      const { text, gap } = body[i];
      if (text === '##') continue;
      const [given, isPasted] = [argumentAt(i), body[i - 1]?.text === '##'];
      let tokens: Token[] = [{ ...body[i], ...spanOf(name) }];
      if (text === '#' && argumentAt(i + 1))
        tokens = [
          { ...tokens[0], kind: 'string', text: JSON.stringify(spelling(argumentAt(++i) ?? [])) },
        ];
      else if (given)
        tokens = isPasted || body[i + 1]?.text === '##' ? given : this.expand(given, depth + 1);
      const left = isPasted && pastes ? made.at(-1) : undefined;
      pastes = tokens.length > 0 || (isPasted && pastes);
      // ", ## __VA_ARGS__" drops the comma if nothing follows.
      if (left?.text === ',' && tokens.length === 0) made.pop();
      else if (left && left.text !== ',' && tokens.length > 0) {
        const joined = tokenise(left.text + tokens[0].text).map((token) => ({
          ...token,
          ...spanOf(name),
        }));
        [made.length, tokens] = [made.length - 1, [...joined, ...tokens.slice(1)]];
      }
      this.#spend(
        1 + tokens.reduce((sum, token) => sum + 1 + token.text.length / 64, 0),
        name,
        depth,
      );
      tokens.forEach((token, at) => made.push(at === 0 ? { ...token, gap } : token));
    }
    const own = new Set(name.hidden).add(name.text);
    this.#spend(own.size, name, depth);
    return made.map((token, at) => ({
      ...token,
      gap: at === 0 ? 'space' : token.gap,
      hidden:
        token.hidden && token.kind === 'word' && token.hidden.has(token.text)
          ? new Set(own).add(token.text)
          : own,
    }));
  }

  expand(tokens: readonly Token[], depth = 0): Token[] {
    const [waiting, done] = [tokens.toReversed(), [] as Token[]];
    for (let token; (token = waiting.pop());) {
      const macro =
        token.kind === 'word' && !token.hidden?.has(token.text)
          ? this.#macros.get(token.text)
          : undefined;
      if (!macro || (macro.params && waiting.at(-1)?.text !== '(')) {
        done.push(
          token.text === '__LINE__'
            ? { ...token, kind: 'number', text: String(token.line) }
            : token,
        );
        continue;
      }
      const args =
        macro.params && waiting.pop() ? this.#arguments(token, macro.params, waiting) : [];
      this.#spend(0, token, depth);
      for (const each of this.#replacement(token, macro, args, depth).reverse()) waiting.push(each);
    }
    return done;
  }
}
