// The faults that do not end a run, and the notes. A bug in a kernel shows in thousands of threads, so only the
// first of each kind on a line is kept.
import type { FaultKind } from '../fault.ts';
import type { Finding, Note } from '../trace.ts';

const MOST_OF_A_KIND = 5;

export class Findings {
  #kept: Finding[] = [];
  readonly #notes = new Map<string, Note>();
  /** The variable that each unset value was read from. */
  readonly #sources = new Map<Finding, string>();
  readonly #lostUpdates = new Set<string>();

  wants(kind: FaultKind, line: number): boolean {
    let count = 0;
    for (const each of this.#kept)
      if (each.kind === kind && (each.line === line || ++count >= MOST_OF_A_KIND)) return false;
    return true;
  }

  add(finding: Finding, source?: string): void {
    if (!this.wants(finding.kind, finding.line)) return;
    if (finding.variable !== undefined && this.losesUpdates(finding.variable)) return;
    this.#kept.push(finding);
    if (source !== undefined) this.#sources.set(finding, source);
  }

  losesUpdates(variable: string): boolean {
    return this.#lostUpdates.has(variable);
  }

  /** It explains all the races on its variable, and takes their place. */
  addLostUpdate(finding: Finding & { variable: string }): void {
    if (this.losesUpdates(finding.variable)) return;
    this.#kept = this.#kept.filter(({ variable }) => variable !== finding.variable);
    this.#kept.push(finding);
    this.#lostUpdates.add(finding.variable);
  }

  note(topic: string, line: number, text: () => string, storedTwice?: Note['storedTwice']): void {
    if (!this.#notes.has(topic)) this.#notes.set(topic, { line, text: text(), storedTwice });
  }

  /** Reading a variable too early gives an unset value, which is no second bug. */
  get faults(): Finding[] {
    const raced = new Set(this.#kept.flatMap(({ variable }) => variable ?? []));
    return this.#kept.filter((each) => !raced.has(this.#sources.get(each) as string));
  }

  /** Where threads race, that some of them happen to agree is no comfort. */
  get notes(): Note[] {
    const raced = new Set(this.#kept.map(({ variable }) => variable));
    return [...this.#notes.values()].filter(
      ({ storedTwice }) => !storedTwice || !raced.has(storedTwice.variable),
    );
  }
}
