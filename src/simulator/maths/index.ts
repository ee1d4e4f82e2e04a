/** What the IR's `maths` instruction can work out, by C's names. */
export const MATHS: Record<string, (a: number, b: number, c: number) => number> = {
  exp: Math.exp,
};
