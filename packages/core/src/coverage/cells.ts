import {
  Cell,
  DrillReport,
  Entropy,
  Experiment,
  FaultType,
  Place,
} from '@faultline/plugin-chaos-common';

/** So that a service's first drill is the ranking's suggestion, under a load that is easy to read. */
const UNSUGGESTED_WEIGHT = 0.5;
const UNSTEADY_WEIGHT = 0.5;
/** So that a service of no known risk still gets its turn. */
const LEAST_RISK = 0.01;

export interface RatedCell extends Cell {
  risk: number;
  /** Earlier drills that earned coverage here. */
  drills: number;
}

export function cellKey({ service, fault, profile }: Cell): string {
  return `${service} ${fault} ${profile}`;
}

/** Traffic that is already there counts as steady. */
export function cellOf({
  target,
  fault,
  workload: { profile },
}: Experiment): Cell {
  return {
    service: target.service,
    fault: fault.type,
    profile: profile === 'existing' ? 'steady' : profile,
  };
}

/** Whether a drill proved anything about its cell. */
export function earnsCoverage({
  verdict,
  hypothesisHeld,
  stopReason,
}: Pick<DrillReport, 'verdict' | 'hypothesisHeld' | 'stopReason'>): boolean {
  if (verdict === 'aborted')
    return stopReason?.kind === 'guard' && hypothesisHeld === false;
  return verdict === 'passed' || verdict === 'failed';
}

/** A service's cells. Without a place in a ranking, all are at equal risk. */
export function cellsOf(
  service: {
    id: string;
    faults: FaultType[];
    profiles: Cell['profile'][];
    place?: Pick<Place, 'risk' | 'suggestedFault'>;
  },
  drillsIn: (cell: Cell) => number = () => 0,
): RatedCell[] {
  const { id, faults, profiles, place } = service;
  return faults.flatMap(fault =>
    profiles.map(profile => {
      const cell = { service: id, fault, profile };
      const risk = place
        ? Math.max(place.risk, LEAST_RISK) *
          (fault === place.suggestedFault ? 1 : UNSUGGESTED_WEIGHT) *
          (profile === 'steady' ? 1 : UNSTEADY_WEIGHT)
        : 1;
      return { ...cell, risk, drills: drillsIn(cell) };
    }),
  );
}

/** Takes the number of drills in every cell, the empty ones too. */
export function entropyOf(counts: number[]): Entropy {
  const covered = counts.filter(count => count > 0);
  const drills = covered.reduce((sum, count) => sum + count, 0);
  return {
    bits: covered.reduce(
      (sum, count) => sum + (count / drills) * Math.log2(drills / count),
      0,
    ),
    maxBits: Math.log2(Math.max(counts.length, 1)),
    cells: counts.length,
    coveredCells: covered.length,
    drills,
  };
}
