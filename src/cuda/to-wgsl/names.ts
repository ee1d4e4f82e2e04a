// WGSL names for the reader's. They stay the same where WGSL allows, and none ever hides another.
import { BITS } from '../../wgsl/functions/bits.ts';
import { NUMERIC } from '../../wgsl/functions/numeric.ts';
import { isReserved } from '../../wgsl/syntax/reserved.ts';

const WGSL_NAME =
  /^(array\w*|atomic\w*|bitcast|select|frexp|bool|[iuf](16|32)|vec[234]\w?|ptr|(workgroup|storage)(Barrier|UniformLoad)|subgroup[A-Z]\w*|function|private|workgroup|uniform|storage|read|read_write)$/;
/** Those of together.wgsl and maths.wgsl, and the others that a translation may declare. */
const OURS =
  /^(THREADS|live\w*|warp[A-Z]\w*|c_\w+|threadIdx|blockIdx|blockDim|gridDim|[Aa]rguments|[tm]\d+)$/;

export function legal(name: string): string {
  const bare = name
    .slice(0, 60)
    .replace(/\W+/g, '_')
    .replace(/^_+|_+$/g, '')
    .replace(/^(\d|$)/, 'x$1');
  const isBuiltIn = Object.hasOwn(NUMERIC, bare) || Object.hasOwn(BITS, bare);
  const isTaken = isBuiltIn || isReserved(bare) || WGSL_NAME.test(bare) || OURS.test(bare);
  return isTaken ? `my_${bare}` : bare;
}

export class Names {
  readonly #outer = new Set<string>();
  readonly #inner = new Set<string>();

  #first(name: string, taken: ReadonlySet<string>, kept: Set<string>): string {
    const base = legal(name);
    let own = base;
    for (let i = 2; this.#outer.has(own) || taken.has(own); i++) own = `${base}_${i}`;
    kept.add(own);
    return own;
  }

  /** Outside any function. */
  outer(name: string): string {
    return this.#first(name, this.#inner, this.#outer);
  }

  inner(name: string, scope: ReadonlySet<string>): string {
    return this.#first(name, scope, this.#inner);
  }
}
