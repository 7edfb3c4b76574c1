import { cellKey, RatedCell } from './cells';
import { seededRandom } from '../math/seededRandom';

/** Beyond the most urgent so many, cells could win only ties. */
const SHORTLIST = 2000;

export interface PlannedCell extends RatedCell {
  /** How many drills come before this one in its cell: the earlier ones, and those of this plan. */
  repeat: number;
}

interface Entry {
  cell: RatedCell;
  repeat: number;
  /** How often the plan has used its service, its fault, its profile and each pair of them. */
  uses: { count: number }[];
}

/** A cell is drilled again before an untouched one only at four times the risk. */
function urgency(risk: number, drills: number): number {
  return risk / (1 + drills) ** 2;
}

function shortlist(cells: RatedCell[], size: number, seed: number): Entry[] {
  const counters = new Map<string, { count: number }>();
  const counter = (key: string): { count: number } => {
    if (!counters.has(key)) counters.set(key, { count: 0 });
    return counters.get(key)!;
  };
  return cells
    .map(cell => ({
      cell,
      urgency: urgency(cell.risk, cell.drills),
      lot: seededRandom(seed, cellKey(cell))(),
    }))
    .sort((a, b) => b.urgency - a.urgency || a.lot - b.lot)
    .slice(0, size)
    .map(({ cell }) => {
      const [service, fault, profile] = [
        `s:${cell.service}`,
        `f:${cell.fault}`,
        `p:${cell.profile}`,
      ];
      const keys = [
        service,
        fault,
        profile,
        service + fault,
        service + profile,
        fault + profile,
      ];
      return { cell, repeat: cell.drills, uses: keys.map(counter) };
    });
}

function familiarity({ uses }: Entry): number {
  return uses.reduce((sum, { count }) => sum + count, 0);
}

function comesBefore(a: Entry, b: Entry): boolean {
  const lead = urgency(a.cell.risk, a.repeat) - urgency(b.cell.risk, b.repeat);
  return lead === 0 ? familiarity(a) < familiarity(b) : lead > 0;
}

/** The next cells to drill, in order. Ties go to what the plan has used least, and then by the seed. */
export function planCells(
  cells: RatedCell[],
  { count, seed }: { count: number; seed: number },
): PlannedCell[] {
  const entries = shortlist(cells, Math.max(count, SHORTLIST), seed);
  if (entries.length === 0) return [];
  return Array.from({ length: count }, () => {
    const next = entries.reduce((best, entry) =>
      comesBefore(entry, best) ? entry : best,
    );
    for (const use of next.uses) use.count += 1;
    return { ...next.cell, repeat: next.repeat++ };
  });
}
