import { Experiment, ReplicaBound } from '@faultline/plugin-chaos-common';
import { Consumer } from './consumerOf';

/** One fault on one target. */
export interface Step extends Pick<Experiment, 'target' | 'fault'> {
  replicas: ReplicaBound;
  consumer?: Consumer;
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
