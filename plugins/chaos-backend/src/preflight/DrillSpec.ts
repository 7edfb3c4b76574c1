import { Call, Callee, ReachedService, TargetCaller } from '@faultline/core';
import { Experiment } from '@faultline/plugin-chaos-common';

/** An experiment with the part of the topology that it touches, frozen when it was asked for. */
export interface DrillSpec {
  experiment: Experiment;
  /** The target comes first. */
  reach: ReachedService[];
  crossingShare: number;
  /** The far end of the faulted calls: the dependency, or else the target. */
  callee?: Callee;
  /** The calls among the services in reach. */
  edges?: Call[];
  callers?: TargetCaller[];
  /** The target's edges, a change in which outdates a pass. */
  neighbourhood?: string[];
}
