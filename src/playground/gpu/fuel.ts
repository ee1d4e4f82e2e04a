// Bounds the loops of a WGSL kernel. A loop that ended in the simulator may not end at a larger size, on
// its own results, or in a GPU's order, and a GPU cannot be interrupted.
//
//   fn f(n: u32) {               fn f(fuel_left: u32, n: u32) { var fuel_7 = 1u;
//     while (n > 0) {     →        while (fuel_7 <= fuel_left) & ((n > 0)) { fuel_7++;
//     }                            } if (fuel_7 > fuel_left) { fuel_runOut(); }
//
// Each loop has a counter of its own, since WGSL's uniformity analysis would take a shared one for a
// reason that threads part. It counts on through the whole call, so nested loops do not multiply.
import { specialise } from '../../runtime/gpu/pipelines.ts';
import type { Entry } from '../../wgsl/check/tree.ts';
import { tokenise, type Token } from '../../wgsl/syntax/tokens.ts';
import fuelSource from './fuel.wgsl?raw';
import { shortLoopsOf } from './short-loops.ts';

/** By the numbers of its tokens: its keyword, and the braces of its body. */
interface Extent {
  first: number;
  open: number;
  close: number;
}

interface Outline extends Extent {
  name: string;
  loops: Extent[];
  /** The token of each callee's name. */
  calls: number[];
}

const LOOPS = ['for', 'while', 'loop'];

/** No expression of WGSL has a brace. */
function extentOf(tokens: readonly Token[], first: number): Extent {
  let open = first;
  while (tokens[open].text !== '{') open++;
  let close = open;
  for (let depth = 1; depth > 0;) {
    const { text } = tokens[++close];
    depth += Number(text === '{') - Number(text === '}');
  }
  return { first, open, close };
}

function outlineOf(
  tokens: readonly Token[],
  first: number,
  isShort: (token: Token) => boolean,
): Outline {
  const extent = extentOf(tokens, first);
  const outline: Outline = { ...extent, name: tokens[first + 1].text, loops: [], calls: [] };
  for (let i = extent.open; i < extent.close; i++) {
    const token = tokens[i];
    if (LOOPS.includes(token.text) && !isShort(token)) outline.loops.push(extentOf(tokens, i));
    if (tokens[i + 1].text === '(' && tokens[i - 1].text !== '@') outline.calls.push(i);
  }
  return outline;
}

/** The names of the functions that have a loop to bound, or call one that has. */
function needingFuel(tokens: readonly Token[], outlines: readonly Outline[]): Set<string> {
  const names = new Set(outlines.flatMap(({ name, loops }) => (loops.length > 0 ? name : [])));
  for (const callee of names)
    for (const { name, calls } of outlines)
      if (calls.some((call) => tokens[call].text === callee)) names.add(name);
  return names;
}

/** Whether `@compute` or its kin stands before a function. */
function isEntryPoint(tokens: readonly Token[], { first }: Outline): boolean {
  const start = tokens.findLastIndex(({ text }, i) => i < first && (text === '}' || text === ';'));
  const isStage = ({ text }: Token, i: number, all: Token[]): boolean =>
    ['compute', 'vertex', 'fragment'].includes(text) && all[i - 1]?.text === '@';
  return tokens.slice(start + 1, first).some(isStage);
}

/** What to add after which tokens. The bound joins the loop's own condition, so that a turn has no more branches. */
function boundFor(tokens: readonly Token[], loop: Extent, turn: string): [number, string][] {
  const { first, open, close } = loop;
  const next = (text: string, start: number): number =>
    tokens.findIndex((token, i) => i > start && (token.text === text || i === open));
  const isFor = tokens[first].text === 'for';
  const before = isFor ? next(';', first) : first;
  const last = next(isFor ? ';' : '@', before) - 1;
  const test: [number, string][] =
    last === before
      ? [[open, ` if (${turn} > fuel_left) { break; }`]]
      : [
          [before, ` (${turn} <= fuel_left) & (`],
          [last, ')'],
        ];
  return [...test, [open, ` ${turn}++;`], [close, ` if (${turn} > fuel_left) { fuel_runOut(); }`]];
}

/** A loop that ended only by returning can now be left, so its function needs one more return. */
function lastReturn(tokens: readonly Token[], { first, open, close }: Outline): string {
  const isBoundary = ({ text }: Token, i: number): boolean => i < close - 1 && '{};'.includes(text);
  if (tokens[tokens.findLastIndex(isBoundary) + 1].text === 'return') return '';
  const head = tokens.slice(first, open).map(({ text }) => text);
  const arrow = head.indexOf('->');
  return arrow < 0 ? '' : ` return ${head.slice(arrow + 1).join('')}();`;
}

const needsUniformity = ({ text }: Token): boolean =>
  /Barrier$|^workgroupUniformLoad$|^(subgroup|quad)[A-Z]/.test(text);

/** Adds text after some tokens, within their lines, so that WebGPU's messages still have the right ones. */
function spliced(source: string, tokens: readonly Token[], additions: Map<number, string>): string {
  const lines = source.split('\n');
  for (const [index, addition] of [...additions].sort(([a], [b]) => b - a)) {
    const { text, span } = tokens[index];
    const line = lines[span.line - 1];
    const end = (span.column ?? 1) - 1 + text.length;
    lines[span.line - 1] = line.slice(0, end) + addition + line.slice(end);
  }
  return lines.join('\n');
}

export interface Fuelled {
  source: string;
  /** Whether it binds `fuel_fixed` too. Its loops then keep their turns after one has run out. */
  isFixed: boolean;
}

/**
 * Nothing, if the entry has no loop to bound. fuel.wgsl takes `binding` of group 0, and perhaps the next.
 * `hasRoom` says that workgroup memory can hold one more variable.
 */
export function withFuel(
  source: string,
  entry: Entry,
  binding: number,
  hasRoom = true,
): Fuelled | undefined {
  const tokens = tokenise(source);
  const short = shortLoopsOf(entry);
  const isShort = ({ span }: Token): boolean =>
    short.some(({ line, column }) => line === span.line && column === span.column);
  const outlines = tokens.flatMap(({ text }, i) =>
    text === 'fn' ? outlineOf(tokens, i, isShort) : [],
  );
  const fuelled = needingFuel(tokens, outlines);
  if (!fuelled.has(entry.name)) return undefined;

  let prefix = 'fuel_';
  for (let i = 1; source.includes(prefix); i++) prefix = `fuel${i}_`;
  const additions = new Map<number, string>();
  function add(after: number, text: string): void {
    additions.set(after, (additions.get(after) ?? '') + text.replaceAll('fuel_', prefix));
  }
  const isUniform = tokens.some(needsUniformity);
  const tank = isUniform ? (hasRoom ? 'fuel_together()' : 'fuel_fixed') : 'fuel_tank.turns';
  for (const outline of outlines.filter(({ name }) => fuelled.has(name))) {
    const { name, first, open, close, loops, calls } = outline;
    const isEntry = isEntryPoint(tokens, outline);
    if (isEntry) add(open, ` let fuel_left = ${name === entry.name ? tank : '0u'};`);
    else add(first + 2, 'fuel_left: u32, ');
    for (const loop of loops) {
      const turn = `fuel_${loop.first}`;
      add(open, ` var ${turn} = 1u;`);
      for (const [after, text] of boundFor(tokens, loop, turn)) add(after, text);
    }
    for (const call of calls.filter((each) => fuelled.has(tokens[each].text))) {
      const around = loops.findLast((loop) => loop.first < call && call < loop.close);
      add(call + 1, around ? `fuel_share(fuel_left, fuel_${around.first}), ` : 'fuel_left, ');
    }
    if (loops.length > 0 && !isEntry)
      additions.set(close - 1, (additions.get(close - 1) ?? '') + lastReturn(tokens, outline));
  }
  const helpers = specialise(fuelSource, { fuel_BINDING: binding }).replaceAll('fuel_', prefix);
  return {
    source: `${spliced(source, tokens, additions)}\n${helpers}`,
    isFixed: isUniform && !hasRoom,
  };
}
