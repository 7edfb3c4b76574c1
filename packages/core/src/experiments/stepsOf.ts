import { Experiment, ReplicaBound } from '@faultline/plugin-chaos-common';

/** One fault on one target. */
export interface Step extends Pick<Experiment, 'target' | 'fault'> {
  replicas: ReplicaBound;
}

/** What holds for a drill as a whole, whatever its steps. */
export interface DrillTerms
  extends Pick<Experiment, 'workload' | 'hypothesis'> {
  blastRadius: Omit<Experiment['blastRadius'], 'replicas'>;
}

/** An experiment has one step. */
export function stepsOf({ target, fault, blastRadius }: Experiment): [Step] {
  return [{ target, fault, replicas: blastRadius.replicas }];
}
