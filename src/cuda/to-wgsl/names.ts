// WGSL names for the reader's. They stay the same where WGSL allows, and none ever hides another.
import { BITS } from '../../wgsl/functions/bits.ts';
import { NUMERIC } from '../../wgsl/functions/numeric.ts';
import { isReserved } from '../../wgsl/syntax/reserved.ts';

const WGSL_NAME =
  /^(array\w*|atomic\w*|bitcast|bool|[iuf](16|32)|vec[234]\w?|mat[234]x[234]\w?|ptr|(workgroup|storage|warp)(Barrier|UniformLoad)|subgroup[A-Z]\w*|function|private|workgroup|uniform|storage|read|read_write|pun|trace|trap)$/;
/** Those of together.wgsl, and the others that a translation may declare. */
const OURS =
  /^(THREADS|live\w*|anyLive|warp[A-Z]\w*|threadIdx|blockIdx|blockDim|gridDim|Arguments|arguments|fromBits|t\d+|m\d+)$/;
const OPERATORS: Record<string, string | undefined> = {
  '+': 'Plus',
  '-': 'Minus',
  '*': 'Times',
  '/': 'Over',
  '=': 'Equals',
  '[': 'At',
  '(': 'Call',
};

export function legal(name: string): string {
  const spelt = name.replace(/(?<=^operator.*)[-+*/=[(]/g, (sign) => OPERATORS[sign] ?? '');
  const bare = spelt
    .slice(0, 60)
    .replace(/[^\w]+/g, '_')
    .replace(/^_+(?:maths_)?|_+$/g, '')
    .replace(/^(\d|$)/, 'x$1');
  return isReserved(bare) ||
    WGSL_NAME.test(bare) ||
    OURS.test(bare) ||
    Object.hasOwn(NUMERIC, bare) ||
    Object.hasOwn(BITS, bare)
    ? `my_${bare}`
    : bare;
}

export class Names {
  /** The reader's name for each variable that the stepper may show. */
  readonly shown = new Map<string, string>();
  readonly #outer = new Set<string>();
  /** With what each is shown as, which must be the same wherever the name is used again. */
  readonly #inner = new Map<string, string | undefined>();

  #first(name: string, isFree: (each: string) => boolean): string {
    const base = legal(name);
    for (let i = 1; ; i++)
      if (isFree(i > 1 ? `${base}_${i}` : base)) return i > 1 ? `${base}_${i}` : base;
  }

  /** Outside any function. */
  outer(name: string, shown?: string): string {
    const own = this.#first(name, (each) => !this.#outer.has(each) && !this.#inner.has(each));
    this.#outer.add(own);
    if (shown) this.shown.set(own, shown);
    return own;
  }

  inner(name: string, inSight: ReadonlySet<string>, shown?: string): string {
    const own = this.#first(
      name,
      (each) =>
        !this.#outer.has(each) &&
        !inSight.has(each) &&
        (!this.#inner.has(each) || this.#inner.get(each) === shown),
    );
    this.#inner.set(own, shown);
    if (shown) this.shown.set(own, shown);
    return own;
  }
}
