import {
  Experiment,
  FailureDomain,
  jointLoad,
} from '@faultline/plugin-chaos-common';
import { Constraints } from '../constraints/constraintsSchema';

/** One service's own drill, and its team's limits. */
export interface OutagePart {
  experiment: Experiment;
  constraints: Constraints;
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
    workload: jointLoad(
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
