import { DrillEvidence } from '@faultline/plugin-chaos-common';

/** After this long, a pass no longer says anything about a system that has kept changing. */
export const EVIDENCE_LIFETIME_DAYS = 90;

export const DAY_MS = 86_400_000;

/** 1 for a drill that has just run, falling to 0 at the end of its lifetime. */
export function freshness(drill: DrillEvidence, now: Date): number {
  const age = Math.max(0, now.getTime() - Date.parse(drill.at)) / DAY_MS;
  return Math.max(0, 1 - age / EVIDENCE_LIFETIME_DAYS);
}

/**
 * The failures among the drills of one target that no rerun has answered: a later pass of the same
 * fault, in the same environment, on no fewer replicas. A failure does not expire.
 */
export function standingFailures(drills: DrillEvidence[]): DrillEvidence[] {
  const keyOf = (drill: DrillEvidence, allReplicas: boolean): string =>
    `${drill.faultType} ${allReplicas} ${drill.environment}`;
  const lastPass = new Map<string, number>();
  for (const pass of drills.filter(drill => drill.hypothesisHeld)) {
    for (const key of [keyOf(pass, false), keyOf(pass, pass.allReplicas)]) {
      lastPass.set(key, Math.max(lastPass.get(key) ?? 0, Date.parse(pass.at)));
    }
  }
  return drills.filter(
    drill =>
      !drill.hypothesisHeld &&
      Date.parse(drill.at) >=
        (lastPass.get(keyOf(drill, drill.allReplicas)) ?? 0),
  );
}
