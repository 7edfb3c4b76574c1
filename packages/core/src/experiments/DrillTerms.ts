import { Experiment, Step } from '@faultline/plugin-chaos-common';
import { Consumer } from './consumerOf';

/** A step, with what the topology says of how to judge it. */
export interface DrillStep extends Step {
  consumer?: Consumer;
}

/** What holds for a drill as a whole, whatever its steps. */
export interface DrillTerms
  extends Pick<Experiment, 'workload' | 'hypothesis'> {
  blastRadius: Omit<Experiment['blastRadius'], 'replicas'>;
}
