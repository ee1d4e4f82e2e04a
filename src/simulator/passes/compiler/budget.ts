// The analysis runs after every edit, so its work is bounded. The unit is about one instruction walked.

/** After this much, loops stay rolled and searches are given up, which leaves more accesses counted. */
const AMPLE = 250_000;
/** After this much, the function is left as it is written. */
const MOST = 600_000;

export class OverBudget extends Error {}

export class Budget {
  #spent = 0;

  spend(work: number): void {
    this.#spent += work;
    if (this.#spent > MOST) throw new OverBudget();
  }

  /** Whether there is room for work that could be left out. If there is, it is spent. */
  affords(work: number): boolean {
    if (this.#spent + work > AMPLE) return false;
    this.#spent += work;
    return true;
  }
}
