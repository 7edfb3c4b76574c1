import {
  baselineSeconds,
  DrillScope,
  LONGEST_SEARCH_SECONDS,
  longestRecoverySeconds,
} from '@faultline/core';
import { LoadPlan } from '@faultline/plugin-chaos-common';
import { Peer } from '@faultline/plugin-chaos-node';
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
    requests: workload.requests.map(({ service, headerSet, ...request }) => {
      const deployment = peers.find(
        peer => peer.service.id === service,
      )?.deployment;
      if (!deployment)
        throw new Error(
          `${service}, to which requests would go, does not run in ${blastRadius.environment}.`,
        );
      const secrets = Object.entries(settings.headerSets).find(
        ([name]) => name === headerSet,
      )?.[1];
      if (headerSet && !secrets?.services.includes(service)) {
        throw new Error(
          `The configuration has no chaos.headerSets.${headerSet} whose services include ${service}.`,
        );
      }
      return {
        ...request,
        headers: secrets?.headers,
        to: { service, namespace: deployment.namespace, name: deployment.name },
      };
    }),
  };
}
