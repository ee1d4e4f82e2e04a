// The headers that a whole program may include. They are preprocessed apart from the reader's files, and
// parsed together, once for each set of them.
import { Budget } from '../budgets.ts';
import { emptyUnit, holds, parse, type Parsed } from '../file.ts';
import { Macros } from '../preprocess/macros.ts';
import { preprocess, type Includer } from '../preprocess/preprocess.ts';
import { tokenise, type Token } from '../preprocess/tokens.ts';
import { HEADERS, headersFor } from './index.ts';

const FILES = import.meta.glob<string>('./include/**/*.cu', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** By their include names. Those of the device's library are in brackets, which no #include can name. */
const SOURCES = new Map(HEADERS.map(({ name, source }) => [`<${name}>`, source]));
for (const [path, source] of Object.entries(FILES))
  SOURCES.set(path.slice('./include/'.length, -'.cu'.length), source);

/** The library cannot explode, and its bodies are parsed over many runs. */
const AMPLE = 100;
const MOST_KEPT = 8;

const tokenised = new Map<string, Token[]>();
const parsedSets = new Map<string, Parsed>();

export const hasHeader = (name: string): boolean => SOURCES.has(name);

/** Of C's and C++'s own headers, one that seems to declare a name: at the start of a line, or as a macro. */
export function headerDeclaring(name: string): string | undefined {
  if (!/^[a-z]\w+$/i.test(name)) return undefined;
  const declares = new RegExp(
    `^(#define ${name}\\b|(?![\\s/#])[^=({\\n]*[ *&]${name}( *[({=;:[,]))`,
    'm',
  );
  const isStandard = (header: string): boolean =>
    /^(bits\/.*|[a-z_]+(\.h)?)$/.test(header) && !/^(cu|nv|helper)/.test(header);
  return [...SOURCES].find(([header, source]) => isStandard(header) && declares.test(source))?.[0];
}

function tokensOf(name: string): Token[] {
  const tokens = tokenised.get(name) ?? tokenise(SOURCES.get(name) ?? '', true);
  tokenised.set(name, tokens);
  return tokens;
}

/** The headers that one program has asked for so far. */
export class Library {
  readonly #budget = new Budget(AMPLE);
  readonly macros = new Macros(this.#budget);
  readonly #names = new Set<string>();
  readonly #parts: Token[][] = [];
  readonly #includer: Includer = {
    has: ({ name }) => hasHeader(name),
    open: ({ name }) => this.#unread(name),
  };

  /** The parts of the device's library that some tokens use, and that are not read yet. */
  #cluedBy(tokens: readonly Token[]): Token[] {
    const names = headersFor(tokens)
      .map(({ name }) => `<${name}>`)
      .filter((name) => !this.#names.has(name));
    for (const name of names) this.#names.add(name);
    return ([] as Token[]).concat(...names.map(tokensOf));
  }

  #unread(name: string): Token[] {
    if (this.#names.has(name) || !hasHeader(name)) return [];
    this.#names.add(name);
    const tokens = tokensOf(name);
    return this.#cluedBy(tokens).concat(tokens);
  }

  #read(tokens: readonly Token[]): void {
    this.#parts.push(
      preprocess(
        tokens,
        this.macros,
        (test, span) => holds(test, span, this.#budget),
        this.#includer,
      ),
    );
  }

  include(name: string): void {
    this.#read(this.#unread(name));
  }

  /** Brings what one of the reader's files uses of the device's library. */
  provideFor(tokens: readonly Token[]): void {
    this.#read(this.#cluedBy(tokens));
  }

  parsed(): Parsed {
    const key = [...this.#names].join();
    const unit = { ...emptyUnit(), isProgram: true };
    const parsed =
      parsedSets.get(key) ?? parse(([] as Token[]).concat(...this.#parts), unit, this.#budget);
    if (parsedSets.size >= MOST_KEPT) parsedSets.clear();
    parsedSets.set(key, parsed);
    return parsed;
  }
}
