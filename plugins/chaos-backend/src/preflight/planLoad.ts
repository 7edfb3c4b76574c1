import {
  baselineSeconds,
  DrillScope,
  LONGEST_SEARCH_SECONDS,
  longestRecoverySeconds,
} from '@faultline/core';
import { Check, LoadPlan } from '@faultline/plugin-chaos-common';
import { LoadDriver, Peer } from '@faultline/plugin-chaos-node';
import { featuresOf, planRequests } from '@faultline/workload';
import { DrillContext } from './DrillContext';

/** For starting the load, the second pre-flight and the fault's removal. */
const SLACK_SECONDS = 120;

/** The load of a whole drill, with its secret headers. Throws if a request has nowhere to go. */
export function planLoad(
  drillId: string,
  scope: DrillScope,
  peers: Required<Peer>[],
  { settings, clock }: DrillContext,
): LoadPlan {
  const { workload, blastRadius } = scope.experiment;
  const seconds =
    baselineSeconds(scope) +
    // The baseline may find that the source is late, and the recovery then waits for it too.
    2 * LONGEST_SEARCH_SECONDS +
    blastRadius.maxDurationSeconds +
    longestRecoverySeconds(scope) +
    SLACK_SECONDS;
  return {
    drillId,
    rps: workload.rps,
    timeoutMs: settings.drills.requestTimeoutSeconds * 1000,
    deadline: new Date(clock.now() + seconds * 1000).toISOString(),
    requests: planRequests(
      workload.requests,
      settings.headerSets,
      service => {
        const deployment = peers.find(
          peer => peer.service.id === service,
        )?.deployment;
        if (!deployment)
          throw new Error(
            `${service}, to which requests would go, does not run in ${blastRadius.environment}.`,
          );
        return {
          service,
          namespace: deployment.namespace,
          name: deployment.name,
        };
      },
      settings.k6Scripts,
    ),
  };
}

/** A driver that ignored a journey's checks or a script would pass a drill on the wrong load. */
export async function checkLoad(
  driver: LoadDriver,
  plan: LoadPlan,
  signal: AbortSignal,
): Promise<Check[]> {
  const lacking = featuresOf(plan.requests).filter(
    feature => !driver.supports?.includes(feature),
  );
  if (lacking.length === 0) return driver.check(plan, signal);
  return [
    {
      id: 'load-reachable',
      passed: false,
      message: `The environment's load driver does not support: ${lacking.join(
        ', ',
      )}.`,
      remedy:
        "Send plain requests, or remove the environment's load.type to use Faultline's own driver.",
    },
  ];
}
