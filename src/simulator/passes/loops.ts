// A function's loops, and how long its registers live. Both follow from the order of its blocks.
import type { Block, Fn, Register } from '../ir/ir.ts';
import { readsOf, successorsOf, writesOf } from '../ir/operands.ts';

/** The blocks from `first`, its header, to `last`. Blocks go by their number in the function. */
export interface Loop {
  first: number;
  last: number;
  outer?: Loop;
  /** The blocks that lead into it from outside. */
  entries: Block[];
}

export interface Layout {
  blocks: readonly Block[];
  numberOf(block: Block): number;
  /** For each block, the innermost loop that holds it. */
  loops: readonly (Loop | undefined)[];
  /** Whether every loop is entered at its header alone. Only a `goto` can break that. */
  isStructured: boolean;
}

export const holds = (loop: Loop, block: number): boolean =>
  loop.first <= block && block <= loop.last;

export function layoutOf({ blocks }: Fn): Layout {
  const numbers = new Map(blocks.map((block, i) => [block, i]));
  const numberOf = (block: Block): number => numbers.get(block) ?? blocks.length;

  const lastOfHeader = new Map<number, number>();
  blocks.forEach((block, i) => {
    for (const target of successorsOf(block).map(numberOf))
      if (target <= i) lastOfHeader.set(target, i);
  });

  const loops: (Loop | undefined)[] = [];
  let open: Loop | undefined;
  for (let i = 0; i < blocks.length; i++) {
    while (open && open.last < i) open = open.outer;
    const last = lastOfHeader.get(i);
    if (last !== undefined) {
      open = { first: i, last, outer: open, entries: [] };
      for (let outer = open.outer; outer && outer.last < last; outer = outer.outer)
        outer.last = last;
    }
    loops.push(open);
  }

  let isStructured = true;
  blocks.forEach((block, i) => {
    for (const target of successorsOf(block).map(numberOf))
      for (let loop = loops[target]; loop && !holds(loop, i); loop = loop.outer)
        if (loop.first === target) loop.entries.push(block);
        else isStructured = false;
  });
  return { blocks, numberOf, loops, isStructured };
}

/** Outside these blocks, a register's value does not matter. */
export interface Lifetime {
  first: number;
  last: number;
}

export function lifetimesOf({ blocks, loops }: Layout): Map<Register, Lifetime> {
  const lifetimes = new Map<Register, Lifetime>();
  function mention(register: Register, block: number): void {
    const lifetime = lifetimes.get(register);
    if (lifetime) lifetime.last = block;
    else lifetimes.set(register, { first: block, last: block });
  }
  blocks.forEach(({ instructions, end }, i) => {
    for (const instruction of instructions) {
      for (const read of readsOf(instruction)) if (read.kind === 'register') mention(read, i);
      for (const written of writesOf(instruction)) mention(written, i);
    }
    for (const read of readsOf(end)) if (read.kind === 'register') mention(read, i);
  });
  // What a loop takes from outside, it needs in every turn.
  for (const lifetime of lifetimes.values())
    for (let loop = loops[lifetime.last]; loop && loop.first > lifetime.first; loop = loop.outer)
      lifetime.last = loop.last;
  return lifetimes;
}
