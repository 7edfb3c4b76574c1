import { DrillEvidence } from '@faultline/plugin-chaos-common';

/** After this long, a pass no longer says anything about a system that has kept changing. */
export const EVIDENCE_LIFETIME_DAYS = 90;

export const DAY_MS = 86_400_000;

/** 1 for a drill that has just run, falling to 0 at the end of its lifetime, or at once when it is outdated. */
export function freshness(drill: DrillEvidence, now: Date): number {
  if (drill.outdated) return 0;
  const age = Math.max(0, now.getTime() - Date.parse(drill.at)) / DAY_MS;
  return Math.max(0, 1 - age / EVIDENCE_LIFETIME_DAYS);
}

function answers(pass: DrillEvidence, failure: DrillEvidence): boolean {
  return (
    pass.faultType === failure.faultType &&
    pass.environment === failure.environment &&
    // A few marked requests do not fill a pool, as a load does.
    (!pass.marked || !!failure.marked) &&
    (pass.allReplicas ||
      !failure.allReplicas ||
      // The same drill, after replicas were added.
      (!!pass.replicaBound && pass.replicaBound === failure.replicaBound)) &&
    (pass.intensity ?? 0) >= (failure.intensity ?? 0) &&
    Date.parse(pass.at) > Date.parse(failure.at)
  );
}

/**
 * The failures among the drills of one target that no rerun has answered: a later pass of the same
 * fault, no milder, in the same environment, on no fewer replicas. A failure does not expire.
 */
export function standingFailures<Drill extends DrillEvidence>(
  drills: Drill[],
): Drill[] {
  const passes = drills.filter(drill => drill.hypothesisHeld).reverse();
  return drills.filter(
    drill =>
      !drill.hypothesisHeld && !passes.some(pass => answers(pass, drill)),
  );
}
