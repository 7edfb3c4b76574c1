import {
  Experiment,
  FailureDomain,
  workloadSchema,
  Workload,
  WorkloadRequest,
} from '@faultline/plugin-chaos-common';
import { Constraints } from '../constraints/constraintsSchema';

/** One service's own drill, and its team's limits. */
export interface OutagePart {
  experiment: Experiment;
  constraints: Constraints;
}

const weigh = (requests: WorkloadRequest[]): number =>
  requests.reduce((sum, { weight }) => sum + weight, 0);

/** By what it sends, each request with its rate as its weight. A journey may repeat a step. */
function ratesOf({ rps, requests }: Workload): Map<string, WorkloadRequest> {
  const total = weigh(requests);
  const rated = new Map<string, WorkloadRequest>();
  for (const { weight, ...request } of requests) {
    let key = JSON.stringify(request);
    while (rated.has(key)) key += '+';
    rated.set(key, { ...request, weight: (rps * weight) / total });
  }
  return rated;
}

/** Sends each request as often as any one drill would, as far as the ceiling and the size of a mix allow. */
function jointWorkload(workloads: Workload[], maxRps: number): Workload {
  const sending = workloads.filter(({ requests }) => requests.length > 0);
  if (sending.length === 0) return workloads[0];
  const joint = new Map<string, WorkloadRequest>();
  for (const own of sending.map(ratesOf)) {
    const all = [...new Map([...joint, ...own]).values()];
    // A mix has a size limit, and may have to stand alone.
    if (
      !workloadSchema.shape.requests.safeParse(
        all.map(each => ({ ...each, weight: 1 })),
      ).success
    )
      continue;
    for (const [key, request] of own)
      if (request.weight > (joint.get(key)?.weight ?? 0))
        joint.set(key, request);
  }
  const requests = [...joint.values()];
  const rps = weigh(requests);
  return {
    profile: sending[0].profile,
    rps: Math.min(Math.round(rps * 10) / 10, maxRps),
    requests: requests.map(request => ({
      ...request,
      weight: Number(((100 * request.weight) / rps).toPrecision(3)),
    })),
  };
}

/** The loss of a node or a zone, as the steps that take each service's replicas there at once. It keeps to the strictest team's limits. */
export function outageOf(
  domain: FailureDomain,
  parts: OutagePart[],
): Experiment {
  const experiments = parts.map(({ experiment }) => experiment);
  const least = (of: (part: OutagePart) => number): number =>
    Math.min(...parts.map(of));
  const [first] = experiments;
  const steps = parts.map(({ experiment, constraints }) => ({
    target: experiment.target,
    fault: experiment.fault,
    startAfterSeconds: 0,
    replicas: constraints.blastRadius.replicas,
    namespace: experiment.blastRadius.namespace,
    domain,
  }));
  const [{ replicas }] = steps;
  return {
    target: first.target,
    fault: first.fault,
    steps,
    workload: jointWorkload(
      experiments.map(({ workload }) => workload),
      least(({ constraints }) => constraints.workloads.maxRps),
    ),
    hypothesis: experiments
      .map(({ hypothesis }) => hypothesis)
      .sort((a, b) => b.minSuccessRate - a.minSuccessRate)[0],
    blastRadius: {
      ...first.blastRadius,
      // Each step keeps its own team's bound.
      replicas: steps.every(
        step => JSON.stringify(step.replicas) === JSON.stringify(replicas),
      )
        ? replicas
        : 'all',
      maxDurationSeconds: Math.min(
        Math.max(
          ...experiments.map(each => each.blastRadius.maxDurationSeconds),
        ),
        least(({ constraints }) => constraints.blastRadius.maxDurationSeconds),
      ),
      maxErrorRate: least(
        ({ experiment }) => experiment.blastRadius.maxErrorRate,
      ),
    },
  };
}
