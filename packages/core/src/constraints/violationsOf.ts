import {
  Deployment,
  Experiment,
  looksLikeProduction,
} from '@faultline/plugin-chaos-common';
import { describeReplicaBound, replicasAllowed } from '../faults/replicas';
import { isWrite } from './isWrite';
import { Constraints } from './constraintsSchema';
import {
  ConstraintError,
  OutsideEnvironmentError,
  TooLongError,
  TooManyReplicasError,
} from './errors';
import { boundsOf, describeRange, isInRange } from './Range';

type DeploymentFacts = Pick<Deployment, 'namespace' | 'desiredReplicas'>;

const MAX_LISTED = 30;

function listOf(allowed: string[]): string {
  const more = allowed.length - MAX_LISTED;
  return (
    (allowed.slice(0, MAX_LISTED).join(', ') || '(none)') +
    (more > 0 ? ` and ${more} more` : '')
  );
}

function* placeViolations(
  { blastRadius }: Experiment,
  constraints: Constraints,
  deployment?: DeploymentFacts,
): Generator<ConstraintError> {
  for (const [field, allowed] of [
    ['environment', constraints.environments],
    ['namespace', constraints.namespaces],
  ] as const) {
    const name = blastRadius[field];
    if (looksLikeProduction(name)) {
      yield new OutsideEnvironmentError(
        `blastRadius.${field}: "${name}" looks like production, where drills never run.`,
      );
    } else if (allowed && !allowed.includes(name)) {
      yield new OutsideEnvironmentError(
        `blastRadius.${field}: "${name}" is not one of: ${listOf(allowed)}.`,
      );
    }
  }
  if (deployment && deployment.namespace !== blastRadius.namespace) {
    yield new OutsideEnvironmentError(
      `blastRadius.namespace: the target runs in "${deployment.namespace}", not in "${blastRadius.namespace}".`,
    );
  }
}

function* sizeViolations(
  { blastRadius, fault }: Experiment,
  constraints: Constraints,
  deployment?: DeploymentFacts,
): Generator<ConstraintError> {
  const largest = constraints.blastRadius;
  if (deployment) {
    const asked = replicasAllowed(
      blastRadius.replicas,
      deployment.desiredReplicas,
    );
    const allowed = replicasAllowed(
      largest.replicas,
      deployment.desiredReplicas,
    );
    if (asked > allowed) {
      yield new TooManyReplicasError(
        `blastRadius.replicas: it would hit ${asked} of ${
          deployment.desiredReplicas
        }, and the constraints allow ${describeReplicaBound(
          largest.replicas,
        )}.`,
      );
    }
  }
  if (blastRadius.maxDurationSeconds > largest.maxDurationSeconds) {
    yield new TooLongError(
      `blastRadius.maxDurationSeconds: ${blastRadius.maxDurationSeconds} is more than the allowed ${largest.maxDurationSeconds}.`,
    );
  }
  if (fault.durationSeconds > blastRadius.maxDurationSeconds) {
    yield new TooLongError(
      `fault.durationSeconds: ${fault.durationSeconds} is more than blastRadius.maxDurationSeconds, which is ${blastRadius.maxDurationSeconds}.`,
    );
  }
  // A smaller error budget is always allowed.
  const { max } = boundsOf(largest.maxErrorRate);
  if (blastRadius.maxErrorRate > max) {
    yield new ConstraintError(
      `blastRadius.maxErrorRate: ${blastRadius.maxErrorRate} is more than the allowed ${max}.`,
    );
  }
}

function* contentViolations(
  { target, fault }: Experiment,
  { services, faults }: Constraints,
): Generator<ConstraintError> {
  if (services && !services.includes(target.service)) {
    yield new ConstraintError(
      `target.service: "${target.service}" is not one of: ${listOf(services)}.`,
    );
  }
  if (faults && !faults[fault.type]) {
    yield new ConstraintError(
      `fault.type: "${fault.type}" is not one of: ${listOf(
        Object.keys(faults),
      )}.`,
    );
  }
  for (const [name, range] of Object.entries(faults?.[fault.type] ?? {})) {
    const value = (fault as Record<string, unknown>)[name] as number;
    if (isInRange(value, range)) continue;
    const Violation =
      name === 'durationSeconds' && value > boundsOf(range).max
        ? TooLongError
        : ConstraintError;
    yield new Violation(
      `fault.${name}: ${value} is not allowed. It must be ${describeRange(
        range,
      )}.`,
    );
  }
}

function* workloadViolations(
  { workload }: Experiment,
  { workloads }: Constraints,
): Generator<ConstraintError> {
  const { profile, rps, peakRps } = workload;
  if (profile !== 'existing' && !workloads.profiles.includes(profile)) {
    yield new ConstraintError(
      `workload.profile: "${profile}" is not one of: ${listOf(
        workloads.profiles,
      )}.`,
    );
  }
  for (const [field, rate = 0] of Object.entries({ rps, peakRps })) {
    if (rate > workloads.maxRps)
      yield new ConstraintError(
        `workload.${field}: ${rate} is more than the allowed ${workloads.maxRps}.`,
      );
  }
  if (peakRps !== undefined && peakRps < rps) {
    yield new ConstraintError(
      `workload.peakRps: ${peakRps} is less than workload.rps, which is ${rps}.`,
    );
  }
  const write = workload.requests.findIndex(isWrite);
  if (write >= 0 && !workloads.allowWrites) {
    yield new ConstraintError(
      `workload.requests.${write}.method: only GET and HEAD are allowed, because workloads.allowWrites is off.`,
    );
  }
}

/** Every way in which an experiment leaves the constraints. Replicas are judged only where the deployment is known. */
export function violationsOf(
  experiment: Experiment,
  constraints: Constraints,
  deployment?: DeploymentFacts,
): ConstraintError[] {
  return [
    ...placeViolations(experiment, constraints, deployment),
    ...sizeViolations(experiment, constraints, deployment),
    ...contentViolations(experiment, constraints),
    ...workloadViolations(experiment, constraints),
  ];
}
