// The analysis runs after every edit, so its work is bounded. The unit is about one instruction walked.

/** After this much, loops stay rolled. */
const MOST_UNROLLED = 250_000;
/** After this much, the function is left as it is written. */
const MOST = 600_000;
/** Searches among accesses have an allowance of their own. Without them, more accesses stay counted. */
const MOST_SEARCHED = 100_000;

export class OverBudget extends Error {}

export class Budget {
  #spent = 0;
  #searched = 0;

  get allowsUnrolling(): boolean {
    return this.#spent <= MOST_UNROLLED;
  }

  spend(work: number): void {
    this.#spent += work;
    if (this.#spent > MOST) throw new OverBudget();
  }

  /** Whether there is room for a search. If there is, it is spent. */
  affords(search: number): boolean {
    if (this.#searched + search > MOST_SEARCHED) return false;
    this.#searched += search;
    return true;
  }
}
