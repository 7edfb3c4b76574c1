import {
  DrillEvidence,
  EdgeStrength,
  EdgeTest,
} from '@faultline/plugin-chaos-common';
import { freshness, standingFailures } from './evidence';

/** A drill as it went for one edge: `hypothesisHeld` and `outdated` are the dependent's. */
export interface EdgeTrial extends DrillEvidence {
  test: EdgeTest;
}

export function trialsOf(drill: DrillEvidence): EdgeTrial[] {
  return (drill.edges ?? []).map(test => ({
    ...drill,
    test,
    hypothesisHeld: test.held,
    outdated: test.outdated,
  }));
}

/** Surviving a milder fault, such as latency, does not show that the dependency can be lost. */
export function isTotalLoss({
  faultType,
  dependency,
  allReplicas,
}: DrillEvidence): boolean {
  // On a service, a partition cuts its own calls, and it may still answer its callers.
  const losses = [
    'connection-timeout',
    dependency ? 'partition' : 'pod-failure',
  ];
  return allReplicas && losses.includes(faultType);
}

/** An edge's strength, and the trial that it rests on. The trials are oldest first. */
export function strengthOf(
  trials: EdgeTrial[],
  now: Date,
): { strength: EdgeStrength; trial?: EdgeTrial } {
  const survived = trials.filter(
    trial => trial.hypothesisHeld && isTotalLoss(trial),
  );
  const lastSurvival = (environment: string): string =>
    survived.findLast(trial => trial.environment === environment)?.at ?? '';
  // A dependent that fails at once when a replica is killed needs no rerun once it survives the loss of all.
  const failure = standingFailures(trials).findLast(
    trial =>
      !trial.faultType.endsWith('-kill') ||
      trial.at >= lastSurvival(trial.environment),
  );
  if (failure) return { strength: 'hard', trial: failure };
  const pass = survived.findLast(trial => freshness(trial, now) > 0);
  return pass
    ? { strength: 'soft', trial: pass }
    : { strength: 'untested', trial: trials.at(-1) };
}
