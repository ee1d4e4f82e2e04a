// Which of the visits ask memory for something, and for how many bytes: dead loads and stores are
// dropped, and neighbours are merged into wide accesses.
import type { PointsTo } from '../targets.ts';
import { isPlain, type Visit } from './accesses.ts';
import type { Budget } from './budget.ts';
import { mayAlias, type Location } from './state.ts';
import { WIDEST, type Term } from './values.ts';

/** A visit that is left, and the memory that it now moves. */
interface Request extends Location {
  visit: Visit;
  /** Its place among the requests. */
  order: number;
}

/** The most requests that an access is moved across. */
const FARTHEST = 128;

/** What is left of a load is the one scalar that is used, or else all of it. */
function neededOf(visit: Visit, used: ReadonlySet<Term>): Location | undefined {
  if (visit.changesNothing) return undefined;
  if (visit.access.op !== 'load' || !isPlain(visit.access)) return visit;
  const needed = visit.fetched.filter(({ term }) => used.has(term));
  return needed.length > 1 ? visit : needed[0];
}

/** Groups the plain requests of one kind that lie in one stretch of code, at known distances. */
function familiesOf(requests: readonly Request[]): Request[][] {
  const stretches = new Map<object, Map<string, Request[]>>();
  for (const request of requests) {
    const { access, stretch, isHoisted } = request.visit;
    if (!isPlain(access) || !stretch) continue;
    const families = stretches.get(stretch) ?? new Map<string, Request[]>();
    stretches.set(stretch, families);
    const key = `${access.op} ${request.address.term?.id} ${isHoisted}`;
    if (!families.get(key)?.push(request)) families.set(key, [request]);
  }
  return [...stretches.values()].flatMap((families) => [...families.values()]);
}

class Optimiser {
  readonly left: Set<Request>;
  readonly #requests: readonly Request[];
  readonly #pointsTo: PointsTo;
  readonly #budget: Budget;

  constructor(requests: readonly Request[], pointsTo: PointsTo, budget: Budget) {
    this.left = new Set(requests);
    this.#requests = requests;
    this.#pointsTo = pointsTo;
    this.#budget = budget;
  }

  /** Whether a request can be made in the place of another, past all that lie between them. */
  #canMove(request: Request, to: Request, isInTheWay: (other: Request) => boolean): boolean {
    const first = Math.min(request.order, to.order) + 1;
    const end = Math.max(request.order, to.order);
    if (end - first > FARTHEST || !this.#budget.affords((end - first) / 8)) return false;
    return this.#requests
      .slice(first, end)
      .every((other) => !isInTheWay(other) || !mayAlias(request, other, this.#pointsTo));
  }

  /** `c[i] = 0; c[i] = x;` stores once, unless something between them may read `c[i]`. */
  dropOverwritten(stores: readonly Request[]): void {
    const latest = new Map<number, Request>();
    const reads = (other: Request): boolean => other.visit.access.op !== 'store';
    for (const store of stores) {
      const earlier = latest.get(store.address.offset);
      if (earlier && earlier.bytes <= store.bytes && this.#canMove(earlier, store, reads))
        this.left.delete(earlier);
      latest.set(store.address.offset, store);
    }
  }

  /** Merges the requests that fill aligned windows of `width` bytes. */
  merge(family: readonly Request[], width: number): void {
    const narrow = family.filter((each) => this.left.has(each) && each.bytes < width);
    const byOffset = new Map<number, Request[]>();
    for (const each of narrow)
      if (!byOffset.get(each.address.offset)?.push(each)) byOffset.set(each.address.offset, [each]);

    for (const head of narrow) {
      const { offset: start, align, residue } = head.address;
      if (!this.left.has(head) || head.bytes >= width || align < width || residue % width) continue;
      const parts = [head];
      for (let at = start + head.bytes; at < start + width; at++) {
        // Where an address is visited again and again, its visits pair off in turn.
        const part = byOffset.get(at)?.find((each) => this.left.has(each) && each.bytes < width);
        if (!part || at + part.bytes > start + width) continue;
        parts.push(part);
        at += part.bytes - 1;
      }
      if (parts.length > 1) this.#join(parts, width);
    }
  }

  /** A wide load stands in the place of the first of its parts, and a wide store of the last. */
  #join(parts: Request[], width: number): void {
    const { address } = parts[0];
    const isLoad = parts[0].visit.access.op === 'load';
    // A load may also fetch bytes that nobody needs, as for the x and w of a float4.
    const isWorthIt = isLoad
      ? parts.some((part) => part.address.offset - address.offset >= width / 2)
      : parts.reduce((sum, { bytes }) => sum + bytes, 0) === width;
    parts.sort((a, b) => (isLoad ? a.order - b.order : b.order - a.order));
    const [kept, ...others] = parts;
    const isInTheWay = (other: Request): boolean => !isLoad || other.visit.access.op !== 'load';
    if (!isWorthIt || !others.every((other) => this.#canMove(other, kept, isInTheWay))) return;
    for (const other of others) this.left.delete(other);
    kept.address = address;
    kept.bytes = width;
  }
}

/** The memory that each visit moves. One that is not listed moves none. */
export function requestsOf(
  visits: readonly Visit[],
  used: ReadonlySet<Term>,
  pointsTo: PointsTo,
  budget: Budget,
): Map<Visit, Location> {
  const requests: Request[] = [];
  for (const visit of visits) {
    const needed = neededOf(visit, used);
    if (!needed) continue;
    const { address, bytes, targets } = needed;
    requests.push({ visit, order: requests.length, address, bytes, targets });
  }
  const optimiser = new Optimiser(requests, pointsTo, budget);
  for (const family of familiesOf(requests)) {
    if (family.length === 1) continue;
    if (family[0].visit.access.op === 'store') optimiser.dropOverwritten(family);
    for (let width = WIDEST; width > 1; width /= 2) optimiser.merge(family, width);
  }
  return new Map([...optimiser.left].map((request) => [request.visit, request]));
}
