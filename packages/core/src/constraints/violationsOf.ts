import {
  Deployment,
  describeReplicaBound,
  endOfStep,
  Experiment,
  experimentOfStep,
  looksLikeProduction,
  Step,
  stepsOf,
} from '@faultline/plugin-chaos-common';
import { replicasAllowed } from '../faults/replicas';
import { isWrite, writeRule } from './isWrite';
import { Constraints } from './constraintsSchema';
import {
  ConstraintError,
  OutsideEnvironmentError,
  TooLongError,
  TooManyReplicasError,
} from './errors';
import { boundsOf, describeRange, isInRange } from './Range';
import { sweepViolations } from './sweepViolations';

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
  constraints: Constraints,
): Generator<ConstraintError> {
  const { services, faults } = constraints;
  if (services && !services.includes(target.service)) {
    yield new ConstraintError(
      `target.service: "${target.service}" is not one of: ${listOf(services)}.`,
    );
  }
  if (fault.type === 'sweep') {
    yield* sweepViolations(fault, constraints);
    return;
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
    const [field, rule] = writeRule(workload.requests[write]);
    yield new ConstraintError(
      `workload.requests.${write}.${field}: ${rule}, because workloads.allowWrites is off.`,
    );
  }
}

function* boundViolations(
  { blastRadius }: Experiment,
  step: Step,
  deployment?: DeploymentFacts,
): Generator<ConstraintError> {
  const total = deployment?.desiredReplicas ?? 0;
  const asked = replicasAllowed(step.replicas, total);
  if (asked > replicasAllowed(blastRadius.replicas, total))
    yield new TooManyReplicasError(
      `replicas: it would hit ${asked} of ${total}, and blastRadius.replicas allows ${describeReplicaBound(
        blastRadius.replicas,
      )}.`,
    );
  const end = endOfStep(step);
  if (step.startAfterSeconds > 0 && end > blastRadius.maxDurationSeconds)
    yield new TooLongError(
      `startAfterSeconds: it would end after ${end} s, and blastRadius.maxDurationSeconds is ${blastRadius.maxDurationSeconds}.`,
    );
}

/** Every way in which one step leaves the constraints of its target. Replicas are judged only where the deployment is known. */
export function stepViolations(
  experiment: Experiment,
  step: Step,
  constraints: Constraints,
  deployment?: DeploymentFacts,
): ConstraintError[] {
  const alone = experimentOfStep(experiment, step);
  return [
    ...placeViolations(alone, constraints, deployment),
    ...sizeViolations(alone, constraints, deployment),
    ...boundViolations(experiment, step, deployment),
    ...contentViolations(alone, constraints),
    ...workloadViolations(alone, constraints),
  ];
}

/** The same for all steps under one set of constraints. The deployment is the first target's. */
export function violationsOf(
  experiment: Experiment,
  constraints: Constraints,
  deployment?: DeploymentFacts,
): ConstraintError[] {
  return stepsOf(experiment).flatMap(step =>
    stepViolations(
      experiment,
      step,
      constraints,
      step.target.service === experiment.target.service
        ? deployment
        : undefined,
    ),
  );
}
