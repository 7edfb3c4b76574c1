/** More edges than these are tried in pairs only, or not together at all. */
const MOST_EDGES = [Infinity, Infinity, 150, 40];
const LARGEST_GROUP = 64;

const keyOf = (set: string[]): string => set.toSorted().join();

const contains = (whole: string[], part: string[]): boolean =>
  part.every(edge => whole.includes(edge));

function* setsOf(edges: string[], size: number, from = 0): Generator<string[]> {
  if (size === 0) yield [];
  else
    for (let at = from; at < edges.length; at++)
      for (const rest of setsOf(edges, size - 1, at + 1))
        yield [edges[at], ...rest];
}

/**
 * Chooses which edges of one route to fail together. It rests on one rule: a route that survives
 * some failures survives fewer of them. So it fails many edges at once, and splits only the groups
 * that break the route.
 */
export class SetSearch {
  /** The size that had too many sets to try. */
  unsearched?: number;
  private readonly breaking: string[][] = [];
  private readonly survived: Set<string>[] = [];
  private readonly inconclusive: Set<string>[] = [];
  private readonly tried = new Set<string>();
  private readonly hidden = new Set<string>();

  constructor(private readonly maxSetSize: number) {}

  /** With `edge` failing, `other` is never called, so the two together say nothing new. */
  noteHidden(edge: string, other: string): void {
    this.hidden.add(keyOf([edge, other]));
  }

  /** `spared` are those of the set that the route should have called, and did not. */
  note(set: string[], broke: boolean, spared: string[] = []): void {
    this.tried.add(keyOf(set));
    const met = set.filter(edge => !spared.includes(edge));
    if (!broke) this.survived.push(new Set(met));
    else if (set.length <= this.maxSetSize) this.breaking.push(set);
    if (broke || spared.length > 0) this.inconclusive.push(new Set(set));
  }

  /** The groups that cover every undecided set of the smallest size that has any. */
  next(edges: string[]): string[][] {
    const candidates = edges.filter(edge => this.isWorthTrying([edge]));
    for (let size = 2; size <= this.maxSetSize; size++) {
      if (candidates.length > MOST_EDGES[size]) {
        this.unsearched = size;
        break;
      }
      const open = [...setsOf(candidates, size)].filter(set =>
        this.isUndecided(set),
      );
      if (open.length > 0) return this.group(open);
    }
    return [];
  }

  private isUndecided(set: string[]): boolean {
    return (
      !this.survived.some(whole => set.every(edge => whole.has(edge))) &&
      !this.tried.has(keyOf(set)) &&
      this.isWorthTrying(set)
    );
  }

  private isWorthTrying(set: string[], added: string[] = set): boolean {
    return (
      !this.breaking.some(known => contains(set, known)) &&
      !added.some(one => set.some(two => this.hidden.has(keyOf([one, two]))))
    );
  }

  /** Half the size of the smallest group that has left it undecided. */
  private roomFor(set: string[]): number {
    return Math.min(
      LARGEST_GROUP,
      ...this.inconclusive
        .filter(whole => set.every(edge => whole.has(edge)))
        .map(whole => Math.floor(whole.size / 2)),
    );
  }

  private group(sets: string[][]): string[][] {
    const groups: { edges: string[]; room: number }[] = [];
    for (const set of sets) {
      const room = this.roomFor(set);
      const fit = groups.find(group => {
        const added = set.filter(edge => !group.edges.includes(edge));
        return (
          group.edges.length + added.length <= Math.min(room, group.room) &&
          this.isWorthTrying([...group.edges, ...added], added)
        );
      });
      if (fit) {
        fit.edges = [...new Set([...fit.edges, ...set])];
        fit.room = Math.min(fit.room, room);
      } else groups.push({ edges: set, room });
    }
    return groups.map(({ edges }) => edges);
  }
}
