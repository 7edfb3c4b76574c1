import { Experiment, ExperimentStep, ReplicaBound } from './experiment';

/** One fault on one target. */
export interface Step extends ExperimentStep {
  replicas: ReplicaBound;
}

type Timed = Pick<Step, 'startAfterSeconds' | 'fault'>;

/** An experiment without `steps` has one. */
export function stepsOf({
  target,
  fault,
  steps = [{ target, fault, startAfterSeconds: 0 }],
  blastRadius,
}: Experiment): Step[] {
  return steps.map(step => ({
    ...step,
    replicas: step.replicas ?? blastRadius.replicas,
  }));
}

export function hasSeveralSteps({
  steps = [],
}: Pick<Experiment, 'steps'>): boolean {
  return steps.length > 1;
}

/** The ids of the services that get a fault, the first step's first. */
export function targetsOf(experiment: Experiment): string[] {
  return [
    ...new Set(
      stepsOf(experiment).flatMap(({ target, fault }) => [
        target.service,
        ...(fault.type === 'sweep' ? fault.callers : []),
      ]),
    ),
  ];
}

export function endOfStep({ startAfterSeconds, fault }: Timed): number {
  return startAfterSeconds + fault.durationSeconds;
}

/** The planned seconds from the start of the first fault to the end of the last. */
export function spanOf(steps: Timed[]): number {
  return Math.max(...steps.map(endOfStep));
}

/** Whether two steps are planned to be live together. */
export function overlap(a: Timed, b: Timed): boolean {
  return (
    a.startAfterSeconds < endOfStep(b) && b.startAfterSeconds < endOfStep(a)
  );
}

/** The experiment that has only this one of its steps. */
export function experimentOfStep(
  { steps: _, ...experiment }: Experiment,
  { target, fault, replicas, namespace, runner }: Step,
): Experiment {
  const { blastRadius } = experiment;
  return {
    ...experiment,
    target,
    fault,
    blastRadius: {
      ...blastRadius,
      replicas,
      namespace: namespace ?? blastRadius.namespace,
    },
    ...(runner && { runner }),
  };
}
