import {
  Deployment,
  Experiment,
  Fault,
  faultSchema,
  FaultType,
  RateProfile,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { Constraints } from '../constraints/constraintsSchema';
import { usualValue } from '../constraints/Range';
import { descriptorOf } from '../faults/FAULTS';
import { requestsRequired } from './requestsRequired';
import { replicasAllowed } from '../faults/replicas';

/** Time beyond the planned duration for a fault to start. */
export const START_ALLOWANCE_SECONDS = 30;
/** Load beyond the least that can prove the hypothesis. */
const TRAFFIC_MARGIN = 1.5;
/** The same for the worst case of a guessed mix, which seldom comes about. */
const WORST_CASE_MARGIN = 1.1;

export interface ExperimentSetting {
  environment: string;
  deployment: Pick<
    Deployment,
    'namespace' | 'desiredReplicas' | 'replicasUnknown'
  >;
  /** The shortest fault that the environment's signals can show. */
  minSeconds: number;
}

/** The fault with the constraints' usual parameters, and as near to `minSeconds` as they allow. */
export function usualFault(
  type: FaultType,
  constraints: Constraints,
  minSeconds = 0,
): Fault {
  const longest = constraints.blastRadius.maxDurationSeconds;
  const withTimeToStart =
    longest - Math.min(START_ALLOWANCE_SECONDS, Math.floor(longest / 4));
  const durationSeconds = Math.min(
    Math.max(
      Math.min(constraints.durationSeconds, withTimeToStart),
      Math.ceil(minSeconds),
    ),
    longest,
  );
  const usual: Record<string, unknown> = faultSchema.parse({
    type,
    durationSeconds,
  });
  const bounded = Object.entries(constraints.faults?.[type] ?? {}).map(
    ([name, range]) => [name, usualValue(range, usual[name] as number)],
  );
  return faultSchema.parse({ ...usual, ...Object.fromEntries(bounded) });
}

/** The share of a guessed mix that meets the fault if any of it does: what goes to a faulted service, or else one route. */
function leastShareMeeting(
  requests: WorkloadRequest[],
  { service, dependency }: Experiment['target'],
): number {
  const weigh = (some: WorkloadRequest[]): number =>
    some.reduce((sum, request) => sum + request.weight, 0);
  const direct = requests.filter(
    request => !dependency && request.service === service,
  );
  return (
    (weigh(direct) || Math.min(...requests.map(({ weight }) => weight))) /
    weigh(requests)
  );
}

/** A complete experiment around a fault, with enough load to prove its hypothesis. */
export function buildExperiment(
  parts: {
    target: Experiment['target'];
    fault: Fault;
    requests: WorkloadRequest[];
    /** Set where nothing tells which of the requests cross the target. */
    isGuess?: boolean;
    /** Without it, steady load if the constraints allow that. */
    profile?: RateProfile;
    seed?: number;
  },
  setting: ExperimentSetting,
  constraints: Constraints,
): Experiment {
  const { target, fault, requests, seed } = parts;
  const { blastRadius, hypothesis, workloads } = constraints;
  const total = setting.deployment.desiredReplicas;
  const allowed = replicasAllowed(blastRadius.replicas, total);
  // One lost replica tests redundancy. Other faults say most when no healthy replica can hide them.
  const killsOne = allowed > 0 && descriptorOf(fault).replicas === 'killed';
  const shareHit = killsOne || allowed === 0 ? 1 : allowed / total;
  const margin = Math.max(
    TRAFFIC_MARGIN,
    parts.isGuess ? WORST_CASE_MARGIN / leastShareMeeting(requests, target) : 0,
  );
  const needed =
    (requestsRequired(hypothesis.minSuccessRate) * margin) /
    (fault.durationSeconds * shareHit);
  return {
    target,
    fault,
    workload:
      requests.length === 0
        ? { profile: 'existing', rps: 0, requests }
        : {
            profile:
              parts.profile ??
              (workloads.profiles.includes('steady')
                ? 'steady'
                : workloads.profiles[0]),
            ...(seed !== undefined && { seed }),
            rps: Math.min(
              Math.max(workloads.rps, Math.ceil(needed)),
              workloads.maxRps,
            ),
            requests,
          },
    hypothesis,
    blastRadius: {
      environment: setting.environment,
      namespace: setting.deployment.namespace,
      replicas: killsOne ? { count: 1 } : blastRadius.replicas,
      maxDurationSeconds: Math.min(
        fault.durationSeconds + START_ALLOWANCE_SECONDS,
        blastRadius.maxDurationSeconds,
      ),
      maxErrorRate: usualValue(blastRadius.maxErrorRate, 0.5),
    },
  };
}
