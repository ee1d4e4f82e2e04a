// Joins several source files. Each is parsed with names of its own, into one unit where a key means one thing.
import type { Declaration } from './tree.ts';

/** A struct that two files declare has one list of members, to which either may add a method's body. */
function shareMembers(copy: Declaration, first: Declaration): void {
  if (copy.kind !== 'struct' || first.kind !== 'struct') return;
  copy.members?.forEach(
    (member, i) => first.members?.[i] && shareMembers(member, first.members[i]),
  );
  copy.members = first.members;
}

export class Linker {
  /** Counts the source files, from 1. */
  #source = 0;
  /** Who first used each key: a file for itself, or 0 for all files. */
  readonly #owners = new Map<string, number>();
  /** The keys of the file in hand, by its names. */
  #keys = new Map<string, string>();
  /** By their spelling. */
  readonly #declared = new Map<string, { source: number; declarations: Declaration[] }>();

  startSource(): void {
    this.#source++;
    this.#keys = new Map();
  }

  /** What is `static` gets a key of its own, if another file has its name. A file's first declaration of a name decides. */
  keyFor(name: string, isInternal: boolean): string {
    const known = this.#keys.get(name);
    if (known !== undefined) return known;
    const owner = isInternal ? this.#source : 0;
    if (!this.#owners.has(name)) this.#owners.set(name, owner);
    const key = this.#owners.get(name) === owner ? name : `${name} #${owner}`;
    this.#keys.set(name, key);
    return key;
  }

  /** Leaves out what an earlier file has declared in the same words, as through a header. */
  unseen(spelling: string, declarations: Declaration[]): Declaration[] {
    const first = this.#declared.get(spelling);
    if (!first) this.#declared.set(spelling, { source: this.#source, declarations });
    if (!first || first.source === this.#source) return declarations;
    return declarations.filter((each, i) => {
      const earlier = first.declarations.at(i);
      if (!earlier || earlier.key !== each.key) return true;
      shareMembers(each, earlier);
      return false;
    });
  }
}
